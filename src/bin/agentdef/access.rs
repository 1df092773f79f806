use std::path::PathBuf;

use crate::side::Sides;
use crate::terminal::{self, Failure, Room, Status, Terminal};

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

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Output {
    /// For people: every grant, and where it is written
    #[default]
    Text,
    /// For programs: one line of JSON
    Json,
    /// A table with a row for each agent
    Markdown,
    /// A flowchart of parents and sub-agents
    Mermaid,
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let snapshot = arguments.sides.read(&arguments.path, terminal).map_err(Failure::Problems)?;
    let named = arguments
        .agent
        .as_deref()
        .map(|name| snapshot.access().reachable_from(name))
        .transpose()?;
    let team = named.as_ref().unwrap_or(snapshot.access());
    // The exit status is the same under every output, so all are measured as JSON.
    Room::new().take(team, terminal::Output::Json)?;
    match arguments.output {
        Output::Json => terminal.print_json(team, terminal::Output::Json),
        Output::Markdown => terminal.print(team.to_markdown()),
        Output::Mermaid => terminal.print(team.to_mermaid()),
        Output::Text => terminal.print(format_args!("{team}\n")),
    }
    Ok(Status::Fine)
}
