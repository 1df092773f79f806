//! Files that git knows of, at the paths of the work tree.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::{fmt, io};

use super::objects::Objects;
use crate::fs::disk::Disk;
use crate::fs::system::{FileKind, FileSystem, FolderListing, Metadata};

/// Linux follows no more links in one path.
const MAX_LINKS: usize = 40;

/// Outside the repository it is the disk.
pub(crate) struct GitFiles {
    top: PathBuf,
    working_folder: PathBuf,
    /// By real path, as text, which hashes faster.
    entries: HashMap<OsString, Entry>,
    coverage: Coverage,
    /// What a file may lead to and git ignores. It is read from the disk, and no folder lists it.
    pub(super) untracked: Arc<HashSet<PathBuf>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Coverage {
    /// The repository has only the entries.
    Whole,
    /// The entries correct what the work tree has.
    Corrections,
}

pub(super) enum Entry {
    Folder(Vec<OsString>),
    Link(PathBuf),
    File {
        objects: Arc<Objects>,
        object: Box<str>,
        is_executable: bool,
    },
    /// The work tree has the same, and is quicker to read.
    OnDisk,
    /// git has it only as a filter has made it, such as encrypted.
    Filtered,
    /// A submodule whose commit is not here, with whether anything has looked into it.
    Unfetched(AtomicBool),
}

impl GitFiles {
    pub(super) fn new(top: &Path, coverage: Coverage) -> Self {
        let working_folder = Disk.real_path(Path::new(".")).unwrap_or_default();
        let entries = HashMap::from([(top.into(), Entry::Folder(Vec::new()))]);
        let mut files = Self {
            top: top.to_owned(),
            working_folder,
            entries,
            coverage,
            untracked: Arc::default(),
        };
        // Relative paths start there, though the revision may not have it.
        if files.working_folder.starts_with(top)
            && files.working_folder != top
            && coverage == Coverage::Whole
        {
            files.insert(files.working_folder.clone(), Entry::Folder(Vec::new()));
        }
        files
    }

    /// `real` is below the top.
    pub(super) fn insert(&mut self, real: PathBuf, entry: Entry) {
        if !self.entries.contains_key(real.as_os_str()) {
            let mut child = real.as_path();
            while let (Some(folder), Some(name)) = (child.parent(), child.file_name()) {
                match self.entries.get_mut(folder.as_os_str()) {
                    Some(Entry::Folder(names)) => {
                        names.push(name.to_owned());
                        break;
                    }
                    Some(_) => break,
                    None => drop(
                        self.entries.insert(folder.into(), Entry::Folder(vec![name.to_owned()])),
                    ),
                }
                child = folder;
            }
        }
        self.entries.insert(real.into_os_string(), entry);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.len() == 1
    }

    pub(super) fn is_on_disk(&self, path: &Path) -> bool {
        self.locate(path, &mut 0).is_ok_and(|real| matches!(self.get(&real), Some(Entry::OnDisk)))
    }

    pub(super) fn has_looked_into(&self, submodule: &Path) -> bool {
        matches!(self.get(submodule), Some(Entry::Unfetched(is_seen)) if is_seen.load(Relaxed))
    }

    pub(super) fn get(&self, real: &Path) -> Option<&Entry> {
        self.entries.get(real.as_os_str())
    }

    /// What is at a real path. `None` means that the disk knows.
    fn at(&self, real: &Path) -> io::Result<Option<&Entry>> {
        match self.get(real) {
            Some(Entry::OnDisk) => return Ok(None),
            Some(entry) => return Ok(Some(entry)),
            None => {}
        }
        if let Some(Entry::Unfetched(is_seen)) = real.parent().and_then(|folder| self.get(folder)) {
            is_seen.store(true, Relaxed);
        }
        // `.git` marks the top of a repository, on either side.
        if self.coverage == Coverage::Corrections
            || !real.starts_with(&self.top)
            || real.ends_with(".git")
            || real.ancestors().any(|it| self.untracked.contains(it))
        {
            return Ok(None);
        }
        Err(io::Error::new(io::ErrorKind::NotFound, "the revision has no such file or folder"))
    }

    fn kind_at(&self, real: &Path) -> io::Result<FileKind> {
        Ok(match self.get(real) {
            Some(Entry::Folder(_) | Entry::Unfetched(_)) => FileKind::Folder,
            Some(Entry::Link(_)) => FileKind::Link,
            Some(_) => FileKind::File,
            None => self.at(real).and_then(|_| Disk.entry(real))?.kind,
        })
    }

