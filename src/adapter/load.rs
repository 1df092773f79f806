//! What a format gives for a folder, a file or a text.

use std::any::{Any, TypeId};
use std::path::PathBuf;
use std::sync::OnceLock;

use super::query::{Query, Resolution, invalid_query};
use super::snapshot::Snapshot;
use super::subject::Subject;
use crate::problem::{Error, Examined, Report};

pub(crate) struct Load {
    pub(crate) problems: Problems,
    /// `None` if errors left no value, or only the problems were wanted.
    pub(crate) contents: Option<Box<dyn Contents>>,
}

#[derive(Clone)]
pub(crate) enum Problems {
    Whole(Report),
    /// For a folder in which each file is an agent of its own.
    ByFile(Vec<(PathBuf, Report)>),
    /// The folder has no such file, which is no fault of an agent.
    NothingThere(Error),
}

impl Load {
    pub(crate) fn new(contents: impl Contents, report: Report) -> Self {
        Self { problems: Problems::Whole(report), contents: Some(Box::new(contents)) }
    }

    pub(crate) fn only_problems(report: impl Into<Report>) -> Self {
        Self { problems: Problems::Whole(report.into()), contents: None }
    }

    /// For a document that `wrap` makes contents of.
    pub(crate) fn of<T, C: Contents>(examined: Examined<T>, wrap: impl FnOnce(T) -> C) -> Self {
        match examined.value {
            Some(value) => Self::new(wrap(value), examined.report),
            None => Self::only_problems(examined.report),
        }
    }
}

/// A format's typed value. Each method is given the subject and the report of its load.
pub(crate) trait Contents: Any + Send + Sync {
    /// The value to hand to a user who wants this type, where that is not the contents themselves.
    fn inner(&self, _subject: &Subject, _wanted: TypeId) -> Result<Option<&dyn Any>, Error> {
        Ok(None)
    }

    /// What its agents may do, and what a diff compares. `warnings` has no error.
    fn into_snapshot(
        self: Box<Self>,
        subject: &Subject,
        warnings: &Report,
    ) -> Result<Snapshot, Error>;

    /// The same for a review, where `report` may have errors. What loads is judged as it is written, and
    /// the errors whose effect is not known become the snapshot's faults.
    fn into_partial_snapshot(
        self: Box<Self>,
        subject: &Subject,
        report: &Report,
    ) -> Result<Snapshot, Error> {
        Ok(self.into_snapshot(subject, report)?.with_faults(report.clone()))
    }

    fn resolve(&self, _: &Subject, _: &Report, _: &Query) -> Result<Resolution<'_>, Error> {
        Err(invalid_query("this format has nothing to resolve"))
    }
}

/// A part of a load that few of its users need, and so is made when it is first asked for.
pub(crate) struct Lazy<T>(OnceLock<Result<T, Error>>);

impl<T> Lazy<T> {
    pub(crate) fn new() -> Self {
        Self(OnceLock::new())
    }

    pub(crate) fn get(&self, make: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
        self.0.get_or_init(make).as_ref().map_err(Error::clone)
    }
}
