use std::path::{Path, PathBuf};

use agent_definition::format::{Format, Options, Reformatted};
use agent_definition::search::Search;

use crate::arguments::formats;
use crate::input::Input;
use crate::progress;
use crate::terminal::{Failure, Status, Terminal, inert};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, or folders to search as `check` does
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The format, which is otherwise detected; in a folder, only its files are formatted
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// Change nothing, and exit with 1 if a file is not formatted
    #[arg(long, conflicts_with = "write")]
    check: bool,
    /// Replace each file, unless that would lose a comment or digits
    #[arg(long)]
    write: bool,
    /// Write out a definition's defaults
    #[arg(long)]
    with_defaults: bool,
    /// Print masks in the place of secrets, and no comments
    #[arg(long, conflicts_with_all = ["check", "write"])]
    redact: bool,
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let mut status = Status::Fine;
    for path in &arguments.paths {
        let result = if path.is_dir() && path != Path::new("-") {
            Ok(format_folder(path, arguments, terminal))
        } else {
            format_named(path, arguments, terminal)
        };
        status = status.max(result.unwrap_or_else(|failure| terminal.fail(failure)));
    }
    Ok(status)
}

fn format_folder(folder: &Path, arguments: &Arguments, terminal: &mut Terminal) -> Status {
    let inventory = progress::watching(&Search::new().path(folder), Search::find);
    terminal.show(inventory.report());
    let mut status = Status::of(inventory.report());
    // Faulty settings exclude nothing, so the search may have found files that must be left alone.
    if status != Status::Fine {
        return status;
    }
    let mut documents = Vec::new();
    for found in inventory.found() {
        documents.extend(found.documents().map(|(path, format)| (path, format, found)));
    }
    if let Some(wanted) = arguments.format {
        documents.retain(|(_, format, _)| *format == wanted);
        if documents.is_empty() {
            let message = format!("{} holds no file of the format `{wanted}`", inert(folder));
            return terminal.fail(Failure::Usage(message));
        }
    }
    // A link may lead out of the folder. If it does not, its file has its own turn.
    documents.retain(|(path, format, _)| {
        (arguments.redact || !format.is_markdown()) && !path.is_symlink()
    });
    for (path, format, found) in documents {
        // What `--write` may not change, `--check` must not ask for.
        if (arguments.write || arguments.check) && path.is_file() && !found.may_write(path, format)
        {
            terminal.say_left(path, "fmt --write");
            continue;
        }
        let result = format_found(path, format, arguments, terminal);
        status = status.max(result.unwrap_or_else(|failure| terminal.fail(failure)));
    }
    status
}

/// A config may have comments. As `--write` cannot format it, `--check` must not ask for that.
fn format_found(
    path: &Path,
    format: Format,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    if !path.is_file() {
        return Failure::usage(format!("{} is not a regular file", inert(path)));
    }
    let input = Input::open(path, Some(format), terminal)?;
    if arguments.redact {
        return print_redacted(&input, arguments, terminal);
    }
    let new = reformat(&input, arguments)?;
    if let Some(loss) = new.losses.errors().next() {
        terminal.say(format_args!("note: {} is left as it is: {}", inert(path), loss.message()));
        return Ok(Status::Fine);
    }
    deliver(&input, new, arguments, terminal)
}

fn format_named(
    path: &Path,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    let input = Input::open(path, arguments.format, terminal)?;
    if arguments.with_defaults && input.format != Format::Definition {
        return Failure::usage("--with-defaults is for definitions");
    }
    if input.format.is_markdown() && !arguments.redact {
        let is_json = path.extension().is_some_and(|end| end == "json");
        let what = if is_json { "Claude Code's JSON" } else { "Markdown" };
        return Failure::usage(format!("this is {what}, which has no standard layout"));
    }
    if arguments.redact {
        return print_redacted(&input, arguments, terminal);
    }
    deliver(&input, reformat(&input, arguments)?, arguments, terminal)
}

fn print_redacted(
    input: &Input,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    let redact = |text| input.format.redact(text).map_err(|error| input.blame(error));
    if input.format.is_markdown() {
        terminal.print_document(&redact(input.source()?.text())?);
    } else {
        let new = reformat(input, arguments)?;
        terminal.print_document(&redact(new.source.text())?);
    }
    Ok(Status::Fine)
}

fn reformat(input: &Input, arguments: &Arguments) -> Result<Reformatted, Failure> {
    let options = Options::new().with_defaults(arguments.with_defaults);
    input.format.reformat(input.source()?, &options).map_err(|error| input.blame(error))
}

fn deliver(
    input: &Input,
    new: Reformatted,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    let (path, old) = (input.subject.path(), input.source()?);
    if !arguments.check && !arguments.write {
        for loss in new.losses.in_file(path) {
            terminal.say(format_args!("warning: {loss}"));
        }
        terminal.print_document(new.source.text());
        return Ok(Status::Fine);
    }
    if new.source == *old {
        return Ok(Status::Fine);
    }
    if arguments.check {
        terminal.say(format_args!("{} is not formatted", inert(path)));
        return Ok(Status::Found);
    }
    if !input.subject.is_file() {
        return Failure::usage("--write needs a regular file");
    }
    if !new.losses.is_valid() {
        return Err(input.blame(new.losses));
    }
    new.source.write_path(path)?;
    Ok(Status::Fine)
}
