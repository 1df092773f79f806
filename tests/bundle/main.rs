//! Bundle tooling, through the public API.
#![cfg(feature = "toolkit")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/generate.rs"]
mod generate;

mod diff;
#[cfg(feature = "digest")]
mod digest;
mod edit;
mod folder;
mod inherit;
mod lint;
mod mcp;
#[cfg(feature = "digest")]
mod meaning;
mod nulls;
mod overlays;
mod plans;
mod references;
#[cfg(feature = "snippets")]
mod snippets;
mod writing;

use agent_definition::AgentDefinition;
use agent_definition::bundle::Bundle;
use serde_json::Value;

/// A definition with these fields, and a name if they have none.
fn agent(mut fields: Value) -> AgentDefinition {
    fields.as_object_mut().unwrap().entry("configName").or_insert("a".into());
    AgentDefinition::from_value(fields).unwrap()
}

fn bundle(agents: Value) -> Bundle {
    let agents = agents.as_object().unwrap().iter();
    agents.map(|(key, fields)| (key.parse().unwrap(), agent(fields.clone()))).collect()
}
