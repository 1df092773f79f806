use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::WalkBuilder;

use super::places;

/// A folder that is searched.
#[derive(Debug)]
pub(super) struct Area {
    /// As the caller wrote it.
    pub(super) shown: PathBuf,
    pub(super) real: PathBuf,
    /// The real paths that are left out, where git has been asked in place of .gitignore files.
    pub(super) ignored: Option<Arc<HashSet<PathBuf>>>,
}

impl Area {
    pub(super) fn new(folder: &Path, ignored: Option<Arc<HashSet<PathBuf>>>) -> Self {
        Self { shown: folder.to_owned(), real: places::real(folder), ignored }
    }

    /// A real path inside this folder, as the caller would write it.
    pub(super) fn show(&self, real: &Path) -> PathBuf {
        match real.strip_prefix(&self.real) {
            Ok(inside) if inside.as_os_str().is_empty() => self.shown.clone(),
            Ok(inside) => self.shown.join(inside),
            Err(_) => real.to_owned(),
        }
    }

    /// Only .gitignore files count, as the other lists of git differ from machine to machine.
    pub(super) fn walker(&self) -> WalkBuilder {
        // Outside a repository, nothing would end the search for .gitignore files further up.
        let is_in_repository = places::repository_of(&self.real).is_some();
        let mut walker = WalkBuilder::new(&self.real);
        walker.standard_filters(false).git_ignore(self.ignored.is_none());
        walker.require_git(is_in_repository).parents(is_in_repository);
        walker
    }
}
