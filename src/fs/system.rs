//! What a source of files must answer.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

/// A tree of files that can be read. Each method fails as the disk would.
pub(super) trait FileSystem {
    /// What is at `path` itself, which may be a link.
    fn entry(&self, path: &Path) -> io::Result<Metadata>;

    /// The kind of that, which may be quicker to tell.
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        Ok(self.entry(path)?.kind)
    }

    /// What `path` leads to, through any link.
    fn target(&self, path: &Path) -> io::Result<Metadata>;

    /// The absolute path of what `path` leads to, with no link, `.` or `..` in it.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// `path` from the working folder. Nothing need be there.
    fn absolute(&self, path: &Path) -> io::Result<PathBuf>;

    /// The text of a link.
    fn read_link(&self, path: &Path) -> io::Result<PathBuf>;

    fn open(&self, path: &Path) -> io::Result<Box<dyn io::Read + '_>>;

    /// The names in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<FolderListing<'_>>;
}

pub(super) type FolderListing<'a> = Box<dyn Iterator<Item = io::Result<OsString>> + 'a>;

#[derive(Clone, Copy)]
pub(crate) struct Metadata {
    pub(crate) kind: FileKind,
    pub(crate) bytes: u64,
    /// Always false where the system has no such permission.
    pub(crate) is_executable: bool,
}

impl Metadata {
    pub(super) fn new(kind: FileKind, bytes: u64) -> Self {
        Self { kind, bytes, is_executable: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    File,
    Folder,
    Link,
    /// A pipe, a device or a socket, which may block or never end.
    Special,
}

impl FileKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::File => "a regular file",
            Self::Folder => "a folder",
            Self::Link => "a link",
            Self::Special => "a special file",
        }
    }
}
