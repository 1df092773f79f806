//! What `resolve` prints.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use crate::access::{Call, Grant, Part};
use crate::adapter::{Query, Resolution, Subject, ToolView, invalid_query};
use crate::claude::places::{self, IN_PROJECT};
use crate::claude::project::MAIN_AGENT;
use crate::claude::{Name, PermissionMode, Project, Subagent, Workspace};
use crate::problem::{Error, Report, words};

/// How many subagents a message names.
const MAX_NAMED: usize = 20;

pub(super) fn of_project<'a>(
    project: &'a Project,
    subject: &Subject,
    report: &Report,
    query: &Query,
) -> Result<Resolution<'a>, Error> {
    let subagents = project.subagents();
    let Some(tool) = &query.tool else {
        // The other files do not bear on this.
        return of_folder(subagents, subject, subagents.report().clone(), query);
    };
    let (session, call) = (project.session_rules(), query.call());
    let (access, decision) = match query.agent.as_deref().filter(|name| *name != MAIN_AGENT) {
        None => (session.main_agent(MAIN_AGENT)?, call.map(|call| project.decide(call))),
        Some(name) => {
            let (agent, file) = match project.subagent(name) {
                Some(found) if subagents.agent(name).is_none() => found,
                _ => chosen(subagents, Some(name))?,
            };
            (
                session.subagent(agent, file)?,
                call.map(|call| project.decide_for_file(agent, file, call)),
            )
        }
    };
    Ok(Resolution::new(ToolView::of(&access, tool, decision), bearing_on_calls(report)))
}

/// A skill's or a subagent's warnings would bury the answer.
fn bearing_on_calls(report: &Report) -> Report {
    let mut report = report.clone();
    report.retain(|it| {
        it.is_error()
            || it.file().is_some_and(|file| file.extension().is_some_and(|end| end == "json"))
    });
    report
}

pub(super) fn of_folder<'a>(
    workspace: &'a Workspace,
    subject: &Subject,
    report: Report,
    query: &Query,
) -> Result<Resolution<'a>, Error> {
    if query.agent.is_none() && query.tool.is_none() {
        let agents = workspace.files().map(|(agent, file)| AgentView::of(agent, file));
        return Ok(Resolution::new(
            FolderView { agents: agents.collect::<Result<_, _>>()? },
            report,
        ));
    }
    let (agent, file) = chosen(workspace, query.agent.as_deref())?;
    of_one(agent, file, subject, report, query)
}

pub(super) fn of_file<'a>(
    agent: &'a Subagent,
    subject: &Subject,
    report: Report,
    query: &Query,
) -> Result<Resolution<'a>, Error> {
    if query.agent.as_deref().is_some_and(|name| agent.name() != name) {
        return Err(invalid_query(format!("this subagent is {}", words::quote(agent.name()))));
    }
    of_one(agent, subject.path(), subject, report, query)
}

/// The subagent of this name, or else the only one.
fn chosen<'a>(
    workspace: &'a Workspace,
    name: Option<&str>,
) -> Result<(&'a Subagent, &'a Path), Error> {
    let mut named = workspace.files().filter(|(agent, _)| name.is_none_or(|it| agent.name() == it));
    match (named.next(), named.next()) {
        (Some(only), None) => Ok(only),
        (Some(_), Some(_)) if name.is_some() => {
            Err(invalid_query("several subagents have that name; name a file"))
        }
        _ if workspace.agents().is_empty() => Err(invalid_query("there is no subagent here")),
        _ => {
            let names =
                workspace.agents().iter().take(MAX_NAMED).map(|it| words::escape(it.name()));
            Err(invalid_query(format!(
                "name one of the folder's subagents: {}",
                names.collect::<Vec<_>>().join(", ")
            )))
        }
    }
}

fn of_one<'a>(
    agent: &'a Subagent,
    file: &Path,
    subject: &Subject,
    mut report: Report,
    query: &Query,
) -> Result<Resolution<'a>, Error> {
    let Some(tool) = &query.tool else {
        return Ok(Resolution::new(AgentView::of(agent, file)?, report));
    };
    let Some(input) = &query.input else {
        return Ok(Resolution::new(ToolView::of(&agent.access()?, tool, None), report));
    };
    // A call is decided by the settings of the file's project, or else of the working folder.
    let files = &subject.files;
    let root = places::root_around(files, file).filter(|root| root.ends_with(IN_PROJECT));
    let folder = root
        .as_ref()
        .and_then(|it| it.ancestors().nth(2))
        .map_or(".".into(), |it| files.way_to(it));
    let home = if query.uses_this_machine { std::env::home_dir() } else { None };
    let project = Project::session(files, &folder, home.as_deref())?;
    let mut of_others = bearing_on_calls(project.report());
    of_others
        .retain(|it| it.file().is_none_or(|it| it.extension().is_some_and(|end| end == "json")));
    report.merge(of_others);
    let decision = project.decide_for_file(agent, file, Call::tool(tool, input.expose()));
    Ok(Resolution::new(
        ToolView::of(&project.session_rules().subagent(agent, file)?, tool, Some(decision)),
        report,
    ))
}

#[derive(Serialize)]
struct FolderView<'a> {
    agents: Vec<AgentView<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AgentView<'a> {
    name: &'a Name,
    file: String,
    description: Cow<'a, str>,
    model: &'a str,
    permission_mode: Option<PermissionMode>,
    tools: Option<Vec<String>>,
    grants: Vec<Grant>,
    prompt: &'a str,
}

impl<'a> AgentView<'a> {
    fn of(agent: &'a Subagent, file: &Path) -> Result<Self, Error> {
        Ok(Self {
            name: agent.name(),
            file: file.to_string_lossy().into_owned(),
            description: agent.description(),
            model: agent.frontmatter.model(),
            permission_mode: agent.in_force().frontmatter.permission_mode,
            tools: agent.effective_tools()?,
            grants: agent
                .access()?
                .grants()
                .into_iter()
                .filter(|it| it.part() == Part::Tools)
                .collect(),
            prompt: agent.prompt(),
        })
    }
}
