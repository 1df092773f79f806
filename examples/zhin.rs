//! Shows a Zhin workspace, an agent's folder, an `agent.json` or a `SKILL.md`.
//!
//! `cargo run --features zhin --example zhin -- [PATH]`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agent_definition::zhin::{Manifest, Package, Skill, Workspace};
use agent_definition::{Error, Report, Source};

fn main() -> ExitCode {
    let ours = || Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/zhin/workspace");
    let path = std::env::args_os().nth(1).map_or_else(ours, PathBuf::from);
    let report = show(&path).unwrap_or_else(Report::from);
    if !report.is_empty() {
        eprintln!("{report}");
    }
    if report.is_valid() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn show(path: &Path) -> Result<Report, Error> {
    if path.join("agent.json").exists() {
        show_agent(&Workspace::default(), &Package::from_path(path)?)?;
        Ok(Package::check_path(path))
    } else if path.is_dir() {
        let workspace = Workspace::discover(Workspace::roots(path, None))?;
        workspace.agents().iter().try_for_each(|agent| show_agent(&workspace, agent))?;
        Ok(workspace.report().clone())
    } else if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")) {
        println!("{}", Manifest::from_path(path)?.to_json_pretty());
        Ok(Manifest::check_source(&Source::from_path(path)?))
    } else {
        let skill = Skill::from_path(path)?;
        println!("description: {:?}", skill.description().unwrap_or_default());
        println!("keywords: {:?}", skill.keywords().collect::<Vec<_>>());
        println!("instructions: {:?}", skill.instructions());
        let mut report = Skill::check_path(path);
        report.merge(skill.advice());
        Ok(report)
    }
}

/// Prints what an agent would see with all its skills loaded.
fn show_agent(workspace: &Workspace, agent: &Package) -> Result<(), Error> {
    let skills = workspace.disclose(Some(agent), &[])?.skills;
    let names: Vec<_> = skills.iter().map(|skill| skill.name.as_str()).collect();
    let resolved = workspace.resolve(agent, &names)?;
    let (turns, lines) = (resolved.budget.iterations, resolved.prompt.lines().count());
    println!("{}: {turns} iterations, a prompt of {lines} lines", resolved.id);
    for skill in &skills {
        println!("  skill {}: {}", skill.name, skill.reason);
    }
    for tool in &resolved.disclosure.tools {
        println!("  tool {}: {}", tool.name.escape_debug(), tool.reason);
    }
    for tool in &resolved.disclosure.withheld_tools {
        println!("  not {}: {}", tool.name.escape_debug(), tool.cause);
    }
    Ok(())
}
