//! Reads a definition and prints it with its defaults, or else its faults.
//!
//! `cargo run --example check -- examples/agents/support.json`

use std::process::ExitCode;

use agent_definition::AgentDefinition;

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: cargo run --example check -- FILE");
        return ExitCode::from(2);
    };
    match AgentDefinition::from_path(path) {
        Ok(agent) => {
            println!("{}", agent.with_defaults().to_json_pretty());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
