use std::path::{Path, PathBuf};

use agent_definition::agentcore::{Harness, HarnessFile, Project, ProjectFolder};
use agent_definition::bundle::Folder;
use agent_definition::zhin::{Manifest, Package, Skill, Workspace};
use agent_definition::{AgentDefinition, Error, Problem, Report, SkillRef, Source};

use crate::format::{Format, OpenClaw};
use crate::input::Input;
use crate::terminal::{Failure, Output, Status, Terminal, inert};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files or folders
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The format, which is otherwise detected
    #[arg(long)]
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

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let skills = arguments.skills.as_deref().map(read_skills).transpose()?;
    let (mut status, mut checked, mut errors, mut warnings) = (Status::Fine, 0, 0, 0);
    for path in &arguments.paths {
        let input = Input::open(path, arguments.format, terminal);
        let format = input
            .as_ref()
            .map_or(arguments.format.unwrap_or(Format::Definition), |input| input.format);
        let reports = match input.and_then(|input| reports(&input, arguments, skills.as_deref())) {
            Ok(reports) => reports,
            Err(Failure::Problems(report)) => vec![(path.clone(), report)],
            Err(usage) => {
                status = terminal.fail(usage);
                continue;
            }
        };
        for (file, report) in reports {
            let is_denied = arguments.deny_warnings && !report.is_empty();
            status = status.max(Status::of(&report)).max(if is_denied {
                Status::Found
            } else {
                Status::Fine
            });
            checked += 1;
            errors += report.errors().count();
            warnings += report.warnings().count();
            if arguments.output == Output::Json {
                let (file, omitted) = (
                    file.to_string_lossy().into_owned(),
                    Some(report.omitted()).filter(|&n| n > 0),
                );
                let line = Line {
                    file,
                    format,
                    valid: report.is_valid(),
                    problems: report.problems(),
                    omitted,
                };
                terminal.print_json(&line, Output::Json);
            } else {
                terminal.show(&report.in_file(file));
            }
        }
    }
    if arguments.output == Output::Text {
        let count = |n: usize, noun: &str| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
        terminal.say(format_args!(
            "checked {}: {}, {}",
            count(checked, "input"),
            count(errors, "error"),
            count(warnings, "warning")
        ));
    }
    Ok(status)
}

/// One report for the input or, for a folder of definitions, one for each file.
fn reports(
    input: &Input<'_>,
    arguments: &Arguments,
    skills: Option<&[SkillRef]>,
) -> Result<Vec<(PathBuf, Report)>, Failure> {
    let (path, release) = (input.path, arguments.openclaw.release);
    let loaded = |report: Result<Report, Error>| report.unwrap_or_else(Report::from);
    let report = match (input.format, &input.source) {
        (Format::Definition, None) => return bundle(path, skills),
        (Format::Definition, Some(_)) if skills.is_some() => {
            return Failure::usage("--skills is for a folder of definitions");
        }
        (Format::Definition, Some(source)) => AgentDefinition::check_json(source.text()),
        (Format::Agentcore, None) => {
            loaded(ProjectFolder::from_path(path).map(|folder| folder.report().clone()))
        }
        (Format::Agentcore, Some(source)) => Project::check_json(source.text()),
        (Format::Harness, None) => loaded(
            HarnessFile::from_path(path.join("harness.json")).map(|file| file.report().clone()),
        ),
        (Format::Harness, Some(source)) => Harness::check_json(source.text()),
        (Format::Zhin, None) if path.join("agent.json").exists() => Package::check_path(path),
        (Format::Zhin, None) => Workspace::check_path(path),
        (Format::Zhin, Some(source)) => Manifest::check_source(source),
        (Format::Skill, _) => skill(input, arguments.advice)?,
        (Format::Openclaw, _) => input.check_openclaw(release)?,
    };
    Ok(vec![(path.to_owned(), report)])
}

fn bundle(path: &Path, skills: Option<&[SkillRef]>) -> Result<Vec<(PathBuf, Report)>, Failure> {
    let folder = Folder::from_path(path)?;
    if folder.files().is_empty() {
        return Failure::usage(format!(
            "{} holds no KEY.json file, nor any other format's files",
            inert(path)
        ));
    }
    let reports = folder.check_files(skills);
    Ok(reports.into_iter().map(|(file, report)| (file.path().to_owned(), report)).collect())
}

fn skill(input: &Input<'_>, wants_advice: bool) -> Result<Report, Failure> {
    let (mut report, skill) = match input.file_or("SKILL.md") {
        Some(file) => (Skill::check_path(&file), Skill::from_path(&file)),
        None => (Skill::check_source(input.source()?), input.source()?.text().parse()),
    };
    if let (true, Ok(skill)) = (wants_advice, skill) {
        report.merge(skill.advice());
    }
    Ok(report)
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
