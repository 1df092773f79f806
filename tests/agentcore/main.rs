//! agentcore.json, harness.json and aws-targets.json, through the public API.
#![cfg(feature = "agentcore")]

#[path = "../common/mod.rs"]
mod common;

mod aws_targets;
mod cases;
mod deploy;
mod disk;
mod documents;
mod edges;
mod editing;
mod errors;
mod oracle;
mod schema;
mod shop;
mod together;
mod warnings;
