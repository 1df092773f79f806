/// Stands in a loss's reason for the target, which the first leg of a conversion does not know.
pub(super) const TARGET: &str = "{target}";

/// A format that an agent is converted to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Definition,
    #[cfg(feature = "openclaw")]
    OpenClaw,
    #[cfg(feature = "zhin")]
    Zhin,
    #[cfg(feature = "agentcore")]
    Harness,
    #[cfg(feature = "claude")]
    Claude,
}

impl Target {
    /// Its name in an [`Access`](crate::access::Access).
    pub(super) fn format(self) -> &'static str {
        match self {
            Self::Definition => "definition",
            #[cfg(feature = "openclaw")]
            Self::OpenClaw => "openclaw",
            #[cfg(feature = "zhin")]
            Self::Zhin => "zhin",
            #[cfg(feature = "agentcore")]
            Self::Harness => "harness",
            #[cfg(feature = "claude")]
            Self::Claude => "claude",
        }
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Definition => "a definition",
            #[cfg(feature = "openclaw")]
            Self::OpenClaw => "an OpenClaw agent",
            #[cfg(feature = "zhin")]
            Self::Zhin => "a Zhin agent",
            #[cfg(feature = "agentcore")]
            Self::Harness => "a harness",
            #[cfg(feature = "claude")]
            Self::Claude => "a Claude Code subagent",
        }
    }
}
