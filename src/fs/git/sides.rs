//! A revision and the work tree, as two sources of files with the same paths.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::objects::Objects;
use super::repository::{Listing, Repository, Tracked, TrackedKind};
use super::tree::{Coverage, Entry, GitFiles};
use crate::fs::{Files, or_current, without_dots};
use crate::problem::Error;

/// Linux takes no longer path.
const MAX_PATH_BYTES: usize = 4096;

pub(crate) struct GitSides {
    old: Arc<GitFiles>,
    /// What git tracks and the work tree does not show: files outside a sparse checkout, and links that
    /// were checked out as text.
    corrections: Arc<GitFiles>,
    /// The real paths that a .gitignore leaves out of the work tree.
    pub(crate) ignored: Arc<HashSet<PathBuf>>,
    /// The submodules that differ between the sides, and of which one side is not here.
    unfetched: Vec<(PathBuf, String)>,
}

impl GitSides {
    /// `folder` is any of the work tree's.
    pub(crate) fn of(folder: &Path, reviewed: &Path, revision: &str) -> Result<Self, Error> {
        let repository = Repository::around(folder)?;
        let mut builder = Builder {
            old: GitFiles::new(&repository.top, Coverage::Whole),
            corrections: GitFiles::new(&repository.top, Coverage::Corrections),
            ignored: HashSet::new(),
            unfetched: Vec::new(),
        };
        builder.add(&repository, Some(repository.files_of(&repository.object_of(revision)?)?))?;
        let Builder { mut old, corrections, ignored, unfetched } = builder;
        // What is reviewed by name counts as new, though git ignores it.
        let reviewed = Files::Disk.place_of(reviewed);
        let is_aside = |path: &&PathBuf| old.get(path).is_none() && !reviewed.starts_with(path);
        old.untracked = Arc::new(ignored.iter().filter(is_aside).cloned().collect());
        Ok(Self {
            old: old.into(),
            corrections: corrections.into(),
            ignored: ignored.into(),
            unfetched,
        })
    }

    pub(crate) fn old_files(&self) -> Files {
        Files::Git(self.old.clone())
    }

    /// Those of `ignored` that the old side does not have either.
    pub(crate) fn ignored_on_both_sides(&self) -> Arc<HashSet<PathBuf>> {
        self.old.untracked.clone()
    }

    pub(crate) fn new_files(&self) -> Files {
        if self.corrections.is_empty() { Files::Disk } else { Files::Git(self.corrections.clone()) }
    }

    /// Whether git knows that a file is the same on both sides.
    pub(crate) fn is_unchanged(&self, path: &Path) -> bool {
        self.old.is_on_disk(path)
    }

    /// The real path of `path`, if the revision has that and `path` may lead past it there: through a link that
    /// git does not have, or by a `..` after a link.
    pub(crate) fn missed_by(&self, path: &Path) -> Option<PathBuf> {
        let real = Files::Disk.real_path(path).ok()?;
        let by_the_letter = Files::Disk.real_path(or_current(&without_dots(path))).ok();
        let may_miss = !self.old_files().has_entry(path) || by_the_letter.as_ref() != Some(&real);
        if may_miss && real != path && self.old.get(&real).is_some() { Some(real) } else { None }
    }

    /// The real path of each changed submodule that was looked into and could not be read, with its commits.
    pub(crate) fn unread_submodules(&self) -> impl Iterator<Item = &(PathBuf, String)> {
        self.unfetched.iter().filter(|(path, _)| {
            self.old.has_looked_into(path) || self.corrections.has_looked_into(path)
        })
    }
}

struct Builder {
    old: GitFiles,
    corrections: GitFiles,
    ignored: HashSet<PathBuf>,
    unfetched: Vec<(PathBuf, String)>,
}

