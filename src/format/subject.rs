use std::path::{Path, PathBuf};

use super::{Extent, Format, Options, Snapshot, detect};
use crate::fs::{Root, Source, or_current};
use crate::problem::{Code, Error, Problem, Report};

/// Something to check, whose format may not be known: a folder, a file, or the text of a stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    path: PathBuf,
    content: SubjectKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum SubjectKind {
    Folder,
    File(Source),
    Stream(Source),
}

/// The problems of one document, with all that belongs to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathReport {
    /// The file or folder.
    pub path: PathBuf,
    /// What it was checked as.
    pub format: Format,
    /// Its errors and warnings. One that names no file is about `path`.
    pub report: Report,
}

impl Subject {
    /// Takes a folder, or reads a file. A pipe is read to its end, and counts as a stream.
    ///
    /// # Errors
    ///
    /// As [`Source::from_path`].
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref().to_owned();
        let content = if path.is_dir() {
            SubjectKind::Folder
        } else if path.is_file() {
            SubjectKind::File(Source::from_path(&path)?)
        } else {
            SubjectKind::Stream(Source::from_path(&path)?)
        };
        Ok(Self { path, content })
    }

    /// A text that is not on disk. `name` helps detection, and nothing is read from it.
    pub fn from_source(name: impl Into<PathBuf>, source: Source) -> Self {
        Self { path: name.into(), content: SubjectKind::Stream(source) }
    }

    /// The path, or the stream's name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text, unless this is a folder.
    pub fn source(&self) -> Option<&Source> {
        match &self.content {
            SubjectKind::Folder => None,
            SubjectKind::File(source) | SubjectKind::Stream(source) => Some(source),
        }
    }

    /// Whether this is a regular file, which has neighbours and can be replaced.
    pub fn is_file(&self) -> bool {
        matches!(self.content, SubjectKind::File(_))
    }

    /// The folder itself, or the one that the file is in. A stream has none.
    pub fn folder(&self) -> Option<&Path> {
        match self.content {
            SubjectKind::Folder => Some(&self.path),
            SubjectKind::File(_) => self.path.parent().map(or_current),
            SubjectKind::Stream(_) => None,
        }
    }

    /// The format, or `None` if it is none of this build's, as far as names and keys can tell.
    pub fn detect(&self) -> Option<Format> {
        match self.source() {
            Some(source) => Format::detect(&self.path, source.text()),
            None => detect::of_folder(&self.path, |format, main| main.detect() == Some(format)),
        }
    }

    /// The nearest format, for what someone has named as one of ours. What resembles none is
    /// taken for a definition.
    pub fn guess(&self) -> Format {
        match self.source() {
            Some(source) => Format::guess(&self.path, source.text()),
            // A bundle may have an agent whose key is `agent` or `harness`.
            None => detect::of_folder(&self.path, |_, main| main.guess() != Format::Definition)
                .unwrap_or(Format::Definition),
        }
    }

    /// Checks it as `format`. A folder of definitions gives a report for each file, and anything
    /// else one report.
    ///
    /// A file that has its format's own name gets the checks of its folder. A definition is
    /// checked against others only as part of a folder.
    ///
    /// # Errors
    ///
    /// Only if a folder of definitions holds none. What cannot be read is in the reports.
    pub fn check(&self, format: Format, options: &Options) -> Result<Vec<PathReport>, Error> {
        let row = format.row();
        let report = match &self.content {
            SubjectKind::Folder => return (row.check_folder)(self, options),
            SubjectKind::File(source) => (row.check_file)(&self.path, source, options),
            SubjectKind::Stream(source) => (row.check_source)(source, options),
        };
        Ok(self.reported(format, report))
    }

    /// Reads it as `format`, to be reviewed or compared.
    ///
    /// A file that has its format's own name comes with the rest of its folder. A definition comes
    /// with the parents and sub-agents that are beside it, and any other is out of reach.
    ///
    /// # Errors
    ///
    /// Every error of [`check`](Self::check), and those of what comes with it.
    pub fn snapshot(&self, format: Format, options: &Options) -> Result<Snapshot, Error> {
        (format.row().snapshot)(self, options).map_err(|error| error.in_file(&self.path))
    }

    /// [`check`](Self::check), as one report.
    pub(super) fn problems(&self, format: Format, options: &Options) -> Result<Report, Error> {
        self.check(format, options).map(PathReport::merge)
    }

    pub(super) fn text(&self) -> &str {
        self.source().map_or("", Source::text)
    }

    pub(super) fn extent(&self) -> Extent {
        match self.content {
            SubjectKind::Folder => Extent::Folder(self.path.clone()),
            _ => Extent::File(self.path.parent().unwrap_or(&self.path).to_owned()),
        }
    }

    /// The main document of a folder, such as its openclaw.json, with a warning if that is a link
    /// to a file elsewhere. A file or stream gives itself.
    ///
    /// # Errors
    ///
    /// If there is no such regular file, or it cannot be read.
    pub fn main_file(&self, format: Format) -> Result<(Self, Report), Error> {
        if self.source().is_some() {
            return Ok((self.clone(), Report::default()));
        }
        let names = format.row().main_files;
        let is_there = |name: &&&str| self.path.join(name).symlink_metadata().is_ok();
        let Some(name) = names.iter().find(is_there).or(names.first()) else {
            let message = format!(
                "a folder of the format `{format}` has no main file; `Search` takes all its files"
            );
            return Err(Problem::new(Code::MISSING_FILE, message).in_file(&self.path).into());
        };
        Self::found_in(&self.path, Path::new(name))
    }

    /// A file that a folder led to, with a warning if it is a link to one elsewhere.
    pub(crate) fn found_in(folder: &Path, name: &Path) -> Result<(Self, Report), Error> {
        let (root, path) = (Root::open(folder)?, folder.join(name));
        let (file, warning) = root.follow(name).map_err(|it| root.explain(it).in_file(&path))?;
        let warnings = warning.map(Report::from).unwrap_or_default().in_file(&path);
        Ok((Self { path, content: SubjectKind::File(root.read(&file)?) }, warnings))
    }

    /// Checks a folder that is all in its main file, and what that file leads to.
    pub(super) fn check_main_file(
        &self,
        format: Format,
        options: &Options,
    ) -> Result<Vec<PathReport>, Error> {
        let report = match self.main_file(format) {
            Ok((file, mut report)) => {
                report.merge(PathReport::merge(file.check(format, options)?));
                report
            }
            Err(error) => error.into(),
        };
        Ok(self.reported(format, report))
    }

    pub(super) fn reported(&self, format: Format, report: Report) -> Vec<PathReport> {
        vec![PathReport { path: self.path.clone(), format, report }]
    }
}

impl PathReport {
    pub(crate) fn merge(reports: Vec<Self>) -> Report {
        let mut all = Report::default();
        for Self { path, report, .. } in reports {
            all.merge(report.in_file(path));
        }
        all
    }
}
