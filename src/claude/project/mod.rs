//! All that Claude Code loads from one folder.

mod access;
mod decide;
mod judge;
mod location;
mod references;
mod snapshot;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(super) use access::{MAIN_AGENT, Session};
pub(super) use location::{Location, has_own_servers};

use super::Workspace;
use super::json::JsonFile;
use super::parts::{JsonPart, Parts};
use super::places::{IN_PROJECT, LOCAL_SETTINGS_FILE, PROJECT_MARK, SERVERS_FILE, SETTINGS_FILE};
use super::plugin::{self, Plugin};
use super::reader::{Depth, FolderReader, ReadFiles, Role};
use crate::fs::Files;
use crate::problem::work::Run;
use crate::problem::{Error, Report};
use crate::tooling::decide::Policy;

/// A Claude Code project, plugin or marketplace: its settings, hooks, MCP servers, skills, commands and subagents.
///
/// It holds them as Claude Code loads them, and so without a file that Claude Code drops. To edit one,
/// read it by its own type, such as [`Settings`](super::Settings). `Debug` shows no secret.
///
#[doc = include_str!("../../../docs/claude-project.md")]
pub struct Project {
    files: Files,
    folder: PathBuf,
    /// Which part of that was read.
    scope: PathBuf,
    left_out: Vec<PathBuf>,
    /// The user's home folder, if that counts.
    home: Option<PathBuf>,
    /// How many of the settings files, from the last, are the user's own.
    users_settings: usize,
    parts: Parts,
    plugins: Vec<Plugin>,
    /// The marketplace's entries for plugins that are not in this folder.
    elsewhere: Vec<JsonPart>,
    pub(super) read: ReadFiles,
    policy: OnceLock<Policy>,
}

