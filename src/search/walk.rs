//! Going through a tree for the files that may be an agent's, without reading any.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;

use super::area::Area;
use super::foreign::ForeignFile;
use super::progress::Counters;
use super::settings::{self, Settings};
use crate::format::Format;
use crate::fs::NEVER_ENTERED;
use crate::fs::{Descent, FileKind, OWN_PREFIX};
use crate::problem::Report;

const EXTENSIONS: [&str; 3] = ["json", "json5", "jsonc"];

/// Something that the walk met, by its real path.
pub(super) struct WalkEntry {
    pub(super) real: PathBuf,
    pub(super) kind: EntryKind,
}

pub(super) enum EntryKind {
    /// A regular file with a name that an agent's file may have.
    File,
    /// A link with such a name, to a regular file.
    Link,
    /// A pipe, a broken link or the like, with such a name.
    Special,
    Settings,
    /// A folder whose files are the agents of this format.
    Collection(Format),
    /// A link to a folder outside the area.
    LinkOut,
    /// A link to a folder inside it, or a .gitignore in force: they decide what is found where.
    Signpost,
    /// Any other Markdown.
    Markdown,
    /// A file of a program whose agents we do not read.
    Foreign(ForeignFile),
    Unreadable(Report),
}

/// What the area holds, sorted, less what .gitignore files and `settings` leave out.
pub(super) fn walk(
    area: &Area,
    settings: Option<&Settings>,
    counters: &Counters,
) -> Vec<WalkEntry> {
    let (sender, receiver) = mpsc::channel();
    // The top is seen too, though it is not visited.
    counters.seen.fetch_add(1, Relaxed);
    let obstacles = area.walk().run(&|path, kind| {
        counters.seen.fetch_add(1, Relaxed);
        if is_left_out(&path, kind, area, settings) {
            return Descent::Skip;
        }
        for entry in collection_around(&path, area).into_iter().chain(entry_for(path, kind, area)) {
            let _ = sender.send(entry);
        }
        Descent::Enter
    });
    let mut all: Vec<_> = receiver.try_iter().chain(collection_at(&area.real, area)).collect();
    for (real, error) in obstacles {
        all.push(WalkEntry { real, kind: EntryKind::Unreadable(error.into()) });
    }
    all.sort_by(|a, b| a.real.as_os_str().cmp(b.real.as_os_str()));
    all
}

fn is_left_out(path: &Path, kind: FileKind, area: &Area, settings: Option<&Settings>) -> bool {
    let (name, is_folder) = (path.file_name().unwrap_or_default(), kind == FileKind::Folder);
    // A folder of ours holds backups, or what a run that was killed had prepared.
    let is_ours = is_folder && name.as_encoded_bytes().starts_with(OWN_PREFIX.as_bytes());
    settings.is_some_and(|it| it.excludes(path, is_folder))
        || area.ignored.as_ref().is_some_and(|ignored| ignored.contains(path))
        || NEVER_ENTERED.iter().any(|never| name == *never)
        || is_ours
}

fn entry_for(real: PathBuf, kind: FileKind, area: &Area) -> Option<WalkEntry> {
    let (name, foreign) = (real.file_name()?, ForeignFile::at(&real));
    let is_likely = has_likely_name(Path::new(name));
    let kind = match kind {
        FileKind::Folder => return None,
        _ if name == settings::FILE_NAME => EntryKind::Settings,
        FileKind::Link if area.files.is_folder(&real) => return Some(link_to_folder(real, area)),
        _ if name == ".gitignore" && area.ignored.is_none() => EntryKind::Signpost,
        _ if foreign.is_some() && area.files.is_file(&real) => EntryKind::Foreign(foreign?),
        FileKind::File if !is_likely && name.as_encoded_bytes().ends_with(b".md") => {
            EntryKind::Markdown
        }
        _ if !is_likely => return None,
        FileKind::File => EntryKind::File,
        _ if area.files.is_file(&real) => EntryKind::Link,
        _ => EntryKind::Special,
    };
    Some(WalkEntry { real, kind })
}

fn link_to_folder(link: PathBuf, area: &Area) -> WalkEntry {
    if !area.files.real_path(&link).is_ok_and(|real| real.starts_with(&area.real)) {
        return WalkEntry { real: link, kind: EntryKind::LinkOut };
    }
    WalkEntry { real: link, kind: EntryKind::Signpost }
}

/// The collection that a file or folder marks.
fn collection_around(path: &Path, area: &Area) -> Option<WalkEntry> {
    // Every mark is hidden, and most paths are not.
    if !path.file_name()?.as_encoded_bytes().starts_with(b".") {
        return None;
    }
    let is_its = |format: &&Format| {
        format.adapter().collection().is_some_and(|it| it.marked_by(&area.files, path))
    };
    let format = *Format::ALL.iter().find(is_its)?;
    Some(WalkEntry { real: path.parent()?.to_owned(), kind: EntryKind::Collection(format) })
}

fn collection_at(folder: &Path, area: &Area) -> Option<WalkEntry> {
    let is_its = |format: &&Format| {
        format.adapter().collection().is_some_and(|it| it.is_at(&area.files, folder))
    };
    let format = *Format::ALL.iter().find(is_its)?;
    Some(WalkEntry { real: folder.to_owned(), kind: EntryKind::Collection(format) })
}

fn has_likely_name(name: &Path) -> bool {
    let extension = name.extension().unwrap_or_default();
    let is_its = |format: &Format| {
        format.is_own_name(name)
            || format.adapter().other_file_names().iter().any(|other| name.as_os_str() == *other)
    };
    EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it)) || Format::ALL.iter().any(is_its)
}
