//! A deploy tool: it applies an environment's overlay to a bundle, shows the plan, and takes its steps.
//!
//! A folder stands in for the platform. Without `--yes`, nothing is written.
//!
//! ```sh
//! cargo run --example deploy -- examples/agents examples/production deployed --yes
//! ```

use std::path::Path;
use std::process::ExitCode;

use agent_definition::Error;
use agent_definition::bundle::{Bundle, Folder};
use agent_definition::format::Overlay;

fn deploy(agents: &str, overlay: &str, platform: &Path, is_approved: bool) -> Result<(), Error> {
    let (base, overlay) = (Folder::from_path(agents)?, Overlay::from_path(overlay)?);
    for file in base.passed_over() {
        eprintln!("passed over {file:?}");
    }
    for warning in overlay.check(&base).into_result()?.problems() {
        eprintln!("{warning}");
    }
    let wanted = overlay.apply(base.bundle())?;

    let mut deployed = if platform.exists() { Bundle::from_path(platform)? } else { Bundle::new() };
    let plan = deployed.plan(&wanted)?;
    println!("{plan}");
    if !is_approved {
        return Ok(());
    }
    for step in plan.steps() {
        // A real tool calls the platform here, by `step.action`.
        step.apply(&mut deployed)?;
    }
    deployed.replace_path(platform)
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let outcome = match &arguments[..] {
        [agents, overlay, platform] => deploy(agents, overlay, platform.as_ref(), false),
        [agents, overlay, platform, yes] if yes == "--yes" => {
            deploy(agents, overlay, platform.as_ref(), true)
        }
        _ => {
            eprintln!("usage: deploy AGENTS OVERLAY PLATFORM [--yes]");
            return ExitCode::from(2);
        }
    };
    if let Err(error) = outcome {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
