//! The one way to look at files, wherever they are.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::Disk;
use super::memory::MemoryFiles;
use super::source::{self, Source, Sources};
use super::system::{FileKind, FileSystem, FolderListing, Metadata};
use crate::problem::limits::past_limit;
use crate::problem::{Error, Limits, Problem};

/// Where files come from. It is cheap to clone.
///
/// It opens any path that it is given. For the paths that a document or a folder leads to, use a
/// [`Root`](super::Root), which keeps them inside one folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Files {
    #[default]
    Disk,
    Memory(MemoryFiles),
    Edited(Arc<EditedFiles>),
    #[cfg(feature = "search")]
    Git(Arc<super::git::GitFiles>),
}

impl Files {
    /// These files as they would be if each of `texts` were saved over the file at its path.
    pub(crate) fn with_texts(&self, texts: &Sources) -> Self {
        let by_real_path =
            |(path, text): (&PathBuf, &Source)| Some((self.real_path(path).ok()?, text.clone()));
        let texts = texts.iter().filter_map(by_real_path).collect();
        Self::Edited(Arc::new(EditedFiles { saved: self.clone(), texts }))
    }

    fn system(&self) -> &dyn FileSystem {
        match self {
            Self::Disk => &Disk,
            Self::Memory(files) => files,
            Self::Edited(files) => &**files,
            #[cfg(feature = "search")]
            Self::Git(files) => &**files,
        }
    }

    /// What is at `path` itself, which may be a link.
    pub(crate) fn entry(&self, path: &Path) -> io::Result<Metadata> {
        self.system().entry(path)
    }

    /// What `path` leads to, through any link.
    pub(crate) fn target(&self, path: &Path) -> io::Result<Metadata> {
        self.system().target(path)
    }

    pub(crate) fn kind(&self, path: &Path) -> io::Result<FileKind> {
        self.system().kind(path)
    }

    /// Whether anything is at `path`, if only a broken link.
    pub(crate) fn has_entry(&self, path: &Path) -> bool {
        self.kind(path).is_ok()
    }

    pub(crate) fn exists(&self, path: &Path) -> bool {
        self.target(path).is_ok()
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.target(path).is_ok_and(|target| target.kind == FileKind::File)
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        self.target(path).is_ok_and(|target| target.kind == FileKind::Folder)
    }

    pub(crate) fn is_special(&self, path: &Path) -> bool {
        self.target(path).is_ok_and(|target| target.kind == FileKind::Special)
    }

    pub(crate) fn is_link(&self, path: &Path) -> bool {
        self.kind(path).is_ok_and(|kind| kind == FileKind::Link)
    }

    /// The size of a file, whose text may have been read already. What is not there has none.
    pub(crate) fn size_of(&self, path: &Path, source: Option<&Source>) -> u64 {
        match source {
            Some(source) => source.text().len() as u64,
            None => self.target(path).map_or(0, |target| target.bytes),
        }
    }

    /// The absolute path of what `path` leads to, with no link, `.` or `..` in it.
    pub(crate) fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.system().real_path(path)
    }

    /// `path` from the working folder. Nothing need be there.
    pub(crate) fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        self.system().absolute(path)
    }

    pub(crate) fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        self.system().read_link(path)
    }

    /// The text of a file. A pipe is read to its end.
    pub(crate) fn read(&self, path: &Path) -> Result<Source, Error> {
        let source = self.read_bytes(path).and_then(|bytes| Source::of_bytes(&bytes));
        source.map_err(|error| error.in_file(path))
    }

    /// At most one byte more than a document may have. Its error names no file.
    pub(crate) fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let mut file = self.system().open(path).map_err(|error| Error::io("read", error))?;
        source::read_bytes(&mut file)
    }

    /// A file of any size, to be read bit by bit.
    #[cfg(feature = "search")]
    pub(crate) fn open(&self, path: &Path) -> io::Result<Box<dyn io::Read + '_>> {
        self.system().open(path)
    }

    /// The names in a folder, sorted. Its error names no file.
    pub(crate) fn list(&self, folder: &Path) -> Result<Vec<OsString>, Error> {
        let unlisted = |error| Error::io("list the folder", error);
        let mut names = Vec::new();
        for name in self.system().list(folder).map_err(unlisted)? {
            if names.len() == Limits::current().total_entries {
                return Err(too_many_entries().into());
            }
            names.push(name.map_err(unlisted)?);
        }
        names.sort();
        Ok(names)
    }

    /// Whether a folder is there, and has anything in it.
    pub(crate) fn has_children(&self, folder: &Path) -> bool {
        self.system().list(folder).is_ok_and(|mut names| names.next().is_some())
    }
}

pub(super) fn too_many_entries() -> Problem {
    let limit = Limits::current().total_entries;
    past_limit("total_entries", format!("the folder has more than the limit of {limit} entries"))
}

impl Source {
    /// Reads a file as [`from_reader`](Self::from_reader) reads a stream.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, holds more than 16 MiB, or is in another encoding.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        Files::Disk.read(path.as_ref())
    }
}

/// Files of which some have a new text that is not saved yet.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct EditedFiles {
    saved: Files,
    /// By real path.
    texts: BTreeMap<PathBuf, Source>,
}

impl EditedFiles {
    fn new_bytes(&self, path: &Path) -> Option<Vec<u8>> {
        self.texts.get(&self.saved.real_path(path).ok()?).map(Source::to_bytes)
    }

    fn with_new_size(&self, path: &Path, saved: Metadata) -> Metadata {
        match self.new_bytes(path) {
            Some(new) if saved.kind == FileKind::File => {
                Metadata { bytes: new.len() as u64, ..saved }
            }
            _ => saved,
        }
    }
}

impl FileSystem for EditedFiles {
    fn entry(&self, path: &Path) -> io::Result<Metadata> {
        Ok(self.with_new_size(path, self.saved.entry(path)?))
    }

    fn target(&self, path: &Path) -> io::Result<Metadata> {
        Ok(self.with_new_size(path, self.saved.target(path)?))
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.saved.real_path(path)
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        self.saved.absolute(path)
    }

    fn read_link(&self, path: &Path) -> io::Result<PathBuf> {
        self.saved.read_link(path)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn io::Read + '_>> {
        match self.new_bytes(path) {
            Some(new) => Ok(Box::new(io::Cursor::new(new))),
            None => self.saved.system().open(path),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<FolderListing<'_>> {
        self.saved.system().list(folder)
    }
}
