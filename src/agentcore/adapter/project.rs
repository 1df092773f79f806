//! A project as a format, with its aws-targets.json.

use std::any::{Any, TypeId};
use std::path::{Path, PathBuf};

use schemars::Schema;
use serde_json::json;

use super::harness;
use crate::access::Reading;
use crate::adapter::{
    Adapter, Belongings, Clue, Contents, Detection, DiffInput, Extent, FolderLayout, Lazy, Load,
    NewFile, Options, ProblemOwner, Query, QuerySupport, Resolution, Sketch, Snapshot, Subject,
    in_one_file,
};
use crate::agentcore::access::{self, PROJECT, TARGETS};
use crate::agentcore::disk::{TARGETS_FILE_NAME, examine, examine_targets_file};
use crate::agentcore::{AwsTargets, Project, ProjectFolder, ProjectName};
use crate::fs::{Files, Source};
use crate::problem::{Code, Error, Problem, Report};
use crate::syntax::without_bom;

const MAIN_FILE: &str = "agentcore.json";

pub(crate) struct ProjectAdapter;

in_one_file!(Project as JSON);

impl Adapter for ProjectAdapter {
    fn query_support(&self) -> QuerySupport {
        QuerySupport::OnlyTools
    }

    fn name(&self) -> &'static str {
        "agentcore"
    }

    fn description(&self) -> &'static str {
        "An AgentCore agentcore.json, or a project folder"
    }

    fn codes(&self) -> Vec<(Code, &'static str)> {
        crate::agentcore::codes::MEANINGS.to_vec()
    }

    fn classes(&self) -> &'static Reading {
        &PROJECT
    }

    fn load(&self, subject: &Subject, _: &Options) -> Result<Load, Error> {
        let Subject { files, path, .. } = subject;
        let folder = match subject.source() {
            None => ProjectFolder::from_folder(files, path)?,
            Some(source) if subject.is_file_named(MAIN_FILE) => {
                ProjectFolder::from_file(files, path, source)?
            }
            Some(source) if subject.is_file_named(TARGETS_FILE_NAME) => {
                return Ok(Load::of(examine_targets_file(path, source), |targets| targets));
            }
            // An empty list is not taken for aws-targets.json, as it would pass.
            Some(source) if after_bracket(source).is_some_and(|items| items.starts_with('{')) => {
                return Ok(Load::of(examine::<AwsTargets>(source), |targets| targets));
            }
            Some(source) => {
                let alone = |project| LoneProject { project, with_folder: Lazy::new() };
                return Ok(Load::of(examine(source), alone));
            }
        };
        let report = folder.report().clone();
        Ok(Load::new(folder, report))
    }

    fn schema(&self, _: &Options) -> Schema {
        Project::schema()
    }

    fn reformat(&self, source: &Source, _: &Options) -> Result<(String, Report), Error> {
        let text = match after_bracket(source) {
            Some(_) => AwsTargets::from_json(source.text())?.to_json_pretty(),
            None => Project::from_json(source.text())?.to_json_pretty(),
        };
        Ok((text, source.rounded_numbers()))
    }

    /// The harness has a short name of its own, as the two names share 40 characters at deploy.
    fn starter(&self, name: &str, _: &Options) -> Result<Vec<NewFile>, Error> {
        let project = Project::from_value(json!({
            "name": ProjectName::new(name)?,
            "version": 1,
            "harnesses": [{"name": "Main", "path": "app/Main"}],
        }))?;
        let mut files = vec![
            NewFile::document("agentcore/agentcore.json", &project),
            NewFile::text("agentcore/aws-targets.json", "[]"),
        ];
        files.extend(harness::starter_in("app/Main/", "Main")?);
        Ok(files)
    }
}

/// The text from the first item on, if the document is a list.
fn after_bracket(source: &Source) -> Option<&str> {
    Some(without_bom(source.text()).trim_start().strip_prefix('[')?.trim_start())
}

