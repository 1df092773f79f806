//! A manifest, a package or a workspace as a format.

use std::path::Path;

use schemars::Schema;
use serde_json::json;

use super::{AGENT_FORMAT, SKILL_FORMAT, claims};
use crate::access::Reading;
use crate::adapter::{
    Adapter, Belongings, Candidate, Claim, Clue, Detection, FolderLayout, Load, NewFile, Options,
    PROMPT, ProblemOwner, QuerySupport, Sketch, Subject, SubjectKind, in_one_file,
};
use crate::fs::{Files, Root, Source, or_current};
use crate::problem::{Code, Error, Examined, Problem, Report};
use crate::zhin::leniency::{self, Saved};
use crate::zhin::package::MANIFEST;
use crate::zhin::{Id, Manifest, Package, Workspace, access, skill};

pub(crate) struct AgentAdapter;

in_one_file!(Manifest as JSON);

impl Adapter for AgentAdapter {
    fn name(&self) -> &'static str {
        AGENT_FORMAT
    }

    fn description(&self) -> &'static str {
        "A Zhin agent.json, package folder or workspace"
    }

    fn codes(&self) -> Vec<(Code, &'static str)> {
        crate::zhin::codes::MEANINGS.to_vec()
    }

    fn classes(&self) -> &'static Reading {
        &access::MANIFEST
    }

    fn load(&self, subject: &Subject, options: &Options) -> Result<Load, Error> {
        let Subject { files, path, kind } = subject;
        match kind {
            // Zhin minds case, so the package of an `Agent.json` would be another file's.
            SubjectKind::File(_) if path.ends_with(MANIFEST) => {
                load_package(files, or_current(path.parent().unwrap_or(path)))
            }
            SubjectKind::File(source) | SubjectKind::Stream(source) => {
                Ok(Load::of(Manifest::examine_alone(source.text(), Saved::of(source)), |it| it))
            }
            SubjectKind::Folder if files.exists(&path.join(MANIFEST)) => load_package(files, path),
            SubjectKind::Selection(_) if options.wants_only_problems => {
                Ok(Load::only_problems(Workspace::check_in_parallel(files, path)?))
            }
            SubjectKind::Folder | SubjectKind::Selection(_) => {
                let workspace = Workspace::of_project(files, path)?;
                let report = workspace.check(path);
                Ok(Load::new(workspace, report))
            }
        }
    }

    fn is_dead_limit(&self, warning: &Problem) -> bool {
        matches!(warning.code(), Code::EMPTY_MEANS_UNSET | Code::UNSEEN_BY_ZHIN)
            || self.is_misspelt_limit(warning)
    }

    fn query_support(&self) -> QuerySupport {
        QuerySupport::WithSkills
    }

    fn schema(&self, _: &Options) -> Schema {
        Manifest::schema()
    }

    fn reformat(&self, source: &Source, _: &Options) -> Result<(String, Report), Error> {
        Ok((Manifest::from_json(source.text())?.to_json_pretty(), source.rounded_numbers()))
    }

    fn starter(&self, name: &str, _: &Options) -> Result<Vec<NewFile>, Error> {
        let id = Id::new(name)?;
        // An empty list would set no limit, so this one names a tool that does not exist.
        let manifest = json!({
            "name": id,
            "version": "0.1.0",
            "description": "Answers questions.",
            "trigger_rules": {"file_patterns": [], "keywords": []},
            "entry_points": ["system.md", "boundaries.md", "conventions.md"],
            "tools": ["none"],
        });
        let path = |name| format!("agents/{id}/{name}");
        Ok(vec![
            NewFile::document(path(MANIFEST), &Manifest::from_value(manifest)?),
            NewFile::text(path("system.md"), PROMPT),
            NewFile::text(path("boundaries.md"), "Change nothing, and say so if you are asked to."),
            NewFile::text(path("conventions.md"), "Answer in the language of the question."),
        ])
    }
}

/// A package that only Zhin refuses has errors in its report, and can be resolved all the same.
fn load_package(files: &Files, folder: &Path) -> Result<Load, Error> {
    let Examined { value, report } = Package::examine(files, folder)?;
    match value {
        Some(package) if report.is_valid() => Ok(Load::new(package, leniency::judged(report))),
        _ => Ok(Load::only_problems(leniency::judged(report))),
    }
}

impl Detection for AgentAdapter {
    fn clue(&self, sketch: &Sketch<'_>) -> Option<Clue> {
        if sketch.has(&["entry_points", "trigger_rules"]) { Some(Clue::OwnKey) } else { None }
    }

    /// Other programs have an agent.json too, and Python's packages have `entry_points`.
    fn is_sure(&self, sketch: &Sketch<'_>) -> bool {
        let may_be_ours = sketch.is_opaque() || sketch.has(&["entry_points"]);
        (sketch.is_json() && sketch.has(&["trigger_rules"]))
            || (may_be_ours && sketch.is_named(MANIFEST))
    }

    fn is_own(&self, sketch: &Sketch<'_>) -> bool {
        let has_own_key =
            sketch.has(&["entry_points", "entryPoints", "trigger_rules", "triggerRules"]);
        sketch.is_named(MANIFEST) && has_own_key && sketch.has_mostly(&access::MANIFEST)
    }

    fn holds_agents(&self, root: &Root) -> bool {
        holds(root, "agents", MANIFEST)
            || holds(root, "data/agents", MANIFEST)
            || holds(root, "skills", skill::FILE_NAME)
    }
}

/// Whether any folder in `subfolder` has `file`. Links count, so that the check reports them.
fn holds(root: &Root, subfolder: &str, file: &str) -> bool {
    let (files, folder) = (root.files(), root.folder().join(subfolder));
    let names = files.list(&folder).unwrap_or_default();
    names.iter().any(|name| files.is_file(&folder.join(name).join(file)))
}

impl FolderLayout for AgentAdapter {
    fn main_files(&self) -> &'static [&'static str] {
        &[MANIFEST]
    }

    fn companions(&self) -> &'static [&'static str] {
        &["boundaries.md", "conventions.md"]
    }

    fn wrong_case(&self) -> Option<Problem> {
        Some(super::wrong_case(MANIFEST))
    }

    fn grants_beside(&self) -> &'static [&'static str] {
        &["tools", "skills"]
    }

    fn belongings(&self) -> Belongings {
        Belongings::Discovered(SKILL_FORMAT)
    }

    fn claims(&self, files: &Files, top: &Path, all: &[Candidate<'_>]) -> Vec<Option<Claim>> {
        claims::of(files, top, all)
    }

    fn owner_of(
        &self,
        files: &Files,
        folder: &Path,
        file: &Path,
        problem: &Problem,
    ) -> ProblemOwner {
        if problem.code() == Code::SKIPPED {
            return ProblemOwner::PassedOver;
        }
        for inner in file.ancestors().take_while(|inner| inner.starts_with(folder)) {
            for name in [skill::FILE_NAME, MANIFEST] {
                if files.exists(&inner.join(name)) {
                    return ProblemOwner::Discovered(inner.join(name));
                }
            }
        }
        ProblemOwner::Discovered(file.to_owned())
    }
}
