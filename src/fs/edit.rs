//! Changes to files that were read earlier.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::backup;
use super::paths::or_current;
use super::source::{Source, Sources};
use super::write::Transaction;
use crate::problem::{Code, Error, Problem};

/// What a fix or an edit does to one file. `Debug` shows neither text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileEdit {
    pub(crate) path: PathBuf,
    pub(crate) old: Option<Source>,
    pub(crate) new: Option<Source>,
    /// The file whose permissions a new one takes.
    pub(crate) renamed_from: Option<PathBuf>,
}

impl FileEdit {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its text as it was read, unless it is new.
    pub fn before(&self) -> Option<&Source> {
        self.old.as_ref()
    }

    /// The text that it gets, unless it is removed.
    pub fn after(&self) -> Option<&Source> {
        self.new.as_ref()
    }

    /// Those of `new` that differ from `old`.
    pub(crate) fn between(old: &Sources, new: &Sources) -> Vec<Self> {
        let gone = old.keys().filter(|path| !new.contains_key(*path));
        let mut edits = Vec::new();
        for path in new.keys().chain(gone) {
            let (old, new) = (old.get(path), new.get(path));
            if old != new {
                let (old, new) = (old.cloned(), new.cloned());
                edits.push(Self { path: path.clone(), old, new, renamed_from: None });
            }
        }
        edits
    }

    fn check_unchanged(&self) -> Result<(), Error> {
        let Some(old) = &self.old else { return Ok(()) };
        if self.path.is_file() && Source::from_path(&self.path)? == *old {
            return Ok(());
        }
        let problem = Problem::new(Code::CONFLICT, "the file has changed since it was read");
        Err(problem.with_help("open it again").in_file(&self.path).into())
    }
}

/// Makes all the edits or none. Those who save the same `folder` take turns.
pub(crate) fn save(folder: &Path, edits: &[FileEdit]) -> Result<(), Error> {
    save_after(folder, edits, &|_| Ok(()))
}

/// [`save`], with a copy of each file as it was.
pub(crate) fn save_with_backup(folder: &Path, edits: &[FileEdit]) -> Result<(), Error> {
    save_after(folder, edits, &|transaction| {
        let replaced = edits.iter().filter_map(|edit| Some((edit.path(), edit.before()?)));
        backup::keep(folder, replaced, transaction)
    })
}

fn save_after(
    folder: &Path,
    edits: &[FileEdit],
    prepare: &dyn Fn(&mut Transaction) -> Result<(), Error>,
) -> Result<(), Error> {
    if edits.is_empty() {
        return Ok(());
    }
    // Not every system can lock a folder.
    let _turn = File::open(or_current(folder)).and_then(|folder| folder.lock().map(|()| folder));
    for edit in edits {
        edit.check_unchanged()?;
    }
    let mut transaction = Transaction::default();
    prepare(&mut transaction)?;
    for FileEdit { path, old, new, renamed_from } in edits {
        match (old, new) {
            (Some(_), Some(new)) => transaction.file(path, &new.to_bytes())?,
            (None, Some(new)) => {
                transaction.make_parents(path)?;
                transaction.new_file_like(
                    path,
                    &new.to_bytes(),
                    renamed_from.as_deref().unwrap_or(path),
                )?;
            }
            (_, None) => transaction.removal(path)?,
        }
    }
    transaction.commit()
}
