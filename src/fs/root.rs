//! A folder that paths must stay in, and how much may be read from it.

use std::ffi::OsString;

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use super::files::{Files, too_many_entries};
use super::paths::{or_current, without_dots};
use super::source::Source;
use super::system::{FileKind, Metadata};
use crate::problem::limits::{past_limit, size};
use crate::problem::work::{self, PROBLEM_BYTES};
use crate::problem::{Code, Error, Limits, Problem, words};
use crate::syntax::json::count_values_and_keys;

/// A folder, with one budget for all that is listed and read in it. A limit on each file would
/// not do, as links let a small folder be visited many times over.
///
/// Only a [`RootEntry`] can be opened, so nothing waits on a pipe or leaves the folder unseen.
pub(crate) struct Root {
    files: Files,
    /// As the caller wrote it, for problems to name files by.
    shown: PathBuf,
    /// With its links followed.
    real: PathBuf,
    /// The real path that was found last. No part of it is a link, so those need no second look.
    last: Mutex<PathBuf>,
    spent: Arc<Spent>,
}

#[derive(Default)]
struct Spent {
    entries: AtomicUsize,
    bytes: AtomicUsize,
    values: AtomicUsize,
}

/// A regular file or a folder that a path led to.
pub(crate) struct RootEntry {
    /// From the root, without `.` and `..`.
    pub(crate) inside: PathBuf,
    /// The same, whichever way leads there.
    pub(crate) real: PathBuf,
    pub(crate) bytes: u64,
    is_outside: bool,
}

/// Why a path cannot be used. A format words this for the place that names the path.
pub(crate) enum PathRefusal {
    Outside,
    LinkOutside,
    Missing(io::Error),
    Unreadable(io::Error),
    NotA(FileKind),
}

impl Root {
    pub(crate) fn open(files: &Files, folder: &Path) -> Result<Self, Error> {
        Self::shown_as(files, folder, folder)
    }

    /// [`Self::open`] for the parent of a path, which is empty for a bare name.
    pub(crate) fn open_parent(files: &Files, folder: &Path) -> Result<Self, Error> {
        Self::shown_as(files, or_current(folder), folder)
    }

    fn shown_as(files: &Files, folder: &Path, shown: &Path) -> Result<Self, Error> {
        let real = files
            .real_path(folder)
            .map_err(|error| Error::io("open the folder", error).in_file(shown))?;
        let (files, shown) = (files.clone(), shown.to_owned());
        Ok(Self { files, shown, real, last: Mutex::default(), spent: Arc::default() })
    }

    pub(crate) fn files(&self) -> &Files {
        &self.files
    }

    /// The same root, with the same budget, for another thread to use without waiting on this one.
    pub(crate) fn fork(&self) -> Self {
        let (files, shown, real) = (self.files.clone(), self.shown.clone(), self.real.clone());
        Self { files, shown, real, last: Mutex::default(), spent: self.spent.clone() }
    }

    /// The root as the start of a file's path, which may be empty.
    pub(crate) fn shown(&self) -> &Path {
        &self.shown
    }

    /// The root as a path of its own.
    pub(crate) fn folder(&self) -> &Path {
        or_current(&self.shown)
    }

    pub(crate) fn real(&self) -> &Path {
        &self.real
    }

    /// The root itself.
    pub(crate) fn top(&self) -> RootEntry {
        RootEntry { inside: PathBuf::new(), real: self.real.clone(), bytes: 0, is_outside: false }
    }

    /// What a path leads to, from the root or absolute, if that is inside the root.
    pub(crate) fn resolve(&self, path: &Path, kind: FileKind) -> Result<RootEntry, PathRefusal> {
        let (found, metadata) = self.locate(path)?;
        if found.is_outside {
            return Err(PathRefusal::LinkOutside);
        }
        if metadata.kind != kind {
            return Err(PathRefusal::NotA(kind));
        }
        Ok(found)
    }

    /// A file of the root that may be a link to one elsewhere, which the warning then says.
    pub(crate) fn follow(&self, name: &Path) -> Result<(RootEntry, Option<Problem>), PathRefusal> {
        let (found, metadata) = self.locate(name)?;
        if metadata.kind != FileKind::File {
            return Err(PathRefusal::NotA(FileKind::File));
        }
        let warning = if found.is_outside {
            Some(self.explain(PathRefusal::LinkOutside).into_warning())
        } else {
            None
        };
        Ok((found, warning))
    }

