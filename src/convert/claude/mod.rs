//! To and from Claude Code's subagents.

mod export;
mod import;
mod team;
