//! Zhin's agents, skills and tools, through the public API.
#![cfg(feature = "zhin")]

#[path = "../common/mod.rs"]
mod common;

mod collaboration;
mod denials;
mod disclosure;
mod discovery;
mod frontmatters;
mod js_yaml;
mod leniency;
mod manifest;
mod package;
mod real;
mod skill;
mod support;
mod triggers;
mod yaml;
