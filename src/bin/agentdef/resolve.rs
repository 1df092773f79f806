use std::path::PathBuf;

use agent_definition::Report;
use agent_definition::bundle::{Bundle, Folder};
use agent_definition::openclaw::{Environment, Roster, Scope, Session};
use agent_definition::zhin::{Package, Workspace};

use crate::format::{Format, OpenClaw};
use crate::input::Input;
use crate::terminal::{Failure, Output, Status, Terminal, inert};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A definition or a folder of them, a Zhin package or workspace, or an OpenClaw config
    path: PathBuf,
    /// The one agent to show, of a folder, workspace or config
    agent: Option<String>,
    /// The format, which is otherwise detected
    #[arg(long)]
    format: Option<Format>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
    /// Zhin: a skill that is active; may be repeated
    #[arg(long = "skill", value_name = "NAME")]
    skills: Vec<String>,
    /// OpenClaw: say whether the agent may use this tool, and which rule decides
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,
    #[command(flatten)]
    openclaw: OpenClaw,
}

pub(crate) fn run(arguments: &Arguments, terminal: &mut Terminal) -> Result<Status, Failure> {
    let input = Input::open(&arguments.path, arguments.format, terminal)?;
    match input.format {
        format if format != Format::Zhin && !arguments.skills.is_empty() => {
            Failure::usage("--skill is for Zhin")
        }
        format if format != Format::Openclaw && arguments.tool.is_some() => {
            Failure::usage("--tool is for OpenClaw")
        }
        Format::Definition => definition(&input, arguments, terminal),
        Format::Zhin => zhin(&input, arguments, terminal),
        Format::Openclaw => openclaw(&input, arguments, terminal),
        _ => Failure::usage(
            "only definitions, Zhin agents and OpenClaw configs have anything to resolve",
        ),
    }
}

/// A file is resolved among the files beside it.
fn definition(
    input: &Input<'_>,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    if input.source.is_none() && arguments.agent.is_none() {
        let bundle = Bundle::from_path(input.path)?;
        let all = bundle.iter().map(|(key, _)| Ok((key, bundle.resolve(key)?)));
        let all: agent_definition::indexmap::IndexMap<_, _> =
            all.collect::<Result<_, Failure>>()?;
        terminal.print_json(&all, arguments.output);
        return Ok(Status::Fine);
    }
    let stem = input.path.file_stem().map(|stem| stem.to_string_lossy());
    let (Some(key), true) =
        (arguments.agent.as_deref().or(stem.as_deref()), input.source.is_none() || input.is_file())
    else {
        return Failure::usage(
            "a definition is resolved in its folder; name the file or the folder",
        );
    };
    let folder = Folder::from_path(input.folder())?;
    match folder.bundle().resolve(key) {
        Ok(resolved) => terminal.print_json(&resolved, arguments.output),
        // An agent that seems to be missing may be a file with faults, which says more.
        Err(error) => {
            let faults = Bundle::from_path(input.folder()).err();
            let mut report = faults.map(Report::from).unwrap_or_default();
            report.merge(error.into());
            return Err(Failure::Problems(report));
        }
    }
    Ok(Status::Fine)
}

fn zhin(
    input: &Input<'_>,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    let skills: Vec<_> = arguments.skills.iter().map(String::as_str).collect();
    if input.source.is_some() || input.path.join("agent.json").exists() {
        terminal
            .print_json(&Package::from_path(input.folder())?.resolve(&skills)?, arguments.output);
        return Ok(Status::Fine);
    }
    let workspace = Workspace::discover(Workspace::roots(input.path, None))?;
    terminal.show(workspace.report());
    match arguments.agent.as_deref().map(|id| workspace.agent(id).ok_or(id)) {
        Some(Ok(agent)) => {
            terminal.print_json(&workspace.resolve(agent, &skills)?, arguments.output)
        }
        Some(Err(id)) => {
            return Failure::usage(format!("the workspace has no valid agent `{}`", inert(id)));
        }
        None => {
            let all = workspace.agents().iter().map(|agent| workspace.resolve(agent, &skills));
            terminal.print_json(
                &serde_json::json!({ "agents": all.collect::<Result<Vec<_>, _>>()? }),
                arguments.output,
            );
        }
    }
    Ok(Status::of(workspace.report()))
}

fn openclaw(
    input: &Input<'_>,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    let release = arguments.openclaw.release;
    let roster = input.openclaw()?.resolve_for(&Environment::from_process()?, release);
    let report = input.check_openclaw(release)?.in_file(input.path);
    terminal.show(&report);
    match (arguments.agent.as_deref(), &arguments.tool) {
        (None, None) => terminal.print_json(&roster, arguments.output),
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