    fn link_at(&self, real: &Path) -> io::Result<PathBuf> {
        match self.at(real)? {
            Some(Entry::Link(target)) => Ok(target.clone()),
            Some(_) => Err(io::ErrorKind::InvalidInput.into()),
            None => Disk.read_link(real),
        }
    }

    /// Follows the links among its folders, and not one that it is itself.
    fn locate(&self, path: &Path, links: &mut usize) -> io::Result<PathBuf> {
        let absolute: PathBuf = self.working_folder.join(path).components().collect();
        if self.get(&absolute).is_some() {
            return Ok(absolute);
        }
        let (Some(folder), Some(last)) = (absolute.parent(), absolute.components().next_back())
        else {
            return Ok(absolute);
        };
        let mut real = self.follow(folder, links)?;
        match last {
            Component::ParentDir => drop(real.pop()),
            name => real.push(name),
        }
        Ok(self.respelled(&real).unwrap_or(real))
    }

    /// Windows and macOS take a name in any case, and git has it in only one.
    fn respelled(&self, real: &Path) -> Option<PathBuf> {
        if self.get(real).is_some() || Disk.entry(real).ok()?.kind == FileKind::Link {
            return None;
        }
        let respelled = real.with_file_name(Disk.real_path(real).ok()?.file_name()?);
        if self.get(&respelled).is_some() { Some(respelled) } else { None }
    }

    fn follow(&self, path: &Path, links: &mut usize) -> io::Result<PathBuf> {
        let mut real = self.locate(path, links)?;
        while self.kind_at(&real)? == FileKind::Link {
            *links += 1;
            if *links > MAX_LINKS {
                return Err(io::Error::other("too many links lead to one another"));
            }
            real = self.locate(&real.with_file_name(self.link_at(&real)?), links)?;
        }
        // Windows and macOS have several spellings for the way to the repository. One that we did not know
        // for its top would have the old side read from the disk, and so pass any change.
        if real.starts_with(&self.top) { Ok(real) } else { Disk.real_path(&real) }
    }

    fn metadata_at(&self, real: &Path) -> io::Result<Metadata> {
        match self.at(real)? {
            None => Disk.entry(real),
            // If its content is missing, to read it says so.
            Some(Entry::File { objects, object, is_executable }) => {
                let bytes = objects.size(object).unwrap_or(0);
                Ok(Metadata {
                    kind: FileKind::File,
                    bytes,
                    is_executable: cfg!(unix) && *is_executable,
                })
            }
            Some(_) => Ok(Metadata::new(self.kind_at(real)?, 0)),
        }
    }
}

impl FileSystem for GitFiles {
    fn entry(&self, path: &Path) -> io::Result<Metadata> {
        self.metadata_at(&self.locate(path, &mut 0)?)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        match self.get(path) {
            Some(_) => self.kind_at(path),
            None => self.kind_at(&self.locate(path, &mut 0)?),
        }
    }

    fn target(&self, path: &Path) -> io::Result<Metadata> {
        self.metadata_at(&self.real_path(path)?)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.follow(path, &mut 0)
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.absolute(path)
    }

    fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        self.link_at(&self.locate(path, &mut 0)?)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn io::Read + '_>> {
        let real = self.real_path(path)?;
        match self.at(&real)? {
            None => Disk.open(&real),
            Some(Entry::File { objects, object, .. }) => objects.open(object),
            Some(Entry::Filtered) => {
                Err(io::Error::other("git keeps it through a filter, so its past is not known"))
            }
            Some(_) => Err(io::ErrorKind::IsADirectory.into()),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<FolderListing<'_>> {
        let real = self.real_path(folder)?;
        let mut names = match self.at(&real)? {
            None => return Disk.list(&real),
            Some(Entry::Folder(names)) => names.clone(),
            Some(Entry::Unfetched(is_seen)) => {
                is_seen.store(true, Relaxed);
                Vec::new()
            }
            Some(_) => return Err(io::ErrorKind::NotADirectory.into()),
        };
        if self.coverage == Coverage::Corrections && Disk.entry(&real).is_ok() {
            names.extend(Disk.list(&real)?.collect::<io::Result<Vec<_>>>()?);
            names.sort();
            names.dedup();
        }
        Ok(Box::new(names.into_iter().map(Ok)))
    }
}

impl PartialEq for GitFiles {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for GitFiles {}

impl fmt::Debug for GitFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GitFiles").field("top", &self.top).finish_non_exhaustive()
    }
}
