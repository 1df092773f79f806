//! Where a session works, and how it finds a path from there.

use std::path::{Path, PathBuf};

use crate::fs::{Files, without_dots};

/// Real paths.
pub(crate) struct Folders {
    pub(crate) files: Files,
    pub(crate) start: PathBuf,
    pub(crate) home: Option<PathBuf>,
}

impl Folders {
    /// A path as a tool is given it, from the folder `from`. `None` if it needs the home, and that is not known.
    pub(super) fn absolute(&self, from: &Path, path: &str) -> Option<PathBuf> {
        match path.strip_prefix('~') {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => {
                Some(self.home.as_ref()?.join(rest.trim_start_matches('/')))
            }
            _ => Some(from.join(path)),
        }
    }

    /// With the links followed, as far as the path exists.
    pub(super) fn real(&self, path: &Path) -> PathBuf {
        for outer in path.ancestors() {
            if let (Ok(real), Ok(rest)) = (self.files.real_path(outer), path.strip_prefix(outer)) {
                return without_dots(&real.join(rest));
            }
        }
        without_dots(path)
    }

    /// With only those links followed that lead to the starting folder, as in `/tmp` on macOS.
    pub(super) fn by_the_letter(&self, path: &Path) -> PathBuf {
        let path = without_dots(path);
        if path.starts_with(&self.start) {
            return path;
        }
        let is_start = |outer: &&Path| self.files.real_path(outer).is_ok_and(|it| it == self.start);
        match path.ancestors().find(is_start).and_then(|outer| path.strip_prefix(outer).ok()) {
            Some(rest) => self.start.join(rest),
            None => path,
        }
    }
}
