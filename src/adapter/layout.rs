//! How a format's files lie in folders, and so which of them a search puts together.
//!
//! A format names another by that one's `Adapter::name`. Each default is what a format does that is
//! one file of any name.

use std::path::{Path, PathBuf};

use crate::fs::Files;
use crate::problem::Problem;

pub(crate) trait FolderLayout {
    /// Where a folder has the main document. The first is also that document's own name.
    fn main_files(&self) -> &'static [&'static str] {
        &[]
    }

    /// The further names that a search must look at, where it would not for their extension.
    fn other_file_names(&self) -> &'static [&'static str] {
        &[]
    }

    /// Files that lie beside the main document, and hardly anywhere else.
    fn companions(&self) -> &'static [&'static str] {
        &[]
    }

    /// The files and folders beside the main document that bear on access, though it does not name them.
    fn grants_beside(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether a folder stands for its main file, so that the format is never asked to load one.
    fn is_all_in_main_file(&self) -> bool {
        false
    }

    /// Whether a file's own problems depend on where it lies. Any other is fixed as a bare text.
    fn depends_on_its_place(&self) -> bool {
        false
    }

    /// The warning for a main document whose name is in another case, if its program misses that.
    fn wrong_case(&self) -> Option<Problem> {
        None
    }

    fn belongings(&self) -> Belongings {
        Belongings::None
    }

    /// The real paths of the files that the document at `path` includes or lists.
    fn parts_of(&self, _files: &Files, _path: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// For each of the files under `top`, in order, the folder that it is loaded as a part of.
    /// An empty list claims none.
    fn claims(&self, _files: &Files, _top: &Path, _all: &[Candidate<'_>]) -> Vec<Option<Claim>> {
        Vec::new()
    }

    /// Whose a problem in `file` is, where `folder` was loaded.
    fn owner_of(&self, _files: &Files, _folder: &Path, _file: &Path, _: &Problem) -> ProblemOwner {
        ProblemOwner::Whole
    }

    /// For a format whose agents are files of any name, in a folder that is known by its path.
    fn collection(&self) -> Option<&dyn Collection> {
        None
    }
}

/// The other documents that are loaded with a format's main one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Belongings {
    None,
    /// It is merged from the files that it includes, so its problems may lie in those.
    Includes,
    /// It lists documents of this format.
    Listed(&'static str),
    /// Documents of this format are found in folders beside it.
    Discovered(&'static str),
}

/// A file that a search has met.
pub(crate) struct Candidate<'a> {
    pub(crate) real: &'a Path,
    /// The format that it surely is, if any.
    pub(crate) format: Option<&'static str>,
}

/// A file, as part of more.
pub(crate) struct Claim {
    pub(crate) folder: ClaimedFolder,
    pub(crate) format: &'static str,
    /// Whether the format's program reads it, and does not pass it over.
    pub(crate) is_read: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ClaimedFolder {
    /// It holds many agents, whatever main file it has too.
    OfMany(PathBuf),
    /// It is one agent's.
    OfOne(PathBuf),
}

/// What a user must leave out of a search for a problem to go too.
pub(crate) enum ProblemOwner {
    /// All that was loaded, as it needs the file: a prompt, a parent or an include.
    Whole,
    /// This document, which another one lists. No .gitignore takes it off that list.
    Listed(PathBuf),
    /// This document, which was found by looking through a folder.
    Discovered(PathBuf),
    /// The file itself, which the problem only says was passed over. Another format may read it.
    PassedOver,
}

/// A folder of agents, which the format reads by itself.
pub(crate) trait Collection {
    /// Whether this file or folder makes the folder around it such a folder.
    fn marked_by(&self, files: &Files, path: &Path) -> bool;

    /// The ways from such a folder to the parts that a search leaves out of it if they are ignored or excluded.
    fn parts(&self) -> &'static [&'static str];

    fn is_counted(&self, document: &Path) -> bool;

    /// Whether the folder that is searched is a part of one.
    fn is_at(&self, files: &Files, folder: &Path) -> bool;

    /// Whether the files of a folder at any other path seem to be such agents.
    fn looks_like(&self, files: &Files, folder: &Path) -> bool;

    /// The agents' files in it, and whatever may hide some.
    fn documents(&self, files: &Files, folder: &Path, left_out: &[PathBuf]) -> Vec<PathBuf>;

    /// The folder in and below which its agents count, unless a nearer one has their names.
    fn scope<'a>(&self, folder: &'a Path) -> Option<&'a Path>;

    /// The names of the agents that count in such a scope.
    fn names_in(&self, files: &Files, scope: &Path) -> Vec<String>;
}
