use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::OpenFile;
use crate::agentcore::{Harness, Project, ProjectFolder};
use crate::fs::{self, FileEdit};
use crate::problem::Error;

/// An AgentCore project with its agentcore.json and the files of its harnesses. It dereferences to
/// the [`Project`].
///
/// Saving changes only the bytes that it must. It neither makes nor removes a harness's file.
#[derive(Clone, Debug)]
pub struct OpenProject {
    folder: PathBuf,
    project: OpenFile<Project>,
    harnesses: IndexMap<String, OpenFile<Harness>>,
}

impl OpenProject {
    /// Reads a project, and each of its harnesses that can be read.
    ///
    /// # Errors
    ///
    /// As [`ProjectFolder::from_path`].
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let read = ProjectFolder::from_path(path)?;
        let mut harnesses = IndexMap::new();
        for entry in read.project().harnesses() {
            if let Some(file) = read.harness(&entry.name) {
                harnesses.insert(entry.name.to_string(), OpenFile::from_path(file.path())?);
            }
        }
        let folder = read.path().parent().unwrap_or(read.root()).to_owned();
        Ok(Self { folder, project: OpenFile::from_path(read.path())?, harnesses })
    }

    /// The harness that the project listed under this name, to edit.
    pub fn harness_mut(&mut self, name: &str) -> Option<&mut Harness> {
        self.harnesses.get_mut(name).map(DerefMut::deref_mut)
    }

    /// What [`save`](Self::save) would write.
    ///
    /// # Errors
    ///
    /// If a document that changes is not valid.
    pub fn edits(&self) -> Result<Vec<FileEdit>, Error> {
        let mut edits = self.project.edits()?;
        for harness in self.harnesses.values() {
            edits.extend(harness.edits()?);
        }
        Ok(edits)
    }

    /// Writes the files that change, all or none, and gives them.
    ///
    /// # Errors
    ///
    /// As [`edits`](Self::edits), or if one of those files has changed since it was read or cannot
    /// be written.
    pub fn save(&mut self) -> Result<Vec<FileEdit>, Error> {
        let edits = self.edits()?;
        fs::save(&self.folder, &edits)?;
        self.project.note_saved(&edits);
        for harness in self.harnesses.values_mut() {
            harness.note_saved(&edits);
        }
        Ok(edits)
    }
}

impl Deref for OpenProject {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.project
    }
}

impl DerefMut for OpenProject {
    fn deref_mut(&mut self) -> &mut Project {
        &mut self.project
    }
}
