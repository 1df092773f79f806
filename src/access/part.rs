use std::fmt;
use std::str::FromStr;

use crate::problem::{Code, Error, Problem, words};

/// A kind of access. It displays, parses and serializes in lower case, with `-` between words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Part {
    /// The tools that the agent may use.
    Tools,
    /// A definition's runtime methods, each named `service/method`.
    RuntimeMethods,
    /// The skills that it may load.
    Skills,
    /// MCP servers, and AgentCore's gateways.
    McpServers,
    /// The agents that it may start or message.
    SubAgents,
    /// Folders, mounts and stores of data.
    Files,
    /// Hosts, ports and networks.
    Network,
    /// Roles, keys and environment values.
    Credentials,
    /// Where its tools run, and what needs approval.
    Sandbox,
    /// Who may call it.
    Callers,
    /// Whatever fits no other part, such as a key that has no class.
    #[serde(other)]
    Other,
}

impl Part {
    const ALL: [Self; 11] = [
        Self::Tools,
        Self::RuntimeMethods,
        Self::Skills,
        Self::McpServers,
        Self::SubAgents,
        Self::Files,
        Self::Network,
        Self::Credentials,
        Self::Sandbox,
        Self::Callers,
        Self::Other,
    ];

    fn as_str(self) -> &'static str {
        match self {
            Self::Tools => "tools",
            Self::RuntimeMethods => "runtime-methods",
            Self::Skills => "skills",
            Self::McpServers => "mcp-servers",
            Self::SubAgents => "sub-agents",
            Self::Files => "files",
            Self::Network => "network",
            Self::Credentials => "credentials",
            Self::Sandbox => "sandbox",
            Self::Callers => "callers",
            Self::Other => "other",
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|part| part.as_str() == text).ok_or_else(|| {
            let names = Self::ALL.map(Self::as_str).join(", ");
            let problem =
                Problem::new(Code::INVALID_QUERY, format!("{} is no part", words::quote(text)));
            problem.with_help(format!("use one of: {names}")).into()
        })
    }
}

impl serde::Serialize for Part {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
