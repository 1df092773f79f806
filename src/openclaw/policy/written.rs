//! What the objects of a config say of tools, and where.

use super::layer::PolicyList;
use super::{LayerKind, ModelRef, ProviderKeys, ToolLayer};
use crate::openclaw::variables::Marks;
use crate::openclaw::{Profile, Release, ToolPolicy, ToolSection, Tools};
use crate::problem::Pointer;
use crate::value::js;

/// One object's profile and lists.
#[derive(Clone, Default)]
pub(super) struct WrittenPolicy {
    pub(super) profile: Option<(Profile, Pointer)>,
    /// Whether the profile is a variable without a value.
    pub(super) is_profile_unfilled: bool,
    pub(super) allow: PolicyList,
    pub(super) also_allow: PolicyList,
    pub(super) deny: PolicyList,
}

/// A `tools` object, and where it stands.
pub(super) struct ToolsLevel<'a> {
    pub(super) tools: Option<&'a Tools>,
    pub(super) pointer: Pointer,
    pub(super) marks: &'a Marks,
}

impl ToolsLevel<'_> {
    pub(super) fn policy(&self) -> WrittenPolicy {
        let Some(Tools { profile, allow, also_allow, deny, .. }) = self.tools else {
            return WrittenPolicy::default();
        };
        WrittenPolicy::new(&self.pointer, self.marks, *profile, [allow, also_allow, deny])
    }

    pub(super) fn section(
        &self,
        key: &str,
        get: fn(&Tools) -> Option<&ToolSection>,
    ) -> WrittenPolicy {
        self.nested([key, "tools"], self.tools.and_then(get).and_then(|it| it.tools.as_ref()))
    }

    pub(super) fn has_providers(&self) -> bool {
        self.tools.and_then(|tools| tools.by_provider.as_ref()).is_some_and(|it| !it.is_empty())
    }

    pub(super) fn for_model(&self, keys: &ProviderKeys, model: &ModelRef) -> WrittenPolicy {
        let find = || self.tools?.by_provider.as_ref()?.get_index(keys.for_model(model)?);
        let Some((key, policy)) = find() else { return WrittenPolicy::default() };
        self.nested(["byProvider", key], Some(policy))
    }

    fn nested(&self, path: [&str; 2], policy: Option<&ToolPolicy>) -> WrittenPolicy {
        let Some(ToolPolicy { profile, allow, also_allow, deny, .. }) = policy else {
            return WrittenPolicy::default();
        };
        let at = self.pointer.join(path[0]).join(path[1]);
        WrittenPolicy::new(&at, self.marks.at_path(&path), *profile, [allow, also_allow, deny])
    }
}

impl WrittenPolicy {
    fn new(
        at: &Pointer,
        marks: &Marks,
        profile: Option<Profile>,
        [allow, also_allow, deny]: [&Option<Vec<String>>; 3],
    ) -> Self {
        let list = |entries: &Option<Vec<String>>, key| match entries {
            Some(entries) => PolicyList::new(entries, at.join(key), marks.at(key)),
            None => PolicyList::default(),
        };
        Self {
            profile: profile.map(|profile| (profile, at.join("profile"))),
            is_profile_unfilled: marks.at("profile").is_unfilled(),
            allow: list(allow, "allow"),
            also_allow: list(also_allow, "alsoAllow"),
            deny: list(deny, "deny"),
        }
    }

    /// Each part from the agent if it writes it, and else from the top level.
    pub(super) fn nearest([agent, global]: &[Self; 2]) -> Self {
        let pick = |own: &PolicyList, other: &PolicyList| {
            if own.pointer.is_some() { own } else { other }.clone()
        };
        Self {
            profile: agent.profile.as_ref().or(global.profile.as_ref()).cloned(),
            is_profile_unfilled: agent.is_profile_unfilled
                || agent.profile.is_none() && global.is_profile_unfilled,
            allow: pick(&agent.allow, &global.allow),
            also_allow: pick(&agent.also_allow, &global.also_allow),
            deny: pick(&agent.deny, &global.deny),
        }
    }

    pub(super) fn into_layer(
        self,
        kind: LayerKind,
        is_closed: bool,
        release: Release,
    ) -> ToolLayer {
        let Self { allow, also_allow, deny, .. } = self;
        ToolLayer { allow, also_allow, deny, is_closed, ..ToolLayer::new(kind, release) }
    }

    pub(super) fn allowing(&self) -> impl Iterator<Item = &String> {
        self.allow.entries.iter().chain(&self.also_allow.entries)
    }

    /// Blank entries are dropped before a list is found to be empty.
    pub(super) fn names_any(&self) -> bool {
        self.allowing().any(|entry| !js::is_blank(entry))
    }
}
