//! The typed part of a config. Its records hold what either release takes, and keep the rest in
//! `extra`; what one release refuses is for [`check`](super::check) to say.

mod agent;
mod id;
mod sandbox;
mod settings;
mod time;
mod tools;

pub use agent::{Agent, Agents, ContextInjection, Defaults, Ownership, SystemAgent, ThinkingLevel};
pub use id::AgentId;
pub(super) use id::check_roster_key;
pub use sandbox::{Docker, Sandbox, SandboxMode, SandboxScope, SessionVisibility, WorkspaceAccess};
pub use settings::{
    ActiveHours, ChildLimit, Count, DelayMode, DelegationMode, DirectPolicy, GroupChat, Heartbeat,
    HumanDelay, Identity, Model, ModelChain, PositiveInteger, SpawnDepth, Subagents,
    UnmentionedInbound,
};
pub(super) use time::{
    DAY, HOUR, MINUTE, check_time, leading_number, milliseconds, milliseconds_in,
};
pub use time::{Interval, TimeOfDay};
pub use tools::{Profile, ToolPolicy, ToolSection, Tools};

use crate::value::js;

/// A string as OpenClaw takes most settings: trimmed, and unset if nothing is left.
pub(super) fn filled(text: Option<&str>) -> Option<&str> {
    text.map(js::trim).filter(|text| !text.is_empty())
}

macro_rules! default_is_new {
    ($($name:ident)+) => {$(
        impl Default for $name {
            fn default() -> Self {
                Self::new()
            }
        }
    )+};
}

default_is_new! {
    ActiveHours Agent Agents Defaults Docker GroupChat Heartbeat HumanDelay Identity ModelChain
    Sandbox Subagents SystemAgent ToolPolicy ToolSection Tools
}
