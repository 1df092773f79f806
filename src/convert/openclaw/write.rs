//! A converted agent to a folder, as OpenClaw lays out its state folder.

use std::path::Path;

use crate::convert::Converted;
use crate::fs::{Transaction, place_inside};
use crate::openclaw::Config;
use crate::problem::Error;

const CONFIG: &str = "openclaw.json";

impl Converted<Config> {
    /// Writes `openclaw.json` and the [`files`](Self::files) into a folder that OpenClaw can use
    /// as its state folder. The folder is made if need be.
    ///
    /// # Errors
    ///
    /// If the config is not valid, one of the files exists, a path leads out of the folder, or a
    /// write fails. What had been added is then removed.
    pub fn write_path(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write(folder.as_ref(), false)
    }

    /// As [`write_path`](Self::write_path), but files that exist are replaced, each atomically.
    ///
    /// # Errors
    ///
    /// If the config is not valid, a path leads out of the folder, or a write fails. The files
    /// are then put back as they were.
    pub fn replace_path(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write(folder.as_ref(), true)
    }

    fn write(&self, folder: &Path, replace: bool) -> Result<(), Error> {
        self.value.validate()?;
        let config = self.value.to_json_pretty() + "\n";
        let files = self.files.iter().map(|(name, text)| (name.as_str(), text));
        let mut transaction = Transaction::default();
        for (name, text) in files.chain([(CONFIG, &config)]) {
            let path = place_inside(folder, name)?;
            transaction.make_parents(&path)?;
            if replace && path.is_file() {
                transaction.file(&path, text.as_bytes())?;
            } else {
                transaction.new_file(&path, text.as_bytes())?;
            }
        }
        transaction.commit()
    }
}
