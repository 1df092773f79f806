//! An agent's folder.

mod edit;
mod load;
mod write;

use std::collections::HashSet;
use std::path::Path;

use indexmap::IndexMap;
use serde::Serialize;

pub(super) use load::Doubts;

use super::names::{check_resource, locale_order};
use super::set::names;
use super::tool::PrivateTools;
use super::values::with_line_feeds;
use super::{Id, Manifest, Skill, SkillFolder, Tool, skill, tool};
use crate::problem::{Code, Context, Error, Problem, words};
use crate::secret::masked_debug;
use crate::value::js;

pub(super) const MANIFEST: &str = "agent.json";
const RESOURCE_FOLDERS: [&str; 2] = ["workflows", "knowledge"];

/// An agent's folder: its id, manifest, prompt files, and private skills and tools.
///
/// A package that exists is whole: each entry point has a file that is not blank.
///
/// It does not hold its tools' code, nor any file that is no part of the prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Package {
    id: Id,
    manifest: Manifest,
    entry_files: Vec<TextFile>,
    workflows: Vec<TextFile>,
    knowledge: Vec<TextFile>,
    skills: Vec<SkillFolder>,
    tools: PrivateTools,
    dropped: DroppedFiles,
}

/// Where a private skill is, from the package's folder.
fn skill_path(id: &str) -> String {
    format!("skills/{id}/{}", skill::FILE_NAME)
}

/// The files that were taken out on purpose, which replacing a folder may delete. They are no part of its value.
#[derive(Clone, Debug, Default, Eq)]
struct DroppedFiles(HashSet<String>);

impl PartialEq for DroppedFiles {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A file of a [`Package`].
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct TextFile {
    /// The path from the package's folder, with `/` on every system.
    pub path: String,
    /// The text, without a byte order mark.
    pub text: String,
}

masked_debug!(TextFile { path, text });

impl TextFile {
    fn new(path: impl Into<String>, text: &str) -> Self {
        Self { path: path.into(), text: text.trim_start_matches('\u{feff}').to_owned() }
    }

    fn check_not_blank(&self) -> Result<(), Problem> {
        if !js::is_blank(&self.text) {
            return Ok(());
        }
        Err(Problem::new(Code::BLANK, "an entry file must not be empty or only whitespace"))
    }
}

impl Package {
    /// Makes a package in memory. `files` are pairs of a path and a text: one for each entry
    /// point, and any in `workflows/` and `knowledge/`.
    ///
    /// # Errors
    ///
    /// Every entry file that is missing or blank, and every path that is repeated or that Zhin
    /// would not read.
    pub fn new(
        id: Id,
        manifest: Manifest,
        files: impl IntoIterator<Item = (impl Into<String>, impl AsRef<str>)>,
    ) -> Result<Self, Error> {
        let files = files.into_iter().map(|(path, text)| TextFile::new(path, text.as_ref()));
        Self::assemble(id, manifest, files.collect())
    }

