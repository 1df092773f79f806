//! Where a path really is, and which repository it is in.

use std::path::{Component, Path, PathBuf};

use super::files::Files;
use super::memory;
use super::paths::{or_current, without_dots};

impl Files {
    /// The absolute path, with the links among its folders followed. A file that is itself a link
    /// stays where it is, and a path that leads nowhere is taken by the letter.
    pub(crate) fn place_of(&self, path: &Path) -> PathBuf {
        let followed = match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) if !self.is_folder(path) => {
                self.real_path(or_current(folder)).map(|folder| folder.join(name))
            }
            _ => self.real_path(or_current(path)),
        };
        followed.unwrap_or_else(|_| without_dots(&self.working_folder().join(path)))
    }

    /// The last part of a folder's path, also where that is `.` or `..`. The top of a tree has none.
    pub(crate) fn folder_name(&self, folder: &Path) -> Option<String> {
        if let Some(name) = folder.file_name() {
            return Some(name.to_string_lossy().into_owned());
        }
        let real = self.real_path(or_current(folder)).ok()?;
        if real == Path::new(memory::TOP) {
            return None;
        }
        Some(real.file_name()?.to_string_lossy().into_owned())
    }

    pub(crate) fn working_folder(&self) -> PathBuf {
        self.real_path(Path::new(".")).unwrap_or_default()
    }

    /// The way from the working folder to a real path, unless they have only the top in common.
    pub(crate) fn way_to(&self, real: &Path) -> PathBuf {
        let mut way = PathBuf::new();
        for folder in self.working_folder().ancestors() {
            if let Ok(rest) = real.strip_prefix(folder) {
                return if folder.parent().is_some() { way.join(rest) } else { real.to_owned() };
            }
            way.push(Component::ParentDir);
        }
        real.to_owned()
    }

    pub(crate) fn is_repository(&self, folder: &Path) -> bool {
        self.exists(&folder.join(".git"))
    }

    /// The top of the repository that an absolute path is in.
    pub(crate) fn repository_of<'a>(&self, absolute: &'a Path) -> Option<&'a Path> {
        absolute.ancestors().find(|folder| self.is_repository(folder))
    }
}
