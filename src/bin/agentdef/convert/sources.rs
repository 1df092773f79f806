//! Picking the agent, or the team, to convert from what was loaded.

use agent_definition::agentcore::{Harness, HarnessFile, ProjectFolder};
use agent_definition::bundle::{Bundle, Folder};
use agent_definition::claude::{self, Subagent};
use agent_definition::convert::{Converter, TeamConverter};
use agent_definition::format::{Format, Loaded};
use agent_definition::openclaw::{Config, Environment, Roster, Scope};
use agent_definition::zhin::{self, Package};
use agent_definition::{AgentDefinition, Code, ResourceKey};

use super::Arguments;
use crate::terminal::{Failure, Terminal, inert};

/// How many agents a message names.
const MAX_NAMED: usize = 20;

pub(super) fn one(
    loaded: &Loaded,
    arguments: &Arguments,
    terminal: &Terminal,
) -> Result<Converter, Failure> {
    let (name, path) = (arguments.agent.as_deref(), inert(loaded.subject().path()));
    if let Some(config) = loaded.value::<Config>()? {
        let roster = roster(config, loaded, arguments)?;
        // `--key` is the agent's id in the target, and picks it too if the source has that id.
        let keyed =
            arguments.key.as_deref().filter(|key| roster.agents().iter().any(|it| it.id() == key));
        return Ok(Converter::from_openclaw_workspace(
            config,
            pick_scope(&roster, name.or(keyed))?,
        )?);
    }
    if let Some(workspace) = loaded.value::<claude::Workspace>()? {
        return Ok(Converter::from_claude(pick_subagent(workspace, name)?)?);
    }
    if loaded.subject().source().is_none()
        && let Some(folder) = loaded.value::<Folder>()?
    {
        let Some(key) = name else {
            return Failure::usage(format!("{path} is a folder; name a file, or add --all"));
        };
        return Ok(Converter::from_bundle(checked(folder)?, key)?);
    }
    if name.is_some() {
        terminal.say("note: --agent was not used, as the source is one agent");
    }
    let converter = if let Some(agent) = loaded.value::<AgentDefinition>()? {
        return definition(agent, loaded, arguments);
    } else if let Some(file) = loaded.value::<HarnessFile>()? {
        Converter::from_harness_file(file)
    } else if let Some(harness) = loaded.value::<Harness>()? {
        Converter::from_harness(harness)
    } else if let Some(package) = loaded.value::<Package>()? {
        Converter::from_zhin(package)
    } else if let Some(agent) = loaded.value::<Subagent>()? {
        Converter::from_claude(agent)
    } else {
        return Err(not_one_agent(loaded, arguments));
    };
    converter.map_err(|error| {
        Failure::Problems(agent_definition::Report::from(error).in_file(loaded.subject().path()))
    })
}

fn not_one_agent(loaded: &Loaded, arguments: &Arguments) -> Failure {
    let (subject, report) = (loaded.subject(), loaded.report());
    // A folder that lacks its manifest was taken for a workspace, and the report says so.
    if subject.source().is_none() && report.errors().any(|it| it.code() == Code::MISSING_FILE) {
        return Failure::Problems(report);
    }
    let advice = match loaded.format() {
        Format::Zhin if subject.source().is_none() => "name a package's folder, or add --all",
        Format::Zhin => "a package's manifest is agent.json, so name that or its folder",
        Format::AgentCore if arguments.all => "name a project's folder or its agentcore.json",
        Format::AgentCore => "of an AgentCore project, name a harness.json, or add --all",
        _ => "name an agent",
    };
    Failure::Usage(format!("{} is not one agent; {advice}", inert(subject.path())))
}

pub(super) fn all(
    loaded: &Loaded,
    arguments: &Arguments,
    terminal: &Terminal,
) -> Result<TeamConverter, Failure> {
    Ok(if let Some(folder) = loaded.value::<Folder>()? {
        TeamConverter::from_bundle(checked(folder)?)?
    } else if let Some(project) = loaded.value::<ProjectFolder>()? {
        TeamConverter::from_agentcore(project)?
    } else if let Some(workspace) = loaded.value::<zhin::Workspace>()? {
        TeamConverter::from_zhin(workspace)?
    } else if let Some(config) = loaded.value::<Config>()? {
        TeamConverter::from_openclaw(config, &roster(config, loaded, arguments)?)?
    } else if let Some(project) = loaded.value::<claude::Project>()? {
        TeamConverter::from_claude_project(project)?
    } else if let Some(workspace) = loaded.value::<claude::Workspace>()? {
        TeamConverter::from_claude(workspace)?
    } else {
        one(loaded, arguments, terminal)?.into()
    })
}

