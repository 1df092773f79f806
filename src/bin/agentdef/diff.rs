use std::path::PathBuf;

use agent_definition::AgentDefinition;
use agent_definition::format::Format;

use crate::arguments::formats;
use crate::input::Input;
use crate::terminal::{Failure, Output, Status, Terminal};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The definition before
    old: PathBuf,
    /// The definition after
    new: PathBuf,
    /// The format, which must be `definition`
    #[arg(long, default_value = "definition", hide_possible_values = true, value_parser = formats())]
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
            .and_then(|input| input.read::<AgentDefinition>());
        read.map_err(|failure| terminal.fail(failure))
    });
    let diff = match (old, new) {
        (Ok(old), Ok(new)) => old.diff(&new)?,
        (old, new) => return Ok(old.err().max(new.err()).unwrap_or(Status::Found)),
    };
    match arguments.output {
        Output::Json => terminal.print_json(&diff, Output::Json),
        Output::Text => {
            for change in diff.changes() {
                terminal.print(format_args!("{change}\n"));
            }
        }
    }
    Ok(if diff.is_empty() { Status::Fine } else { Status::Found })
}
