//! Reading the files of one project, within its folder and against one budget.
//!
//! Every path here leads from that folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::de::IgnoredAny;

use super::Workspace;
use super::json::{JsonFile, ignored};
use super::parts::JsonPart;
use super::places::{Listing, PROJECT_MARK, SKILL_FILE};
use super::skill::FoundSkill;
use crate::access::Place;
use crate::adapter::DiffInput;
use crate::fs::{FileKind, Files, PathRefusal, Root, RootEntry, Source};
use crate::problem::{Code, Error, Problem, Report};
use crate::syntax::without_bom;

/// What a file is to Claude Code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Subagent,
    Skill,
    Json(JsonFile),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// Only the manifests are read, as they say which files there are.
    Listing,
    Reading,
    /// As a release would that passed over the errors.
    Salvaging,
}

pub(super) struct FolderReader {
    root: Root,
    depth: Depth,
    /// Only what is in this folder counts.
    scope: PathBuf,
    left_out: Vec<PathBuf>,
    /// The warnings of each manifest, which get their lines all at once.
    unplaced: IndexMap<PathBuf, Report>,
    pub(super) found: ReadFiles,
}

/// What has come of reading so far.
#[derive(Clone, Default)]
pub(super) struct ReadFiles {
    /// Each file as the caller would write it.
    pub(super) documents: IndexMap<PathBuf, Role>,
    pub(super) report: Report,
    /// The links out of the project, which Claude Code follows and we do not.
    pub(super) links_out: Vec<PathBuf>,
    /// The JSON files that Claude Code surely drops.
    pub(super) dropped: HashSet<PathBuf>,
    pub(super) diff_inputs: Vec<DiffInput>,
}

impl ReadFiles {
    pub(super) fn merge(&mut self, other: Self) {
        self.documents.extend(other.documents);
        self.report.merge(other.report);
        self.links_out.extend(other.links_out);
        self.dropped.extend(other.dropped);
        self.diff_inputs.extend(other.diff_inputs);
    }
}

impl FolderReader {
    /// `left_out` are real paths.
    pub(super) fn new(
        files: &Files,
        folder: &Path,
        scope: PathBuf,
        left_out: &[PathBuf],
        depth: Depth,
    ) -> Result<Self, Error> {
        let root = Root::open_parent(files, folder)?;
        let left_out = left_out
            .iter()
            .filter_map(|it| Some(it.strip_prefix(root.real()).ok()?.to_owned()))
            .collect();
        Ok(Self {
            root,
            depth,
            scope,
            left_out,
            unplaced: IndexMap::new(),
            found: ReadFiles::default(),
        })
    }

    pub(super) fn finish(mut self) -> Result<ReadFiles, Error> {
        self.root.check_budget()?;
        for (file, report) in self.unplaced {
            let source = self.root.files().read(&file)?;
            self.found.report.merge(report.locate(source.text()).in_file(file));
        }
        Ok(self.found)
    }

    pub(super) fn shown(&self, path: &Path) -> PathBuf {
        self.root.shown().join(path)
    }

    pub(super) fn has(&self, path: &Path) -> bool {
        self.root.files().has_entry(&self.root.real().join(path))
    }

    pub(super) fn has_folder(&self, path: &Path) -> bool {
        self.root.files().is_folder(&self.root.real().join(path))
    }

    fn counts(&self, path: &Path) -> bool {
        path.starts_with(&self.scope) && !self.left_out.iter().any(|it| path.starts_with(it))
    }

    pub(super) fn warn(&mut self, path: &Path, problem: Problem) {
        if self.counts(path) {
            self.add_problems(path, problem.into_warning().into());
        }
    }

    /// A warning of a value in a manifest that has been read.
    pub(super) fn warn_at(&mut self, place: &Place, problem: Problem) {
        let Some(file) = place.origin().file.clone() else { return };
        self.unplaced
            .entry(file.to_path_buf())
            .or_default()
            .push(problem.prefixed(&place.pointer()));
    }

    pub(super) fn add_problems(&mut self, path: &Path, report: Report) {
        self.root.hold_problems(report.problems().len());
        self.found.report.merge(report.in_file(self.shown(path)));
    }

    /// A warning for a file that looks as if it were read, and is not.
    pub(super) fn warn_if_there(&mut self, path: &Path, help: &str) {
        if self.has(path) {
            self.warn(path, ignored("Claude Code does not read this").with_help(help));
        }
    }

    /// The text of a file that is there, and whether it is the first time that it is asked for.
    fn source(&mut self, path: &Path, role: Role) -> Option<(Source, bool)> {
        // A manifest outside the scope still says which files within it count.
        let is_manifest = matches!(role, Role::Json(JsonFile::Manifest | JsonFile::Marketplace));
        let is_wanted = self.counts(path)
            || is_manifest && self.depth == Depth::Listing && !self.scope.starts_with(PROJECT_MARK);
        if !is_wanted || !self.has(path) || self.root.check_budget().is_err() {
            return None;
        }
        let is_new = self.found.documents.insert(self.shown(path), role).is_none();
        if self.depth == Depth::Listing && !is_manifest {
            return None;
        }
        let (source, mut report) = match self.root.follow(path) {
            Ok((file, link)) => (self.root.read(&file), Report::from_iter(link)),
            Err(refusal) => (Err(self.root.explain(refusal).into()), Report::new()),
        };
        let source = source.map_err(|error| report.merge(error.into())).ok();
        if is_new {
            self.add_problems(path, report);
        }
        Some((source?, is_new))
    }

