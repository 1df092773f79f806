use std::path::PathBuf;

use crate::format::Format;
use crate::input::Input;
use crate::terminal::{Failure, Output, Status, Terminal};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The definition before
    old: PathBuf,
    /// The definition after
    new: PathBuf,
    /// The format, which must be `definition`
    #[arg(long, default_value = "definition", hide_possible_values = true)]
    format: Format,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    if arguments.format != Format::Definition {
        return Failure::usage("only definitions can be compared; convert to them first");
    }
    let [old, new] = [&arguments.old, &arguments.new].map(|path| {
        let read = Input::open(path, Some(Format::Definition), terminal)
            .and_then(|input| input.definition());
        read.map_err(|failure| terminal.fail(failure))
    });
    let diff = match (old, new) {
        (Ok(old), Ok(new)) => old.diff(&new)?,
        (old, new) => return Ok(old.err().max(new.err()).unwrap_or(Status::Found)),
    };
    match arguments.output {
        Output::Json => terminal.print_json(&diff, Output::Json),
        Output::Text => {
            diff.changes().iter().for_each(|change| terminal.print(format_args!("{change}\n")))
        }
    }
    Ok(if diff.is_empty() { Status::Fine } else { Status::Found })
}
