use indexmap::IndexMap;
use semver::Version;

/// What the target needs and the source may lack. Nothing is made up in its place.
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
    pub(super) allows_wider: bool,
}

macro_rules! setters {
    ($($(#[$doc:meta])+ $name:ident;)+) => {$(
        $(#[$doc])+
        pub fn $name(self, $name: impl Into<String>) -> Self {
            Self { $name: Some($name.into()), ..self }
        }
    )+};
}

impl Options {
    /// No option set, and no widening allowed.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The id of a Zhin or OpenClaw agent, and the name of a harness whose own is not allowed.
        /// Without it, the source's id is used if it has one.
        key;
        /// The model's provider. A harness requires one, and a Zhin agent may have one.
        provider;
        /// The model of a harness, if the source names none.
        model;
        /// The ARN of the provider's API key, which a harness needs for `open_ai` and `gemini`.
        api_key_arn;
        /// The description of a Zhin agent, if the source has none.
        description;
        /// The version of a Zhin package.
        package_version;
    }

    /// The version of a skill, which a definition requires and the other formats do not record.
    pub fn skill_version(mut self, skill: impl Into<String>, version: Version) -> Self {
        self.skill_versions.insert(skill.into(), version);
        self
    }

    /// Whether a restriction that the target cannot express is a loss marked as widening, rather
    /// than an error.
    pub fn allow_wider(self, allows_wider: bool) -> Self {
        Self { allows_wider, ..self }
    }
}
