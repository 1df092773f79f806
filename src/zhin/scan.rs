//! Looking through a root as Zhin does, and saying what it would pass over.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::leniency;
use super::names::locale_order;
use crate::fs::{FileKind, Files, Root, RootEntry, Source};
use crate::problem::{Code, Error, Examined, Problem, Report, words};

/// One pass over a root, and the problems that it has met.
pub(super) struct Scan {
    pub(super) root: Root,
    errors: usize,
    report: Report,
}

/// Something in a folder.
pub(super) struct FolderEntry {
    pub(super) name: String,
    pub(super) path: PathBuf,
}

impl FolderEntry {
    /// Whether this is plainly not meant for Zhin, so that passing over it needs no warning.
    pub(super) fn is_incidental(&self) -> bool {
        self.name.starts_with('.') || self.name.starts_with("README")
    }
}

impl Scan {
    /// The scan of a folder, and that folder's entries.
    pub(super) fn start(files: &Files, folder: &Path) -> Result<(Self, Vec<FolderEntry>), Error> {
        let scan = Self { root: Root::open(files, folder)?, errors: 0, report: Report::default() };
        let entries = scan.entries(&scan.root.top())?;
        Ok((scan, entries))
    }

    /// A scan of the same root, with no problems yet.
    pub(super) fn fork(&self) -> Self {
        Self { root: self.root.fork(), errors: 0, report: Report::default() }
    }

    pub(super) fn finish(self) -> Result<Report, Error> {
        self.root.check_budget()?;
        Ok(self.report)
    }

    pub(super) fn errors(&self) -> usize {
        self.errors
    }

    pub(super) fn add(&mut self, file: &Path, problems: impl Into<Report>) {
        let report = problems.into().in_file(file);
        self.errors += report.errors().count();
        self.root.hold_problems(report.problems().len());
        self.report.merge(report);
    }

    /// Takes the problems of a file, and gives its value.
    pub(super) fn keep<T>(&mut self, file: &Path, loaded: Examined<T>) -> Option<T> {
        self.add(file, loaded.report);
        loaded.value
    }

    /// Warns that `path` is passed over because of `cause`.
    pub(super) fn skip(&mut self, path: &Path, cause: &Problem) {
        let code = if cause.code() == Code::OUTSIDE_ROOT { cause.code() } else { Code::SKIPPED };
        let problem = Problem::new(code, format!("passed over: {}", cause.message()));
        self.add(path, problem.with_optional_help(cause.help().map(Into::into)).into_warning());
    }

    /// The entries of a folder, in Zhin's order.
    fn entries(&self, folder: &RootEntry) -> Result<Vec<FolderEntry>, Error> {
        let path = self.root.path_of(folder);
        let entry = |name: OsString| FolderEntry {
            path: path.join(&name),
            name: name.to_string_lossy().into_owned(),
        };
        let mut entries: Vec<_> = self.root.list(folder)?.into_iter().map(entry).collect();
        entries.sort_by(|a, b| locale_order(&a.name, &b.name));
        Ok(entries)
    }

    pub(super) fn list(&mut self, folder: &Path) -> Option<Vec<FolderEntry>> {
        self.open(folder, FileKind::Folder, &Self::entries)
    }

    /// The entries of a folder that has the file `needed`. Any other folder gets a warning.
    pub(super) fn list_with(&mut self, folder: &Path, needed: &str) -> Option<Vec<FolderEntry>> {
        let entries = self.list(folder)?;
        let Err(cause) = find(&entries, needed) else { return Some(entries) };
        self.skip(folder, &cause);
        None
    }

    /// The entries, less the hidden ones, of the folder `name` among `siblings`.
    pub(super) fn inside(&mut self, siblings: &[FolderEntry], name: &str) -> Vec<FolderEntry> {
        let Some(folder) = siblings.iter().find(|entry| entry.name == name) else {
            let is_near = |entry: &&FolderEntry| {
                let singular = name.strip_suffix('s').unwrap_or(name);
                [name, singular].iter().any(|it| entry.name.eq_ignore_ascii_case(it))
            };
            if let Some(near) = siblings.iter().find(is_near) {
                let cause = format!("Zhin looks for `{name}`, in just that spelling");
                self.skip(&near.path, &Problem::new(Code::SKIPPED, cause).with_help("rename it"));
            }
            return Vec::new();
        };
        if !self.admit(folder, FileKind::Folder) {
            return Vec::new();
        }
        let mut entries = self.list(&folder.path).unwrap_or_default();
        entries.retain(|entry| !entry.name.starts_with('.'));
        entries
    }