    fn assemble(id: Id, manifest: Manifest, files: Vec<TextFile>) -> Result<Self, Error> {
        let mut cx = Context::default();
        let mut entries: IndexMap<_, _> =
            manifest.entry_points.trimmed().map(|name| (name, None)).collect();
        let (mut workflows, mut knowledge, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for file in files {
            let path = file.path.clone();
            let checked = if !seen.insert(path.clone()) {
                Err(Problem::new(Code::DUPLICATE_ITEM, "this file is given twice"))
            } else if let Some(slot) = entries.get_mut(&*path) {
                slot.insert(file).check_not_blank()
            } else if let Some(name) = path.strip_prefix("workflows/") {
                check_resource(name).map(|()| workflows.push(file))
            } else if let Some(name) = path.strip_prefix("knowledge/") {
                check_resource(name).map(|()| knowledge.push(file))
            } else {
                Err(Problem::new(Code::UNKNOWN_REFERENCE, "Zhin would not read this file")
                    .with_help("list it in `entry_points`, or put it in workflows/ or knowledge/"))
            };
            cx.accept(checked.map_err(|problem| problem.in_file(Path::new(&path))));
        }
        for (index, (name, _)) in entries.iter().enumerate().filter(|(_, (_, f))| f.is_none()) {
            cx.error(|| {
                let message = format!("there is no text for {}", words::quote(name));
                Problem::new(Code::MISSING_FILE, message).at("entry_points").at(index)
            });
        }
        for resources in [&mut workflows, &mut knowledge] {
            resources.sort_by(|a, b| locale_order(&a.path, &b.path));
        }
        let entry_files = entries.into_values().flatten().collect();
        let (skills, tools) = (Vec::new(), PrivateTools::default());
        cx.into_result(Some(Self {
            id,
            manifest,
            entry_files,
            workflows,
            knowledge,
            skills,
            tools,
            dropped: DroppedFiles::default(),
        }))
    }

    /// This package with another manifest, such as an edited copy of its own.
    ///
    /// # Errors
    ///
    /// If its entry points are not the package's entry files, in some order.
    pub fn with_manifest(self, manifest: Manifest) -> Result<Self, Error> {
        let Self { id, entry_files, workflows, knowledge, skills, tools, dropped, .. } = self;
        Ok(Self {
            workflows,
            knowledge,
            skills,
            tools,
            dropped,
            ..Self::assemble(id, manifest, entry_files)?
        })
    }

    /// This package with a private skill, which replaces any of the same id and its tools.
    ///
    /// # Errors
    ///
    /// If [`Skill::validate`] fails, or the skill's `name` is not `id`.
    pub fn with_skill(mut self, id: Id, skill: Skill) -> Result<Self, Error> {
        skill.validate()?;
        skill.check_folder(&id)?;
        let place = self.skills.binary_search_by(|held| locale_order(held.id(), &id));
        let folder = SkillFolder::private(id, self.id.clone(), skill);
        match place {
            Ok(index) => self.skills[index] = folder,
            Err(index) => self.skills.insert(index, folder),
        }
        Ok(self)
    }

    /// This package without its private tools or those of its skills, so that it can be written.
    #[must_use]
    pub fn without_tools(mut self) -> Self {
        self.tools = PrivateTools::default();
        for skill in &mut self.skills {
            skill.forget_tools();
        }
        self
    }

    /// The agent's id, which is the name of its folder.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The `agent.json`.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The files that the manifest's `entry_points` name, in that order.
    pub fn entry_files(&self) -> &[TextFile] {
        &self.entry_files
    }

    /// The files in `workflows`, in the order of the prompt.
    pub fn workflows(&self) -> &[TextFile] {
        &self.workflows
    }

    /// The files in `knowledge`, in the order of the prompt.
    pub fn knowledge(&self) -> &[TextFile] {
        &self.knowledge
    }

    /// The private skills, in the folder `skills`.
    pub fn skills(&self) -> &[SkillFolder] {
        &self.skills
    }

    /// The private tools, in the folder `tools`. Those of a skill are with the skill.
    pub fn tools(&self) -> &[Tool] {
        &self.tools.found
    }

    /// The list that Zhin makes of the manifest's `tools` and then the private ones, without
    /// repeats. Where that is empty it is `None`, which sets no limit.
    ///
    /// A private tool with `_` in its name is not added. A tool's folder without an index file is.
    pub fn tool_list(&self) -> Option<Vec<String>> {
        tool::owner_list(names(self.manifest.tools.as_ref()), self.tools.self_listed())
    }

    /// As [`tool_list`](Self::tool_list), for skills.
    pub fn skill_list(&self) -> Option<Vec<String>> {
        let private = self.skills.iter().map(SkillFolder::listed_name);
        tool::owner_list(names(self.manifest.skills.as_ref()), private)
    }

    /// The prompt as Zhin assembles it: each entry file, workflow and piece of knowledge, trimmed,
    /// under a heading that is its path. Lines end in LF.
    ///
    /// In `workflows` and `knowledge` Zhin reads direct children with ASCII names that end in
    /// `.md`, `.txt`, `.json`, `.yaml`, `.yml`, `.csv` or `.sh`, in the order of JavaScript's
    /// `localeCompare`.
    pub fn prompt(&self) -> String {
        let section = |file: &TextFile| {
            format!("## {}\n\n{}", file.path, with_line_feeds(js::trim(&file.text)))
        };
        self.prompt_files().map(section).collect::<Vec<_>>().join("\n\n")
    }

    /// The files that [`write_path`](Self::write_path) writes: `agent.json`, those of the prompt,
    /// and each private skill's `SKILL.md`.
    pub fn files(&self) -> Vec<TextFile> {
        let manifest = TextFile::new(MANIFEST, &(self.manifest.to_json_pretty() + "\n"));
        let skills = self
            .skills
            .iter()
            .map(|folder| TextFile::new(skill_path(folder.id()), &folder.skill().to_markdown()));
        [manifest].into_iter().chain(self.prompt_files().cloned()).chain(skills).collect()
    }

    fn prompt_files(&self) -> impl Iterator<Item = &TextFile> {
        self.entry_files.iter().chain(&self.workflows).chain(&self.knowledge)
    }

    /// Its own tools and those of its skills.
    fn all_tools(&self) -> impl Iterator<Item = &Tool> {
        self.tools().iter().chain(self.skills.iter().flat_map(SkillFolder::tools))
    }
}
