use std::path::{Path, PathBuf};

use super::bundle;
use crate::format::{Format, Options, PathReport, Snapshot, Subject, snapshot_of_folder};
use crate::fs::{Source, or_current, size_of_file};
use crate::problem::{Code, Error, Problem, Report, words};
use crate::zhin::Workspace;

/// One thing that is checked as a whole: a bundle, a project, a workspace, a config, or a file
/// that was named.
#[derive(Clone, Debug)]
pub struct Found {
    pub(super) path: PathBuf,
    pub(super) real: PathBuf,
    pub(super) format: Format,
    pub(super) documents: Vec<FoundDocument>,
    pub(super) plan: Plan,
    /// Which of the searched folders it is from, unless it was named.
    pub(super) area: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct FoundDocument {
    pub(super) path: PathBuf,
    pub(super) real: PathBuf,
    pub(super) format: Format,
    /// Its text, if that has been read and not yet checked.
    pub(super) source: Option<Source>,
}

impl FoundDocument {
    pub(super) fn new(path: PathBuf, real: PathBuf, format: Format) -> Self {
        Self { path, real, format, source: None }
    }
}

/// How it is checked.
#[derive(Clone, Debug)]
pub(super) enum Plan {
    /// It was named, and could not be read.
    Unreadable(Error),
    Named(Subject),
    Folder,
    File,
    Workspace,
    /// Its documents, and the files beside them that they refer to.
    Bundle,
}

impl Found {
    pub(super) fn new(path: PathBuf, real: PathBuf, format: Format, plan: Plan) -> Self {
        Self { path, real, format, documents: Vec::new(), plan, area: None }
    }

    /// Its folder or, if it has none of its own, its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What it is checked as.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Its documents with their formats, such as a project's agentcore.json and each harness.json.
    /// Prompts and included files are none. A folder that is given a format is not looked into,
    /// and stands for its documents.
    pub fn documents(&self) -> impl Iterator<Item = (&Path, Format)> {
        self.documents.iter().map(|document| (&*document.path, document.format))
    }

    /// The text of a file or stream that was named, and is checked alone.
    pub fn source(&self) -> Option<&Source> {
        self.subject()?.source()
    }

    pub(super) fn subject(&self) -> Option<&Subject> {
        match &self.plan {
            Plan::Named(subject) => Some(subject),
            _ => None,
        }
    }

    /// How much text its check holds at once. A bundle and a workspace take a file at a time.
    pub(super) fn bytes(&self) -> u64 {
        let sizes = self.documents.iter().map(|it| size_of_file(&it.real, it.source.as_ref()));
        match self.plan {
            Plan::Bundle | Plan::Workspace => sizes.max().unwrap_or(0),
            _ => sizes.sum(),
        }
    }

    /// A report for each file of a bundle, and one for anything else. It fails only for a folder
    /// that was named as a bundle and is empty.
    pub(super) fn check(&mut self, options: &Options) -> Result<Vec<PathReport>, Error> {
        let checked = match &self.plan {
            Plan::Named(subject) => return subject.check(self.format, options),
            Plan::Unreadable(error) => Err(error.clone()),
            Plan::Folder => {
                Subject::from_path(&self.path).and_then(|it| it.check(self.format, options))
            }
            Plan::File => self.check_file(options).map(|report| self.reported(report)),
            Plan::Workspace => Workspace::check_in_parallel(&self.path).map(|it| self.reported(it)),
            Plan::Bundle => {
                let files = self.take_files();
                bundle::check(&self.path, files, options)
            }
        };
        Ok(checked.unwrap_or_else(|error| self.reported(Report::from(error).in_file(&self.path))))
    }

    pub(super) fn snapshot(&mut self, options: &Options) -> Result<Snapshot, Error> {
        match &self.plan {
            Plan::Named(subject) => subject.snapshot(self.format, options),
            Plan::Unreadable(error) => Err(error.clone()),
            Plan::Folder | Plan::Workspace => {
                Subject::from_path(&self.path)?.snapshot(self.format, options)
            }
            Plan::File => self.open_file()?.0.snapshot(self.format, options),
            Plan::Bundle => {
                let files = self.take_files();
                snapshot_of_folder(bundle::read(&self.path, files)?, &self.path)
            }
        }
    }

    fn take_files(&mut self) -> bundle::Files {
        let take = |it: &mut FoundDocument| {
            (it.path.file_name().unwrap_or_default().into(), it.source.take())
        };
        self.documents.iter_mut().map(take).collect()
    }

    fn open_file(&self) -> Result<(Subject, Report), Error> {
        let folder = or_current(self.path.parent().unwrap_or(&self.path));
        Subject::found_in(folder, self.path.file_name().unwrap_or_default().as_ref())
    }

    fn check_file(&self, options: &Options) -> Result<Report, Error> {
        let (file, mut report) = self.open_file()?;
        report.merge(PathReport::merge(file.check(self.format, options)?));
        // Its folder would have been checked, had the name been exactly the format's own.
        if matches!(self.format, Format::Zhin | Format::Skill)
            && self.format.is_own_name(&self.path)
        {
            let own = words::quote(self.format.main_files()[0]);
            let problem = Problem::new(Code::UNSEEN_BY_ZHIN, format!("Zhin looks only for {own}"));
            report.merge(problem.with_help("rename it").into_warning().in_file(&self.path).into());
        }
        Ok(report)
    }

    fn reported(&self, report: Report) -> Vec<PathReport> {
        vec![PathReport { path: self.path.clone(), format: self.format, report }]
    }
}
