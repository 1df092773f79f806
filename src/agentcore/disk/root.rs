use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use crate::fs::file;
use crate::problem::{Code, Error, Problem, words};

/// A folder that every path must stay in.
pub(super) struct Root {
    /// As the caller wrote it, for problems to name files by.
    shown: PathBuf,
    /// With its links followed.
    real: PathBuf,
}

/// What a path must lead to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    File,
    Folder,
}

impl Root {
    pub(super) fn new(folder: &Path) -> Result<Self, Error> {
        match or_current(folder).canonicalize() {
            Ok(real) => Ok(Self { shown: folder.to_owned(), real }),
            Err(error) => Err(Error::io("open the folder", error).in_file(folder)),
        }
    }

    pub(super) fn folder(&self) -> &Path {
        or_current(&self.shown)
    }

    /// Checks a path that a document gives, and returns it from the root, without `.` and `..`.
    pub(super) fn find(&self, path: impl AsRef<Path>, kind: Kind) -> Result<PathBuf, Problem> {
        let path = path.as_ref();
        let problem = |code, fault: &str| {
            Problem::new(code, format!("{} {fault}", words::quote(&path.to_string_lossy())))
        };
        let outside = || problem(Code::OUTSIDE_ROOT, "is outside the project, and was not read");
        let inside = self.relative(path).ok_or_else(outside)?;
        let real = self.real.join(&inside).canonicalize().map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => {
                let has_backslash = path.to_string_lossy().contains('\\');
                problem(Code::MISSING_FILE, "does not exist")
                    .with_optional_help(has_backslash.then(|| "write `/` between folders".into()))
            }
            _ => problem(Code::IO, &format!("cannot be opened: {error}")),
        })?;
        match kind {
            _ if !real.starts_with(&self.real) => Err(outside()),
            Kind::File if !real.is_file() => {
                Err(problem(Code::MISSING_FILE, "is not a regular file"))
            }
            Kind::Folder if !real.is_dir() => Err(problem(Code::MISSING_FILE, "is not a folder")),
            _ => Ok(inside),
        }
    }

    /// Whether a folder that was found has an entry called `name`, in whatever case.
    pub(super) fn has(&self, folder: &Path, name: &str) -> bool {
        entry(&self.real.join(folder), name).is_some()
    }

    /// The file called `name`, in whatever case, as the caller would write its path.
    pub(super) fn file(&self, folder: &Path, name: &str) -> Result<PathBuf, Problem> {
        let name = entry(&self.real.join(folder), name).unwrap_or_else(|| name.into());
        Ok(self.shown.join(self.find(folder.join(name), Kind::File)?))
    }

    /// [`Self::file`] where no document names the file, so that a fault is its own.
    pub(super) fn required_file(&self, folder: &Path, name: &str) -> Result<PathBuf, Error> {
        let in_file = |problem: Problem| problem.in_file(&self.shown.join(folder).join(name));
        Ok(self.file(folder, name).map_err(in_file)?)
    }

    /// Whichever way leads to a folder, this is the same.
    pub(super) fn identity(&self, folder: &Path) -> PathBuf {
        let path = self.real.join(folder);
        path.canonicalize().unwrap_or(path)
    }

    /// Upstream takes `..` by the letter, before it follows any link.
    fn relative(&self, path: &Path) -> Option<PathBuf> {
        let whole = without_dots(&self.real.join(path));
        let as_shown = || Some(without_dots(&std::path::absolute(self.folder()).ok()?));
        let inside = whole.strip_prefix(&self.real).ok();
        inside.or_else(|| whole.strip_prefix(as_shown()?).ok()).map(Path::to_owned)
    }
}

fn without_dots(absolute: &Path) -> PathBuf {
    absolute.components().fold(PathBuf::new(), |mut path, component| {
        match component {
            Component::ParentDir => drop(path.pop()),
            _ => path.push(component),
        }
        path
    })
}

/// The name of the entry of `folder` that is called `name`, exactly or else in another case.
pub(super) fn entry(folder: &Path, name: &str) -> Option<PathBuf> {
    if folder.join(name).symlink_metadata().is_ok() {
        return Some(name.into());
    }
    let entries = file::list(folder).ok()?;
    let mut names = entries.iter().filter_map(|entry| entry.file_name());
    names.find(|found| found.eq_ignore_ascii_case(name)).map(PathBuf::from)
}

/// The parent of a bare file name is empty, which the system does not take for `.`.
pub(super) fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}
