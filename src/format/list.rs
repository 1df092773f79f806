//! The formats of this build. A new one is added here, and nowhere else in the shared code.

use crate::adapter::Adapter;

/// Calls the macro `$then` with each format's variant, main document and adapter, in the order in
/// which a folder is searched for them.
macro_rules! with_formats {
    ($then:ident) => {
        $then! {
            /// A Baijimu agent definition, or a folder of them.
            "toolkit": Definition(definition::AgentDefinition, bundle::adapter::DefinitionAdapter),
            /// An AgentCore agentcore.json, or its project.
            "agentcore": AgentCore(agentcore::Project, agentcore::adapter::ProjectAdapter),
            /// An AgentCore harness.json, or its folder.
            "agentcore": Harness(agentcore::Harness, agentcore::adapter::HarnessAdapter),
            /// An OpenClaw config, or its folder.
            "openclaw": OpenClaw(openclaw::Config, openclaw::adapter::ConfigAdapter),
            /// A Zhin agent.json, package or workspace.
            "zhin": Zhin(zhin::Manifest, zhin::adapter::AgentAdapter),
            /// A Zhin SKILL.md, or its folder.
            "zhin": Skill(zhin::Skill, zhin::adapter::SkillAdapter),
            /// A Claude Code project or plugin, or any of its files.
            "claude": Claude(claude::Subagent, claude::adapter::ClaudeAdapter),
        }
    };
}
pub(super) use with_formats;

/// The same for the documents that a format has besides its main one.
macro_rules! with_further_documents {
    ($then:ident) => {
        $then! {
            "claude": Claude(claude::Settings),
            "claude": Claude(claude::McpConfig),
            "claude": Claude(claude::HooksFile),
            "claude": Claude(claude::Skill),
            "claude": Claude(claude::PluginManifest),
            "claude": Claude(claude::Marketplace),
        }
    };
}
pub(super) use with_further_documents;

macro_rules! declare_format {
    ($(#[doc = $doc:literal] $feature:literal: $name:ident($($document:ident)::+, $($adapter:ident)::+),)+) => {
        /// A kind of document that this build reads. Features add variants.
        ///
        /// It displays, parses and serializes as its [name](Self::as_str). Its order has no meaning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Format {
            $(#[doc = $doc] #[cfg(feature = $feature)] $name,)+
        }

        impl Format {
            /// Every format of this build, in the order in which a folder is searched for them.
            pub const ALL: &'static [Self] = &[$(#[cfg(feature = $feature)] Self::$name,)+];

            pub(crate) fn adapter(self) -> &'static dyn Adapter {
                match self {
                    $(#[cfg(feature = $feature)] Self::$name => &crate::$($adapter)::+,)+
                }
            }

            /// Whether its document is Markdown with frontmatter, and not JSON.
            pub fn is_markdown(self) -> bool {
                use crate::adapter::Editable;

                match self {
                    $(#[cfg(feature = $feature)] Self::$name => crate::$($document)::+::VALUES_AT.is_some(),)+
                }
            }
        }
    };
}
with_formats!(declare_format);
