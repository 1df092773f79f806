//! Looking inside one root folder, without leaving it or opening anything that could hang.

use std::fs;
use std::path::{Path, PathBuf};

use super::names::locale_order;
use crate::fs::{Source, file};
use crate::problem::{Code, Error, Loaded, MAX_BYTES, Problem, Report, words};

// Limits for a whole root. Links let a small folder be visited many times over.
const MAX_ENTRIES: usize = 100_000;
const MAX_HELD_BYTES: usize = 128 << 20;

/// One pass over a root, and the problems that it has met.
pub(super) struct Scan {
    root: PathBuf,
    /// The root with every link resolved.
    real_root: PathBuf,
    entries: usize,
    held_bytes: usize,
    errors: usize,
    report: Report,
}

/// Something in a folder.
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) path: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    Folder,
}

impl Entry {
    /// Whether this is plainly not meant for Zhin, so that passing over it needs no warning.
    pub(super) fn is_incidental(&self) -> bool {
        self.name.starts_with('.') || self.name.starts_with("README")
    }
}

impl Scan {
    pub(super) fn new(root: &Path) -> Result<Self, Error> {
        let real_root = fs::read_dir(root)
            .and_then(|_| root.canonicalize())
            .map_err(|error| Error::io("list the folder", error).in_file(root))?;
        let (root, report) = (root.to_owned(), Report::default());
        Ok(Self { root, real_root, entries: 0, held_bytes: 0, errors: 0, report })
    }

    pub(super) fn real_root(&self) -> &Path {
        &self.real_root
    }

    /// All that was found or, past a limit, that alone: the rest may be its echoes.
    pub(super) fn finish(self) -> Result<Report, Error> {
        if !self.is_spent() {
            return Ok(self.report);
        }
        let message = match self.entries > MAX_ENTRIES {
            true => format!("the folder has more than the limit of {MAX_ENTRIES} entries in all"),
            false => "the folder's files take more than the limit of 128 MiB in all".to_owned(),
        };
        Err(Problem::new(Code::TOO_LARGE, message).in_file(&self.root).into())
    }

    fn is_spent(&self) -> bool {
        self.entries > MAX_ENTRIES || self.held_bytes > MAX_HELD_BYTES
    }

    /// Counts memory that stays in use against the limit.
    pub(super) fn hold(&mut self, bytes: usize) {
        self.held_bytes = self.held_bytes.saturating_add(bytes);
    }

    pub(super) fn errors(&self) -> usize {
        self.errors
    }

    pub(super) fn add(&mut self, file: &Path, problems: impl Into<Report>) {
        let report = problems.into().in_file(file);
        self.errors += report.errors().count();
        self.report.merge(report);
    }

    /// Takes the problems of a file, and gives its value.
    pub(super) fn keep<T>(&mut self, file: &Path, loaded: Loaded<T>) -> Option<T> {
        self.add(file, loaded.report);
        loaded.value
    }

    /// Warns that `path` is passed over because of `cause`.
    pub(super) fn skip(&mut self, path: &Path, cause: &Problem) {
        let code = if cause.code() == Code::OUTSIDE_ROOT { cause.code() } else { Code::SKIPPED };
        let problem = Problem::new(code, format!("passed over: {}", cause.message()));
        self.add(path, problem.with_optional_help(cause.help().map(Into::into)).into_warning());
    }

    /// The entries of a folder that is known to be inside the root, in Zhin's order.
    pub(super) fn list(&mut self, folder: &Path) -> Option<Vec<Entry>> {
        if self.is_spent() {
            return None;
        }
        let paths = file::list(folder).map_err(|error| self.add(folder, error)).ok()?;
        self.entries += paths.len();
        let entry = |path: PathBuf| Entry {
            name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            path,
        };
        let mut entries: Vec<_> = paths.into_iter().map(entry).collect();
        entries.sort_by(|a, b| locale_order(&a.name, &b.name));
        Some(entries)
    }

    /// The entries of a folder that has the file `needed`. Any other folder gets a warning.
    pub(super) fn list_with(&mut self, folder: &Path, needed: &str) -> Option<Vec<Entry>> {
        let entries = self.list(folder)?;
        find(&entries, needed).map_err(|cause| self.skip(folder, &cause)).ok()?;
        Some(entries)
    }