impl Project {
    /// Reads a folder's own files, as a check and a review do.
    ///
    /// # Errors
    ///
    /// If the folder cannot be opened, or is past a limit. A faulty file is in the [`report`](Self::report).
    pub fn from_path(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&Files::Disk, &Location::whole(folder.as_ref()), &[], Depth::Reading)
    }

    /// Reads all that a session in `folder` has, as `agentdef resolve` does: also the local settings, the
    /// servers and the subagents further up in its repository, and the user's own files in `home`.
    ///
    /// # Errors
    ///
    /// As [`from_path`](Self::from_path).
    pub fn for_session(folder: impl AsRef<Path>, home: Option<&Path>) -> Result<Self, Error> {
        Self::session(&Files::Disk, folder.as_ref(), home)
    }

    /// The errors and warnings of every file, each with its path.
    pub fn report(&self) -> &Report {
        &self.read.report
    }

    /// The files that were read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.read.documents.keys().map(PathBuf::as_path)
    }

    /// The subagents of the project or, if it has none, of the plugin that the folder is.
    pub fn subagents(&self) -> &Workspace {
        match self.plugins.first() {
            Some(plugin)
                if self.parts.subagents.is_empty() && plugin.folder.as_os_str().is_empty() =>
            {
                &plugin.parts.subagents
            }
            _ => &self.parts.subagents,
        }
    }

    /// The project's subagents, and then each plugin's.
    pub(super) fn workspaces(&self) -> impl Iterator<Item = &Workspace> {
        [&self.parts]
            .into_iter()
            .chain(self.plugins.iter().map(|it| &it.parts))
            .map(|it| &it.subagents)
    }

    /// `left_out` are real paths.
    pub(super) fn read(
        files: &Files,
        location: &Location,
        left_out: &[PathBuf],
        depth: Depth,
    ) -> Result<Self, Error> {
        Run::current().apply(|| {
            let mut reader =
                FolderReader::new(files, &location.root, location.scope.clone(), left_out, depth)?;
            let mut parts = Parts::default();
            for file in [LOCAL_SETTINGS_FILE, SETTINGS_FILE] {
                parts.add_settings(reader.json(file.as_ref(), JsonFile::Settings));
            }
            read_skills(&mut reader, &mut parts);
            parts.subagents = reader.subagents(Some(IN_PROJECT.as_ref()), Vec::new(), false);
            warn_of_unread(&mut reader);
            // A plugin's `.mcp.json` may lack its wrapper, so the plugin reads that first.
            let (plugins, elsewhere) = plugin::read_all(&mut reader);
            let is_plugin = plugins.iter().any(|it| it.folder.as_os_str().is_empty());
            if (reader.has_folder(PROJECT_MARK.as_ref()) || !is_plugin)
                && has_own_servers(files, &location.root)
            {
                let kind = location.kind_of_servers(files);
                let file = reader.json(SERVERS_FILE.as_ref(), kind);
                let unwrapped =
                    if kind == JsonFile::PluginServers && !is_plugin { file.clone() } else { None };
                parts.servers.extend(file.and_then(|it| it.get("mcpServers")).or(unwrapped));
            }
            let mut read = reader.finish()?;
            read.report.merge(references::check(&parts, None));
            for plugin in &plugins {
                read.report.merge(references::check(&plugin.parts, Some(&plugin.name)));
            }
            let (files, folder) = (files.clone(), location.root.clone());
            Ok(Self {
                files,
                folder,
                scope: location.scope.clone(),
                left_out: left_out.to_vec(),
                home: None,
                users_settings: 0,
                parts,
                plugins,
                elsewhere,
                read,
                policy: OnceLock::new(),
            })
        })
    }

    pub(super) fn session(
        files: &Files,
        folder: &Path,
        home: Option<&Path>,
    ) -> Result<Self, Error> {
        let real = files.place_of(folder);
        let mut project =
            Self::read(files, &Location::whole(folder), &[real.join(IN_PROJECT)], Depth::Reading)?;
        // A session in a subfolder has these two of the repository's, but not its settings.json.
        if let Some(top) = files.repository_of(&real).filter(|top| *top != real) {
            let mut reader =
                FolderReader::new(files, &files.way_to(top), PathBuf::new(), &[], Depth::Reading)?;
            project
                .parts
                .add_settings(reader.json(LOCAL_SETTINGS_FILE.as_ref(), JsonFile::Settings));
            let servers = reader.json(SERVERS_FILE.as_ref(), JsonFile::Servers);
            project.parts.servers.extend(servers.and_then(|it| it.get("mcpServers")));
            read_skills(&mut reader, &mut project.parts);
            project.read.merge(reader.finish()?);
        }
        if let Some(home) =
            home.filter(|home| files.is_folder(home) && files.place_of(home) != real)
        {
            project.add_users_files(home)?;
        }
        project.home = home.map(|home| files.place_of(home));
        project.parts.subagents =
            Workspace::of_roots(files, Workspace::roots_in(files, folder, home))?;
        project.read.report.merge(project.parts.subagents.report().clone());
        let agents = project.parts.subagents.files();
        project.read.documents.extend(agents.map(|(_, file)| (file.to_owned(), Role::Subagent)));
        Ok(project)
    }

    fn add_users_files(&mut self, home: &Path) -> Result<(), Error> {
        let mut reader = FolderReader::new(&self.files, home, PathBuf::new(), &[], Depth::Reading)?;
        let settings = reader.json(SETTINGS_FILE.as_ref(), JsonFile::UserSettings);
        self.users_settings = usize::from(settings.is_some());
        self.parts.add_settings(settings);
        // A user's skill hides the project's of its name.
        let of_project = std::mem::take(&mut self.parts.skills);
        read_skills(&mut reader, &mut self.parts);
        self.parts.skills.extend(of_project);
        self.read.merge(reader.finish()?);
        Ok(())
    }
}

/// A skill hides a command of its name, and so comes first.
fn read_skills(reader: &mut FolderReader, parts: &mut Parts) {
    parts.skills.extend(reader.skills_in(".claude/skills".as_ref()));
    parts.skills.extend(reader.commands_in(".claude/commands".as_ref()));
}

fn warn_of_unread(reader: &mut FolderReader) {
    for file in [".claude/hooks.json", ".claude/hooks/hooks.json"] {
        reader.warn_if_there(
            file.as_ref(),
            "a project's hooks are the key `hooks` of .claude/settings.json",
        );
    }
    for file in [".claude/.mcp.json", ".claude/mcp.json"] {
        reader.warn_if_there(file.as_ref(), "a project's servers are in `.mcp.json`, at its top");
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Project");
        shown
            .field("files", &Vec::from_iter(self.files()))
            .field("report", self.report())
            .finish_non_exhaustive()
    }
}
