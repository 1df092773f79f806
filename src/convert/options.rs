use std::collections::HashSet;

use indexmap::IndexMap;
use semver::Version;

use crate::problem::words;

/// What the target needs and the source may lack. Nothing is made up in its place, and an option
/// that goes unused gets a note.
///
/// The names are checked by the target, whose rules differ.
///
/// ```
/// let options = agent_definition::convert::Options::new().key("support").provider("bedrock");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(super) key: Option<String>,
    pub(super) provider: Option<String>,
    pub(super) model: Option<String>,
    pub(super) api_key_arn: Option<String>,
    pub(super) description: Option<String>,
    pub(super) package_version: Option<String>,
    pub(super) skill_versions: IndexMap<String, Version>,
    pub(super) tools: IndexMap<String, String>,
    pub(super) models: IndexMap<String, String>,
    pub(super) maps_tools: bool,
    pub(super) allows_wider: bool,
}

/// An option, or one entry of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum UsedOption {
    Named(&'static str),
    Skill(String),
    Tool(String),
    Model(String),
}

macro_rules! setters {
    ($($(#[$doc:meta])+ $name:ident;)+) => {
        $(
            $(#[$doc])+
            pub fn $name(self, $name: impl Into<String>) -> Self {
                Self { $name: Some($name.into()), ..self }
            }
        )+

        fn given_texts(&self) -> impl Iterator<Item = &'static str> {
            [$(self.$name.as_ref().map(|_| stringify!($name))),+].into_iter().flatten()
        }
    };
}

impl Options {
    /// No option set, and no widening allowed.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The id of a Zhin, OpenClaw or Claude Code agent, the name of a harness whose own is not allowed, and
        /// the name of an AgentCore project. Without it, an agent keeps the source's id.
        key;
        /// The model's provider. A harness requires one, and a Zhin agent may have one.
        provider;
        /// The model of a harness, if the source names none.
        model;
        /// The ARN of the provider's API key, which a harness needs for `open_ai` and `gemini`.
        api_key_arn;
        /// The description of a Zhin agent or a subagent, if the source has none.
        description;
        /// The version of a Zhin package.
        package_version;
    }

    /// The version of a skill, which a definition requires and the other formats do not record.
    pub fn skill_version(mut self, skill: impl Into<String>, version: Version) -> Self {
        self.skill_versions.insert(skill.into(), version);
        self
    }

    /// Whether a listed tool gets the name of the target's tool for the same job, by this crate's
    /// [table](super#names).
    pub fn map_tools(self, maps_tools: bool) -> Self {
        Self { maps_tools, ..self }
    }

    /// Writes the tool `from` as `to`. This outranks the table, and you answer for their being alike.
    pub fn map_tool(mut self, from: impl Into<String>, to: impl Into<String>) -> Self {
        self.tools.insert(from.into(), to.into());
        self
    }

    /// Writes the model `from` as `to`.
    pub fn map_model(mut self, from: impl Into<String>, to: impl Into<String>) -> Self {
        self.models.insert(from.into(), to.into());
        self
    }

    /// Whether a result that may do more than its source has losses marked as widening, rather
    /// than being an error.
    pub fn allow_wider(self, allows_wider: bool) -> Self {
        Self { allows_wider, ..self }
    }

    /// A note for each option that was given and is not among the `used`.
    pub(super) fn unused(&self, used: &HashSet<UsedOption>) -> Vec<String> {
        let switch = if self.maps_tools { Some("map_tools") } else { None };
        let named = self.given_texts().chain(switch).map(UsedOption::Named);
        let given = named
            .chain(self.skill_versions.keys().cloned().map(UsedOption::Skill))
            .chain(self.tools.keys().cloned().map(UsedOption::Tool))
            .chain(self.models.keys().cloned().map(UsedOption::Model));
        let note = |choice| match choice {
            UsedOption::Named(option) => format!("the option `{option}` was not used"),
            UsedOption::Skill(name) => {
                format!("the option `skill_version` for {} was not used", words::key(&name))
            }
            UsedOption::Tool(name) => {
                format!("the option `map_tool` for {} was not used", words::key(&name))
            }
            UsedOption::Model(name) => {
                format!("the option `map_model` for {} was not used", words::key(&name))
            }
        };
        given.filter(|choice| !used.contains(choice)).map(note).collect()
    }
}
