//! To and from Claude Code's subagents.

mod export;
mod import;
mod team;
mod write;

pub(super) use write::destination;
