use std::fmt::Display;

use super::{Error, Findings, MAX_DEPTH, Pointer, Problem, Report, Severity, too_deep};

/// The state of one read or check: the problems so far.
///
/// It holds no path. A problem starts at the value that raised it, and each enclosing value puts
/// its own key in front on the way out, so a valid document pays nothing for pointers.
#[derive(Debug, Default)]
pub(crate) struct Context {
    findings: Findings,
    wants_warnings: bool,
    depth: usize,
    /// Where the read stopped, if it did.
    trail: Pointer,
    too_deep: bool,
}

impl Context {
    /// A context that gathers warnings too. The default one drops them unbuilt.
    pub(crate) fn with_warnings() -> Self {
        Self { wants_warnings: true, ..Self::default() }
    }

    /// Whether it is worth looking for warnings.
    pub(crate) fn wants_warnings(&self) -> bool {
        self.wants_warnings
    }

    pub(crate) fn error(&mut self, problem: impl FnOnce() -> Problem) {
        self.findings.add(Severity::Error, problem);
    }

    pub(crate) fn warn(&mut self, problem: impl FnOnce() -> Problem) {
        if self.wants_warnings {
            self.findings.add(Severity::Warning, problem);
        }
    }

    /// The value of a check that passed; records the problem of one that failed.
    #[inline]
    pub(crate) fn accept<T>(&mut self, checked: Result<T, Problem>) -> Option<T> {
        checked.map_err(|problem| self.error(|| problem)).ok()
    }

    /// [`Self::accept`] for a check that may have found several problems.
    pub(crate) fn take<T>(&mut self, checked: Result<T, impl Into<Report>>) -> Option<T> {
        checked.map_err(|problems| self.absorb(problems)).ok()
    }

    /// Takes over the problems of a report, with pointers relative to the current value.
    pub(crate) fn absorb(&mut self, report: impl Into<Report>) {
        self.findings.absorb(report.into());
    }

    /// How many errors there are so far.
    #[inline]
    pub(crate) fn errors(&self) -> usize {
        self.findings.errors()
    }

    /// Runs `check`, placing what it reports under `segment`.
    #[inline]
    pub(crate) fn within<T>(
        &mut self,
        segment: impl Display,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let first = self.findings.listed();
        let result = check(self);
        if self.findings.listed() != first {
            self.findings.nest(first, &segment);
        }
        result
    }

    /// [`Self::within`] for a step that can stop the read.
    #[inline]
    pub(crate) fn read_within<T, E>(
        &mut self,
        segment: impl Display,
        read: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let first = self.findings.listed();
        let result = read(self);
        if self.findings.listed() != first || result.is_err() {
            self.leave(first, &segment, result.is_err());
        }
        result
    }

    #[cold]
    fn leave(&mut self, first: usize, segment: &dyn Display, stopped: bool) {
        self.findings.nest(first, segment);
        if stopped {
            self.trail.prepend_bounded(&segment.to_string());
        }
    }

    /// Runs `read` with its problems set aside, to be absorbed or dropped.
    pub(crate) fn aside<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, Report) {
        let earlier = std::mem::take(&mut self.findings);
        let result = read(self);
        (result, std::mem::replace(&mut self.findings, earlier).finish())
    }

    /// Reads the inside of an array or object, unless that is one level too many.
    #[inline]
    pub(crate) fn descend<T, E: serde::de::Error>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.depth == MAX_DEPTH {
            self.too_deep = true;
            return Err(E::custom("too deep"));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Where the read stopped.
    pub(crate) fn trail(&self) -> &Pointer {
        &self.trail
    }

    /// The limit of ours that stopped the read, if one did.
    pub(crate) fn take_limit(&mut self) -> Option<Problem> {
        std::mem::take(&mut self.too_deep).then(|| too_deep().prefixed(&self.trail))
    }

    pub(crate) fn finish(self) -> Report {
        self.findings.finish()
    }

    /// `value`, unless there was an error.
    #[inline]
    pub(crate) fn into_result<T>(self, value: Option<T>) -> Result<T, Error> {
        match value {
            Some(value) if self.errors() == 0 => Ok(value),
            _ => Err(Error::new(self.finish())),
        }
    }
}
