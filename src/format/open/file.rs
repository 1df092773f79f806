use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use crate::format::Document;
use crate::fs::{self, FileEdit, Sources};
use crate::problem::Error;

/// A document with its file. It dereferences to the document.
///
/// Saving changes only the bytes that it must, so comments and layout stay. A value that an
/// OpenClaw config includes goes back to its own file.
///
/// ```
/// use agent_definition::{AgentDefinition, format::OpenFile};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("a.json");
/// std::fs::write(&path, "{ \"configName\" : \"old\" }").unwrap();
/// let mut agent = OpenFile::<AgentDefinition>::from_path(&path)?;
/// agent.config_name = "new".parse()?;
/// agent.save()?;
/// assert_eq!(std::fs::read_to_string(&path).unwrap(), "{ \"configName\" : \"new\" }");
/// # Ok::<(), agent_definition::Error>(())
/// ```
///
/// # Includes and YAML
///
/// - A value from an `$include` goes back to its own file. A new key goes to the first file that
///   has its object. To reorder a list that several files make up is refused.
/// - `write_path` and `to_json_like` refuse a config that was merged from includes, until you call
///   `inlined`.
/// - In YAML a new value is written on one line, and a change to a value that another refers to is
///   refused.
#[derive(Clone, Debug)]
pub struct OpenFile<T> {
    path: PathBuf,
    sources: Sources,
    saved: T,
    document: T,
}

impl<T: Document> OpenFile<T> {
    /// Reads a file, and what it includes.
    ///
    /// # Errors
    ///
    /// As the document's own `from_path`.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref().to_owned();
        let (document, sources) = T::open(&path).map_err(|error| error.in_file(&path))?;
        Ok(Self { path, sources, saved: document.clone(), document })
    }

    /// What [`save`](Self::save) would write.
    ///
    /// # Errors
    ///
    /// If the change makes the document invalid, or cannot be written into its text.
    pub fn edits(&self) -> Result<Vec<FileEdit>, Error> {
        if self.document == self.saved {
            return Ok(Vec::new());
        }
        let new = self.document.rewrite(&self.saved, &self.path, self.sources.clone());
        Ok(FileEdit::between(&self.sources, &new.map_err(|error| error.in_file(&self.path))?))
    }

    /// Writes the files that change, all or none, and gives them. Each keeps its encoding and
    /// permissions.
    ///
    /// # Errors
    ///
    /// As [`edits`](Self::edits), or if one of those files has changed since it was read or cannot
    /// be written.
    pub fn save(&mut self) -> Result<Vec<FileEdit>, Error> {
        let edits = self.edits()?;
        fs::save(self.path.parent().unwrap_or(&self.path), &edits)?;
        self.note_saved(&edits);
        Ok(edits)
    }

    pub(super) fn note_saved(&mut self, edits: &[FileEdit]) {
        for FileEdit { path, new, .. } in edits {
            if let Some(source) = self.sources.get_mut(path)
                && let Some(new) = new
            {
                *source = new.clone();
            }
        }
        self.saved = self.document.clone();
    }
}

impl<T> Deref for OpenFile<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.document
    }
}

impl<T> DerefMut for OpenFile<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.document
    }
}
