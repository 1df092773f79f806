//! How subagents lie in a repository.

use std::path::{Path, PathBuf};

use super::ClaudeAdapter;
use super::detection::has_subagent;
use crate::adapter::{Collection, FolderLayout, ProblemOwner};
use crate::claude::Workspace;
use crate::claude::places::{self, IN_PROJECT, Listing};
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

    fn surroundings(&self, folder: &Path) -> Vec<PathBuf> {
        places::surroundings(folder)
    }
}

impl Collection for ClaudeAdapter {
    fn folder_name(&self) -> &'static str {
        "agents"
    }

    fn is_at(&self, files: &Files, folder: &Path) -> bool {
        places::is_root(files, folder)
    }

    fn looks_like(&self, files: &Files, folder: &Path) -> bool {
        Root::open(files, folder).is_ok_and(|root| has_subagent(&root))
    }

    /// A folder that cannot be listed stands for itself, so that its check says why.
    fn documents(&self, files: &Files, folder: &Path) -> Vec<PathBuf> {
        let Ok((root, listing)) = Listing::of(files, folder) else {
            return vec![folder.to_owned()];
        };
        let unread = listing.unread.problems().iter().filter_map(Problem::file).map(Path::to_owned);
        listing.files.iter().map(|name| root.shown().join(name)).chain(unread).collect()
    }

    fn scope<'a>(&self, folder: &'a Path) -> Option<&'a Path> {
        if folder.ends_with(IN_PROJECT) { folder.ancestors().nth(2) } else { None }
    }

    fn names_in(&self, files: &Files, scope: &Path) -> Vec<String> {
        let workspace = Workspace::of_roots(files, [scope.join(IN_PROJECT)]).unwrap_or_default();
        workspace.agents().iter().map(|agent| agent.name().to_string()).collect()
    }
}
