//! Reading the agent, or the team, to convert.

use std::path::Path;

use agent_definition::agentcore::{HarnessFile, ProjectFolder};
use agent_definition::bundle::{Bundle, Folder};
use agent_definition::convert::{Converter, TeamConverter};
use agent_definition::format::Format;
use agent_definition::openclaw::{Config, Environment, Roster};
use agent_definition::zhin::{Package, Workspace};
use agent_definition::{AgentDefinition, ResourceKey, claude};

use super::Arguments;
use crate::input::Input;
use crate::resolve::{pick, pick_subagent};
use crate::terminal::{Failure, Terminal, inert};

pub(super) fn one(
    input: &Input,
    arguments: &Arguments,
    terminal: &Terminal,
) -> Result<Converter, Failure> {
    let is_folder = input.subject.source().is_none();
    if arguments.agent.is_some()
        && input.format != Format::OpenClaw
        && !(matches!(input.format, Format::Definition | Format::Claude) && is_folder)
    {
        terminal.say("note: --agent was not used, as the source is one agent");
    }
    Ok(match input.format {
        Format::Definition if is_folder => match &arguments.agent {
            Some(key) => Converter::from_bundle(&bundle(input.subject.path())?, key)?,
            None => {
                return Failure::usage(format!(
                    "{} is a folder; name a file, or add --all",
                    inert(input.subject.path())
                ));
            }
        },
        Format::Definition => definition(input, arguments)?,
        Format::Harness if input.subject.folder().is_none() => {
            Converter::from_harness(&input.read()?)?
        }
        Format::Harness => {
            let file = input.main_file(terminal)?;
            Converter::from_harness_file(&HarnessFile::from_path(file.subject.path())?)?
        }
        Format::Zhin => Converter::from_zhin(&Package::from_path(input.zhin_folder()?)?)?,
        Format::Claude if is_folder => {
            let workspace = subagents(input, terminal)?;
            Converter::from_claude(pick_subagent(&workspace, arguments.agent.as_deref())?.0)?
        }
        Format::Claude => {
            terminal.show(&input.check(Default::default())?.into_result()?);
            Converter::from_claude(&input.read()?).map_err(|error| input.blame(error))?
        }
        Format::OpenClaw => {
            let (config, roster) = openclaw(&input.main_file(terminal)?, arguments)?;
            let keyed = arguments
                .key
                .as_deref()
                .filter(|key| roster.agents().iter().any(|scope| scope.id() == key));
            Converter::from_openclaw_workspace(
                &config,
                pick(&roster, arguments.agent.as_deref().or(keyed))?,
            )?
        }
        _ => {
            return Failure::usage(
                "this is not one agent; of an AgentCore project, name a harness.json, or add --all",
            );
        }
    })
}

pub(super) fn all(
    input: &Input,
    arguments: &Arguments,
    terminal: &Terminal,
) -> Result<TeamConverter, Failure> {
    let (path, is_folder) = (input.subject.path(), input.subject.source().is_none());
    Ok(match input.format {
        Format::Definition if is_folder => TeamConverter::from_bundle(&bundle(path)?)?,
        Format::Definition if input.subject.is_file() => {
            TeamConverter::from_bundle(&checked(Folder::around(path)?)?)?
        }
        Format::AgentCore => TeamConverter::from_agentcore(&ProjectFolder::from_path(path)?)?,
        Format::Zhin if is_folder && !path.join("agent.json").exists() => {
            TeamConverter::from_zhin(&Workspace::discover(Workspace::roots(path, None))?)?
        }
        Format::OpenClaw => {
            let (config, roster) = openclaw(&input.main_file(terminal)?, arguments)?;
            TeamConverter::from_openclaw(&config, &roster)?
        }
        Format::Claude if is_folder => TeamConverter::from_claude(&subagents(input, terminal)?)?,
        _ => one(input, arguments, terminal)?.into(),
    })
}

/// What Claude Code would misread is converted as it reads it, so the warnings are shown.
fn subagents(input: &Input, terminal: &Terminal) -> Result<claude::Workspace, Failure> {
    let workspace = claude::Workspace::discover([input.subject.path()])?;
    terminal.show(&workspace.report().clone().into_result()?);
    Ok(workspace)
}

fn bundle(folder: &Path) -> Result<Bundle, Failure> {
    checked(Folder::from_path(folder)?)
}

fn checked(folder: Folder) -> Result<Bundle, Failure> {
    let _warnings = folder.check().into_result()?;
    Ok(folder.bundle().clone())
}

/// A definition keeps its parent. Any other target gets what it inherits from the files beside it.
fn definition(input: &Input, arguments: &Arguments) -> Result<Converter, Failure> {
    let (agent, path): (AgentDefinition, _) = (input.read()?, input.subject.path());
    let stem = if input.subject.is_file() {
        path.file_stem().and_then(|stem| stem.to_str())
    } else {
        None
    };
    let key = stem.and_then(|stem| ResourceKey::new(stem).ok());
    Ok(match (key, agent.parent_agent_key.value()) {
        _ if arguments.to == Format::Definition => Converter::from_definition(&agent),
        (None, None) => Converter::from_definition(&agent),
        (Some(key), Some(_)) => Converter::from_bundle(Folder::around(path)?.bundle(), &key)?,
        (Some(key), None) => {
            Converter::from_bundle(&Bundle::from_iter([(key.clone(), agent)]), &key)?
        }
        (None, Some(parent)) => {
            let key: ResourceKey = format!("child-of-{parent}").parse()?;
            Converter::from_bundle(&Bundle::from_iter([(key.clone(), agent)]), &key)?
        }
    })
}

/// The config's own folder is the state folder if the workspaces are there, as `--out` leaves them.
fn openclaw(file: &Input, arguments: &Arguments) -> Result<(Config, Roster), Failure> {
    let release = arguments.openclaw.release_at(file.subject.path())?;
    let _warnings = file.check(release)?.into_result()?;
    let config: Config = file.read()?;
    let machine = Environment::from_process()?;
    let usual = config.resolve_for(&machine, release);
    let (Some(folder), None) = (file.subject.folder(), &machine.state_dir) else {
        return Ok((config, usual));
    };
    let mut beside = machine;
    beside.state_dir = Some(folder.to_owned());
    beside.workspace_dir = beside.workspace_dir.or(Some(folder.join("workspace")));
    let roster = config.resolve_for(&beside, release);
    let mut moved = roster
        .agents()
        .iter()
        .zip(usual.agents())
        .filter(|(it, usual)| it.workspace() != usual.workspace());
    let is_there = moved.any(|(scope, _)| scope.workspace().is_dir());
    Ok((config, if is_there { roster } else { usual }))
}
