//! The one load that a check, a fix, a review, a diff, `resolve` and a conversion all start from.

use std::any::{Any, TypeId};
use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use super::Format;
use crate::adapter::{
    Contents, Extent, Load, Options, Problems, Query, Resolution, Snapshot, Subject, invalid_query,
};
use crate::problem::{Code, Error, Problem, Report};

/// A folder, a file or a text, read and checked as one format. It comes from [`Subject::load`].
///
/// ```
/// use agent_definition::bundle::Folder;
/// use agent_definition::format::{Format, Options, Subject};
///
/// let loaded = Subject::from_path("examples/agents")?.load(Format::Definition, &Options::new());
/// assert!(loaded.report().is_valid());
/// assert_eq!(loaded.value::<Folder>()?.unwrap().bundle().len(), 3);
/// assert_eq!(loaded.into_snapshot()?.access().agents().count(), 3);
/// # Ok::<(), agent_definition::Error>(())
/// ```
pub struct Loaded {
    format: Format,
    /// What the format was given.
    subject: Subject,
    /// The folder that was asked for, if the subject is only its main file.
    folder: Option<PathBuf>,
    /// A warning, if that main file is a link to one elsewhere.
    of_link: Report,
    problems: Problems,
    contents: Option<Box<dyn Contents>>,
    uses_this_machine: bool,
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
    /// Reads and checks it as `format`. Whatever goes wrong is in the result's report.
    ///
    /// A file that has its format's own name comes with the rest of its folder. A definition is
    /// checked against others only as part of a folder.
    pub fn load(&self, format: Format, options: &Options) -> Loaded {
        let mut loaded = Loaded {
            format,
            subject: self.clone(),
            folder: None,
            of_link: Report::new(),
            problems: Problems::Whole(Report::new()),
            contents: None,
            uses_this_machine: options.uses_this_machine,
        };
        let load = loaded.enter_folder().and_then(|()| load_as(format, &loaded.subject, options));
        let Load { problems, contents } = load.unwrap_or_else(Load::only_problems);
        Loaded { problems, contents, ..loaded }
    }

    /// The problems that [`load`](Self::load) finds. A folder of definitions gives a report for each
    /// file, and anything else one report.
    ///
    /// # Errors
    ///
    /// Only if a folder of definitions holds none. What cannot be read is in the reports.
    pub fn check(&self, format: Format, options: &Options) -> Result<Vec<PathReport>, Error> {
        let mut options = options.clone();
        options.wants_only_problems = true;
        let loaded = self.load(format, &options);
        let reported = |(path, report)| PathReport { path, format, report };
        if loaded.folder.is_some() {
            return Ok(vec![reported((self.path.clone(), loaded.report()))]);
        }
        match loaded.problems {
            Problems::Whole(report) => Ok(vec![reported((self.path.clone(), report))]),
            Problems::ByFile(reports) => Ok(reports.into_iter().map(reported).collect()),
            Problems::NothingThere(error) => Err(error),
        }
    }

    /// [`load`](Self::load), and then [`Loaded::into_snapshot`].
    ///
    /// # Errors
    ///
    /// As that.
    pub fn snapshot(&self, format: Format, options: &Options) -> Result<Snapshot, Error> {
        self.load(format, options).into_snapshot()
    }

    /// The main document of a folder, such as its openclaw.json, with a warning if that is a link
    /// to a file elsewhere.
    pub(super) fn main_file(&self, format: Format) -> Result<(Self, Report), Error> {
        let names = format.adapter().main_files();
        let is_there = |name: &&&str| self.files.has_entry(&self.path.join(name));
        let Some(name) = names.iter().find(is_there).or(names.first()) else {
            let message = format!(
                "a folder of the format `{format}` has no main file; `Search` takes all its files"
            );
            return Err(Problem::new(Code::MISSING_FILE, message).in_file(&self.path).into());
        };
        Self::found_in(&self.files, &self.path, Path::new(name))
    }
}

fn load_as(format: Format, subject: &Subject, options: &Options) -> Result<Load, Error> {
    #[cfg(feature = "search")]
    if options.finds_hosts && format.adapter().has_many_hosts() {
        return super::hosted_skill::load(format, subject, options);
    }
    format.adapter().load(subject, options)
}

impl Loaded {
    /// Puts the main file in the place of a folder that stands for it.
    fn enter_folder(&mut self) -> Result<(), Error> {
        if self.subject.source().is_none() && self.format.adapter().is_all_in_main_file() {
            let folder = self.subject.path.clone();
            (self.subject, self.of_link) = self.subject.main_file(self.format)?;
            self.folder = Some(folder);
        }
        Ok(())
    }

    /// What it was read as.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What was read. Of a folder that is all in one file, such as an OpenClaw config's, that is the file.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// All its errors and warnings, each with its file.
    pub fn report(&self) -> Report {
        let mut all = self.of_link.clone();
        match &self.problems {
            Problems::Whole(report) => all.merge(self.in_own_file(report.clone())),
            Problems::ByFile(reports) => {
                for (path, report) in reports {
                    all.merge(report.clone().in_file(path));
                }
            }
            Problems::NothingThere(error) => all.merge(error.clone().into()),
        }
        all
    }