impl Detection for ProjectAdapter {
    fn clue(&self, sketch: &Sketch<'_>) -> Option<Clue> {
        if sketch.is_named(TARGETS_FILE_NAME) {
            return Some(Clue::FileName);
        }
        let is_versioned = sketch.has(&["name"]) && sketch.has(&["version"]);
        let has_keys = is_versioned || sketch.has(&["runtimes", "managedBy"]);
        if has_keys && !harness::has_usual_keys(sketch) { Some(Clue::UsualKeys) } else { None }
    }

    fn is_sure(&self, sketch: &Sketch<'_>) -> bool {
        let has_keys = ["name", "version"].iter().all(|key| sketch.has(&[key]))
            && sketch.has(&["runtimes", "harnesses", "managedBy", "agentCoreGateways"]);
        (has_keys && sketch.is_json()) || sketch.is_named(MAIN_FILE)
    }

    fn is_own(&self, sketch: &Sketch<'_>) -> bool {
        sketch.is_named(MAIN_FILE) && sketch.has_mostly(&PROJECT)
    }
}

impl FolderLayout for ProjectAdapter {
    fn main_files(&self) -> &'static [&'static str] {
        &[MAIN_FILE, "agentcore/agentcore.json"]
    }

    fn grants_beside(&self) -> &'static [&'static str] {
        &[TARGETS_FILE_NAME]
    }

    fn belongings(&self) -> Belongings {
        Belongings::Listed(harness::NAME)
    }

    fn parts_of(&self, files: &Files, path: &Path) -> Vec<PathBuf> {
        if !is_main_file(path) {
            return Vec::new();
        }
        let listed = |source| ProjectFolder::harness_paths(files, path, &source);
        files.read(path).and_then(listed).unwrap_or_default()
    }

    fn owner_of(&self, files: &Files, _: &Path, file: &Path, _: &Problem) -> ProblemOwner {
        let harness = file.with_file_name(harness::MAIN_FILE);
        if !is_main_file(file) && files.exists(&harness) {
            return ProblemOwner::Listed(harness);
        }
        ProblemOwner::Whole
    }
}

fn is_main_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MAIN_FILE))
}

impl Contents for ProjectFolder {
    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        let tree = self.tree()?;
        let team = self.access_of(&tree)?;
        let mut documents = vec![DiffInput::new(self.path(), tree, &PROJECT)];
        if let Some((path, tree)) = self.targets_tree()? {
            documents.push(DiffInput::new(&path, tree, &TARGETS));
        }
        for harness in self.harnesses() {
            documents.extend(harness::diff_inputs(harness)?);
        }
        let root = self.root().to_owned();
        let extent = if subject.is_file() { Extent::File(root) } else { Extent::Folder(root) };
        Ok(Snapshot::new(team, documents, extent))
    }

    fn resolve(
        &self,
        _: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        query.ask_of_tool(&self.access()?, report.clone())
    }
}

impl Contents for AwsTargets {
    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        let (team, tree) = access::of_targets(&self, subject.path())?;
        let documents = vec![DiffInput::new(subject.path(), tree, &TARGETS)];
        Ok(Snapshot::new(team, documents, subject.extent()))
    }
}

/// A text, or a file of another name. It is checked and reviewed without the files that it names.
struct LoneProject {
    project: Project,
    /// A conversion needs the harnesses, whatever the file is called.
    with_folder: Lazy<ProjectFolder>,
}

impl Contents for LoneProject {
    fn inner(&self, subject: &Subject, wanted: TypeId) -> Result<Option<&dyn Any>, Error> {
        if wanted == TypeId::of::<ProjectFolder>() && subject.is_file() {
            let read = || {
                ProjectFolder::from_file(&subject.files, &subject.path, &subject.source_or_empty())
            };
            return Ok(Some(self.with_folder.get(read)?));
        }
        Ok(Some(&self.project))
    }

    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        let (team, tree) = access::of_project(&self.project, subject.path())?;
        let documents = vec![DiffInput::new(subject.path(), tree, &PROJECT)];
        Ok(Snapshot::new(team, documents, subject.extent()))
    }

    fn resolve(
        &self,
        subject: &Subject,
        report: &Report,
        query: &Query,
    ) -> Result<Resolution<'_>, Error> {
        let (team, _) = access::of_project(&self.project, subject.path())?;
        query.ask_of_tool(&team, report.clone().into_result()?)
    }
}
