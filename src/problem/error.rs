use std::convert::Infallible;
#[cfg(feature = "toolkit")]
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

#[cfg(feature = "toolkit")]
use super::{Code, words};
use super::{Pointer, Problem, Report};

/// Why a document could not be read, built or written: one or more [`Problem`]s.
///
/// It displays as one line for each, and serializes as a [`Report`] does.
///
/// ```
/// use agent_definition::AgentDefinition;
///
/// let error = AgentDefinition::from_json(r#"{"timeoutSeconds": "600"}"#).unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "1:1: missing key `configName`\n\
///      1:20: /timeoutSeconds: expected a whole number, found a string (write 600, without quotes)"
/// );
/// ```
#[derive(Clone, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Cause>);

#[derive(Clone, Debug)]
struct Cause {
    report: Report,
    io: Option<Arc<io::Error>>,
}

// By hand, so that the source is an `io::Error` and not an `Arc` of one.
impl std::error::Error for Cause {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.io.as_deref().map(|error| error as _)
    }
}

impl Error {
    /// The problems, of which at least one is an error.
    pub fn problems(&self) -> &[Problem] {
        self.0.report.problems()
    }

    /// How many more problems were found than the 100 that are listed for a document.
    pub fn omitted(&self) -> usize {
        self.0.report.omitted()
    }

    /// The system's error, if a file or stream failed rather than its content. It is also the `source`.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_deref()
    }

    /// Moves every pointer below `prefix`, for a document embedded in a larger one.
    #[must_use]
    pub fn prefixed(self, prefix: &Pointer) -> Self {
        self.map(|report| report.prefixed(prefix))
    }

    /// `report` must hold an error.
    pub(crate) fn new(report: Report) -> Self {
        Self(Box::new(Cause { report, io: None }))
    }

    pub(crate) fn map(mut self, change: impl FnOnce(Report) -> Report) -> Self {
        self.0.report = change(std::mem::take(&mut self.0.report));
        self
    }
}

#[cfg(feature = "toolkit")]
impl Error {
    /// `action` completes "cannot …": `"read"`, `"list the folder"`.
    pub(crate) fn io(action: &str, error: io::Error) -> Self {
        let report = Problem::new(
            Code::IO,
            format!("cannot {action}: {}", words::escape(&error.to_string())),
        )
        .into();
        Self(Box::new(Cause { report, io: Some(Arc::new(error)) }))
    }

    pub(crate) fn in_file(self, file: &Path) -> Self {
        self.map(|report| report.in_file(file))
    }

    pub(crate) fn followed_by(self, more: Report) -> Self {
        self.map(|mut report| {
            report.merge(more);
            report
        })
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.report, f)
    }
}

/// The same lines as `Display`, since `unwrap` and a `main` that fails print this.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Error {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.report.serialize(serializer)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::new(problem.into_error().into())
    }
}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

impl From<Error> for Report {
    fn from(error: Error) -> Self {
        error.0.report
    }
}