impl Builder {
    /// `past` is `None` for a submodule that the old side does not have.
    fn add(&mut self, repository: &Repository, past: Option<Listing>) -> Result<(), Error> {
        let (index, touched) = (repository.index()?, repository.touched()?);
        self.ignored.extend(
            repository
                .ignored()?
                .names()
                .map(|name| repository.path_of(name).components().collect()),
        );
        let (objects, touched) =
            (Arc::new(Objects::of(repository)), HashSet::<_>::from_iter(touched.names()));
        let now: HashMap<_, _> = index.tracked().map(|it| (it.name, it)).collect();
        let then: Vec<_> = past.iter().flat_map(Listing::tracked).collect();
        let is_unchanged = |old: &Tracked<'_>| {
            let is_same = |new: &Tracked<'_>| {
                new.is_watched
                    && (new.kind, new.object, new.is_executable)
                        == (old.kind, old.object, old.is_executable)
            };
            now.get(old.name).is_some_and(is_same) && !touched.contains(old.name)
        };

        // New attributes may have made another text of a file that git takes for unchanged.
        let is_attributes = |it: &&Tracked<'_>| it.name.ends_with(b".gitattributes");
        let same_attributes = then.iter().filter(is_attributes).all(is_unchanged)
            && then.iter().filter(is_attributes).count()
                == now.values().filter(is_attributes).count();

        let (mut changed, mut submodules) = (Vec::new(), BTreeMap::<_, [Option<&str>; 2]>::new());
        for old in then.iter().filter(|it| is_plain(it.name)) {
            let entry = match old.kind {
                TrackedKind::Submodule => {
                    submodules.entry(old.name).or_default()[0] = Some(old.object);
                    continue;
                }
                TrackedKind::File if same_attributes && is_unchanged(old) => Entry::OnDisk,
                _ => entry_of(old, &objects),
            };
            let is_left_out =
                now.get(old.name).is_some_and(|new| !new.is_watched && new.object == old.object);
            if matches!(entry, Entry::File { .. }) && !is_left_out {
                changed.push(old.name);
            }
            self.old.insert(repository.path_of(old.name), entry);
        }
        for path in repository.filtered(&changed)? {
            self.old.insert(path, Entry::Filtered);
        }

        for new in now.values().filter(|it| is_plain(it.name)) {
            match new.kind {
                TrackedKind::Submodule => {
                    submodules.entry(new.name).or_default()[1] = Some(new.object)
                }
                TrackedKind::File if new.is_watched => {}
                _ => self.correct(repository.path_of(new.name), new, &objects),
            }
        }
        for (name, commits) in submodules {
            self.add_submodule(repository.path_of(name), commits)?;
        }
        Ok(())
    }

    fn correct(&mut self, path: PathBuf, tracked: &Tracked<'_>, objects: &Arc<Objects>) {
        let disk = Files::Disk;
        if !tracked.is_watched && !disk.has_entry(&path) {
            self.corrections.insert(path, entry_of(tracked, objects));
        } else if tracked.kind == TrackedKind::Link
            && !disk.is_link(&path)
            && let Ok(text) = disk.read(&path)
            // A file that has taken a link's place has lines.
            && !text.text().contains(['\n', '{'])
        {
            self.corrections.insert(path, Entry::Link(text.text().into()));
        }
    }

    fn add_submodule(&mut self, path: PathBuf, [old, new]: [Option<&str>; 2]) -> Result<(), Error> {
        let unfetched = || Entry::Unfetched(false.into());
        let commits = format!("{old:?} {new:?}");
        if !Files::Disk.is_repository(&path) {
            // One that is gone, or the same on both sides, gives nobody anything.
            if new.is_some() && old != new {
                self.corrections.insert(path.clone(), unfetched());
                self.unfetched.push((path.clone(), commits));
            }
            if old.is_some() {
                self.old.insert(path, unfetched());
            }
            return Ok(());
        }
        let repository = Repository::at(path.clone());
        match old.map(|commit| repository.files_of(commit)).transpose() {
            Ok(past) => self.add(&repository, past),
            Err(_) => {
                self.old.insert(path.clone(), unfetched());
                self.unfetched.push((path, commits));
                self.add(&repository, None)
            }
        }
    }
}

/// git checks out no other name, though a tree may have one.
fn is_plain(name: &[u8]) -> bool {
    name.len() <= MAX_PATH_BYTES
        && name.split(|&byte| byte == b'/').all(|part| !matches!(part, b"" | b"." | b".."))
}

fn entry_of(tracked: &Tracked<'_>, objects: &Arc<Objects>) -> Entry {
    let mut target = String::new();
    if tracked.kind == TrackedKind::Link
        && let Ok(content) = objects.open(tracked.object)
        && content.take(MAX_PATH_BYTES as u64).read_to_string(&mut target).is_ok()
    {
        return Entry::Link(target.into());
    }
    Entry::File {
        objects: objects.clone(),
        object: tracked.object.into(),
        is_executable: tracked.is_executable,
    }
}
