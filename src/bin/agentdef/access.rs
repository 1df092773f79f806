use std::path::PathBuf;

use crate::side::Sides;
use crate::terminal::{Failure, Output, Room, Status, Terminal};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A file, or a folder to search at every depth
    path: PathBuf,
    /// Print only this agent, and those that it can start
    agent: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
    #[command(flatten)]
    sides: Sides,
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let snapshot = arguments.sides.read(&arguments.path, terminal).map_err(Failure::Problems)?;
    let named = arguments
        .agent
        .as_deref()
        .map(|name| snapshot.access().reachable_from(name))
        .transpose()?;
    let team = named.as_ref().unwrap_or(snapshot.access());
    // The exit status is the same under every output, so both are measured as JSON.
    Room::new().take(team, Output::Json)?;
    match arguments.output {
        Output::Json => terminal.print_json(team, Output::Json),
        Output::Text => terminal.print(format_args!("{team}\n")),
    }
    Ok(Status::Fine)
}
