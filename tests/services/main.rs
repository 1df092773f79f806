//! What a service and its clients need, through the public API.
#![cfg(feature = "toolkit")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/generate.rs"]
mod generate;

mod conveniences;
mod launch;
mod limits;
mod patches;
mod reading_back;
mod redaction;
mod registry;
mod rules;
#[cfg(feature = "calls")]
mod runner;
#[cfg(all(feature = "agentcore", feature = "zhin", feature = "openclaw"))]
mod secrecy;

use agent_definition::AgentDefinition;

fn agent(entries: &str) -> AgentDefinition {
    AgentDefinition::from_json(&format!(r#"{{"configName": "a", {entries}}}"#)).unwrap()
}
