//! Loaded subagents, for a review and for `resolve`.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use crate::access::{Grant, Part};
use crate::adapter::{Contents, DiffInput, Query, Resolution, Snapshot, Subject, invalid_query};
use crate::claude::access::CLASSES;
use crate::claude::{Name, PermissionMode, Subagent, Workspace};
use crate::problem::{Error, Report, words};
use crate::read::json;

/// How many subagents a message names.
const MAX_NAMED: usize = 20;

impl Contents for Subagent {
    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        let (access, documents) =
            (self.access_at(Some(subject.path()))?, diff_inputs(&self, subject.path())?);
        Ok(Snapshot::new(access, documents.into(), subject.extent()))
    }

    fn resolve(
        &self,
        subject: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        let warnings = report.clone().into_result()?;
        if query.agent.as_deref().is_some_and(|name| self.name() != name) {
            return Err(invalid_query(format!("this subagent is {}", words::quote(self.name()))));
        }
        resolve_one(self, subject.path(), warnings, query)
    }
}

impl Contents for Workspace {
    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        let (team, mut documents) = (self.access()?, Vec::new());
        for (agent, file) in self.loaded() {
            documents.extend(diff_inputs(agent, file)?);
        }
        Ok(Snapshot::new(team, documents, subject.extent()))
    }

    fn resolve(
        &self,
        _: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        let name = query.agent.as_deref();
        if name.is_none() && query.tool.is_none() {
            let agents = self.files().map(|(agent, file)| AgentView::of(agent, file));
            let agents = agents.collect::<Result<_, _>>()?;
            return Ok(Resolution::new(FolderView { agents }, report.clone()));
        }
        let mut named = self.files().filter(|(agent, _)| name.is_none_or(|it| agent.name() == it));
        match (named.next(), named.next()) {
            (Some((agent, file)), None) => resolve_one(agent, file, report.clone(), query),
            (Some(_), Some(_)) if name.is_some() => {
                Err(invalid_query("several subagents have that name; name a file"))
            }
            _ => {
                let names = self.agents().iter().take(MAX_NAMED).map(|it| words::escape(it.name()));
                let names = names.collect::<Vec<_>>().join(", ");
                Err(invalid_query(format!("name one of the folder's subagents: {names}")))
            }
        }
    }
}

fn diff_inputs(agent: &Subagent, file: &Path) -> Result<[DiffInput; 2], Error> {
    let body = DiffInput::body(file, agent.prompt(), agent.stray_settings());
    Ok([DiffInput::new(file, json::tree_of(&agent.frontmatter)?, &CLASSES), body])
}

fn resolve_one<'a>(
    agent: &'a Subagent,
    file: &Path,
    report: Report,
    query: &Query,
) -> Result<Resolution<'a>, Error> {
    let view = AgentView::of(agent, file)?;
    let Some(tool) = &query.tool else { return Ok(Resolution::new(view, report)) };
    let allowed = agent.access()?.allows(Part::Tools, tool);
    Ok(Resolution::new(ToolView { allowed, grants: view.grants }, report))
}

#[derive(Serialize)]
struct FolderView<'a> {
    agents: Vec<AgentView<'a>>,
}

#[derive(Serialize)]
struct ToolView {
    allowed: Option<bool>,
    grants: Vec<Grant>,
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
        let mut grants = agent.access()?.grants();
        grants.retain(|grant| grant.part() == Part::Tools);
        Ok(Self {
            name: agent.name(),
            file: file.to_string_lossy().into_owned(),
            description: agent.description(),
            model: agent.frontmatter.model(),
            permission_mode: agent.in_force().frontmatter.permission_mode,
            tools: agent.effective_tools()?,
            grants,
            prompt: agent.prompt(),
        })
    }
}
