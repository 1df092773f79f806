//! The tool groups, profiles and built-in lists of each release.

mod v2026_7_1;
mod v2026_9_6;

use crate::openclaw::Release;

pub(super) type NameTable = &'static [&'static str];
/// Each name, with the one that it stands for.
pub(super) type AliasTable = &'static [(&'static str, &'static str)];

pub(super) struct Catalog {
    pub(super) groups: &'static [(&'static str, NameTable)],
    pub(super) minimal: NameTable,
    pub(super) coding: NameTable,
    pub(super) messaging: NameTable,
    pub(super) subagent_deny: NameTable,
    /// What is refused too, to sub-agents that may start none of their own.
    pub(super) leaf_deny: NameTable,
    pub(super) sandbox_allow: NameTable,
    pub(super) sandbox_deny: NameTable,
    /// What is refused to a sender who is not the gateway's owner.
    pub(super) owner_only: NameTable,
    /// The tool that looks at images, which a sandbox allows unless it is denied.
    pub(super) image_tool: &'static str,
    /// What a sandbox with a read-only workspace lacks.
    pub(super) read_only_deny: NameTable,
    /// What `localModelLean` removes, unless a list allows it by name.
    pub(super) lean_deny: NameTable,
    pub(super) aliases: AliasTable,
    /// The tools that an entry written for an earlier release covers now.
    pub(super) successors: &'static [(&'static str, NameTable)],
    /// What other releases call a tool, and this one does not understand.
    pub(super) other_names: AliasTable,
    /// The provider and model of a config that names none.
    pub(super) default_model: (&'static str, &'static str),
    /// The short or former ids of models, by provider.
    pub(super) short_model_ids: &'static [(NameTable, AliasTable)],
}

impl Release {
    pub(super) fn catalog(self) -> &'static Catalog {
        match self {
            Self::V2026_7_1 => &v2026_7_1::CATALOG,
            Self::V2026_9_6 => &v2026_9_6::CATALOG,
        }
    }
}