    /// The entries, less the hidden ones, of the folder `name` among `siblings`.
    pub(super) fn inside(&mut self, siblings: &[Entry], name: &str) -> Vec<Entry> {
        let Some(folder) = siblings.iter().find(|entry| entry.name == name) else {
            if let Some(near) = siblings.iter().find(|e| e.name.eq_ignore_ascii_case(name)) {
                let cause = format!("Zhin looks for `{name}`, in lower case");
                self.skip(&near.path, &Problem::new(Code::SKIPPED, cause).with_help("rename it"));
            }
            return Vec::new();
        };
        if !self.admit(folder, Kind::Folder) {
            return Vec::new();
        }
        let mut entries = self.list(&folder.path).unwrap_or_default();
        entries.retain(|entry| !entry.name.starts_with('.'));
        entries
    }

    /// The folders in the folder `name` whose names pass `check`. Anything else gets a warning.
    pub(super) fn folders<N>(
        &mut self,
        siblings: &[Entry],
        name: &str,
        check: fn(String) -> Result<N, Error>,
    ) -> Vec<(N, PathBuf)> {
        let mut folders = Vec::new();
        for entry in self.inside(siblings, name) {
            if !entry.is_incidental() && self.admit(&entry, Kind::Folder) {
                match check(entry.name) {
                    Ok(name) => folders.push((name, entry.path)),
                    Err(error) => error.problems().iter().for_each(|p| self.skip(&entry.path, p)),
                }
            }
        }
        folders
    }

    /// Whether `entry` is of the kind wanted and inside the root. If not, it gets a warning.
    pub(super) fn admit(&mut self, entry: &Entry, wanted: Kind) -> bool {
        !self.is_spent()
            && self.expect(&entry.path, wanted).map_err(|p| self.skip(&entry.path, &p)).is_ok()
    }

    /// The text of a file that is needed, so that anything in the way is an error.
    pub(super) fn read(&mut self, path: &Path) -> Option<Source> {
        if self.is_spent() {
            return None;
        }
        let source = self.expect(path, Kind::File).map_err(Error::from);
        let source = source.and_then(|()| Source::from_path(path));
        // A file that is refused has been read all the same.
        self.hold(match &source {
            Ok(source) => source.text().len(),
            Err(_) => {
                fs::metadata(path).map_or(0, |file| file.len().min(MAX_BYTES as u64) as usize)
            }
        });
        source.map_err(|error| self.add(path, error)).ok()
    }

    /// The folder that holds `path` must be known to be inside the root.
    fn expect(&self, path: &Path, wanted: Kind) -> Result<(), Problem> {
        let io = |action: &str, error| Problem::new(Code::IO, format!("cannot {action}: {error}"));
        let mut metadata = fs::symlink_metadata(path).map_err(|error| io("read", error))?;
        if metadata.is_symlink() {
            let target = path.canonicalize().map_err(|error| io("follow the link", error))?;
            if !target.starts_with(&self.real_root) {
                let message = format!("the link leads outside {}", words::path(&self.root));
                return Err(
                    Problem::new(Code::OUTSIDE_ROOT, message).with_help("put a copy in its place")
                );
            }
            metadata = fs::metadata(target).map_err(|error| io("follow the link", error))?;
        }
        match wanted {
            Kind::File if !metadata.is_file() => {
                Err(Problem::new(Code::MISSING_FILE, "this is not a regular file"))
            }
            Kind::Folder if !metadata.is_dir() => {
                Err(Problem::new(Code::MISSING_FILE, "this is not a folder"))
            }
            _ => Ok(()),
        }
    }
}

/// The file `name` among a folder's entries. Case counts, on every system.
pub(super) fn find<'a>(entries: &'a [Entry], name: &str) -> Result<&'a Entry, Problem> {
    let found = entries.binary_search_by(|entry| locale_order(&entry.name, name));
    found.map(|at| &entries[at]).map_err(|at| {
        // Names that differ only in case sort side by side.
        let neighbours = entries.iter().skip(at.saturating_sub(1)).take(2);
        let near = neighbours.map(|entry| &entry.name).find(|near| near.eq_ignore_ascii_case(name));
        Problem::new(Code::MISSING_FILE, format!("the folder has no {}", words::quote(name)))
            .with_optional_help(near.map(|near| format!("rename {}", words::quote(near))))
    })
}

/// The last part of a folder's path, also where that is `.` or `..`.
pub(super) fn folder_name(folder: &Path) -> Option<String> {
    let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
    name(folder).or_else(|| name(&Path::new(".").join(folder).canonicalize().ok()?))
}
