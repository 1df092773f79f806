//! Claude Code's files, through the public API.
#![cfg(feature = "claude")]

#[path = "../common/mod.rs"]
mod common;

mod access;
mod convert;
mod decisions;
mod discovery;
mod fixes;
mod loading;
mod project;
mod writing;

use agent_definition::claude::Subagent;

/// A file with these lines after its name and description.
fn text(lines: &str) -> String {
    format!("---\nname: a\ndescription: d\n{lines}\n---\nBody.\n")
}

fn agent(lines: &str) -> Subagent {
    text(lines).parse().unwrap()
}
