//! OpenClaw configs, through the public API.
#![cfg(feature = "openclaw")]

#[path = "../common/mod.rs"]
mod common;

mod checking;
mod context;
mod dead_ends;
mod doctor;
mod generate;
mod includes;
mod migrating;
mod oracle;
mod policies;
mod reading;
mod resolving;
mod samples;
mod tools;
mod upstream;
mod variables;
mod verdicts;
mod warnings;
mod whole;

use agent_definition::openclaw::{Config, Environment, Release, Roster};

const OLD: Release = Release::V2026_7_1;
const NEW: Release = Release::V2026_9_6;

fn machine() -> Environment {
    Environment::new("/home/ada", "/srv")
}

fn resolve(text: &str, release: Release) -> Roster {
    Config::from_json(text).unwrap().resolve_for(&machine(), release)
}

/// Each problem as `code pointer`.
fn problems(text: &str, release: Release) -> Vec<String> {
    common::summary(Config::check_text_for(text, release).problems())
}
