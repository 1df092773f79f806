//! Naming files as a CI service does.

use std::path::{Path, PathBuf};

use crate::fs::{Files, or_current};
use crate::problem::{Problem, Report};

pub(super) struct Checkout {
    files: Files,
    working_folder: PathBuf,
    repository: Option<PathBuf>,
}

impl Checkout {
    pub(super) fn new(files: &Files) -> Self {
        let working_folder = files.working_folder();
        let repository = files.repository_of(&working_folder).map(Path::to_owned);
        Self { files: files.clone(), working_folder, repository }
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
        let real = self.files.place_of(file);
        let top = match &self.repository {
            Some(top) if real.starts_with(top) => top,
            _ => self.files.repository_of(&real).unwrap_or(&self.working_folder),
        };
        or_current(real.strip_prefix(top).unwrap_or(&real)).to_owned()
    }
}
