//! Starting a new agent.

use std::path::{Path, PathBuf};

use super::Format;
use crate::adapter::{NewFile, Options};
use crate::fs::{Transaction, place_inside};
use crate::problem::Error;

impl Format {
    /// Writes a small valid agent, which is given no tool, into `folder`.
    /// It gives the paths of the new files.
    ///
    /// ```
    /// use agent_definition::format::{Format, Options};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let files = Format::Definition.init(&folder, "desk", &Options::new())?;
    /// assert_eq!(files, [folder.path().join("desk.json")]);
    /// assert!(Format::Definition.check_path(&folder).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the format does not take the name, one of the files exists, or a write fails. Nothing is
    /// then written.
    pub fn init(
        self,
        folder: impl AsRef<Path>,
        name: &str,
        options: &Options,
    ) -> Result<Vec<PathBuf>, Error> {
        write(folder.as_ref(), self.adapter().starter(name, options)?)
    }
}

fn write(folder: &Path, files: Vec<NewFile>) -> Result<Vec<PathBuf>, Error> {
    let (mut transaction, mut paths) = (Transaction::default(), Vec::new());
    for file in files {
        let path = place_inside(folder, &file.path)?;
        transaction.make_parents(&path)?;
        transaction.new_file(&path, file.text.as_bytes())?;
        paths.push(path);
    }
    transaction.commit()?;
    Ok(paths)
}