    fn locate(&self, path: &Path) -> Result<(RootEntry, Metadata), PathRefusal> {
        let inside = self.by_the_letter(path).ok_or(PathRefusal::Outside)?;
        let mut real = self.real.clone();
        let mut metadata = None;
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        for part in &inside {
            real.push(part);
            metadata = None;
            if last.starts_with(&real) {
                continue;
            }
            let entry = self.files.entry(&real)?;
            if entry.kind == FileKind::Link {
                real = self.files.real_path(&real)?;
            } else {
                metadata = Some(entry);
            }
        }
        let metadata = match metadata {
            Some(metadata) => metadata,
            None => self.files.target(&real)?,
        };
        last.clone_from(&real);
        let is_outside = !real.starts_with(&self.real);
        Ok((RootEntry { inside, real, bytes: metadata.bytes, is_outside }, metadata))
    }

    /// Every upstream takes `..` by the letter, before it follows any link.
    fn by_the_letter(&self, path: &Path) -> Option<PathBuf> {
        if path.components().all(|part| matches!(part, Component::Normal(_))) {
            return Some(path.components().collect());
        }
        let root = without_dots(&self.files.absolute(self.folder()).ok()?);
        Some(without_dots(&root.join(path)).strip_prefix(root).ok()?.to_owned())
    }

    /// The names in a folder, sorted.
    pub(crate) fn list(&self, folder: &RootEntry) -> Result<Vec<OsString>, Error> {
        self.check_budget()?;
        let names =
            self.files.list(&folder.real).map_err(|error| error.in_file(&self.path_of(folder)))?;
        self.spent.entries.fetch_add(names.len(), Relaxed);
        Ok(names)
    }

    pub(crate) fn read(&self, file: &RootEntry) -> Result<Source, Error> {
        // A file that is refused has been read all the same.
        self.hold(file.bytes.min(Limits::current().bytes as u64) as usize);
        self.check_budget()?;
        let source = self.files.read_bytes(&file.real).and_then(|bytes| Source::of_bytes(&bytes));
        source.map_err(|error| error.in_file(&self.path_of(file)))
    }

    /// Counts memory that stays in use against the budget.
    pub(crate) fn hold(&self, bytes: usize) {
        let _ = self.spent.bytes.fetch_update(Relaxed, Relaxed, |it| it.checked_add(bytes));
    }

    /// Counts the values and keys of a JSON text whose document stays in use.
    pub(crate) fn hold_values(&self, source: &Source) {
        self.spent.values.fetch_add(count_values_and_keys(source.text()), Relaxed);
    }

    /// Counts a file's problems, of which a small file may have many.
    pub(crate) fn hold_problems(&self, count: usize) {
        self.hold(count * PROBLEM_BYTES);
    }

    /// Once this fails, report it alone: any other problem may be its echo.
    pub(crate) fn check_budget(&self) -> Result<(), Error> {
        let Limits { total_entries, total_bytes, total_values, .. } = Limits::current();
        let problem = if self.spent.entries.load(Relaxed) > total_entries {
            too_many_entries()
        } else if self.spent.bytes.load(Relaxed) > total_bytes {
            let limit = size(total_bytes);
            past_limit(
                "total_bytes",
                format!("the folder's files take more than the limit of {limit} in all"),
            )
        } else if self.spent.values.load(Relaxed) > total_values {
            past_limit(
                "total_values",
                format!(
                    "the folder's files have more than the limit of {total_values} values and keys"
                ),
            )
        } else if let Err(problem) = work::check() {
            problem
        } else {
            return Ok(());
        };
        Err(problem.in_file(self.folder()).into())
    }

    /// The path as the caller would write it.
    pub(crate) fn path_of(&self, found: &RootEntry) -> PathBuf {
        if found.inside.as_os_str().is_empty() {
            self.shown.clone()
        } else {
            self.shown.join(&found.inside)
        }
    }

    /// A refusal as a problem of the file itself, where no document names it.
    pub(crate) fn explain(&self, refusal: PathRefusal) -> Problem {
        match refusal {
            PathRefusal::Outside | PathRefusal::LinkOutside => {
                let message = format!("the link leads outside {}", words::path(self.folder()));
                Problem::new(Code::OUTSIDE_ROOT, message).with_help("put a copy in its place")
            }
            PathRefusal::Missing(error) | PathRefusal::Unreadable(error) => {
                Problem::new(Code::IO, format!("cannot read: {error}"))
            }
            PathRefusal::NotA(kind) => {
                Problem::new(Code::MISSING_FILE, format!("this is not {}", kind.name()))
            }
        }
    }
}

impl From<io::Error> for PathRefusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::Missing(error),
            _ => Self::Unreadable(error),
        }
    }
}
