//! A folder that paths must stay in, and how much may be read from it.

use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use super::Source;
use super::paths::{or_current, without_dots};
use crate::problem::limits::{past_limit, size};
use crate::problem::work::{self, PROBLEM_BYTES};
use crate::problem::{Code, Error, Limits, Problem, words};
use crate::syntax::json::count_values_and_keys;

/// A folder, with one budget for all that is listed and read in it. A limit on each file would
/// not do, as links let a small folder be visited many times over.
///
/// Only what was [`Found`] can be opened, so nothing waits on a pipe or leaves the folder unseen.
pub(crate) struct Root {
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

/// What a path must lead to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
}

/// A regular file or a folder that a path led to.
pub(crate) struct Found {
    /// From the root, without `.` and `..`.
    pub(crate) inside: PathBuf,
    /// The same, whichever way leads there.
    pub(crate) real: PathBuf,
    pub(crate) bytes: u64,
    is_outside: bool,
}

/// Why a path cannot be used. A format words this for the place that names the path.
pub(crate) enum Refusal {
    Outside,
    LinkOutside,
    Missing(io::Error),
    Unreadable(io::Error),
    NotA(Kind),
}

impl Root {
    pub(crate) fn open(folder: &Path) -> Result<Self, Error> {
        Self::shown_as(folder, folder)
    }

    /// [`Self::open`] for the parent of a path, which is empty for a bare name.
    pub(crate) fn open_parent(folder: &Path) -> Result<Self, Error> {
        Self::shown_as(or_current(folder), folder)
    }

    fn shown_as(folder: &Path, shown: &Path) -> Result<Self, Error> {
        let real = folder
            .canonicalize()
            .map_err(|error| Error::io("open the folder", error).in_file(shown))?;
        Ok(Self { shown: shown.to_owned(), real, last: Mutex::default(), spent: Arc::default() })
    }

    /// The same root, with the same budget, for another thread to use without waiting on this one.
    #[cfg(feature = "search")]
    pub(crate) fn fork(&self) -> Self {
        let (shown, real) = (self.shown.clone(), self.real.clone());
        Self { shown, real, last: Mutex::default(), spent: self.spent.clone() }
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
    pub(crate) fn top(&self) -> Found {
        Found { inside: PathBuf::new(), real: self.real.clone(), bytes: 0, is_outside: false }
    }

    /// What a path leads to, from the root or absolute, if that is inside the root.
    pub(crate) fn resolve(&self, path: &Path, kind: Kind) -> Result<Found, Refusal> {
        let (found, metadata) = self.locate(path)?;
        if found.is_outside {
            return Err(Refusal::LinkOutside);
        }
        kind.admit(&metadata)?;
        Ok(found)
    }

    /// A file of the root that may be a link to one elsewhere, which the warning then says.
    pub(crate) fn follow(&self, name: &Path) -> Result<(Found, Option<Problem>), Refusal> {
        let (found, metadata) = self.locate(name)?;
        Kind::File.admit(&metadata)?;
        let warning = if found.is_outside {
            Some(self.explain(Refusal::LinkOutside).into_warning())
        } else {
            None
        };
        Ok((found, warning))
    }

    fn locate(&self, path: &Path) -> Result<(Found, Metadata), Refusal> {
        let inside = self.by_the_letter(path).ok_or(Refusal::Outside)?;
        let mut real = self.real.clone();
        let mut metadata = None;
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        for part in &inside {
            real.push(part);
            metadata = None;
            if last.starts_with(&real) {
                continue;
            }
            metadata = Some(real.symlink_metadata()?).filter(|found| !found.is_symlink());
            if metadata.is_none() {
                real = real.canonicalize()?;
            }
        }
        let metadata = metadata.map_or_else(|| real.metadata(), Ok)?;
        last.clone_from(&real);
        let is_outside = !real.starts_with(&self.real);
        Ok((Found { inside, real, bytes: metadata.len(), is_outside }, metadata))
    }

    /// Every upstream takes `..` by the letter, before it follows any link.
    fn by_the_letter(&self, path: &Path) -> Option<PathBuf> {
        if path.components().all(|part| matches!(part, Component::Normal(_))) {
            return Some(path.components().collect());
        }
        let root = without_dots(&std::path::absolute(self.folder()).ok()?);
        Some(without_dots(&root.join(path)).strip_prefix(root).ok()?.to_owned())
    }

    /// The names in a folder, sorted.
    pub(crate) fn list(&self, folder: &Found) -> Result<Vec<OsString>, Error> {
        self.check_budget()?;
        let names = list(&folder.real).map_err(|error| error.in_file(&self.path_of(folder)))?;
        self.spent.entries.fetch_add(names.len(), Relaxed);
        Ok(names)
    }

    pub(crate) fn read(&self, file: &Found) -> Result<Source, Error> {
        // A file that is refused has been read all the same.
        self.hold(file.bytes.min(Limits::current().bytes as u64) as usize);
        self.check_budget()?;
        Source::open(&file.real).map_err(|error| error.in_file(&self.path_of(file)))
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
    pub(crate) fn path_of(&self, found: &Found) -> PathBuf {
        if found.inside.as_os_str().is_empty() {
            self.shown.clone()
        } else {
            self.shown.join(&found.inside)
        }
    }

    /// A refusal as a problem of the file itself, where no document names it.
    pub(crate) fn explain(&self, refusal: Refusal) -> Problem {
        match refusal {
            Refusal::Outside | Refusal::LinkOutside => {
                let message = format!("the link leads outside {}", words::path(self.folder()));
                Problem::new(Code::OUTSIDE_ROOT, message).with_help("put a copy in its place")
            }
            Refusal::Missing(error) | Refusal::Unreadable(error) => {
                Problem::new(Code::IO, format!("cannot read: {error}"))
            }
            Refusal::NotA(kind) => {
                Problem::new(Code::MISSING_FILE, format!("this is not {}", kind.name()))
            }
        }
    }
}

impl Kind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::File => "a regular file",
            Self::Folder => "a folder",
        }
    }

    fn admit(self, metadata: &Metadata) -> Result<(), Refusal> {
        let fits = match self {
            Self::File => metadata.is_file(),
            Self::Folder => metadata.is_dir(),
        };
        if fits { Ok(()) } else { Err(Refusal::NotA(self)) }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::Missing(error),
            _ => Self::Unreadable(error),
        }
    }
}

/// The names in a folder, sorted. Its error names no file.
pub(crate) fn list(folder: &Path) -> Result<Vec<OsString>, Error> {
    let unlisted = |error| Error::io("list the folder", error);
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).map_err(unlisted)? {
        if names.len() == Limits::current().total_entries {
            return Err(too_many_entries().into());
        }
        names.push(entry.map_err(unlisted)?.file_name());
    }
    names.sort();
    Ok(names)
}

fn too_many_entries() -> Problem {
    let limit = Limits::current().total_entries;
    past_limit("total_entries", format!("the folder has more than the limit of {limit} entries"))
}
