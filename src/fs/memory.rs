//! Files that a program holds in memory.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use super::paths::without_dots;
use super::system::{FileKind, FileSystem, FolderListing, Metadata};
use crate::problem::{Code, Error, Problem};

/// The top of the tree, which is its working folder too. It is not `/`, so that `..` and an absolute
/// path lead out of the tree, as they would once its files were deployed.
pub(super) const TOP: &str = "/(memory)";

/// Much is asked of each folder above a file, so a path's cost grows with the square of its depth.
const MAX_DEPTH: usize = 64;

/// Linux's limit on a path.
const MAX_PATH_BYTES: usize = 4096;

/// A tree of files in memory, such as an upload. It is checked, reviewed and fixed like a folder, and
/// the disk is never touched.
///
/// Paths lead from the top of the tree, which is `.`. A folder is there if a file is in it, and there
/// are no links. It is cheap to clone, and `Debug` shows only the paths.
///
/// ```
/// use agent_definition::MemoryFiles;
/// use agent_definition::format::{Format, Options, Subject};
///
/// let mut upload = MemoryFiles::new();
/// upload.insert("desk.json", r#"{"configName": "desk", "parentAgentKey": "base"}"#)?;
///
/// let loaded = Subject::from_memory(&upload, ".")?.load(Format::Definition, &Options::new());
/// assert_eq!(loaded.report().problems()[0].pointer(), "/parentAgentKey");
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct MemoryFiles {
    /// Paths sort part by part, so all that is in a folder comes right after that folder's path.
    files: Arc<BTreeMap<PathBuf, Arc<[u8]>>>,
}

impl MemoryFiles {
    /// A tree with no file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one at `path`. Its bytes are decoded when it is read. An
    /// archive's entry for a folder, which ends in `/` and has no bytes, is passed over.
    ///
    /// # Errors
    ///
    /// If `path` is empty, absolute, has `..` in it, or has more than 64 parts or 4,096 bytes. Also if
    /// a folder is at `path`, or a file is where one of its folders would be.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let path = path.as_ref();
        if path.as_os_str().as_encoded_bytes().ends_with(b"/") && bytes.as_ref().is_empty() {
            return Ok(());
        }
        let key = self.place_for(path).map_err(|problem| problem.in_file(path))?;
        Arc::make_mut(&mut self.files).insert(key, bytes.as_ref().into());
        Ok(())
    }

    /// Takes a file out, and says whether it was there.
    pub fn remove(&mut self, path: impl AsRef<Path>) -> bool {
        Arc::make_mut(&mut self.files).remove(&key_of(path.as_ref())).is_some()
    }

    /// The bytes of the file at `path`.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<&[u8]> {
        self.files.get(&key_of(path.as_ref())).map(|bytes| &**bytes)
    }

    /// Each file's path and bytes, in the order of the paths.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files.iter().map(|(key, bytes)| (key.strip_prefix(TOP).unwrap_or(key), &**bytes))
    }

    fn place_for(&self, path: &Path) -> Result<PathBuf, Problem> {
        if path.as_os_str().len() > MAX_PATH_BYTES || path.components().count() > MAX_DEPTH {
            let message = format!(
                "the path is past the limit of {MAX_DEPTH} parts or {MAX_PATH_BYTES} bytes"
            );
            return Err(Problem::new(Code::TOO_LARGE, message));
        }
        if !path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(Problem::new(Code::OUTSIDE_ROOT, "this path may lead out of the tree")
                .with_help("write it from the top of the tree, without `..` or a leading `/`"));
        }
        let key = key_of(path);
        if self.is_folder(&key) {
            return Err(Problem::new(Code::CONFLICT, "this path is a folder's, and not a file's"));
        }
        if key.ancestors().skip(1).any(|folder| self.files.contains_key(folder)) {
            return Err(Problem::new(Code::CONFLICT, "one of this path's folders is a file"));
        }
        Ok(key)
    }

    fn is_folder(&self, key: &Path) -> bool {
        key == Path::new(TOP) || key.starts_with(TOP) && self.below(key.to_owned()).next().is_some()
    }

    /// For each file in a folder, at any depth, the first name on the way to it.
    fn below(&self, folder: PathBuf) -> impl Iterator<Item = &OsStr> {
        let after = self.files.range::<Path, _>((Bound::Excluded(&*folder), Bound::Unbounded));
        after.map_while(move |(key, _)| key.strip_prefix(&folder).ok()?.iter().next())
    }
}

fn key_of(path: &Path) -> PathBuf {
    without_dots(&Path::new(TOP).join(path))
}

impl FileSystem for MemoryFiles {
    fn entry(&self, path: &Path) -> io::Result<Metadata> {
        let key = key_of(path);
        if let Some(bytes) = self.files.get(&key) {
            return Ok(Metadata::new(FileKind::File, bytes.len() as u64));
        }
        if self.is_folder(&key) {
            return Ok(Metadata::new(FileKind::Folder, 0));
        }
        Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file or folder"))
    }

    fn target(&self, path: &Path) -> io::Result<Metadata> {
        self.entry(path)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.entry(path)?;
        Ok(key_of(path))
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(key_of(path))
    }

    fn read_link(&self, _: &Path) -> io::Result<PathBuf> {
        Err(io::ErrorKind::InvalidInput.into())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn io::Read + '_>> {
        self.entry(path)?;
        Ok(Box::new(self.get(path).ok_or(io::ErrorKind::IsADirectory)?))
    }

    fn list(&self, folder: &Path) -> io::Result<FolderListing<'_>> {
        if self.entry(folder)?.kind != FileKind::Folder {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        let mut names: Vec<_> = self.below(key_of(folder)).collect();
        names.dedup();
        Ok(Box::new(names.into_iter().map(|name| Ok(name.to_owned()))))
    }
}

impl fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(|(path, _)| path)).finish()
    }
}
