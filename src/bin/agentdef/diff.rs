use std::path::{Path, PathBuf};

use agent_definition::Report;
use agent_definition::format::{Format, Snapshot, Subject};

use crate::side::{Sides, both};
use crate::terminal::{Failure, Output, Status, Terminal};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file or folder before
    old: PathBuf,
    /// The file or folder after
    new: PathBuf,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
    #[command(flatten)]
    sides: Sides,
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let sides = [&arguments.old, &arguments.new].map(|path| read(path, &arguments.sides, terminal));
    let [old, new] = both(sides).map_err(Failure::Problems)?;
    let diff = old.diff(&new)?;
    match arguments.output {
        Output::Json => terminal.print_json(&diff, Output::Json),
        Output::Text if diff.is_empty() => {}
        Output::Text => terminal.print(format_args!("{diff}\n")),
    }
    Ok(if diff.is_empty() { Status::Fine } else { Status::Found })
}

/// A definition is compared even if its parent's file has faults. What it inherits is then unknown.
fn read(path: &Path, sides: &Sides, terminal: &mut Terminal) -> Result<Snapshot, Report> {
    let is_definition = || {
        path.is_file() && Subject::from_path(path).is_ok_and(|it| it.guess() == Format::Definition)
    };
    match sides.read(path, terminal) {
        Err(_) if is_definition() => sides.read_alone(path, terminal),
        read => read,
    }
}
