//! The folder in which a team keeps its acceptances.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Acceptance;
use crate::fs::{FileKind, Files};
use crate::problem::{Code, Error, Problem};

/// The acceptances of `folder` that the old side does not have, under any name.
pub(in crate::search) fn unspent(
    files: &Files,
    folder: &Path,
    old: Option<(&Files, PathBuf)>,
) -> Result<Vec<Acceptance>, Error> {
    // Code owners guard paths, and a link would lead to files under other paths.
    let inside = folder.strip_prefix(files.working_folder()).unwrap_or(folder);
    let steps = if inside.is_relative() { usize::MAX } else { 1 };
    if let Some(link) = inside
        .ancestors()
        .take(steps)
        .find(|it| files.is_link(&it.components().collect::<PathBuf>()))
    {
        return Err(not_plain(link));
    }
    let old_names: HashSet<_> =
        old.iter().flat_map(|(files, folder)| names(files, folder).unwrap_or_default()).collect();
    let mut unspent = Vec::new();
    for name in names(files, folder)?.into_iter().filter(|name| !old_names.contains(name)) {
        unspent.push(read(files, &folder.join(name))?);
    }
    if let Some((files, folder)) = &old
        && !unspent.is_empty()
    {
        let spent: HashSet<_> = old_names
            .iter()
            .filter_map(|name| Some(read(files, &folder.join(name)).ok()?.id))
            .collect();
        unspent.retain(|acceptance| !spent.contains(&acceptance.id));
    }
    Ok(unspent)
}

fn names(files: &Files, folder: &Path) -> Result<Vec<OsString>, Error> {
    if !files.has_entry(folder) {
        return Ok(Vec::new());
    }
    let mut names = files.list(folder).map_err(|error| error.in_file(folder))?;
    names.retain(|name| Path::new(name).extension().is_some_and(|end| end == "json"));
    Ok(names)
}

fn read(files: &Files, path: &Path) -> Result<Acceptance, Error> {
    if !files.kind(path).is_ok_and(|kind| kind == FileKind::File) {
        return Err(not_plain(path));
    }
    Acceptance::from_json(files.read(path)?.text()).map_err(|error| error.in_file(path))
}

fn not_plain(path: &Path) -> Error {
    Problem::new(
        Code::OUTSIDE_ROOT,
        "acceptances are read only from plain files, and through no link",
    )
    .in_file(path)
    .into()
}