    /// The typed value, or `None` if that is not a `T`. It may be there although the
    /// [`report`](Self::report) has errors.
    ///
    /// | Format | A folder, or a file with its format's own name | Any other file, or a text |
    /// |---|---|---|
    /// | `definition` | `bundle::Folder` | `AgentDefinition`; a file also gives the `Folder` of those that it leads to |
    /// | `agentcore` | `ProjectFolder` | `Project` or `AwsTargets`; a file also gives its `ProjectFolder` |
    /// | `harness` | `HarnessFile` | `Harness`; a file also gives its `HarnessFile` |
    /// | `openclaw` | `Config` | `Config` |
    /// | `zhin` | `Package` or `zhin::Workspace` | `Manifest` |
    /// | `skill` | `Skill` | `Skill` |
    /// | `claude` | `claude::Project`, and its `claude::Workspace`; a folder of subagents gives only that | `Subagent`, `Settings`, `claude::Skill` and so on |
    ///
    /// # Errors
    ///
    /// The report, if its errors have left no value.
    pub fn value<T: Any>(&self) -> Result<Option<&T>, Error> {
        let contents = self.contents()?;
        let inner = contents.inner(&self.subject, TypeId::of::<T>());
        Ok(inner.map_err(|error| self.blame(error))?.unwrap_or(contents).downcast_ref())
    }

    /// What its agents may do, as one side of a review or a diff. A definition comes with the parents
    /// and sub-agents that are beside it, and any other is out of reach.
    ///
    /// # Errors
    ///
    /// Every error of the [`report`](Self::report), and those of what comes with it.
    pub fn into_snapshot(mut self) -> Result<Snapshot, Error> {
        let warnings = self.report().into_result()?;
        let Some(contents) = self.contents.take() else { return Err(Error::new(warnings)) };
        let snapshot = contents.into_snapshot(&self.subject, &warnings);
        self.finish(snapshot, warnings)
    }

    /// For a review, which goes on past errors. `None` if there is nothing at all. An error has all that
    /// kept it from having any agent.
    pub(crate) fn into_partial_snapshot(mut self) -> Option<Result<Snapshot, Error>> {
        let report = self.report();
        let Some(contents) = self.contents.take() else {
            let is_empty_folder = self.subject.source().is_none()
                && report.errors().all(|it| it.code() == Code::MISSING_FILE)
                && !self
                    .format
                    .adapter()
                    .main_files()
                    .iter()
                    .any(|it| self.subject.files.has_entry(&self.subject.path.join(it)));
            return if is_empty_folder { None } else { Some(Err(Error::new(report))) };
        };
        let snapshot = contents.into_partial_snapshot(&self.subject, &report);
        let snapshot = snapshot.map_err(|error| error.followed_by(report.clone()));
        Some(self.finish(snapshot, report))
    }

    fn finish(
        self,
        snapshot: Result<Snapshot, Error>,
        mut report: Report,
    ) -> Result<Snapshot, Error> {
        let mut snapshot = snapshot.map_err(|error| self.blame(error))?;
        let faulty: HashSet<_> = snapshot.faults.problems().iter().map(Problem::file).collect();
        snapshot.judged_errors =
            report.errors().filter(|it| !faulty.contains(&it.file())).cloned().collect();
        report.retain(|it| !it.is_error() && self.format.adapter().is_dead_limit(it));
        snapshot.dead_limits = report;
        if let Some(folder) = self.folder {
            snapshot.extent = Extent::Folder(folder);
        }
        Ok(snapshot)
    }

    /// Its agents as they are once they have inherited: a definition with its parents' settings, a
    /// Zhin agent's prompt, budget and tools, an OpenClaw roster, or a subagent's tools.
    ///
    /// ```
    /// use agent_definition::format::{Format, Options, Query, Subject};
    ///
    /// let loaded = Subject::from_path("examples/agents")?.load(Format::Definition, &Options::new());
    /// let mut json = Vec::new();
    /// loaded.resolve(&Query::new().agent("support"))?.write_json(&mut json)?;
    /// assert!(String::from_utf8(json)?.contains(r#""enabledTools":["base"]"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The faults that keep an agent from being resolved, or [`Code::INVALID_QUERY`] if the query does
    /// not fit the format or its agents.
    pub fn resolve(&self, query: &Query) -> Result<Resolution<'_>, Error> {
        query.check(self.format.as_str(), self.format.adapter().query_support())?;
        if let Problems::NothingThere(error) = &self.problems {
            return Err(invalid_query(error.to_string()));
        }
        let query = &Query { uses_this_machine: self.uses_this_machine, ..query.clone() };
        let resolution = self.contents()?.resolve(&self.subject, &self.report(), query);
        resolution.map_err(|error| {
            if error.problems().iter().all(|it| it.code() == Code::INVALID_QUERY) {
                error
            } else {
                self.blame(error)
            }
        })
    }

    fn contents(&self) -> Result<&dyn Contents, Error> {
        self.contents.as_deref().ok_or_else(|| Error::new(self.report()))
    }

    fn blame(&self, error: Error) -> Error {
        error.map(|report| self.in_own_file(report))
    }

    /// A bare text has no name to give.
    fn in_own_file(&self, report: Report) -> Report {
        let path = self.subject.path();
        if path.as_os_str().is_empty() { report } else { report.in_file(path) }
    }
}

impl fmt::Debug for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Loaded");
        shown.field("format", &self.format).field("path", &self.subject.path);
        shown.field("report", &self.report()).finish_non_exhaustive()
    }
}
