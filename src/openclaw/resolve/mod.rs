//! The settings in force for each agent: a pure function of a config, a release and an environment.

mod environment;
mod mentions;
mod overlay;
mod roster;
mod scope;
mod serialize;
mod shared;
mod subagents;
mod targets;
mod unfilled;

pub use environment::Environment;
pub use overlay::ResolvedSandbox;
pub use roster::Roster;
pub(super) use roster::{RosterEntry, written_agents};
pub use scope::Scope;
