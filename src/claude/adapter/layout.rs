//! How Claude Code's files lie in a repository.

use std::path::{Path, PathBuf};

use super::ClaudeAdapter;
use super::detection::has_subagent;
use crate::adapter::{Collection, FolderLayout, ProblemOwner};
use crate::claude::Workspace;
use crate::claude::places::{
    self, IN_PROJECT, LOCAL_SETTINGS_FILE, Listing, PLUGIN_MARK, PROJECT_MARK, SERVERS_FILE,
    SETTINGS_FILE,
};
use crate::claude::project::{Location, Project, has_own_servers};
use crate::claude::reader::Depth;
use crate::fs::{Files, Root};
use crate::problem::Problem;

impl FolderLayout for ClaudeAdapter {
    /// In a plugin, some settings have no effect.
    fn depends_on_its_place(&self) -> bool {
        true
    }

    fn owner_of(&self, _: &Files, _: &Path, file: &Path, _: &Problem) -> ProblemOwner {
        ProblemOwner::Discovered(file.to_owned())
    }

    fn collection(&self) -> Option<&dyn Collection> {
        Some(self)
    }
}

impl Collection for ClaudeAdapter {
    fn marked_by(&self, files: &Files, path: &Path) -> bool {
        match path.file_name().and_then(|name| name.to_str()) {
            Some(PROJECT_MARK | PLUGIN_MARK) => files.is_folder(path),
            Some(SERVERS_FILE) => {
                path.parent().is_some_and(|folder| has_own_servers(files, folder))
            }
            _ => false,
        }
    }

    fn is_at(&self, files: &Files, folder: &Path) -> bool {
        places::is_root(files, folder)
            || Location::of(files, folder).is_some_and(|it| !it.scope.as_os_str().is_empty())
    }

    fn parts(&self) -> &'static [&'static str] {
        &[
            PROJECT_MARK,
            SETTINGS_FILE,
            LOCAL_SETTINGS_FILE,
            IN_PROJECT,
            ".claude/skills",
            ".claude/commands",
            SERVERS_FILE,
            "agents",
        ]
    }

    /// A manifest only says which files there are.
    fn is_counted(&self, document: &Path) -> bool {
        !document.parent().is_some_and(|folder| folder.ends_with(PLUGIN_MARK))
    }

    fn looks_like(&self, files: &Files, folder: &Path) -> bool {
        Root::open(files, folder).is_ok_and(|root| has_subagent(&root))
    }

    /// A folder that cannot be listed stands for itself, so that its check says why.
    fn documents(&self, files: &Files, folder: &Path, left_out: &[PathBuf]) -> Vec<PathBuf> {
        let listed = match Location::of(files, folder) {
            Some(location) => Project::read(files, &location, left_out, Depth::Listing)
                .map(|it| it.files().map(Path::to_owned).collect()),
            None => {
                Listing::of(files, folder).map(|(root, listing)| listing.documents(&root).collect())
            }
        };
        listed.unwrap_or_else(|_| vec![folder.to_owned()])
    }

    fn scope<'a>(&self, folder: &'a Path) -> Option<&'a Path> {
        match folder.ancestors().take(2).position(|it| it.ends_with(PROJECT_MARK)) {
            Some(depth) => folder.ancestors().nth(depth + 1),
            None => Some(folder),
        }
    }

    fn names_in(&self, files: &Files, scope: &Path) -> Vec<String> {
        let workspace = Workspace::of_roots(files, [scope.join(IN_PROJECT)]).unwrap_or_default();
        workspace.agents().iter().map(|agent| agent.name().to_string()).collect()
    }
}
