//! Zhin's agents and skills as formats.

mod agent;
mod claims;
mod contents;
#[cfg(feature = "search")]
mod host;
mod resolve;
mod skill;

pub(crate) use agent::AgentAdapter;
pub(crate) use skill::SkillAdapter;

use crate::problem::{Code, Problem, words};

const AGENT_FORMAT: &str = "zhin";
const SKILL_FORMAT: &str = "skill";

/// Zhin minds case, so it never finds an `Agent.json` or a `skill.md`.
fn wrong_case(own_name: &str) -> Problem {
    Problem::new(Code::UNSEEN_BY_ZHIN, format!("Zhin looks only for {}", words::quote(own_name)))
        .with_help("rename it")
        .into_warning()
}
