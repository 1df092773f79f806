//! One file that is given by itself.

use std::any::{Any, TypeId};
use std::path::Path;

use super::contents::{LoadedSubagent, snapshot_of_parts};
use crate::adapter::Options;
use crate::adapter::{
    Contents, DiffInput, Lazy, Load, Query, Resolution, Sketch, Snapshot, Subject, invalid_query,
};
use crate::claude::file::SubagentFile;
use crate::claude::json::{ExaminedFile, JsonFile};
use crate::claude::parts::{JsonPart, Parts};
use crate::claude::project::{Location, Project};
use crate::claude::reader::{Depth, Role};
use crate::claude::skill::FoundSkill;
use crate::claude::{
    HooksFile, Marketplace, McpConfig, PluginManifest, Settings, Skill, places, role, text,
};
use crate::fs::Source;
use crate::problem::{Error, Report};

/// Any file but a subagent's.
struct SingleFile {
    role: Role,
    parts: Parts,
    diff_inputs: Vec<DiffInput>,
    typed: Lazy<Option<Box<dyn Any + Send + Sync>>>,
}

pub(super) fn load(subject: &Subject, source: &Source, options: &Options) -> Load {
    let loaded = |agent| LoadedSubagent { agent, reaches_others: !options.wants_file_alone };
    let Subject { files, path, .. } = subject;
    let by_content = || role::by_content(&Sketch::new(files, path, source.text()));
    let mut listed = None;
    let role = if !subject.is_file() {
        by_content()
    } else if let Some(role) = role::by_usual_place(files, path) {
        role
    } else if places::root_around(files, path).is_some() {
        Role::Subagent
    } else {
        listed = role::in_plugin(files, path);
        listed.unwrap_or_else(by_content)
    };
    let mut file =
        SingleFile { role, parts: Parts::default(), diff_inputs: Vec::new(), typed: Lazy::new() };
    let report = match role {
        Role::Subagent if subject.is_file() => {
            return Load::of(
                SubagentFile::new(files, path, listed.is_some()).examine(source),
                loaded,
            );
        }
        Role::Subagent => return Load::of(text::examine(source), loaded),
        Role::Skill => {
            // Two files that are named are compared whatever their names.
            let (skill, report) = FoundSkill::read("skill".to_owned(), path, source);
            file.diff_inputs.extend(skill.diff_inputs());
            file.parts.skills.push(skill);
            report
        }
        Role::Json(kind) => file.add_json(kind, kind.examine(source), path),
    };
    Load::new(file, report)
}

impl SingleFile {
    fn add_json(&mut self, kind: JsonFile, examined: ExaminedFile, path: &Path) -> Report {
        let ExaminedFile { written, taken, report, .. } = examined;
        self.diff_inputs.extend(written.map(|tree| DiffInput::new(path, tree, kind.classes())));
        let Some(part) = taken.map(|tree| JsonPart::of_file(tree, path)) else { return report };
        match kind {
            JsonFile::Servers => self.parts.servers.extend(part.get("mcpServers")),
            JsonFile::PluginServers => {
                self.parts.servers.push(part.get("mcpServers").unwrap_or(part))
            }
            JsonFile::Hooks => self.parts.hooks.extend(part.get("hooks")),
            _ => self.parts.add_settings(Some(part)),
        }
        report
    }

    fn typed(&self, text: &str) -> Result<Option<Box<dyn Any + Send + Sync>>, Error> {
        Ok(Some(match self.role {
            Role::Skill => Box::new(Skill::from_markdown(text)?),
            Role::Json(JsonFile::Servers | JsonFile::PluginServers) => {
                Box::new(McpConfig::from_json(text)?)
            }
            Role::Json(JsonFile::Hooks) => Box::new(HooksFile::from_json(text)?),
            Role::Json(JsonFile::Manifest) => Box::new(PluginManifest::from_json(text)?),
            Role::Json(JsonFile::Marketplace) => Box::new(Marketplace::from_json(text)?),
            Role::Json(JsonFile::Commands) | Role::Subagent => return Ok(None),
            Role::Json(_) => Box::new(Settings::from_json(text)?),
        }))
    }
}

impl Contents for SingleFile {
    fn inner(&self, subject: &Subject, _: TypeId) -> Result<Option<&dyn Any>, Error> {
        let typed = self.typed.get(|| self.typed(subject.source_or_empty().text()))?;
        Ok(typed.as_deref().map(|it| it as &dyn Any))
    }

    fn into_snapshot(self: Box<Self>, subject: &Subject, _: &Report) -> Result<Snapshot, Error> {
        // A manifest stands for all that it names.
        if matches!(self.role, Role::Json(JsonFile::Manifest | JsonFile::Marketplace))
            && subject.is_file()
            && let Some(location) = subject.folder().and_then(|it| Location::of(&subject.files, it))
        {
            let project = Project::read(
                &subject.files,
                &Location::whole(&location.root),
                &[],
                Depth::Reading,
            )?;
            let mut snapshot = Box::new(project).into_snapshot(subject, &Report::new())?;
            snapshot.extent = crate::adapter::Extent::Folder(location.root);
            return Ok(snapshot);
        }
        snapshot_of_parts(&self.parts, self.diff_inputs, subject)
    }

    fn resolve(&self, _: &Subject, _: &Report, _: &Query) -> Result<Resolution<'_>, Error> {
        Err(invalid_query("this file is only a part of a session; name the project's folder"))
    }
}

#[cfg(feature = "search")]
impl crate::adapter::SkillHost for super::ClaudeAdapter {
    fn hosts(&self, files: &crate::fs::Files, path: &Path) -> bool {
        let is_in_own_folder =
            files.place_of(path).ancestors().any(|it| it.ends_with(".claude/skills"));
        is_in_own_folder || role::in_plugin(files, path) == Some(Role::Skill)
    }

    fn check(&self, subject: &Subject, source: &Source) -> Report {
        let Subject { files, path, .. } = subject;
        let real = files.place_of(path);
        if role::by_usual_place(files, path).or_else(|| role::in_plugin(files, path)).is_some() {
            return FoundSkill::read(String::new(), path, source).1;
        }
        // A skill may hold others as its examples.
        if real.ancestors().skip(2).any(|it| files.is_file(&it.join(places::SKILL_FILE))) {
            return Report::new();
        }
        let problem = crate::claude::json::ignored("Claude Code does not load this as a skill");
        problem
            .with_help(
                "it loads only `.claude/skills/NAME/SKILL.md`, in that case and at that depth",
            )
            .into()
    }

    fn rules(&self, path: &Path, source: &Source) -> crate::access::Rules {
        let (skill, _) = FoundSkill::read("skill".to_owned(), path, source);
        [skill.grants(), skill.limits()].concat()
    }
}
