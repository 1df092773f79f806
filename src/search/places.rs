//! Where a path really is, and which repository it is in.

use std::path::{Component, Path, PathBuf};

use crate::fs::{or_current, without_dots};
use crate::problem::{Problem, Report};

/// The absolute path, with the links among its folders followed. A file that is itself a link
/// stays where it is.
pub(super) fn real(path: &Path) -> PathBuf {
    let followed = match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !path.is_dir() => {
            or_current(folder).canonicalize().map(|folder| folder.join(name))
        }
        _ => or_current(path).canonicalize(),
    };
    followed.unwrap_or_else(|_| without_dots(&current().join(path)))
}

pub(super) fn current() -> PathBuf {
    Path::new(".").canonicalize().unwrap_or_default()
}

pub(super) fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}

pub(super) fn repository_of(real: &Path) -> Option<&Path> {
    real.ancestors().find(|folder| is_repository(folder))
}

/// The way from the working folder to a real path.
pub(super) fn from_current(real: &Path) -> PathBuf {
    let mut way = PathBuf::new();
    for folder in current().ancestors() {
        if let Ok(rest) = real.strip_prefix(folder) {
            return if folder.parent().is_some() { way.join(rest) } else { real.to_owned() };
        }
        way.push(Component::ParentDir);
    }
    real.to_owned()
}

/// Names files as a CI service does.
pub(super) struct Checkout {
    current: PathBuf,
    repository: Option<PathBuf>,
}

impl Checkout {
    pub(super) fn new() -> Self {
        let current = current();
        Self { repository: repository_of(&current).map(Path::to_owned), current }
    }

    /// The problems of each file, with its [`path_of`](Self::path_of).
    pub(super) fn by_file<'a>(
        &self,
        report: &'a Report,
    ) -> impl Iterator<Item = (PathBuf, &'a [Problem])> {
        let files = report.problems().chunk_by(|a, b| a.file() == b.file());
        files.map(|problems| (self.path_of(problems[0].file().unwrap_or(Path::new(""))), problems))
    }

    /// The path from the top of the working folder's repository, or else of the file's own, or
    /// else from the working folder. A file in none of them keeps its absolute path.
    pub(super) fn path_of(&self, file: &Path) -> PathBuf {
        let real = real(file);
        let holder = self.repository.as_deref().filter(|top| real.starts_with(top));
        let top = holder.or_else(|| repository_of(&real)).unwrap_or(&self.current);
        or_current(real.strip_prefix(top).unwrap_or(&real)).to_owned()
    }
}
