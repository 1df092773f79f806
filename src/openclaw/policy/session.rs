/// The kind of session that a question is about.
///
/// ```
/// use agent_definition::openclaw::Session;
///
/// let session = Session::subagent(1).with_model("openai/gpt-5");
/// assert_ne!(session, Session::main());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Session {
    pub(super) is_secondary: bool,
    pub(super) depth: u32,
    pub(super) model: Option<String>,
}

impl Session {
    /// The agent's main session, which is the default.
    pub fn main() -> Self {
        Self::default()
    }

    /// Another of the agent's own sessions, such as a group's. The sandbox mode `non-main`
    /// applies to it.
    pub fn non_main() -> Self {
        Self { is_secondary: true, ..Self::default() }
    }

    /// The agent as a sub-agent, `depth` levels down. A depth of 0 counts as 1.
    pub fn subagent(depth: u32) -> Self {
        Self { depth: depth.max(1), ..Self::non_main() }
    }

    /// The session on this `provider/model`, in place of the one that the config gives it.
    #[must_use]
    pub fn with_model(self, model: impl Into<String>) -> Self {
        Self { model: Some(model.into()), ..self }
    }

    pub(crate) fn is_subagent(&self) -> bool {
        self.depth > 0
    }
}
