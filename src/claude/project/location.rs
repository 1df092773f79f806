//! Which project a folder is, or is a part of.

use std::path::{Path, PathBuf};

use crate::adapter::Sketch;
use crate::claude::json::JsonFile;
use crate::claude::places::{PLUGIN_MARK, PROJECT_MARK, SERVERS_FILE};
use crate::fs::{Files, without_dots};

pub(in crate::claude) struct Location {
    /// The top of the project, as the caller would write it.
    pub(in crate::claude) root: PathBuf,
    /// The way from there to the folder that was asked for.
    pub(in crate::claude) scope: PathBuf,
}

impl Location {
    pub(in crate::claude) fn whole(folder: &Path) -> Self {
        Self { root: folder.to_owned(), scope: PathBuf::new() }
    }

    /// `None` for any other folder, that of subagents too.
    pub(in crate::claude) fn of(files: &Files, folder: &Path) -> Option<Self> {
        let absolute = without_dots(&files.absolute(folder).ok()?);
        if let Some(scope) = scope_of(&absolute) {
            let depth = scope.iter().count();
            let root = match folder.ancestors().nth(depth) {
                Some(root) if folder.ends_with(&scope) => root.to_owned(),
                _ => files.way_to(absolute.ancestors().nth(depth)?),
            };
            return Some(Self { root, scope });
        }
        let has_mark =
            [PROJECT_MARK, PLUGIN_MARK].iter().any(|mark| files.is_folder(&folder.join(mark)));
        if has_mark || has_own_servers(files, folder) { Some(Self::whole(folder)) } else { None }
    }

    /// A plugin needs no manifest, and is then known only by its other folders.
    pub(in crate::claude) fn kind_of_servers(&self, files: &Files) -> JsonFile {
        let has = |name: &&str| files.is_folder(&self.root.join(name));
        let real = files.place_of(&self.root);
        // Sessions start at the top of a repository, so a folder further in may well be a plugin.
        let is_inner = files.repository_of(&real).is_some_and(|top| top != real);
        let has_parts =
            ["skills", "commands", "agents", ".codex-plugin", ".cursor-plugin"].iter().any(has);
        let is_plugin = has(&PLUGIN_MARK) || !has(&PROJECT_MARK) && (is_inner || has_parts);
        if is_plugin { JsonFile::PluginServers } else { JsonFile::Servers }
    }
}

/// The way from a project to this folder, if that is one of Claude Code's own.
fn scope_of(absolute: &Path) -> Option<PathBuf> {
    if absolute.ends_with(PROJECT_MARK) || absolute.ends_with(PLUGIN_MARK) {
        return absolute.file_name().map(PathBuf::from);
    }
    let own = absolute
        .ancestors()
        .find(|it| it.ends_with(".claude/skills") || it.ends_with(".claude/commands"))?;
    let scope = absolute.strip_prefix(own.ancestors().nth(2)?).ok()?;
    // A skill's own subfolders hold nothing that Claude Code loads.
    if own.ends_with("skills") && scope.iter().count() > 3 { None } else { Some(scope.to_owned()) }
}

/// Whether a folder has an `.mcp.json` that is meant for Claude Code. Visual Studio has one of that
/// name too, with the key `servers`.
pub(in crate::claude) fn has_own_servers(files: &Files, folder: &Path) -> bool {
    let file = folder.join(SERVERS_FILE);
    if !files.has_entry(&file) || folder.ends_with(PROJECT_MARK) {
        return false;
    }
    if files.is_folder(&folder.join(PROJECT_MARK)) || !files.is_file(&file) {
        return true;
    }
    !files.read(&file).is_ok_and(|source| {
        let sketch = Sketch::new(files, &file, source.text());
        sketch.has(&["servers"]) && !sketch.has(&["mcpServers"])
    })
}
