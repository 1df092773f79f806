//! Writing the files of a result, all or none.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use crate::fs::{Files, Transaction, place_inside};
use crate::problem::{Code, Error, Problem};
use crate::secret::Sensitivity;

/// Whether files that are there are replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WriteMode {
    Create,
    Replace,
}

/// A result as files, and what must not lie among them. Paths lead from one folder.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Output {
    /// Whether any file holds environment values or MCP settings. A secret in other text is found as it is written.
    pub(super) has_secrets: bool,
    /// The prompts of agents that have none. One that is there is emptied.
    pub(super) blank: Vec<String>,
    /// What would be taken for part of an agent, and may be the user's.
    pub(super) foreign: Vec<String>,
    /// The files that only stand in for the user's own, and never replace them.
    pub(super) stand_ins: Vec<String>,
    /// The names of the subagents, with their files. No other file there may have one of them.
    pub(super) subagents: IndexMap<String, String>,
}

impl Output {
    pub(super) fn write<'a>(
        &'a self,
        folder: &Path,
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
        mode: WriteMode,
    ) -> Result<(), Error> {
        self.write_all(folder, &mut files.into_iter(), mode)
    }

    fn write_all<'a>(
        &'a self,
        folder: &Path,
        files: &mut dyn Iterator<Item = (&'a str, &'a str)>,
        mode: WriteMode,
    ) -> Result<(), Error> {
        #[cfg(feature = "claude")]
        let folder = super::claude::destination(folder, &self.subagents)?;
        let mut transaction = self.start(folder)?;
        let is_there = |name: &&str| Files::Disk.has_entry(&folder.join(name));
        let stale = self.blank.iter().map(String::as_str).filter(is_there).map(|name| (name, ""));
        for (name, text) in files.chain(stale) {
            if self.stand_ins.iter().any(|it| it == name) && is_there(&name) {
                continue;
            }
            let path = place_inside(folder, name)?;
            transaction.make_parents(&path)?;
            self.add(&mut transaction, &path, text, mode)?;
        }
        transaction.commit()
    }

    /// For a result that is one file, in a folder that exists.
    pub(super) fn write_file(&self, path: &Path, text: &str, mode: WriteMode) -> Result<(), Error> {
        let mut transaction = self.start(path.parent().unwrap_or(path))?;
        self.add(&mut transaction, path, text, mode)?;
        transaction.commit()
    }

    fn start(&self, folder: &Path) -> Result<Transaction, Error> {
        let has_content =
            |path: &PathBuf| Files::Disk.is_file(path) || Files::Disk.has_children(path);
        if let Some(path) = self.foreign.iter().map(|name| folder.join(name)).find(has_content) {
            let problem = Problem::new(Code::CONFLICT, "this would become part of the new agent");
            return Err(problem.with_help("move it away first").in_file(&path).into());
        }
        Ok(Transaction::default())
    }

    fn add(
        &self,
        transaction: &mut Transaction,
        path: &Path,
        text: &str,
        mode: WriteMode,
    ) -> Result<(), Error> {
        transaction.is_private = self.has_secrets || !Sensitivity::Text.secrets(text).is_empty();
        if mode == WriteMode::Replace && Files::Disk.is_file(path) {
            transaction.file(path, text.as_bytes())
        } else {
            transaction.new_file(path, text.as_bytes())
        }
    }
}
