//! A thin command over the library's public API.

mod arguments;
mod check;
mod convert;
mod diff;
mod fmt;
mod input;
mod resolve;
mod terminal;

use std::process::ExitCode;

use agent_definition::format::Format;
use clap::Parser;

use arguments::formats;
use terminal::{Status, Terminal};

/// Check, format, compare and convert AI agent definitions. Unofficial.
#[derive(Parser)]
#[command(
    name = "agentdef",
    version,
    after_help = "A path of `-` is standard input.\n\
                  Exit status: 0 fine, 1 errors or differences found, 2 usage or I/O."
)]
enum Command {
    /// Report every error and warning in files or folders
    Check(check::Arguments),
    /// Print a file in the standard layout, or rewrite it
    Fmt(fmt::Arguments),
    /// Print a format's JSON Schema
    Schema {
        /// The format
        #[arg(long, default_value = "definition", value_parser = formats())]
        format: Format,
        #[command(flatten)]
        openclaw: arguments::OpenClaw,
    },
    /// Print an agent with what it inherits, or what it can see and do
    Resolve(resolve::Arguments),
    /// Compare two definitions, and mark the changes that widen access
    Diff(diff::Arguments),
    /// Convert an agent to another format, and list what is lost
    Convert(convert::Arguments),
}

fn main() -> ExitCode {
    let mut terminal = Terminal::default();
    let result = match Command::parse() {
        Command::Check(arguments) => check::run(&arguments, &mut terminal),
        Command::Fmt(arguments) => fmt::run(&arguments, &mut terminal),
        Command::Schema { format, openclaw } => {
            terminal
                .print(format_args!("{:#}\n", format.schema_with(&openclaw.options()).as_value()));
            Ok(Status::Fine)
        }
        Command::Resolve(arguments) => resolve::run(&arguments, &mut terminal),
        Command::Diff(arguments) => diff::run(&arguments, &mut terminal),
        Command::Convert(arguments) => convert::run(&arguments, &mut terminal),
    };
    let status = result.unwrap_or_else(|failure| terminal.fail(failure));
    terminal.exit(status)
}