    /// `None` if the file is not there, or Claude Code drops it.
    pub(super) fn json(&mut self, path: &Path, kind: JsonFile) -> Option<JsonPart> {
        let (source, is_new) = self.source(path, Role::Json(kind))?;
        self.root.hold_values(&source);
        let (examined, file) = (kind.examine(&source), self.shown(path));
        // We refuse a few texts that JavaScript takes, such as a number beyond f64.
        let is_no_json = || serde_json::from_str::<IgnoredAny>(without_bom(source.text())).is_err();
        if !examined.report.is_valid() && (examined.written.is_some() || is_no_json()) {
            self.found.dropped.insert(file.clone());
        }
        if is_new {
            self.add_problems(path, examined.report);
            self.found
                .diff_inputs
                .extend(examined.written.map(|tree| DiffInput::new(&file, tree, kind.classes())));
        }
        let mut salvaged = None;
        if self.depth == Depth::Salvaging {
            salvaged = examined.despite_errors.or_else(|| kind.despite_slips(source.text()));
        }
        Some(JsonPart::of_file(examined.taken.or(salvaged)?, &file))
    }

    /// Whether Claude Code drops a file that has been read.
    pub(super) fn has_dropped(&self, path: &Path) -> bool {
        self.depth == Depth::Reading && self.found.dropped.contains(&self.shown(path))
    }

    pub(super) fn skill(&mut self, path: &Path, name: String) -> Option<FoundSkill> {
        let (source, is_new) = self.source(path, Role::Skill)?;
        let (skill, report) = FoundSkill::read(name, &self.shown(path), &source);
        if is_new {
            self.add_problems(path, report);
            self.found.diff_inputs.extend(skill.diff_inputs());
        }
        Some(skill)
    }

    /// `None` if there is no such folder, or we may not look into it.
    fn folder(&mut self, path: &Path) -> Option<RootEntry> {
        let is_wanted = self.counts(path) || self.scope.starts_with(path);
        if !is_wanted || !self.has_folder(path) {
            return None;
        }
        let refusal = match self.root.resolve(path, FileKind::Folder) {
            Ok(folder) => return Some(folder),
            Err(refusal) => refusal,
        };
        if !matches!(refusal, PathRefusal::LinkOutside) {
            self.add_problems(path, self.root.explain(refusal).into());
            return None;
        }
        let message =
            "Claude Code follows this link out of the project, and what it leads to was not read";
        self.warn(
            path,
            Problem::new(Code::OUTSIDE_ROOT, message).with_help("put a copy in its place"),
        );
        self.found.links_out.push(self.shown(path));
        None
    }

    pub(super) fn children(&mut self, path: &Path) -> Vec<PathBuf> {
        let Some(folder) = self.folder(path) else { return Vec::new() };
        match self.root.list(&folder) {
            Ok(names) => names.into_iter().map(|name| path.join(name)).collect(),
            Err(error) => {
                self.add_problems(path, error.into());
                Vec::new()
            }
        }
    }

    /// The Markdown files of a folder, at every depth.
    fn markdown_in(&mut self, path: &Path) -> Listing {
        let Some(folder) = self.folder(path) else { return Listing::default() };
        let mut listing = Listing::below(folder, &self.root).unwrap_or_else(|error| {
            self.add_problems(path, error.into());
            Listing::default()
        });
        listing.files.retain(|file| self.counts(file));
        listing
    }

    /// The skill in each folder directly inside this one.
    pub(super) fn skills_in(&mut self, path: &Path) -> Vec<FoundSkill> {
        let mut skills = Vec::new();
        for child in self.children(path) {
            let name = child.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if self.folder(&child).is_some() {
                skills.extend(self.skill(&child.join(SKILL_FILE), name));
            } else if name.ends_with(".md") && self.starts_with_frontmatter(&child) {
                self.warn_if_there(&child, "a skill is a folder with a SKILL.md");
            }
        }
        skills
    }

    fn starts_with_frontmatter(&self, path: &Path) -> bool {
        let source = || self.root.read(&self.root.follow(path).ok()?.0).ok();
        self.depth == Depth::Reading && source().is_some_and(|it| it.text().starts_with("---"))
    }

    /// `sub/x.md` is the command `sub:x`.
    pub(super) fn commands_in(&mut self, path: &Path) -> Vec<FoundSkill> {
        let Listing { files, unread } = self.markdown_in(path);
        self.found.report.merge(unread.denying(Code::OUTSIDE_ROOT));
        let mut commands = Vec::new();
        for file in files {
            let way = file.strip_prefix(path).unwrap_or(&file).with_extension("");
            let name = Vec::from_iter(way.iter().map(|step| step.to_string_lossy())).join(":");
            commands.extend(self.skill(&file, name));
        }
        commands
    }

    /// The subagents of a folder, and of some further files.
    pub(super) fn subagents(
        &mut self,
        folder: Option<&Path>,
        further: Vec<PathBuf>,
        is_in_plugin: bool,
    ) -> Workspace {
        let mut listing = folder.map(|folder| self.markdown_in(folder)).unwrap_or_default();
        listing
            .files
            .extend(further.into_iter().filter(|file| self.counts(file) && self.has(file)));
        listing.files.sort();
        listing.files.dedup();
        self.found
            .documents
            .extend(listing.documents(&self.root).map(|file| (file, Role::Subagent)));
        let mut workspace = Workspace::default();
        if self.depth != Depth::Listing {
            if let Err(error) = workspace.add_listed(&self.root, listing, 0, is_in_plugin) {
                self.found.report.merge(error.into());
            }
            self.found.report.merge(workspace.report().clone());
        }
        if self.depth == Depth::Salvaging { workspace.with_salvaged() } else { workspace }
    }
}
