//! Copies of files that are about to lose text.

use std::path::{Path, PathBuf};

use super::paths::place_inside;
use super::source::Source;
use super::write::{OWN_PREFIX, Transaction};
use crate::problem::Error;

/// The folder for the copies of the files in `folder`.
pub(crate) fn backup_folder(folder: &Path) -> PathBuf {
    folder.join(name())
}

fn name() -> String {
    format!("{OWN_PREFIX}backup")
}

/// Adds a copy of each file as it was. A copy has the file's permissions, and replaces nothing.
pub(super) fn keep<'a>(
    folder: &Path,
    replaced: impl Iterator<Item = (&'a Path, &'a Source)>,
    transaction: &mut Transaction,
) -> Result<(), Error> {
    // A file that git is told to ignore, for the secrets in it, must not be committed as a copy.
    let ignore = place_inside(folder, &format!("{}/.gitignore", name()))?;
    if !ignore.exists() {
        transaction.make_parents(&ignore)?;
        transaction.new_file(&ignore, b"*\n")?;
    }
    let mut copies = Vec::new();
    for (path, old) in replaced {
        // With a number at its end, no program takes the copy for an agent.
        let numbered = |number: u64| {
            let mut name = path.file_name().unwrap_or_default().to_owned();
            name.push(format!(".{number}"));
            ignore.with_file_name(name)
        };
        let is_free = |copy: &PathBuf| copy.symlink_metadata().is_err() && !copies.contains(copy);
        let copy = (1..).map(numbered).find(is_free).unwrap_or_default();
        transaction.new_file_like(&copy, &old.to_bytes(), path)?;
        copies.push(copy);
    }
    Ok(())
}
