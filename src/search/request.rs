use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::progress::Counters;
use super::{Inventory, Outcome, Progress, references};
use crate::format::{Format, Options, Subject};
use crate::fs::{Files, MemoryFiles, Source};
use crate::problem::work::Run;
use crate::problem::{Code, Error, Problem};

/// Paths to look for agents in, and how to check them.
#[derive(Debug, Default)]
#[must_use]
pub struct Search {
    pub(super) files: Files,
    pub(super) inputs: Vec<SearchInput>,
    pub(super) format: Option<Format>,
    follows_references: bool,
    pub(super) options: Options,
    /// The folder of acceptances.
    pub(super) accepted: Option<PathBuf>,
    pub(super) counters: Counters,
}

#[derive(Debug)]
pub(super) enum SearchInput {
    Path(PathBuf),
    Stream(PathBuf, Result<Source, Error>),
}

impl Search {
    /// A search of no path yet. As it is, it finds nothing, which is an error.
    pub fn new() -> Self {
        Self::default()
    }

    /// One with the same settings, and only this input.
    pub(super) fn of_path(&self, path: PathBuf) -> Self {
        Self {
            files: self.files.clone(),
            inputs: vec![SearchInput::Path(path)],
            options: self.options.clone(),
            accepted: self.accepted.clone(),
            counters: Counters::default(),
            ..*self
        }
    }

    /// A search of a tree in memory, in which every [`path`](Self::path) is then looked for. The top
    /// of the tree is `.`.
    ///
    /// An upload cannot say what is checked of it: a .gitignore leaves nothing out, and neither do `exclude` and
    /// `allow` in an agentdef.toml. A review does heed an `exclude` that both sides have.
    pub fn in_memory(files: &MemoryFiles) -> Self {
        Self { files: Files::Memory(files.clone()), ..Self::default() }
    }

    /// Adds a folder to search, or a file to check whatever it seems to be.
    pub fn path(mut self, path: impl AsRef<Path>) -> Self {
        self.inputs.push(SearchInput::Path(path.as_ref().to_owned()));
        self
    }

    /// Adds a stream, and reads it now. `name` stands for it in reports.
    pub fn stream(mut self, name: impl AsRef<Path>, reader: impl io::Read) -> Self {
        self.inputs
            .push(SearchInput::Stream(name.as_ref().to_owned(), Source::from_reader(reader)));
        self
    }

    /// Takes every path as this format. A folder is then one bundle, project or the like, as
    /// [`Subject::check`] takes it, and is not searched.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Whether a named definition is checked with the files beside it that it leads to, and a
    /// named harness with its project. At first they are checked alone.
    pub fn references(mut self, follows: bool) -> Self {
        self.follows_references = follows;
        self
    }

    /// The options of the checks. A release that they name outranks agentdef.toml's.
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Has a review honour the [`Acceptance`](super::Acceptance)s in this folder, which need not be there.
    /// Those that the old side has too cover nothing.
    pub fn accepted(mut self, folder: impl AsRef<Path>) -> Self {
        self.accepted = Some(folder.as_ref().to_owned());
        self
    }

    /// Finds the agents, and checks none.
    pub fn find(&self) -> Inventory {
        let mut inventory = Inventory::empty(&self.files, None);
        if self.files != Files::Disk {
            inventory.ignored = Some(Arc::default());
            inventory.settings.hide_nothing();
        }
        Run::current().apply(|| self.find_into(inventory))
    }

    /// With a list of what is `ignored`, no .gitignore is read.
    pub(super) fn find_in(
        &self,
        files: &Files,
        ignored: Option<Arc<HashSet<PathBuf>>>,
    ) -> Inventory {
        self.find_into(Inventory::empty(files, ignored))
    }

    fn find_into(&self, mut inventory: Inventory) -> Inventory {
        self.counters.reset();
        let files = &inventory.files.clone();
        if self.inputs.is_empty() {
            let problem = Problem::new(Code::NOTHING_FOUND, "no path was given to search");
            inventory.report.merge(problem.into());
        }
        for input in &self.inputs {
            match input {
                SearchInput::Path(path) if self.format.is_none() && files.is_folder(path) => {
                    inventory.add_folder(path, &self.counters)
                }
                SearchInput::Path(path) => {
                    inventory.add_named(path, Subject::open(files, path), self.format)
                }
                SearchInput::Stream(name, source) => {
                    let subject = source.clone().map(|source| Subject::from_source(name, source));
                    inventory.add_named(name, subject, self.format);
                }
            }
        }
        if self.follows_references {
            inventory.found = references::widen(inventory.found);
        }
        if self.inputs.len() > 1 {
            inventory.drop_repeats();
        }
        let documents = inventory.found.iter().map(|found| found.documents.len()).sum();
        self.counters.found.store(documents, Relaxed);
        inventory
    }

    /// Finds the agents, and checks them on every core.
    pub fn check(&self) -> Outcome {
        Run::current().apply(|| Outcome::of(self.find(), &self.options, &self.counters))
    }

    /// How far [`find`](Self::find) or [`check`](Self::check) has come, for another thread to ask.
    pub fn progress(&self) -> Progress {
        self.counters.read()
    }
}
