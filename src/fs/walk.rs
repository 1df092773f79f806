//! Going through a tree at every depth. No link is followed, and no file is read but a .gitignore.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{DirEntry, IncrementalIgnore, WalkBuilder, WalkState};

use super::files::Files;
use super::system::FileKind;
use crate::problem::Error;

pub(crate) const NEVER_ENTERED: [&str; 2] = [".git", "node_modules"];

/// A walk from a real path.
pub(crate) struct Walk<'a> {
    pub(crate) files: &'a Files,
    pub(crate) top: &'a Path,
    /// Only the disk's .gitignore files can count, as only a work tree has untracked files.
    pub(crate) obeys_gitignore: bool,
}

/// What to do with a folder that has been visited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Descent {
    Enter,
    Skip,
}

/// What a walk calls for each thing below its top, perhaps on several threads.
type Visitor<'a> = &'a (dyn Fn(PathBuf, FileKind) -> Descent + Sync);

/// A place that could not be looked into, and the cause.
type Obstacle = (PathBuf, Error);

impl Walk<'_> {
    pub(crate) fn run(&self, visit: Visitor<'_>) -> Vec<Obstacle> {
        match self.files {
            Files::Disk => self.on_disk(visit),
            _ => self.by_listing(visit),
        }
    }

    /// The .gitignore files that the walk obeys, for asking about one path at a time.
    pub(crate) fn ignore_rules(&self) -> IgnoreRules {
        match self.files {
            Files::Disk => IgnoreRules(self.builder().build_matchers()),
            _ => IgnoreRules(Vec::new()),
        }
    }

    fn by_listing(&self, visit: Visitor<'_>) -> Vec<Obstacle> {
        let (mut folders, mut obstacles) = (vec![self.top.to_owned()], Vec::new());
        while let Some(folder) = folders.pop() {
            let names = self.files.list(&folder).unwrap_or_else(|error| {
                obstacles.push((folder.clone(), error));
                Vec::new()
            });
            for name in names {
                let path = folder.join(name);
                let kind = self.files.kind(&path).unwrap_or(FileKind::Special);
                if visit(path.clone(), kind) == Descent::Enter && kind == FileKind::Folder {
                    folders.push(path);
                }
            }
        }
        obstacles
    }

    fn on_disk(&self, visit: Visitor<'_>) -> Vec<Obstacle> {
        if let Some(obstacle) = special_gitignore(self.top) {
            return vec![obstacle];
        }
        let (obstacles, met) = mpsc::channel();
        let visit_entry = |entry: Result<DirEntry, ignore::Error>| {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    if let Some(obstacle) = obstacle_of(error, self.top) {
                        let _ = obstacles.send(obstacle);
                    }
                    return WalkState::Continue;
                }
            };
            match entry.file_type() {
                Some(kind) if entry.depth() > 0 => match visit(entry.into_path(), kind.into()) {
                    Descent::Enter => WalkState::Continue,
                    Descent::Skip => WalkState::Skip,
                },
                _ => WalkState::Continue,
            }
        };
        // The walker reads a folder's .gitignore before it visits the folder, so only a filter
        // comes in time to keep it from one that would block.
        let traps = obstacles.clone();
        let is_safe = move |entry: &DirEntry| {
            if entry.file_type().is_some_and(|kind| kind.is_dir())
                && let Some(obstacle) = special_gitignore(entry.path())
            {
                let _ = traps.send(obstacle);
                return false;
            }
            true
        };
        self.builder().filter_entry(is_safe).build_parallel().run(|| Box::new(visit_entry));
        met.try_iter().collect()
    }

    /// Only .gitignore files count, as the other lists of git differ from machine to machine.
    fn builder(&self) -> WalkBuilder {
        // Outside a repository, nothing would end the search for .gitignore files further up.
        let is_in_repository = self.files.repository_of(self.top).is_some();
        let mut builder = WalkBuilder::new(self.top);
        builder.standard_filters(false).git_ignore(self.obeys_gitignore);
        builder.require_git(is_in_repository).parents(is_in_repository);
        builder
    }
}

pub(crate) struct IgnoreRules(Vec<IncrementalIgnore>);

impl IgnoreRules {
    /// `inside` leads from the top of the walk.
    pub(crate) fn ignores(&mut self, inside: &Path, is_folder: bool) -> bool {
        self.0.iter_mut().any(|matcher| matcher.matched(inside, is_folder).is_ignore())
    }
}

/// The walker would wait on a pipe, or read a device for ever.
fn special_gitignore(folder: &Path) -> Option<Obstacle> {
    let path = folder.join(".gitignore");
    if !Files::Disk.is_special(&path) {
        return None;
    }
    Some((path, Error::io("read", io::Error::other("it is not a regular file"))))
}

/// Like git, this passes over a faulty pattern in a .gitignore.
fn obstacle_of(error: ignore::Error, place: &Path) -> Option<Obstacle> {
    match error {
        ignore::Error::WithPath { path, err } => obstacle_of(*err, &path),
        ignore::Error::WithDepth { err, .. } => obstacle_of(*err, place),
        ignore::Error::Io(error) => Some((place.to_owned(), Error::io("list the folder", error))),
        _ => None,
    }
}
