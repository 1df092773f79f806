use agent_definition::format::Format;

use crate::arguments::{OpenClaw, formats};
use crate::terminal::{Failure, Status, Terminal, inert};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The agent's key or id, or an AgentCore project's name
    name: String,
    /// The format
    #[arg(long, default_value = "definition", value_parser = formats())]
    format: Format,
    #[command(flatten)]
    openclaw: OpenClaw,
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let Arguments { name, format, openclaw } = arguments;
    let options = openclaw.options_for(*format, ".".as_ref())?;
    let paths = format
        .init(".", name, &options)
        .map_err(|error| Failure::Usage(format!("cannot start `{}`: {error}", inert(name))))?;
    for path in paths {
        terminal.say(format_args!("wrote {}", inert(path.strip_prefix(".").unwrap_or(&path))));
    }
    Ok(Status::Fine)
}
