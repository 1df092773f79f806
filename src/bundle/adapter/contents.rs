//! A loaded definition or bundle, for a review and for `resolve`.

use std::any::{Any, TypeId};

use serde::{Serialize, Serializer};

use crate::access::{Reading, Team};
use crate::adapter::{
    Comparable, Contents, DiffInput, Lazy, Query, Resolution, Snapshot, Subject, invalid_query,
};
use crate::bundle::{Folder, Resolved, stem};
use crate::definition::access::CLASSES;
use crate::definition::{self, AgentDefinition, ResourceKey};
use crate::diff::Recorder;
use crate::fs::or_current;
use crate::problem::{Code, Error, Report};
use crate::read::json;
use crate::value::Tree;

/// One definition. Its check reads no other file, though all else reads those that it leads to.
pub(super) struct DefinitionFile {
    agent: AgentDefinition,
    with_neighbours: Lazy<Folder>,
}

impl DefinitionFile {
    pub(super) fn new(agent: AgentDefinition) -> Self {
        Self { agent, with_neighbours: Lazy::new() }
    }

    fn with_neighbours(&self, subject: &Subject) -> Result<&Folder, Error> {
        self.with_neighbours.get(|| Folder::read_around(&subject.files, &subject.path))
    }

    fn snapshot(
        self,
        subject: &Subject,
        access_of: fn(&Folder) -> Result<Team, Error>,
    ) -> Result<Snapshot, Error> {
        let path = subject.path();
        let team = match key_of(subject) {
            Some(key) => access_of(self.with_neighbours(subject)?)?.reachable_from(&key)?,
            None => self.agent.access_at(&self.agent.config_name, Some(path))?.into(),
        };
        let file = team.sole_agent().and_then(|agent| agent.file()).unwrap_or(path);
        let documents = vec![DiffInput::of(file, self.agent)];
        Ok(Snapshot::new(team, documents, subject.extent()))
    }
}

/// The key by which the files beside it can name it.
fn key_of(subject: &Subject) -> Option<ResourceKey> {
    if subject.is_file() { ResourceKey::new(&stem(subject.path())?).ok() } else { None }
}

impl Contents for DefinitionFile {
    fn inner(&self, subject: &Subject, wanted: TypeId) -> Result<Option<&dyn Any>, Error> {
        if wanted == TypeId::of::<Folder>() && subject.is_file() {
            return Ok(Some(self.with_neighbours(subject)?));
        }
        Ok(Some(&self.agent))
    }

    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        self.snapshot(subject, Folder::partial_access)
    }

    fn into_partial_snapshot(
        self: Box<Self>,
        subject: &Subject,
        report: &Report,
    ) -> Result<Snapshot, Error> {
        let mut faults = report.clone();
        if key_of(subject).is_some() {
            faults.merge(self.with_neighbours(subject)?.faults().denying(Code::SKIPPED));
        }
        Ok(self.snapshot(subject, Folder::loaded_access)?.with_faults(faults))
    }

    fn resolve(
        &self,
        subject: &Subject,
        _: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        if query.tool.is_some() {
            let Some(key) = key_of(subject) else {
                let access = self.agent.access_at(&self.agent.config_name, Some(subject.path()))?;
                return query.ask_of_tool(&access.into(), Report::new());
            };
            let folder = self.with_neighbours(subject)?;
            return query
                .ask_of_tool(&folder.loaded_access()?.reachable_from(&key)?, errors_of(folder));
        }
        if !subject.is_file() {
            let advice = "a definition is resolved in its folder; name the file or the folder";
            return Err(invalid_query(advice));
        }
        let own_key = subject.path.file_stem().unwrap_or_default().to_string_lossy();
        match query.agent.as_deref() {
            Some(key) if key != own_key => {
                let folder = or_current(subject.path.parent().unwrap_or(&subject.path));
                resolve_one(&Folder::read(&subject.files, folder)?, key)
            }
            _ => resolve_one(self.with_neighbours(subject)?, &own_key),
        }
    }
}

impl Contents for Folder {
    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        Ok(snapshot_of_folder(self.access()?, *self, subject))
    }

    fn into_partial_snapshot(
        self: Box<Self>,
        subject: &Subject,
        report: &Report,
    ) -> Result<Snapshot, Error> {
        let faults = report.clone().denying(Code::SKIPPED);
        Ok(snapshot_of_folder(self.loaded_access()?, *self, subject).with_faults(faults))
    }

    fn resolve(&self, _: &Subject, _: &Report, query: &Query) -> Result<Resolution<'_>, Error> {
        if query.tool.is_some() {
            return query.ask_of_tool(&self.loaded_access()?, errors_of(self));
        }
        if let Some(key) = &query.agent {
            return resolve_one(self, key);
        }
        self.faults().ensure_valid()?;
        Ok(Resolution::new(AllResolved(self.bundle().resolve_all()?), links_out(self)))
    }
}

fn snapshot_of_folder(team: Team, folder: Folder, subject: &Subject) -> Snapshot {
    let mut documents = Vec::new();
    for (access, (_, agent)) in team.agents().zip(folder.into_bundle()) {
        documents.push(DiffInput::of(access.file().unwrap_or(subject.path()), agent));
    }
    Snapshot::new(team, documents, subject.extent())
}

fn resolve_one(folder: &Folder, key: &str) -> Result<Resolution<'static>, Error> {
    let error = match folder.bundle().resolve(key) {
        Ok(resolved) => return Ok(Resolution::new(resolved, links_out(folder))),
        Err(error) => error,
    };
    // An agent that seems to be missing may be a file with faults, which says more.
    match folder.faults().ensure_valid() {
        Ok(()) => Err(error),
        Err(faults) => Err(faults.followed_by(error.into())),
    }
}

/// Warnings would bury the answer about a tool.
fn errors_of(folder: &Folder) -> Report {
    let mut report = folder.check();
    report.retain(|problem| problem.is_error());
    report
}

fn links_out(folder: &Folder) -> Report {
    let mut warnings = folder.faults().only_warnings();
    warnings.retain(|problem| problem.code() == Code::OUTSIDE_ROOT);
    warnings
}

/// Each agent is resolved as it is written, so that only one is held at a time.
struct AllResolved<I>(I);

impl<'a, I: Iterator<Item = (&'a ResourceKey, Resolved)> + Clone> Serialize for AllResolved<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

impl Comparable for AgentDefinition {
    fn is_same_as(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn record(&self, new: &dyn Any, recorder: &mut Recorder) -> Option<Result<(), Error>> {
        Some(definition::diff::record(self, new.downcast_ref()?, recorder))
    }

    fn whole(&self) -> Result<(Tree, &'static Reading), Error> {
        Ok((Tree::Object(json::entries_of(self)?), &CLASSES))
    }
}
