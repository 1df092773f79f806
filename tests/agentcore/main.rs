//! agentcore.json and harness.json, through the public API.
#![cfg(feature = "agentcore")]

#[path = "../common/mod.rs"]
mod common;

mod cases;
mod disk;
mod documents;
mod edges;
mod editing;
mod errors;
mod oracle;
mod schema;
mod warnings;
