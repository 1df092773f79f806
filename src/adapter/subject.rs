//! What a format is asked to load.

use std::path::{Path, PathBuf};

use super::snapshot::Extent;
use crate::fs::{FileKind, Files, MemoryFiles, Root, Source, or_current};
use crate::problem::{Error, Report};

/// Something to check, whose format may not be known: a folder, a file, or the text of a stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    pub(crate) files: Files,
    pub(crate) path: PathBuf,
    pub(crate) kind: SubjectKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SubjectKind {
    Folder,
    /// A folder of many agents, with the files that a search has picked in it.
    Selection(Vec<SelectedFile>),
    File(Source),
    Stream(Source),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SelectedFile {
    pub(crate) name: PathBuf,
    /// Its text, if the search has read that already.
    pub(crate) source: Option<Source>,
}

impl Subject {
    /// Takes a folder, or reads a file. A pipe is read to its end, and counts as a stream.
    ///
    /// # Errors
    ///
    /// As [`Source::from_path`].
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open(&Files::Disk, path.as_ref())
    }

    /// Takes a folder or a file of a tree in memory. All that it leads to is looked for there.
    ///
    /// # Errors
    ///
    /// If nothing is at `path`, or as [`Source::from_reader`].
    pub fn from_memory(files: &MemoryFiles, path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open(&Files::Memory(files.clone()), path.as_ref())
    }

    /// A text that is in no folder. `name` helps detection, and nothing is read from it.
    pub fn from_source(name: impl Into<PathBuf>, source: Source) -> Self {
        let files = Files::Memory(MemoryFiles::new());
        Self { files, path: name.into(), kind: SubjectKind::Stream(source) }
    }

    pub(crate) fn open(files: &Files, path: &Path) -> Result<Self, Error> {
        let kind = match files.target(path).map(|target| target.kind) {
            Ok(FileKind::Folder) => SubjectKind::Folder,
            Ok(FileKind::File) => SubjectKind::File(files.read(path)?),
            _ => SubjectKind::Stream(files.read(path)?),
        };
        Ok(Self { files: files.clone(), path: path.to_owned(), kind })
    }

    /// A file that a folder led to, with a warning if it is a link to one elsewhere.
    pub(crate) fn found_in(
        files: &Files,
        folder: &Path,
        name: &Path,
    ) -> Result<(Self, Report), Error> {
        let (root, path) = (Root::open(files, folder)?, folder.join(name));
        let (file, warning) = root.follow(name).map_err(|it| root.explain(it).in_file(&path))?;
        let warnings = Report::from_iter(warning).in_file(&path);
        let kind = SubjectKind::File(root.read(&file)?);
        Ok((Self { files: files.clone(), path, kind }, warnings))
    }

    /// The path, or the stream's name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text, unless this is a folder.
    pub fn source(&self) -> Option<&Source> {
        match &self.kind {
            SubjectKind::Folder | SubjectKind::Selection(_) => None,
            SubjectKind::File(source) | SubjectKind::Stream(source) => Some(source),
        }
    }

    /// Whether this is a regular file, which has neighbours.
    pub fn is_file(&self) -> bool {
        matches!(self.kind, SubjectKind::File(_))
    }

    /// The folder itself, or the one that the file is in. A stream has none.
    pub fn folder(&self) -> Option<&Path> {
        match self.kind {
            SubjectKind::Folder | SubjectKind::Selection(_) => Some(&self.path),
            SubjectKind::File(_) => self.path.parent().map(or_current),
            SubjectKind::Stream(_) => None,
        }
    }

    /// The text of a format that is never given a folder.
    pub(crate) fn source_or_empty(&self) -> Source {
        self.source().cloned().unwrap_or_else(|| Source::of_text(""))
    }

    /// Whether this is a regular file of this name, in whatever case.
    pub(crate) fn is_file_named(&self, name: &str) -> bool {
        self.is_file() && self.path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
    }

    pub(crate) fn extent(&self) -> Extent {
        match self.source() {
            None => Extent::Folder(self.path.clone()),
            Some(_) => Extent::File(self.path.parent().unwrap_or(&self.path).to_owned()),
        }
    }
}
