//! Going through a tree for the files that may be an agent's, without reading any.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;

use ignore::{DirEntry, WalkState};

use super::area::Area;
use super::progress::Counters;
use super::settings::{self, Settings};
use crate::format::Format;
use crate::fs::OWN_PREFIX;
use crate::problem::{Error, Report};

pub(super) const NEVER_ENTERED: [&str; 2] = [".git", "node_modules"];
const EXTENSIONS: [&str; 3] = ["json", "json5", "jsonc"];
const YAML_NAMES: [&str; 2] = ["openclaw.yaml", "openclaw.yml"];

/// Something that the walk met, by its real path.
pub(super) struct WalkEntry {
    pub(super) real: PathBuf,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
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
    Unreadable(Report),
}

/// What the area holds, sorted, less what .gitignore files and `settings` leave out.
pub(super) fn walk(
    area: &Area,
    settings: Option<&Settings>,
    counters: &Counters,
) -> Vec<WalkEntry> {
    if let Some(trap) = unreadable_gitignore(&area.real) {
        return vec![trap];
    }
    let (sender, receiver) = mpsc::channel();
    let visit = |entry: Result<DirEntry, ignore::Error>| {
        counters.seen.fetch_add(1, Relaxed);
        let (walked, state) = match entry {
            Ok(entry) => visit(entry, area, settings),
            Err(error) => (failure(error, &area.real), WalkState::Continue),
        };
        if let Some(walked) = walked {
            let _ = sender.send(walked);
        }
        state
    };
    // The walker reads a folder's .gitignore before it visits the folder.
    let traps = sender.clone();
    let is_safe = move |entry: &DirEntry| {
        let is_folder = entry.file_type().is_some_and(|it| it.is_dir());
        if !is_folder {
            return true;
        }
        let Some(trap) = unreadable_gitignore(entry.path()) else {
            return true;
        };
        let _ = traps.send(trap);
        false
    };
    area.walker().filter_entry(is_safe).build_parallel().run(|| Box::new(visit));
    let mut all: Vec<_> = receiver.try_iter().chain(collection_at(&area.real)).collect();
    all.sort_by(|a, b| a.real.as_os_str().cmp(b.real.as_os_str()));
    all
}

fn visit(
    entry: DirEntry,
    area: &Area,
    settings: Option<&Settings>,
) -> (Option<WalkEntry>, WalkState) {
    if entry.depth() == 0 {
        return (None, WalkState::Continue);
    }
    let Some(file_type) = entry.file_type() else {
        return (None, WalkState::Continue);
    };
    let (path, name) = (entry.path(), entry.file_name());
    let is_excluded = settings.is_some_and(|it| it.excludes(path, file_type.is_dir()));
    let is_ignored = area.ignored.as_ref().is_some_and(|ignored| ignored.contains(path));
    if is_excluded || is_ignored || NEVER_ENTERED.iter().any(|never| name == *never) {
        return (None, WalkState::Skip);
    }
    if file_type.is_dir() && name.as_encoded_bytes().starts_with(OWN_PREFIX.as_bytes()) {
        // It holds backups, or what a run that was killed had prepared.
        return (None, WalkState::Skip);
    }
    if file_type.is_dir() {
        return (collection_at(path), WalkState::Continue);
    }
    let kind = if name == settings::FILE_NAME {
        Some(Kind::Settings)
    } else if file_type.is_symlink() && path.is_dir() {
        let is_inside = path.canonicalize().is_ok_and(|real| real.starts_with(&area.real));
        // The link may be the collection, or the folder that has it.
        let collection = collection_at(path).or_else(|| collection_at(&path.join("agents")));
        if is_inside && collection.is_some() {
            return (collection, WalkState::Continue);
        }
        Some(if is_inside { Kind::Signpost } else { Kind::LinkOut })
    } else if name == ".gitignore" {
        if area.ignored.is_none() { Some(Kind::Signpost) } else { None }
    } else if !has_likely_name(Path::new(name)) {
        None
    } else if file_type.is_file() {
        Some(Kind::File)
    } else if path.is_file() {
        Some(Kind::Link)
    } else {
        Some(Kind::Special)
    };
    (kind.map(|kind| WalkEntry { real: entry.into_path(), kind }), WalkState::Continue)
}

fn collection_at(folder: &Path) -> Option<WalkEntry> {
    let is_its = |format: &&Format| format.collection().is_some_and(|it| (it.is_at)(folder));
    let format = *Format::ALL.iter().find(is_its)?;
    Some(WalkEntry { real: folder.to_owned(), kind: Kind::Collection(format) })
}

fn has_likely_name(name: &Path) -> bool {
    let extension = name.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it))
        || YAML_NAMES.iter().any(|it| name.as_os_str() == *it)
        || Format::ALL.iter().any(|format| format.has_own_name(name.as_os_str()))
}

/// The walker would wait on a pipe, or read a device for ever.
fn unreadable_gitignore(folder: &Path) -> Option<WalkEntry> {
    let real = folder.join(".gitignore");
    real.metadata().ok().filter(|it| !it.is_file() && !it.is_dir())?;
    let error = Error::io("read", io::Error::other("it is not a regular file"));
    Some(WalkEntry { real, kind: Kind::Unreadable(error.into()) })
}

/// Like git, this passes over a faulty pattern in a .gitignore.
fn failure(error: ignore::Error, place: &Path) -> Option<WalkEntry> {
    match error {
        ignore::Error::WithPath { path, err } => failure(*err, &path),
        ignore::Error::WithDepth { err, .. } => failure(*err, place),
        ignore::Error::Io(error) => {
            let error = Error::io("list the folder", error);
            Some(WalkEntry { real: place.to_owned(), kind: Kind::Unreadable(error.into()) })
        }
        _ => None,
    }
}
