use std::path::{Path, PathBuf};

use agent_definition::agentcore::{Harness, Project};
use agent_definition::openclaw::Config;
use agent_definition::zhin::Manifest;

use crate::format::Format;
use crate::input::Input;
use crate::terminal::{Failure, Status, Terminal, inert};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The format, which is otherwise detected
    #[arg(long)]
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
    let one = |path: &PathBuf| {
        format(path, arguments, terminal).unwrap_or_else(|failure| terminal.fail(failure))
    };
    Ok(arguments.paths.iter().map(one).max().unwrap_or(Status::Fine))
}

fn format(path: &Path, arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let input = Input::open(path, arguments.format, terminal)?;
    let source = input.source()?;
    let text = formatted(&input, arguments.with_defaults)? + "\n";
    let losses = match input.format {
        Format::Openclaw => Config::check_rewrite(source.text()),
        _ => source.rounded_numbers(),
    };
    if !arguments.check && !arguments.write {
        for loss in losses.in_file(path) {
            terminal.say(format_args!("warning: {loss}"));
        }
        terminal.print_document(&text);
        return Ok(Status::Fine);
    }

    let has_crlf = source.text().split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    let text = if has_crlf { text.replace('\n', "\r\n") } else { text };
    if text == source.text() {
        return Ok(Status::Fine);
    }
    if arguments.check {
        terminal.say(format_args!("{} is not formatted", inert(path)));
        return Ok(Status::Found);
    }
    if !input.is_file() {
        return Failure::usage("--write needs a regular file");
    }
    if !losses.is_valid() {
        return Err(input.blame(losses));
    }
    let mut source = source.clone();
    source.set_text(text);
    source.write_path(path)?;
    Ok(Status::Fine)
}

fn formatted(input: &Input<'_>, with_defaults: bool) -> Result<String, Failure> {
    Ok(match input.format {
        Format::Definition if with_defaults => input.definition()?.with_defaults().to_json_pretty(),
        _ if with_defaults => return Failure::usage("--with-defaults is for definitions"),
        Format::Definition => input.definition()?.to_json_pretty(),
        Format::Agentcore => input.parse::<Project>()?.to_json_pretty(),
        Format::Harness => input.parse::<Harness>()?.to_json_pretty(),
        Format::Zhin => input.parse::<Manifest>()?.to_json_pretty(),
        Format::Openclaw => input.parse::<Config>()?.to_json_pretty(),
        Format::Skill => {
            return Failure::usage("a SKILL.md is Markdown, which has no standard layout");
        }
    })
}
