//! Where a session works, and how it finds a path from there.

use std::path::{Path, PathBuf};

use crate::fs::{Files, without_dots};

/// Stands for a starting folder that is not known. No path of a call may have a `%`.
const UNKNOWN_START: &str = "/%project";

/// Real paths.
pub(crate) struct Folders {
    /// Where links are followed, if anywhere.
    pub(crate) files: Option<Files>,
    pub(crate) start: PathBuf,
    pub(crate) home: Option<PathBuf>,
}

impl Folders {
    /// For a session on another machine. A folder that is not absolute is not known.
    pub(crate) fn by_name(start: Option<&Path>, home: Option<&Path>) -> Self {
        let known = |folder: Option<&Path>| folder.filter(|it| it.has_root()).map(without_dots);
        Self { files: None, start: known(start).unwrap_or(UNKNOWN_START.into()), home: known(home) }
    }

    pub(super) fn is_start_known(&self) -> bool {
        self.start != Path::new(UNKNOWN_START)
    }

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
        let Some(files) = &self.files else { return without_dots(path) };
        for outer in path.ancestors() {
            if let (Ok(real), Ok(rest)) = (files.real_path(outer), path.strip_prefix(outer)) {
                return without_dots(&real.join(rest));
            }
        }
        without_dots(path)
    }

    /// With only those links followed that lead to the starting folder, as in `/tmp` on macOS.
    pub(super) fn by_the_letter(&self, path: &Path) -> PathBuf {
        let path = without_dots(path);
        let (Some(files), false) = (&self.files, path.starts_with(&self.start)) else {
            return path;
        };
        let is_start = |outer: &&Path| files.real_path(outer).is_ok_and(|it| it == self.start);
        match path.ancestors().find(is_start).and_then(|outer| path.strip_prefix(outer).ok()) {
            Some(rest) => self.start.join(rest),
            None => path,
        }
    }
}
