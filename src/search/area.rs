use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::fs::{Files, Walk};

/// A folder that is searched.
#[derive(Debug)]
pub(super) struct Area {
    pub(super) files: Files,
    /// As the caller wrote it.
    pub(super) shown: PathBuf,
    pub(super) real: PathBuf,
    /// The real paths that are left out, where no .gitignore file is to be read.
    pub(super) ignored: Option<Arc<HashSet<PathBuf>>>,
}

impl Area {
    pub(super) fn new(
        files: &Files,
        folder: &Path,
        ignored: Option<Arc<HashSet<PathBuf>>>,
    ) -> Self {
        Self {
            files: files.clone(),
            shown: folder.to_owned(),
            real: files.place_of(folder),
            ignored,
        }
    }

    /// A real path inside this folder, as the caller would write it.
    pub(super) fn show(&self, real: &Path) -> PathBuf {
        match real.strip_prefix(&self.real) {
            Ok(inside) if inside.as_os_str().is_empty() => self.shown.clone(),
            Ok(inside) => self.shown.join(inside),
            Err(_) => real.to_owned(),
        }
    }

    /// Whether a .gitignore leaves out a real path inside this folder.
    pub(super) fn ignores(&self, real: &Path) -> bool {
        if let Some(ignored) = &self.ignored {
            return real.ancestors().any(|it| ignored.contains(it));
        }
        let Ok(inside) = real.strip_prefix(&self.real) else { return false };
        self.walk().ignore_rules().ignores(inside, self.files.is_folder(real))
    }

    pub(super) fn walk(&self) -> Walk<'_> {
        Walk { files: &self.files, top: &self.real, obeys_gitignore: self.ignored.is_none() }
    }
}
