//! Working on paths by their names.

use std::path::{Component, Path, PathBuf};

use crate::problem::{Code, Problem};

/// Where to write the file `name` of a folder, which need not exist yet. No link is on the way.
pub(crate) fn place_inside(folder: &Path, name: &str) -> Result<PathBuf, Problem> {
    let mut path = folder.to_owned();
    for part in Path::new(name).components() {
        path.push(part);
        if !matches!(part, Component::Normal(_)) || path.is_symlink() {
            return Err(
                Problem::new(Code::OUTSIDE_ROOT, "this may lead out of the folder").in_file(&path)
            );
        }
    }
    Ok(path)
}

/// The parent of a bare file name is empty, which the system does not take for `.`.
pub(crate) fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// The same text for a path on every system, to compare with a pattern or to hash.
pub(crate) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Takes `.` and `..` out of a path without following links, as Node's `path.normalize` does. A relative
/// path keeps the `..` that lead above its start.
pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() || plain.has_root() => {
                plain.pop();
            }
            other => plain.push(other),
        }
    }
    plain
}
