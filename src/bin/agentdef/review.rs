use std::path::{Path, PathBuf};

use agent_definition::access::{Review, Verdict};

use crate::side::{Sides, both};
use crate::terminal::{self, Failure, Status, Terminal, inert};

#[derive(clap::Args)]
#[command(override_usage = "agentdef review [OPTIONS] <OLD> <NEW>\n       \
                            agentdef review [OPTIONS] --base <REV> <PATH>\n       \
                            agentdef review [OPTIONS] --ceiling <FILE> <PATH>")]
pub(crate) struct Arguments {
    /// The file or folder before; with --base or --ceiling, the one to review
    #[arg(value_name = "OLD|PATH")]
    path: PathBuf,
    /// The file or folder after
    #[arg(required_unless_present_any = ["base", "ceiling"], conflicts_with_all = ["base", "ceiling"])]
    new: Option<PathBuf>,
    /// Read the old side from this git revision
    #[arg(long, value_name = "REV", conflicts_with = "ceiling")]
    base: Option<String>,
    /// Hold every agent to what the agent in this file may do
    #[arg(long, value_name = "FILE")]
    ceiling: Option<PathBuf>,
    /// The least verdict that exits with 1
    #[arg(long, value_enum, default_value_t)]
    fail_on: FailOn,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
    #[command(flatten)]
    sides: Sides,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum FailOn {
    /// What cannot be judged, and what is wider
    #[default]
    Unknown,
    /// Only what is surely wider
    Wider,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Output {
    /// For people
    #[default]
    Text,
    /// For programs: one line of JSON
    Json,
    /// Annotations, for GitHub Actions
    Github,
    /// A comment for a pull request
    Markdown,
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let fail_on = match arguments.fail_on {
        FailOn::Unknown => Verdict::Unknown,
        FailOn::Wider => Verdict::Wider,
    };
    let (review, status) = match review(arguments, terminal) {
        Ok(review) => {
            let status = if review.verdict() >= fail_on { Status::Found } else { Status::Fine };
            (review, status)
        }
        // Whoever reads only the output must not take silence for a pass.
        Err(Failure::Problems(report)) if arguments.output != Output::Text => {
            (Review::from(&report), terminal.fail(Failure::Problems(report)))
        }
        Err(failure) => return Err(failure),
    };
    match arguments.output {
        Output::Text => terminal.print(format_args!("{review}\n")),
        Output::Json => terminal.print_json(&review, terminal::Output::Json),
        Output::Github => terminal.print(review.to_github(fail_on)),
        Output::Markdown => terminal.print(review.to_markdown()),
    }
    Ok(status)
}

fn review(arguments: &Arguments, terminal: &mut Terminal) -> Result<Review, Failure> {
    let Arguments { path, sides, .. } = arguments;
    let mut read = |paths: [&Path; 2]| {
        both(paths.map(|path| sides.read(path, terminal))).map_err(Failure::Problems)
    };
    match (&arguments.base, &arguments.ceiling, &arguments.new) {
        (Some(revision), _, _) => Ok(sides.search().path(path).review_since(revision)?),
        (_, Some(file), _) => {
            let [ceiling, agents] = read([file, path])?;
            match ceiling.access().sole_agent() {
                Some(ceiling) => Ok(agents.access().review_against(ceiling)),
                None => Failure::usage(format!(
                    "a ceiling is one agent, and {} has several",
                    inert(file)
                )),
            }
        }
        (_, _, new) => {
            let [old, new] = read([path, new.as_deref().unwrap_or(path)])?;
            Ok(old.review(&new))
        }
    }
}