    /// The folders in the folder `name` whose names pass `check`. Anything else gets a warning.
    pub(super) fn folders<N>(
        &mut self,
        siblings: &[FolderEntry],
        name: &str,
        check: fn(String) -> Result<N, Error>,
    ) -> Vec<(N, PathBuf)> {
        let mut folders = Vec::new();
        for entry in self.inside(siblings, name) {
            if !entry.is_incidental() && self.admit_member(&entry, FileKind::Folder) {
                match check(entry.name) {
                    Ok(name) => folders.push((name, entry.path)),
                    Err(error) => self.skip(&entry.path, &error.problems()[0]),
                }
            }
        }
        folders
    }

    /// Whether `entry` is of the kind wanted and inside the root. If not, it gets a warning.
    pub(super) fn admit(&mut self, entry: &FolderEntry, wanted: FileKind) -> bool {
        self.admitted(entry, wanted).is_some()
    }

    /// [`Self::admit`] for what Zhin finds by listing a folder, where it passes over a link.
    pub(super) fn admit_member(&mut self, entry: &FolderEntry, wanted: FileKind) -> bool {
        let Some(found) = self.admitted(entry, wanted) else { return false };
        if self.is_link(&entry.path, &found) {
            self.add(&entry.path, leniency::skipped_link());
        }
        true
    }

    fn admitted(&mut self, entry: &FolderEntry, wanted: FileKind) -> Option<RootEntry> {
        self.root.check_budget().ok()?;
        let found = self.resolve(&entry.path, wanted);
        if let Err(cause) = &found {
            self.skip(&entry.path, cause);
        }
        found.ok()
    }

    /// The text of a file that is needed, so that anything in the way is an error. A link inside
    /// the root is followed, and gets the warning `of_link`.
    pub(super) fn read(&mut self, path: &Path, of_link: fn() -> Problem) -> Option<Source> {
        let (source, is_link) = self.open(path, FileKind::File, &|scan, file| {
            Ok((scan.root.read(file)?, scan.is_link(path, file)))
        })?;
        if is_link {
            self.add(path, of_link());
        }
        Some(source)
    }

    /// Most paths have no link on their way, which is known without asking the system again.
    fn is_link(&self, path: &Path, found: &RootEntry) -> bool {
        found.real.strip_prefix(self.root.real()) != Ok(&found.inside)
            && self.root.files().is_link(path)
    }

    fn open<T>(
        &mut self,
        path: &Path,
        kind: FileKind,
        open: &dyn Fn(&Self, &RootEntry) -> Result<T, Error>,
    ) -> Option<T> {
        match self.resolve(path, kind).map_err(Error::from).and_then(|found| open(self, &found)) {
            Ok(opened) => return Some(opened),
            Err(error) => self.add(path, error),
        }
        None
    }

    fn resolve(&self, path: &Path, kind: FileKind) -> Result<RootEntry, Problem> {
        let inside = path.strip_prefix(self.root.shown()).unwrap_or(path);
        self.root.resolve(inside, kind).map_err(|refusal| self.root.explain(refusal))
    }
}

/// The file `name` among a folder's entries. Case counts, on every system.
pub(super) fn find<'a>(entries: &'a [FolderEntry], name: &str) -> Result<&'a FolderEntry, Problem> {
    let found = entries.binary_search_by(|entry| locale_order(&entry.name, name));
    found.map(|at| &entries[at]).map_err(|at| {
        // Names that differ only in case sort side by side.
        let neighbours = entries.iter().skip(at.saturating_sub(1)).take(2);
        let near = neighbours.map(|entry| &entry.name).find(|near| near.eq_ignore_ascii_case(name));
        Problem::new(Code::MISSING_FILE, format!("the folder has no {}", words::quote(name)))
            .with_optional_help(near.map(|near| format!("rename {}", words::quote(near))))
    })
}
