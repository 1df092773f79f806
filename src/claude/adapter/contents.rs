//! What has been loaded, as one side of a review or a diff.

use std::any::{Any, TypeId};
use std::path::Path;

use super::resolve;
use crate::access::{Part, Rules, Team};
use crate::adapter::{Contents, DiffInput, Query, Resolution, Snapshot, Subject};
use crate::claude::access::CLASSES;
use crate::claude::parts::Parts;
use crate::claude::places;
use crate::claude::project::{MAIN_AGENT, Session};
use crate::claude::scripts::Scripts;
use crate::claude::{Project, Subagent, Workspace};
use crate::fs::or_current;
use crate::problem::{Error, Report};
use crate::read::json;

pub(super) struct LoadedSubagent {
    pub(super) agent: Subagent,
    /// Whether a review of it covers those that it may start.
    pub(super) reaches_others: bool,
}

impl Contents for LoadedSubagent {
    fn inner(&self, _: &Subject, _: TypeId) -> Result<Option<&dyn Any>, Error> {
        Ok(Some(&self.agent))
    }

    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        let (agent, Subject { files, path, .. }) = (&self.agent, subject);
        let access = agent.access_at(Some(path))?;
        let starts_others =
            self.reaches_others && access.allows(Part::Tools, "Agent") != Some(false);
        let mut snapshot =
            Snapshot::new(access, diff_inputs(agent, path)?.into(), subject.extent());
        let (true, Some(root)) = (subject.is_file(), places::root_around(files, path)) else {
            return Ok(snapshot);
        };
        let root = places::as_caller_writes(files, path, &root);
        let project = places::project_of(files, &root);
        let mut scripts = Scripts::new(files, &project);
        scripts.add_subagent(agent);
        if starts_others {
            let others = Workspace::of_roots(files, [or_current(&root)])?.with_salvaged();
            let own = files.place_of(path);
            let mut members = others.members(1, &|agent, file| agent.access_at(Some(file)))?;
            members.retain(|it| it.access.file().is_none_or(|file| files.place_of(file) != own));
            for member in &mut members {
                member.calls = None;
            }
            let unit = &mut snapshot.team.units[0];
            unit.members[0].calls = Some((1..=members.len()).collect());
            unit.members.extend(members);
            others.loaded().for_each(|(agent, _)| scripts.add_subagent(agent));
            snapshot.faults = others.faults();
        }
        Ok(snapshot.with_side_files(scripts.into_side_files().collect()))
    }

    fn into_partial_snapshot(
        self: Box<Self>,
        subject: &Subject,
        report: &Report,
    ) -> Result<Snapshot, Error> {
        let snapshot = self.into_snapshot(subject, report)?;
        let mut faults = snapshot.faults.clone();
        faults.merge(report.clone());
        Ok(snapshot.with_faults(faults))
    }

    fn resolve(
        &self,
        subject: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        resolve::of_file(&self.agent, subject, report.clone().into_result()?, query)
    }
}

impl Contents for Workspace {
    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        snapshot_of_folder(&self, self.access()?, subject)
    }

    fn into_partial_snapshot(
        self: Box<Self>,
        subject: &Subject,
        report: &Report,
    ) -> Result<Snapshot, Error> {
        let mut team = self.loaded_access()?;
        if !report.is_valid() {
            team.as_written = Some(self.clone().with_salvaged().loaded_access()?.units);
        }
        Ok(snapshot_of_folder(&self, team, subject)?.with_faults(self.faults()))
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
        snapshot_of_project(&self, self.access()?, subject)
    }

    fn into_partial_snapshot(
        self: Box<Self>,
        subject: &Subject,
        _: &Report,
    ) -> Result<Snapshot, Error> {
        let (team, faults) = self.partial_access()?;
        Ok(snapshot_of_project(&self, team, subject)?.with_faults(faults))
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

fn snapshot_of_project(
    project: &Project,
    team: Team,
    subject: &Subject,
) -> Result<Snapshot, Error> {
    let mut documents = project.read.diff_inputs.clone();
    for workspace in project.workspaces() {
        documents.extend(of_subagents(workspace)?);
    }
    Ok(Snapshot::new(team, documents, subject.extent()).with_side_files(project.side_files()))
}

fn snapshot_of_folder(
    workspace: &Workspace,
    team: Team,
    subject: &Subject,
) -> Result<Snapshot, Error> {
    let project = places::project_of(&subject.files, subject.path());
    let mut scripts = Scripts::new(&subject.files, &project);
    workspace.loaded().for_each(|(agent, _)| scripts.add_subagent(agent));
    Ok(Snapshot::new(team, of_subagents(workspace)?, subject.extent())
        .with_side_files(scripts.into_side_files().collect()))
}

/// One file, as if it were all that the main agent had.
pub(super) fn snapshot_of_parts(
    parts: &Parts,
    documents: Vec<DiffInput>,
    subject: &Subject,
) -> Result<Snapshot, Error> {
    let access = Session::of(parts, Rules::new()).main_agent(MAIN_AGENT)?;
    let snapshot = Snapshot::new(access, documents, subject.extent());
    let (true, Some(folder)) = (subject.is_file(), subject.folder()) else { return Ok(snapshot) };
    let project = places::project_of(&subject.files, folder);
    let mut scripts = Scripts::new(&subject.files, &project);
    scripts.add_parts(parts);
    Ok(snapshot.with_side_files(scripts.into_side_files().collect()))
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
