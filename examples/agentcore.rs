//! Checks an AgentCore project folder, agentcore.json or harness file, and says what is in it.
//!
//! ```sh
//! cargo run --example agentcore --features agentcore -- path/to/project
//! ```

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agent_definition::agentcore::{HarnessFile, ProjectFolder};
use agent_definition::{Error, Report};

fn main() -> ExitCode {
    let sample = || Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/agentcore/shop");
    let path = std::env::args_os().nth(1).map_or_else(sample, PathBuf::from);
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let shown = if name.contains("harness") { show_harness(&path) } else { show_project(&path) };

    let report = shown.unwrap_or_else(Report::from);
    if !report.is_empty() {
        eprintln!("{report}");
    }
    if report.is_valid() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn show_project(path: &Path) -> Result<Report, Error> {
    let folder = ProjectFolder::from_path(path)?;
    let project = folder.project();
    println!("project {}", project.name);
    for runtime in project.runtimes() {
        println!("runtime {}: {}, from {}", runtime.name, runtime.build, runtime.entrypoint);
    }
    for memory in project.memories() {
        println!("memory {}: {} days", memory.name, memory.event_expiry_duration);
    }
    for gateway in project.gateways() {
        let targets: Vec<_> = gateway.targets.iter().map(|target| &target.name).collect();
        println!("gateway {}: {}, to {targets:?}", gateway.name, gateway.authorizer_type());
    }
    folder.harnesses().iter().for_each(describe);
    Ok(folder.report().clone())
}

fn show_harness(path: &Path) -> Result<Report, Error> {
    let file = HarnessFile::from_path(path)?;
    describe(&file);
    Ok(file.report().clone())
}

fn describe(file: &HarnessFile) {
    let harness = file.harness();
    println!(
        "harness {}: {:?} on {}",
        harness.name, harness.model.model_id, harness.model.provider
    );
    if let Some(prompt) = file.system_prompt() {
        println!("  prompt: {prompt:?}");
    }
}
