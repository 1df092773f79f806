use std::path::{Path, PathBuf};

use agent_definition::format::{Fixed, Format, Options, Subject};
use agent_definition::search::Search;
use agent_definition::{Problem, Report, Source};

use crate::arguments::{OpenClaw, formats};
use crate::terminal::{Failure, Status, Terminal, inert};
use crate::{check, progress, unified};

/// Problems between files show only once each of them can be read, so fixing takes several rounds.
const MAX_ROUNDS: usize = 4;
/// How many fixes of a document are named.
const MAX_NAMED: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, or folders to search as `check` does; `-` prints standard input, fixed
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Take every path as this format, and search no folder
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// Also apply guesses and removals, which may let an agent do more
    #[arg(long = "unsafe")]
    is_unsafe: bool,
    /// Write nothing, print the changes, and exit with 1 if there are any
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    openclaw: OpenClaw,
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let mut options = Options::new().unsafe_fixes(arguments.is_unsafe);
    if let Some(release) = arguments.openclaw.release {
        options = options.release(release);
    }
    if arguments.paths.iter().any(|path| path == Path::new("-")) {
        return fix_stream(arguments, &options, terminal);
    }
    let mut search = arguments.paths.iter().fold(Search::new().options(options), Search::path);
    if let Some(format) = arguments.format {
        search = search.format(format);
    }
    if arguments.diff {
        let all = progress::watching(&search, Search::fix)?;
        if all.is_empty() {
            return Ok(check::what_is_left(&search, terminal));
        }
        for fixed in &all {
            print_diff(fixed, terminal);
        }
        return Ok(Status::Found);
    }

    let (mut status, mut count) = (Status::Fine, 0);
    for _ in 0..MAX_ROUNDS {
        let earlier = count;
        for fixed in progress::watching(&search, Search::fix)? {
            match fixed.save() {
                Ok(()) => count += tell(&fixed, terminal),
                Err(error) => status = status.max(terminal.fail(error.into())),
            }
        }
        if count == earlier || status != Status::Fine {
            break;
        }
    }
    terminal.say(format_args!("fixed {count} problem{}", if count == 1 { "" } else { "s" }));
    if arguments.is_unsafe && count > 0 {
        terminal.say(
            "note: unsafe fixes are guesses, and may let an agent do more; read what they changed",
        );
    }
    Ok(status.max(check::what_is_left(&search, terminal)))
}

fn fix_stream(
    arguments: &Arguments,
    options: &Options,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    let [path] = &arguments.paths[..] else { return Failure::usage("`-` must be the only path") };
    let source = Source::from_reader(std::io::stdin().lock())
        .map_err(|error| Failure::Problems(Report::from(error).in_file(path)))?;
    let subject = Subject::from_source(path, source);
    let fixed = subject.fix(arguments.format.unwrap_or_else(|| subject.guess()), options)?;
    if arguments.diff && !fixed.edits().is_empty() {
        print_diff(&fixed, terminal);
        return Ok(Status::Found);
    }
    if !arguments.diff {
        tell(&fixed, terminal);
        terminal.print_source(fixed.source());
    }
    terminal.show(fixed.report());
    Ok(Status::of(fixed.report()))
}

/// Says what was done, and gives how many fixes that was.
fn tell(fixed: &Fixed, terminal: &Terminal) -> usize {
    let mended = fixed.mended();
    for problem in mended.iter().take(MAX_NAMED) {
        terminal.say(line(problem));
    }
    if mended.len() > MAX_NAMED {
        terminal.say(format_args!("fixed {} more", mended.len() - MAX_NAMED));
    }
    if let Some(folder) = fixed.backup_folder() {
        terminal.say(format_args!("note: what was taken out is in the copy in {}", inert(folder)));
    }
    mended.len()
}

fn line(problem: &Problem) -> String {
    let mut parts = Vec::from_iter(problem.file().map(inert));
    if !problem.pointer().is_root() {
        parts.push(inert(problem.pointer().as_str()));
    }
    parts.push(problem.message().to_owned());
    let fix =
        problem.fix().map(|fix| format!("{fix}{}", if fix.is_safe() { "" } else { "; unsafe" }));
    format!("fixed {} ({})", parts.join(": "), fix.unwrap_or_default())
}

fn print_diff(fixed: &Fixed, terminal: &mut Terminal) {
    for edit in fixed.edits() {
        terminal.print(unified::diff(edit));
    }
}
