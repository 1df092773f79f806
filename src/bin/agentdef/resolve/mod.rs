mod claude;

use std::collections::HashMap;
use std::path::PathBuf;

use agent_definition::bundle::{Folder, Resolved};
use agent_definition::format::Format;
use agent_definition::openclaw::{Config, Environment, Roster, Scope, Session};
use agent_definition::zhin::{Package, Workspace};
use agent_definition::{Code, Report, ResourceKey};
use serde::{Serialize, Serializer};

pub(crate) use self::claude::pick as pick_subagent;
use crate::arguments::{OpenClaw, formats};
use crate::input::Input;
use crate::terminal::{Failure, Output, Room, Status, Terminal, inert};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A definition or a folder of them, a Zhin package or workspace, an OpenClaw config, or subagents
    path: PathBuf,
    /// The one agent to show, of a folder, workspace or config
    agent: Option<String>,
    /// The format, which is otherwise detected
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
    /// Zhin: a skill that is active; may be repeated
    #[arg(long = "skill", value_name = "NAME")]
    skills: Vec<String>,
    /// OpenClaw and Claude Code: say whether the agent may use this tool, and why
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,
    #[command(flatten)]
    openclaw: OpenClaw,
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let input = Input::open_agent(&arguments.path, arguments.format, terminal)?;
    match input.format {
        format if format != Format::Zhin && !arguments.skills.is_empty() => {
            Failure::usage("--skill is for Zhin")
        }
        format
            if !matches!(format, Format::OpenClaw | Format::Claude) && arguments.tool.is_some() =>
        {
            Failure::usage("--tool is for OpenClaw and Claude Code")
        }
        _ if arguments.tool.as_deref().is_some_and(names_many_tools) => {
            Failure::usage("--tool takes one tool, not a group or a pattern")
        }
        Format::Definition => definition(&input, arguments, terminal),
        Format::Zhin => zhin(&input, arguments, terminal),
        Format::OpenClaw => openclaw(&input, arguments, terminal),
        Format::Claude => claude::run(&input, arguments, terminal),
        _ => Failure::usage(
            "only definitions, Zhin agents, OpenClaw configs and subagents have anything to resolve",
        ),
    }
}

fn names_many_tools(name: &str) -> bool {
    name.contains('*') || name.trim().to_lowercase().starts_with("group:")
}

/// A file is resolved among the files that it leads to.
fn definition(
    input: &Input,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    let advice = "a definition is resolved in its folder; name the file or the folder";
    let (folder, path) = (input.folder(advice)?, input.subject.path());
    let stem = if input.subject.is_file() {
        path.file_stem().map(|it| it.to_string_lossy())
    } else {
        None
    };
    let key = arguments.agent.as_deref().or(stem.as_deref());
    let file = match key {
        Some(key) if Some(key) == stem.as_deref() => Some(path.to_owned()),
        Some(key) if ResourceKey::new(key).is_ok() => Some(folder.join(format!("{key}.json"))),
        _ => None,
    };
    let folder = match file.filter(|file| file.is_file()) {
        Some(file) => Folder::around(file)?,
        None => Folder::from_path(folder)?,
    };
    let (bundle, faults) = (folder.bundle(), folder.faults());
    for link in faults.warnings().filter(|problem| problem.code() == Code::OUTSIDE_ROOT) {
        terminal.show(&link.clone().into());
    }
    let Some(key) = key else {
        let _warnings = faults.into_result()?;
        let all = bundle.resolve_all()?;
        terminal.print_result(&AllResolved(all), arguments.output)?;
        return Ok(Status::Fine);
    };
    match bundle.resolve(key) {
        Ok(resolved) => terminal.print_result(&resolved, arguments.output)?,
        // An agent that seems to be missing may be a file with faults, which says more.
        Err(error) => {
            let mut report = faults.into_result().err().map(Report::from).unwrap_or_default();
            report.merge(error.into());
            return Err(Failure::Problems(report));
        }
    }
    Ok(Status::Fine)
}

/// Each agent is resolved as it is written, so that only one is held at a time.
struct AllResolved<I>(I);

impl<'a, I: Iterator<Item = (&'a ResourceKey, Resolved)> + Clone> Serialize for AllResolved<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

fn zhin(input: &Input, arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let skills: Vec<_> = arguments.skills.iter().map(String::as_str).collect();
    let folder = input.zhin_folder()?;
    if input.subject.source().is_some() || folder.join("agent.json").exists() {
        terminal.print_json(&Package::from_path(folder)?.resolve(&skills)?, arguments.output);
        return Ok(Status::Fine);
    }
    let workspace = Workspace::discover(Workspace::roots(folder, None))?;
    terminal.show(workspace.report());
    match arguments.agent.as_deref().map(|id| workspace.agent(id).ok_or(id)) {
        Some(Ok(agent)) => {
            terminal.print_json(&workspace.resolve(agent, &skills)?, arguments.output)
        }
        Some(Err(id)) => {
            return Failure::usage(format!("the workspace has no valid agent `{}`", inert(id)));
        }
        None => {
            // Every agent may repeat the workspace's skills.
            let (mut all, mut room) = (Vec::new(), Room::new());
            for agent in workspace.agents() {
                let resolved = workspace.resolve(agent, &skills)?;
                room.take(&resolved, arguments.output)?;
                all.push(resolved);
            }
            terminal.print_json(&HashMap::from([("agents", all)]), arguments.output);
        }
    }
    Ok(Status::of(workspace.report()))
}

fn openclaw(
    input: &Input,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    let release = arguments.openclaw.release_at(input.subject.path())?;
    let file = input.main_file(terminal)?;
    let report = file.check(release)?;
    if report.errors().any(|problem| problem.code() == Code::TOO_LARGE) {
        return Err(Failure::Problems(report));
    }
    let roster = file.read::<Config>()?.resolve_for(&Environment::from_process()?, release);
    terminal.show(&report);
    match (arguments.agent.as_deref(), &arguments.tool) {
        (None, None) => terminal.print_result(&roster, arguments.output)?,
        (id, None) => terminal.print_json(pick(&roster, id)?, arguments.output),
        (id, Some(tool)) => terminal
            .print_json(&pick(&roster, id)?.tool_access(tool, &Session::main()), arguments.output),
    }
    Ok(Status::of(&report))
}

/// The agent with this id, or else the default one.
pub(crate) fn pick<'a>(roster: &'a Roster, id: Option<&str>) -> Result<&'a Scope, Failure> {
    id.map_or_else(|| roster.default_agent(), |id| roster.agent(id)).ok_or_else(|| {
        let ids: Vec<_> =
            roster.agents().iter().take(20).map(|scope| scope.id().as_str()).collect();
        Failure::Usage(format!("name one of the config's agents: {}", ids.join(", ")))
    })
}
