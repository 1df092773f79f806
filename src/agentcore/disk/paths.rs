//! The paths that a project gives, found as the AgentCore CLI finds them.

use std::path::{Path, PathBuf};

use crate::fs::{FileKind, Files, PathRefusal, Root, RootEntry, without_dots};
use crate::problem::{Code, Context, Error, Problem, words};

/// Checks a path that a document gives.
pub(super) fn find(
    root: &Root,
    path: impl AsRef<Path>,
    kind: FileKind,
) -> Result<RootEntry, Problem> {
    let path = path.as_ref();
    // The CLI starts from the working folder, whose links the system has followed.
    let whole = without_dots(&root.real().join(path));
    let found = root.resolve(whole.strip_prefix(root.real()).unwrap_or(&whole), kind);
    found.map_err(|refusal| explain(&path.to_string_lossy(), refusal))
}

/// [`find`] for what only a deploy needs.
pub(super) fn find_or_warn(
    root: &Root,
    path: impl AsRef<Path>,
    kind: FileKind,
    cx: &mut Context,
) -> Option<RootEntry> {
    match find(root, path, kind) {
        Ok(found) => Some(found),
        Err(problem) => {
            cx.warn(|| problem);
            None
        }
    }
}

/// A file that the CLI looks for as `name` is read here in any case, as on macOS and Windows.
pub(super) fn warn_of_case(path: &Path, name: &str, cx: &mut Context) {
    if path.file_name().is_some_and(|own| own != name && own.eq_ignore_ascii_case(name)) {
        cx.warn(|| {
            let message = format!("on Linux the AgentCore CLI finds this file only as `{name}`");
            Problem::new(Code::MISSING_FILE, message).with_help("rename it")
        });
    }
}

fn explain(path: &str, refusal: PathRefusal) -> Problem {
    let problem = |code, fault: &str| Problem::new(code, format!("{} {fault}", words::quote(path)));
    match refusal {
        PathRefusal::Outside | PathRefusal::LinkOutside => {
            problem(Code::OUTSIDE_ROOT, "is outside the project, and was not read")
        }
        PathRefusal::Missing(_) => {
            problem(Code::MISSING_FILE, "does not exist").with_optional_help(
                if path.contains('\\') { Some("write `/` between folders".into()) } else { None },
            )
        }
        PathRefusal::Unreadable(error) => problem(Code::IO, &format!("cannot be opened: {error}")),
        PathRefusal::NotA(kind) => problem(Code::MISSING_FILE, &format!("is not {}", kind.name())),
    }
}

/// The file called `name`, in whatever case, in a folder of the root.
pub(super) fn file(root: &Root, folder: &Path, name: &str) -> Result<RootEntry, Problem> {
    let name = entry(root.files(), &root.real().join(folder), name).unwrap_or_else(|| name.into());
    find(root, folder.join(name), FileKind::File)
}

/// [`file`] where no document names the file, so that a fault is its own.
pub(super) fn required_file(root: &Root, folder: &Path, name: &str) -> Result<RootEntry, Error> {
    let in_file = |problem: Problem| problem.in_file(&root.shown().join(folder).join(name));
    Ok(file(root, folder, name).map_err(in_file)?)
}

/// The name of the entry of `folder` that is called `name`, exactly or else in another case.
pub(super) fn entry(files: &Files, folder: &Path, name: &str) -> Option<PathBuf> {
    if files.has_entry(&folder.join(name)) {
        return Some(name.into());
    }
    let mut names = files.list(folder).ok()?.into_iter();
    names.find(|found| found.eq_ignore_ascii_case(name)).map(PathBuf::from)
}
