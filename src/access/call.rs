//! One thing that an agent is about to do.

use std::fmt;

use serde_json::Value;

use super::{Answer, Decision, Part};
use crate::secret;

/// What an agent is about to do, for [`Access::decide`](super::Access::decide). `Debug` leaves out a tool's input.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Call<'a> {
    /// Use a tool.
    Tool {
        /// The tool, as the agent's format names it: `Bash`, or `mcp__github__get_issue`.
        name: &'a str,
        /// Its arguments, such as `{"command": "git log"}`.
        input: &'a Value,
    },
    /// Call a runtime method. Only a definition has those.
    RuntimeMethod {
        /// The service, whose name may hold a `/`.
        service: &'a str,
        /// Its method.
        method: &'a str,
    },
    /// Load the skill of this key or name.
    Skill(&'a str),
    /// Start the agent of this key or name.
    SubAgent(&'a str),
}

impl<'a> Call<'a> {
    /// Short for [`Call::Tool`].
    pub fn tool(name: &'a str, input: &'a Value) -> Self {
        Self::Tool { name, input }
    }

    /// Short for [`Call::RuntimeMethod`].
    pub fn runtime_method(service: &'a str, method: &'a str) -> Self {
        Self::RuntimeMethod { service, method }
    }

    /// The same as [`Call::Skill`].
    pub fn skill(key: &'a str) -> Self {
        Self::Skill(key)
    }

    /// The same as [`Call::SubAgent`].
    pub fn sub_agent(key: &'a str) -> Self {
        Self::SubAgent(key)
    }

    /// The part whose lists decide it, and the name to look for there. A runtime method has two names.
    pub(super) fn listed_as(self) -> Option<(Part, &'a str)> {
        match self {
            Self::Tool { name, .. } => Some((Part::Tools, name)),
            Self::Skill(name) => Some((Part::Skills, name)),
            Self::SubAgent(name) => Some((Part::SubAgents, name)),
            Self::RuntimeMethod { .. } => None,
        }
    }

    /// A rule or a pattern in the place of a name would slip past the denials of the real one.
    pub(crate) fn doubt_of_name(self) -> Option<Decision> {
        let (part, name) = self.listed_as()?;
        let is_pattern = name.contains('*') || part == Part::Tools && name.contains(['(', ')']);
        if is_pattern || name.is_empty() || name.trim() != name {
            return Some(Decision::new(Answer::Unknown, "that is not one plain name"));
        }
        None
    }
}

impl fmt::Debug for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Tool { name, .. } => {
                f.debug_struct("Tool").field("name", &secret::masked(name)).finish_non_exhaustive()
            }
            Self::RuntimeMethod { service, method } => f
                .debug_struct("RuntimeMethod")
                .field("service", &service)
                .field("method", &method)
                .finish(),
            Self::Skill(name) => f.debug_tuple("Skill").field(&name).finish(),
            Self::SubAgent(name) => f.debug_tuple("SubAgent").field(&name).finish(),
        }
    }
}
