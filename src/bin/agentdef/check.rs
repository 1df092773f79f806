use std::path::{Path, PathBuf};

use agent_definition::format::{Format, Options};
use agent_definition::{Problem, Report, SkillRef, Source};

use crate::arguments::{OpenClaw, formats};
use crate::input::Input;
use crate::terminal::{Failure, Output, Status, Terminal, inert};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files or folders
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The format, which is otherwise detected
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// The skills that a folder of definitions may use: a JSON array like a definition's `skills`
    #[arg(long, value_name = "FILE")]
    skills: Option<PathBuf>,
    /// Also give advice on how a SKILL.md is written
    #[arg(long)]
    advice: bool,
    #[command(flatten)]
    openclaw: OpenClaw,
}

#[derive(serde::Serialize)]
struct Line<'a> {
    file: String,
    format: Format,
    valid: bool,
    problems: &'a [Problem],
    #[serde(skip_serializing_if = "Option::is_none")]
    omitted: Option<usize>,
}

#[derive(Default)]
struct Totals {
    inputs: usize,
    errors: usize,
    warnings: usize,
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let mut options = arguments.openclaw.options().advice(arguments.advice);
    if let Some(path) = &arguments.skills {
        options = options.skills(read_skills(path)?);
    }
    let (mut status, mut totals) = (Status::Fine, Totals::default());
    for path in &arguments.paths {
        let reports = match check(path, arguments, &options, terminal) {
            Ok(reports) => reports,
            Err(Failure::Problems(report)) => {
                vec![(path.clone(), arguments.format.unwrap_or(Format::Definition), report)]
            }
            Err(usage) => {
                status = terminal.fail(usage);
                continue;
            }
        };
        for (file, format, report) in reports {
            status = status.max(Status::of(&report));
            if arguments.deny_warnings && !report.is_empty() {
                status = status.max(Status::Found);
            }
            totals.inputs += 1;
            totals.errors += report.errors().count();
            totals.warnings += report.warnings().count();
            match arguments.output {
                Output::Json => terminal.print_json(&line(&file, format, &report), Output::Json),
                Output::Text => terminal.show(&report.in_file(file)),
            }
        }
    }
    if arguments.output == Output::Text {
        let count = |n: usize, noun: &str| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
        terminal.say(format_args!(
            "checked {}: {}, {}",
            count(totals.inputs, "input"),
            count(totals.errors, "error"),
            count(totals.warnings, "warning")
        ));
    }
    Ok(status)
}

fn check(
    path: &Path,
    arguments: &Arguments,
    options: &Options,
    terminal: &mut Terminal,
) -> Result<Vec<(PathBuf, Format, Report)>, Failure> {
    let Input { subject, format } = Input::open(path, arguments.format, terminal)?;
    if format == Format::Definition && subject.source().is_some() && arguments.skills.is_some() {
        return Failure::usage("--skills is for a folder of definitions");
    }
    let Ok(reports) = subject.check(format, options) else {
        let path = inert(path);
        return Failure::usage(format!(
            "{path} holds no KEY.json file, nor any other format's files"
        ));
    };
    Ok(reports.into_iter().map(|it| (it.path, it.format, it.report)).collect())
}

fn line<'a>(file: &Path, format: Format, report: &'a Report) -> Line<'a> {
    Line {
        file: file.to_string_lossy().into_owned(),
        format,
        valid: report.is_valid(),
        problems: report.problems(),
        omitted: Some(report.omitted()).filter(|&count| count > 0),
    }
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