/// Stops at a source that its own program would not load, and shows the warnings that bear on a
/// conversion.
pub(super) fn admit(loaded: &Loaded, terminal: &Terminal) -> Result<(), Failure> {
    let report = loaded.report();
    match loaded.format() {
        // What Claude Code would misread is converted as it reads it.
        Format::Claude => {
            let subagents = loaded.value::<claude::Workspace>()?;
            terminal.show(&subagents.map_or(report, |it| it.report().clone()).into_result()?);
        }
        // What only Zhin refuses, such as a byte order mark, is gone from the result.
        Format::Zhin => {}
        // A bundle is checked once it is known that the arguments fit it.
        Format::Definition if loaded.subject().source().is_none() => {}
        _ => {
            let links =
                report.into_result()?.into_iter().filter(|it| it.code() == Code::OUTSIDE_ROOT);
            terminal.show(&links.collect());
        }
    }
    Ok(())
}

fn checked(folder: &Folder) -> Result<&Bundle, Failure> {
    let _warnings = folder.check().into_result()?;
    Ok(folder.bundle())
}

/// A definition keeps its parent. Any other target gets what it inherits from the files beside it.
fn definition(
    agent: &AgentDefinition,
    loaded: &Loaded,
    arguments: &Arguments,
) -> Result<Converter, Failure> {
    if arguments.to == Format::Definition {
        return Ok(Converter::from_definition(agent));
    }
    let subject = loaded.subject();
    let stem = subject.path().file_stem().and_then(|stem| stem.to_str());
    let key = match (stem.map(ResourceKey::new), agent.parent_agent_key.value()) {
        (Some(Ok(key)), _) if subject.is_file() => key,
        // The conversion then says that the parent is missing.
        (_, Some(parent)) => return alone(agent, format!("child-of-{parent}").parse()?),
        (_, None) => return Ok(Converter::from_definition(agent)),
    };
    if agent.parent_agent_key.value().is_some()
        && let Some(folder) = loaded.value::<Folder>()?
    {
        return Ok(Converter::from_bundle(folder.bundle(), &key)?);
    }
    alone(agent, key)
}

fn alone(agent: &AgentDefinition, key: ResourceKey) -> Result<Converter, Failure> {
    Ok(Converter::from_bundle(&Bundle::from_iter([(key.clone(), agent.clone())]), &key)?)
}

/// The config's agents. `--out` writes their workspaces beside the config, so if no state folder is
/// set and a workspace is found there, the config's folder is taken for the state folder.
fn roster(config: &Config, loaded: &Loaded, arguments: &Arguments) -> Result<Roster, Failure> {
    let release = arguments.openclaw.release_at(&arguments.path)?;
    let machine = Environment::from_process()?;
    let usual = config.resolve_for(&machine, release);
    let (Some(folder), None) = (loaded.subject().folder(), &machine.state_dir) else {
        return Ok(usual);
    };
    let mut beside = machine;
    beside.state_dir = Some(folder.to_owned());
    beside.workspace_dir = beside.workspace_dir.or(Some(folder.join("workspace")));
    let roster = config.resolve_for(&beside, release);
    let is_there = |(scope, usual): (&Scope, &Scope)| {
        scope.workspace() != usual.workspace() && scope.workspace().is_dir()
    };
    Ok(if roster.agents().iter().zip(usual.agents()).any(is_there) { roster } else { usual })
}

/// The agent with this id, or else the default one.
fn pick_scope<'a>(roster: &'a Roster, id: Option<&str>) -> Result<&'a Scope, Failure> {
    id.map_or_else(|| roster.default_agent(), |id| roster.agent(id)).ok_or_else(|| {
        let ids: Vec<_> =
            roster.agents().iter().take(MAX_NAMED).map(|scope| scope.id().as_str()).collect();
        Failure::Usage(format!("name one of the config's agents: {}", ids.join(", ")))
    })
}

/// The subagent of this name, or else the only one.
fn pick_subagent<'a>(
    workspace: &'a claude::Workspace,
    name: Option<&str>,
) -> Result<&'a Subagent, Failure> {
    let all = workspace.agents();
    let named: Vec<_> = all.iter().filter(|it| name.is_none_or(|name| it.name() == name)).collect();
    match named[..] {
        [agent] => Ok(agent),
        [_, ..] if name.is_some() => {
            Failure::usage("several subagents have that name; name a file")
        }
        _ => {
            let names: Vec<_> =
                all.iter().take(MAX_NAMED).map(|it| inert(it.name().as_str())).collect();
            Failure::usage(format!("name one of the folder's subagents: {}", names.join(", ")))
        }
    }
}
