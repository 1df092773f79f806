use std::path::{Path, PathBuf};

use crate::adapter::{SelectedFile, SubjectKind};
use crate::format::{Format, Options, PathReport, Snapshot, Subject};
use crate::fs::{Files, Source, or_current};
use crate::problem::{Error, Report};

/// One thing that is checked as a whole: a bundle, a project, a workspace, a config, or a file
/// that was named.
#[derive(Clone, Debug)]
pub struct Found {
    pub(super) files: Files,
    pub(super) path: PathBuf,
    pub(super) real: PathBuf,
    pub(super) format: Format,
    pub(super) documents: Vec<FoundDocument>,
    pub(super) plan: HowToLoad,
    /// Which of the searched folders it is from, unless it was named.
    pub(super) area: Option<usize>,
    /// The real paths of its parts that are ignored or excluded.
    pub(super) left_out: Vec<PathBuf>,
    /// Whether the caller has named its format.
    pub(super) has_named_format: bool,
    /// Whether it lies where its program does not look.
    pub(super) is_stray: bool,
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
pub(super) enum HowToLoad {
    /// It was named, and could not be read.
    Unreadable(Error),
    Named(Subject),
    Folder,
    File,
    /// A folder of many agents, such as a bundle or a workspace, from its documents on.
    Selection,
}

impl Found {
    pub(super) fn new(
        files: &Files,
        path: PathBuf,
        real: PathBuf,
        format: Format,
        plan: HowToLoad,
    ) -> Self {
        let (documents, area, left_out, has_named_format, is_stray) = Default::default();
        Self {
            files: files.clone(),
            path,
            real,
            format,
            documents,
            plan,
            area,
            left_out,
            has_named_format,
            is_stray,
        }
    }

    /// The options with which it is loaded.
    pub(super) fn options(&self, options: &Options) -> Options {
        let mut options = options.clone();
        (options.finds_hosts, options.left_out) = (!self.has_named_format, self.left_out.clone());
        options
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
            HowToLoad::Named(subject) => Some(subject),
            _ => None,
        }
    }

    /// How much text its check holds at once. A bundle and a workspace take a file at a time.
    pub(super) fn bytes(&self) -> u64 {
        let sizes =
            self.documents.iter().map(|it| self.files.size_of(&it.real, it.source.as_ref()));
        match self.plan {
            HowToLoad::Selection => sizes.max().unwrap_or(0),
            _ => sizes.sum(),
        }
    }

    /// A report for each file of a bundle, and one for anything else. It fails only for a folder
    /// that was named as a bundle and is empty.
    pub(super) fn check(&mut self, options: &Options) -> Result<Vec<PathReport>, Error> {
        let options = &self.options(options);
        let (subject, warnings) = match self.open() {
            Ok(opened) => opened,
            Err(error) => return Ok(self.reported(error.into())),
        };
        if matches!(self.plan, HowToLoad::File) {
            return Ok(self.reported(self.check_file(&subject, warnings, options)));
        }
        subject.check(self.format, options)
    }

    pub(super) fn snapshot(&mut self, options: &Options) -> Result<Snapshot, Error> {
        self.open()?.0.snapshot(self.format, &self.options(options))
    }

    /// For a review, which goes on past errors. `None` if there is nothing in it.
    pub(super) fn partial_snapshot(
        &mut self,
        options: &Options,
    ) -> Option<Result<Snapshot, Error>> {
        match self.open() {
            Ok((subject, _)) => {
                subject.load(self.format, &self.options(options)).into_partial_snapshot()
            }
            Err(error) => Some(Err(error)),
        }
    }

    /// What its format is to load, with a warning if that is a link to a file elsewhere.
    fn open(&mut self) -> Result<(Subject, Report), Error> {
        let subject = match &self.plan {
            HowToLoad::Unreadable(error) => return Err(error.clone()),
            HowToLoad::Named(subject) => subject.clone(),
            HowToLoad::Folder => Subject::open(&self.files, &self.path)?,
            HowToLoad::File => {
                let folder = or_current(self.path.parent().unwrap_or(&self.path));
                let name = self.path.file_name().unwrap_or_default();
                return Subject::found_in(&self.files, folder, name.as_ref());
            }
            HowToLoad::Selection => {
                // The texts are handed over, so that they are freed once this has been loaded.
                let select = |document: &mut FoundDocument| SelectedFile {
                    name: document.path.file_name().unwrap_or_default().into(),
                    source: document.source.take(),
                };
                let kind = SubjectKind::Selection(self.documents.iter_mut().map(select).collect());
                Subject { files: self.files.clone(), path: self.path.clone(), kind }
            }
        };
        Ok((subject, Report::new()))
    }

    fn check_file(&self, file: &Subject, mut report: Report, options: &Options) -> Report {
        report.merge(file.load(self.format, options).report());
        let host = self.format.adapter().skill_host();
        let is_for_format = !(options.finds_hosts && self.format.adapter().has_many_hosts())
            || host.is_some_and(|it| it.hosts(&self.files, &self.path));
        // Its folder would have been checked, had the name been exactly the format's own.
        if self.format.is_own_name(&self.path)
            && is_for_format
            && let Some(problem) = self.format.adapter().wrong_case()
        {
            report.merge(problem.in_file(&self.path).into());
        }
        report
    }

    fn reported(&self, report: Report) -> Vec<PathReport> {
        let report = report.in_file(&self.path);
        vec![PathReport { path: self.path.clone(), format: self.format, report }]
    }
}
