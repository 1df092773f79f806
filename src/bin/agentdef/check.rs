use std::path::{Path, PathBuf};

use agent_definition::format::{Format, Options, PathReport};
use agent_definition::search::{Found, Outcome, Search};
use agent_definition::{Problem, Severity, SkillRef, Source};

use crate::arguments::{OpenClaw, formats};
use crate::progress;
use crate::terminal::{self, Failure, Status, Terminal, inert};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files to check, or folders to search at every depth
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Take every path as this format, and search no folder
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Check a named definition with the files that it refers to, and a harness with its project
    #[arg(long)]
    references: bool,
    /// The skills that a folder of definitions may use: a JSON array like a definition's `skills`
    #[arg(long, value_name = "FILE")]
    skills: Option<PathBuf>,
    /// Also give advice on how a SKILL.md is written
    #[arg(long)]
    advice: bool,
    #[command(flatten)]
    openclaw: OpenClaw,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Output {
    /// For people
    #[default]
    Text,
    /// For programs: a line of JSON for each input
    Json,
    /// Annotations, for GitHub Actions
    Github,
    /// A SARIF 2.1.0 log, for code scanning
    Sarif,
}

#[derive(serde::Serialize)]
struct Line<'a> {
    file: String,
    format: &'a str,
    valid: bool,
    problems: &'a [Problem],
    #[serde(skip_serializing_if = "Option::is_none")]
    omitted: Option<usize>,
}

/// How many of the files that were passed over are named.
const MAX_NAMED: usize = 5;

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let outcome = progress::watching(&search(arguments)?, Search::check);
    let report = outcome.report();
    let mut status = Status::of(report);
    if arguments.deny_warnings && (!report.is_empty() || report.omitted() > 0) {
        status = status.max(Status::Found);
    }
    let is_lone = |found: &Found| found.format() == Format::Definition && found.source().is_some();
    if arguments.skills.is_some() && outcome.inventory().found().iter().any(is_lone) {
        let message = "--skills is for a folder of definitions, or for files with --references";
        status = terminal.fail(Failure::Usage(message.to_owned()));
    }
    match arguments.output {
        Output::Text => show(&outcome, terminal),
        Output::Json => print_lines(&outcome, terminal),
        Output::Github => terminal.print(outcome.to_github()),
        Output::Sarif => terminal.print_json(&outcome.to_sarif(), terminal::Output::Text),
    }
    if arguments.output != Output::Json {
        summarize(&outcome, terminal);
    }
    Ok(status)
}

/// Shows what a check finds now, after a fix.
pub(crate) fn what_is_left(search: &Search, terminal: &mut Terminal) -> Status {
    let outcome = progress::watching(search, Search::check);
    show(&outcome, terminal);
    for path in outcome.guessed() {
        terminal.say_left(path, "fix");
    }
    summarize(&outcome, terminal);
    Status::of(outcome.report())
}

fn search(arguments: &Arguments) -> Result<Search, Failure> {
    let mut options = Options::new().advice(arguments.advice);
    if let Some(release) = arguments.openclaw.release {
        options = options.release(release);
    }
    if let Some(path) = &arguments.skills {
        options = options.skills(read_skills(path)?);
    }
    let mut search = Search::new().options(options).references(arguments.references);
    if let Some(format) = arguments.format {
        search = search.format(format);
    }
    for path in &arguments.paths {
        search = if path == Path::new("-") {
            search.stream(path, std::io::stdin().lock())
        } else {
            search.path(path)
        };
    }
    Ok(search)
}

fn show(outcome: &Outcome, terminal: &mut Terminal) {
    for found in outcome.inventory().found() {
        if let Some(source) = found.source() {
            terminal.remember(found.path(), source);
        }
    }
    terminal.show(outcome.report());
    name_passed_over(outcome, terminal);
}

fn name_passed_over(outcome: &Outcome, terminal: &Terminal) {
    let inventory = outcome.inventory();
    name_some("passed over", inventory.passed_over().iter().map(inert).collect(), terminal);
    name_some(
        "not read, as they are other programs'",
        inventory.not_read().map(inert).collect(),
        terminal,
    );
}

fn name_some(what: &str, mut names: Vec<String>, terminal: &Terminal) {
    if names.len() > MAX_NAMED {
        let more = names.split_off(MAX_NAMED).len();
        names.push(format!("and {more} more"));
    }
    if !names.is_empty() {
        terminal.say(format_args!("{what}: {}", names.join(", ")));
    }
}

fn print_lines(outcome: &Outcome, terminal: &mut Terminal) {
    let mut add = |file: &Path, format, problems: &[Problem], omitted| {
        let line = Line {
            file: file.to_string_lossy().into_owned(),
            format,
            valid: problems.iter().all(|problem| problem.severity() != Severity::Error),
            problems,
            omitted: if omitted > 0 { Some(omitted) } else { None },
        };
        terminal.print_json(&line, terminal::Output::Json);
    };
    for PathReport { path, format, report, .. } in outcome.path_reports() {
        add(path, format.as_str(), report.problems(), report.omitted());
    }
    for problems in outcome.inventory().report().problems().chunk_by(|a, b| a.file() == b.file()) {
        add(problems[0].file().unwrap_or(Path::new("")), "search", problems, 0);
    }
    name_passed_over(outcome, terminal);
}

/// It holds no text of the user's, which a CI service might obey.
fn summarize(outcome: &Outcome, terminal: &Terminal) {
    let report = outcome.report();
    let read: Vec<_> =
        outcome.counts().map(|(format, count)| format!("{format} {count}")).collect();
    if !read.is_empty() {
        terminal.say(format_args!("read: {}", read.join(", ")));
    }
    let count = |n: usize, noun: &str| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
    let mut totals =
        vec![count(report.error_count(), "error"), count(report.warning_count(), "warning")];
    for (number, what) in
        [(report.omitted(), "of them not listed"), (outcome.accepted(), "accepted")]
    {
        if number > 0 {
            totals.push(format!("{number} {what}"));
        }
    }
    let is_safe = |problem: &&Problem| problem.fix().is_some_and(|fix| fix.is_safe());
    let (safe, others): (Vec<_>, Vec<_>) = outcome.fixable().partition(is_safe);
    for (fixable, command) in [(safe, "fix"), (others, "fix --unsafe")] {
        if !fixable.is_empty() {
            terminal.say(format_args!(
                "{} fixable with `agentdef {command}`",
                count(fixable.len(), "problem")
            ));
        }
    }
    let inputs = count(outcome.path_reports().len(), "input");
    terminal.say(format_args!("checked {inputs}: {}", totals.join(", ")));
}

fn read_skills(path: &Path) -> Result<Vec<SkillRef>, Failure> {
    serde_json::from_str(Source::from_path(path)?.text()).or_else(|error| {
        Failure::usage(format!(
            "{} is not an array of skills: {}",
            inert(path),
            inert(error.to_string())
        ))
    })
}
