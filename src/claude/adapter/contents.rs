//! What has been loaded, as one side of a review or a diff.

use std::any::{Any, TypeId};
use std::path::Path;

use super::resolve;
use crate::access::Rules;
use crate::adapter::{Contents, DiffInput, Query, Resolution, Snapshot, Subject};
use crate::claude::access::CLASSES;
use crate::claude::parts::Parts;
use crate::claude::project::{MAIN_AGENT, Session};
use crate::claude::{Project, Subagent, Workspace};
use crate::problem::{Error, Report};
use crate::read::json;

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
        resolve::of_file(self, subject, report.clone().into_result()?, query)
    }
}

impl Contents for Workspace {
    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        Ok(Snapshot::new(self.access()?, of_subagents(&self)?, subject.extent()))
    }

    fn resolve(
        &self,
        subject: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        resolve::of_folder(self, subject, report.clone(), query)
    }
}

impl Contents for Project {
    fn inner(&self, _: &Subject, wanted: TypeId) -> Result<Option<&dyn Any>, Error> {
        Ok(if wanted == TypeId::of::<Workspace>() { Some(self.subagents()) } else { None })
    }

    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        let (team, mut documents) = (self.access()?, self.read.diff_inputs.clone());
        for workspace in self.workspaces() {
            documents.extend(of_subagents(workspace)?);
        }
        Ok(Snapshot::new(team, documents, subject.extent()))
    }

    fn resolve(
        &self,
        subject: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        resolve::of_project(self, subject, report, query)
    }
}

/// One file, as if it were all that the main agent had.
pub(super) fn snapshot_of_parts(
    parts: &Parts,
    documents: Vec<DiffInput>,
    subject: &Subject,
) -> Result<Snapshot, Error> {
    let access = Session::of(parts, Rules::new()).main_agent(MAIN_AGENT)?;
    Ok(Snapshot::new(access, documents, subject.extent()))
}

fn of_subagents(workspace: &Workspace) -> Result<Vec<DiffInput>, Error> {
    let mut documents = Vec::new();
    for (agent, file) in workspace.loaded() {
        documents.extend(diff_inputs(agent, file)?);
    }
    Ok(documents)
}

fn diff_inputs(agent: &Subagent, file: &Path) -> Result<[DiffInput; 2], Error> {
    let body = DiffInput::body(file, agent.prompt(), agent.stray_settings());
    Ok([DiffInput::new(file, json::tree_of(&agent.frontmatter)?, &CLASSES), body])
}
