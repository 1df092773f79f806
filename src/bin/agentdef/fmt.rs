use std::path::{Path, PathBuf};

use agent_definition::format::{Format, Options};

use crate::arguments::formats;
use crate::input::Input;
use crate::terminal::{Failure, Status, Terminal, inert};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The format, which is otherwise detected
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
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let mut status = Status::Fine;
    for path in &arguments.paths {
        let result = format(path, arguments, terminal);
        status = status.max(result.unwrap_or_else(|failure| terminal.fail(failure)));
    }
    Ok(status)
}

fn format(path: &Path, arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let input = Input::open(path, arguments.format, terminal)?;
    let old = input.source()?;
    if arguments.with_defaults && input.format != Format::Definition {
        return Failure::usage("--with-defaults is for definitions");
    }
    if input.format == Format::Skill {
        return Failure::usage("a SKILL.md is Markdown, which has no standard layout");
    }
    let options = Options::new().with_defaults(arguments.with_defaults);
    let new = input.format.reformat(old, &options).map_err(|error| input.blame(error))?;
    if !arguments.check && !arguments.write {
        for loss in new.losses.in_file(path) {
            terminal.say(format_args!("warning: {loss}"));
        }
        terminal.print_document(&new.source.text().replace("\r\n", "\n"));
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
