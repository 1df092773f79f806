//! Checks an OpenClaw config against each release, and says what its agents can see and do.
//!
//! `cargo run --example openclaw --features openclaw -- ~/.openclaw/openclaw.json`

use std::path::PathBuf;
use std::process::ExitCode;

use agent_definition::Error;
use agent_definition::openclaw::{Config, Environment, Release, Scope, Session};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/openclaw/team.json5");

fn main() -> Result<ExitCode, Error> {
    let path = std::env::args_os().nth(1).map_or(SAMPLE.into(), PathBuf::from);
    let config = Config::from_path(&path)?;

    let takes = |release: &&Release| config.check_for(**release).is_valid();
    let release = Release::ALL.iter().rfind(takes).copied().unwrap_or_default();
    let report = Config::check_path(&path);
    if !report.is_empty() {
        eprintln!("{report}");
    }

    println!("As OpenClaw {release} resolves it:");
    config.resolve_for(&Environment::from_process()?, release).agents().iter().for_each(describe);
    Ok(if report.is_valid() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// `{:?}` keeps the config's text from steering the terminal.
fn describe(agent: &Scope) {
    println!("\n{} {:?}", agent.id(), agent.name().unwrap_or_default());
    println!("  workspace   {:?}", agent.workspace());
    println!(
        "  model       {:?}, then {:?}",
        agent.model().unwrap_or("default"),
        agent.fallbacks()
    );
    println!("  sandbox     {}", agent.sandbox().mode);
    println!("  may start   {:?}", agent.allowed_subagents());
    for tool in ["exec", "web_search", "gateway"] {
        println!("  {tool:<11} {}", agent.tool_access(tool, &Session::main()));
    }
}
