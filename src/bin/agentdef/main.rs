//! A thin command over the library's public API.

mod access;
mod arguments;
mod check;
mod convert;
mod diff;
mod fix;
mod fmt;
mod init;
mod input;
mod json;
mod progress;
mod resolve;
mod review;
mod side;
mod terminal;
mod unified;

use std::process::ExitCode;

use agent_definition::format::{Dialect, Format};
use clap::{CommandFactory, Parser};

use arguments::{dialects, formats};
use terminal::{Failure, Status, Terminal};

/// Check, review, format and convert AI agent definitions. Unofficial.
#[derive(Parser)]
#[command(
    name = "agentdef",
    version,
    after_help = "A path of `-` is standard input.\n\
                  Exit status: 0 fine, 1 errors, differences or a failed review, 2 usage or I/O."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    limits: arguments::Limits,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Find the agents in folders, and report every error and warning
    Check(check::Arguments),
    /// Mend the problems that have one right answer, in place
    Fix(fix::Arguments),
    /// Print files in the standard layout, or rewrite them
    Fmt(fmt::Arguments),
    /// Print a format's JSON Schema
    Schema {
        /// The format
        #[arg(long, default_value = "definition", value_parser = formats())]
        format: Format,
        /// The language of the schema; `strict` is for a language model's structured output
        #[arg(long, default_value = "2020-12", value_parser = dialects())]
        dialect: Dialect,
        #[command(flatten)]
        openclaw: arguments::OpenClaw,
    },
    /// Print an agent with what it inherits, or what it can see and do
    Resolve(resolve::Arguments),
    /// Print what each agent may do, and where each grant comes from
    Access(access::Arguments),
    /// Say whether a change lets any agent do more
    Review(review::Arguments),
    /// Compare two files or folders, and mark the changes that widen access
    Diff(diff::Arguments),
    /// Convert an agent or a team to another format, and list what is lost
    Convert(convert::Arguments),
    /// Start an agent in the current folder, with no tool
    Init(init::Arguments),
    /// Print a script that completes this command's arguments
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let Arguments { command, limits } = Arguments::parse();
    limits.apply(|| run(command))
}

fn run(command: Command) -> ExitCode {
    let mut terminal = Terminal::default();
    let result = match command {
        Command::Check(arguments) => check::run(&arguments, &mut terminal),
        Command::Fix(arguments) => fix::run(&arguments, &mut terminal),
        Command::Fmt(arguments) => fmt::run(&arguments, &mut terminal),
        Command::Schema { format, dialect, openclaw } => {
            schema(format, dialect, &openclaw, &mut terminal)
        }
        Command::Resolve(arguments) => resolve::run(&arguments, &mut terminal),
        Command::Access(arguments) => access::run(&arguments, &mut terminal),
        Command::Review(arguments) => review::run(&arguments, &mut terminal),
        Command::Diff(arguments) => diff::run(&arguments, &mut terminal),
        Command::Convert(arguments) => convert::run(&arguments, &mut terminal),
        Command::Init(arguments) => init::run(&arguments, &mut terminal),
        Command::Completions { shell } => Ok(completions(shell, &mut terminal)),
    };
    let status = result.unwrap_or_else(|failure| terminal.fail(failure));
    terminal.exit(status)
}

fn schema(
    format: Format,
    dialect: Dialect,
    openclaw: &arguments::OpenClaw,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    let schema = format.schema_in(dialect, &openclaw.options_for(format, ".".as_ref())?);
    let schema = schema.map_err(|error| Failure::Usage(error.to_string()))?;
    terminal.print(format_args!("{:#}\n", schema.as_value()));
    Ok(Status::Fine)
}

fn completions(shell: clap_complete::Shell, terminal: &mut Terminal) -> Status {
    // The generator panics if it cannot write, as into a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "agentdef", &mut script);
    terminal.print(String::from_utf8_lossy(&script));
    Status::Fine
}
