use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

#[cfg(feature = "toolkit")]
use super::{Code, Severity};
use super::{Error, Fix, Lines, Pointer, Problem};

/// The index of a problem's text, its bytes there, and whether they are its own or an ancestor's.
type ProblemPlace = (usize, Range<usize>, bool);

/// The errors and warnings that a check found, which may be none.
///
/// At most 100 problems are listed for a document, and the rest are counted. Warnings never crowd
/// out errors. It serializes as `{"problems": [...], "omitted": 0}`, with `omittedErrors` if any
/// of those are errors, and reads back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Report {
    pub(super) problems: Vec<Problem>,
    pub(super) omitted: usize,
    /// How many of the omitted are errors.
    pub(super) omitted_errors: usize,
}

impl Report {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem after these.
    pub fn push(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    /// The problems, in the order of the text where they have locations.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// How many more problems were found than are listed.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// How many errors were found, listed or not.
    pub fn error_count(&self) -> usize {
        self.errors().count() + self.omitted_errors
    }

    /// How many warnings were found, listed or not.
    pub fn warning_count(&self) -> usize {
        self.problems.len() + self.omitted - self.error_count()
    }

    /// Whether there is no error. There may be warnings.
    pub fn is_valid(&self) -> bool {
        self.errors().next().is_none()
    }

    /// Whether there is neither an error nor a warning.
    pub fn is_empty(&self) -> bool {
        self.problems.is_empty()
    }

    /// The problems that make a document invalid.
    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error())
    }

    /// The problems that leave a document valid.
    pub fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| !problem.is_error())
    }

    /// Adds the problems of another report after these.
    pub fn merge(&mut self, other: Self) {
        self.problems.extend(other.problems);
        self.omitted += other.omitted;
        self.omitted_errors += other.omitted_errors;
    }

    /// Moves every pointer below `prefix`, for a document embedded in a larger one.
    pub fn prefixed(self, prefix: &Pointer) -> Self {
        self.map(|problem| problem.prefixed(prefix))
    }

    pub(crate) fn map(mut self, change: impl FnMut(Problem) -> Problem) -> Self {
        self.problems = self.problems.into_iter().map(change).collect();
        self
    }

    /// Names the file of every problem that has none yet.
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        if self.is_empty() {
            return self;
        }
        let file: Arc<Path> = file.as_ref().into();
        for problem in &mut self.problems {
            problem.0.file.get_or_insert_with(|| file.clone());
        }
        self
    }

    /// Returns the report if it holds warnings at most.
    ///
    /// # Errors
    ///
    /// The whole report, if any problem in it is an error.
    pub fn into_result(self) -> Result<Self, Error> {
        if self.is_valid() { Ok(self) } else { Err(Error::new(self)) }
    }

    /// For the problems of one text, which were located in several goes.
    #[cfg(feature = "toolkit")]
    pub(crate) fn in_order_of_text(mut self) -> Self {
        self.problems.sort_by_key(|problem| problem.location().map(|at| at.span().start));
        self
    }

    pub(crate) fn only_warnings(mut self) -> Self {
        self.problems.retain(|problem| !problem.is_error());
        self.omitted -= std::mem::take(&mut self.omitted_errors);
        self
    }

    /// For problems found in a text that the user never sees as a file.
    pub(crate) fn without_locations(mut self) -> Self {
        for problem in &mut self.problems {
            problem.0.location = None;
        }
        self
    }

    /// Locates the problems that have no location yet, and puts all in the order of the texts.
    pub(crate) fn placed(
        mut self,
        texts: &[(Option<&Path>, &str)],
        place_of: &dyn Fn(&Problem) -> ProblemPlace,
    ) -> Self {
        let mut placed = Vec::new();
        for mut problem in self.problems {
            let (text, span, is_exact) = place_of(&problem);
            problem.0.location.take_if(|at| !at.has_span());
            // A fix cannot reach into the JSON inside a string.
            if !is_exact
                && problem.location().is_none()
                && problem.fix().is_some_and(Fix::needs_place)
            {
                problem.0.fix = None;
            }
            placed.push((text, problem.location().map_or(span, |at| at.span()), problem));
        }
        placed.sort_by_key(|(text, span, _)| (*text, span.start));
        let mut lines: Vec<_> = texts.iter().map(|(_, text)| Lines::new(text)).collect();
        self.problems = Vec::new();
        for (text, span, mut problem) in placed {
            problem.0.location.get_or_insert_with(|| lines[text].locate(span));
            if let Some(file) = texts[text].0 {
                problem = problem.in_file(file);
            }
            self.problems.push(problem);
        }
        self
    }
}

#[cfg(feature = "toolkit")]
impl Report {
    /// The same, for a caller that has no use for the warnings.
    pub(crate) fn ensure_valid(self) -> Result<(), Error> {
        self.into_result().map(drop)
    }

    /// With the warnings of one code made errors.
    pub(crate) fn denying(mut self, code: Code) -> Self {
        for problem in self.problems.iter_mut().filter(|problem| problem.code() == code) {
            problem.0.severity = Severity::Error;
        }
        self
    }

    pub(crate) fn retain(&mut self, keeps: impl FnMut(&Problem) -> bool) {
        self.problems.retain(keeps);
    }
}

impl From<Problem> for Report {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem], ..Self::default() }
    }
}

impl IntoIterator for Report {
    type Item = Problem;
    type IntoIter = std::vec::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.problems.into_iter()
    }
}

impl<'a> IntoIterator for &'a Report {
    type Item = &'a Problem;
    type IntoIter = std::slice::Iter<'a, Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.problems.iter()
    }
}

impl Extend<Problem> for Report {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        self.problems.extend(problems);
    }
}

impl FromIterator<Problem> for Report {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        Self { problems: problems.into_iter().collect(), ..Self::default() }
    }
}

/// One line for each problem.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.problems.iter().enumerate() {
            let separator = if index == 0 { "" } else { "\n" };
            write!(f, "{separator}{problem}")?;
        }
        match self.omitted {
            0 => Ok(()),
            omitted => write!(f, "\nand {omitted} more"),
        }
    }
}
