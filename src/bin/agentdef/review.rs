use std::path::{Path, PathBuf};

use agent_definition::access::{Ceiling, Part, Review, Verdict};
use agent_definition::search::{Acceptance, Search};

use crate::side::Sides;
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
    /// Leave this part of the ceiling open, as `access` prints it, such as skills or credentials; may be repeated
    #[arg(long, value_name = "PART", requires = "ceiling", conflicts_with_all = ["base", "new"])]
    any: Vec<Part>,
    /// Honour the acceptances in this folder that the old side does not have
    #[arg(long, value_name = "DIR")]
    accepted: Option<PathBuf>,
    /// Add an acceptance to that folder, for the findings that fail now
    #[arg(long, value_name = "REASON", requires = "accepted")]
    accept: Option<String>,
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
    let (review, status) =
        match review(arguments, terminal).and_then(|it| accept(it, arguments, terminal)) {
            Ok(review) => {
                let status = if review.fails_on(fail_on) { Status::Found } else { Status::Fine };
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
    let new_side = |path: &Path, terminal: &mut Terminal| {
        let search = sides.search_of(path, terminal).map_err(Failure::Problems)?;
        Ok::<_, Failure>(arguments.accepted.iter().fold(search, Search::accepted))
    };
    if let Some(revision) = &arguments.base {
        let search = arguments.accepted.iter().fold(sides.search().path(path), Search::accepted);
        return Ok(search.review_since(revision)?);
    }
    if let Some(file) = &arguments.ceiling {
        let ceiling = sides.read(file, terminal).map_err(Failure::Problems)?;
        if ceiling.access().sole_agent().is_none() {
            return Failure::usage(format!(
                "a ceiling is one agent, and {} has several",
                inert(file)
            ));
        }
        let ceiling = arguments.any.iter().copied().fold(ceiling.to_ceiling()?, Ceiling::any);
        return Ok(new_side(path, terminal)?.review_against(&ceiling)?);
    }
    let old = sides.search_of(path, terminal).map_err(Failure::Problems)?;
    Ok(old.review(&new_side(arguments.new.as_deref().unwrap_or(path), terminal)?)?)
}

fn accept(review: Review, arguments: &Arguments, terminal: &Terminal) -> Result<Review, Failure> {
    let (Some(folder), Some(reason)) = (&arguments.accepted, &arguments.accept) else {
        return Ok(review);
    };
    if reason.trim().is_empty() {
        return Failure::usage("--accept needs a reason");
    }
    let Some(acceptance) = Acceptance::of(&review, reason)? else {
        terminal.say(format_args!("note: nothing fails, so no acceptance is written"));
        return Ok(review);
    };
    terminal.say(format_args!("wrote {}", inert(acceptance.write_into(folder)?)));
    Ok(review.accepting(&acceptance))
}
