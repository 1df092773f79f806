use std::cell::Cell;
use std::fmt::Display;

use super::{Error, Problem, Report, Severity};

/// How many problems of one document are listed. The rest are counted, and never built.
const MAX_LISTED: usize = 100;

thread_local! {
    static ROOM: Cell<usize> = const { Cell::new(MAX_LISTED) };
}

/// Runs a check that lists many more problems, so that one pass can fix them all.
#[cfg(feature = "toolkit")]
pub(crate) fn listing_up_to(most: usize, check: impl FnOnce() -> Report) -> Report {
    struct RestoreRoom(usize);
    impl Drop for RestoreRoom {
        fn drop(&mut self) {
            ROOM.set(self.0);
        }
    }
    let _restore = RestoreRoom(ROOM.replace(most.max(MAX_LISTED)));
    check()
}

/// The problems that one read or check has found so far.
///
/// It holds no path. A problem starts at the value that raised it, and each enclosing value puts
/// its own key in front on the way out, so a valid document pays nothing for pointers.
#[derive(Debug, Default)]
pub(crate) struct Context {
    listed: Vec<Problem>,
    errors: usize,
    warnings: usize,
    wants_warnings: bool,
    is_fixing: bool,
}

impl Context {
    /// A context that gathers warnings too. The default one drops them unbuilt.
    pub(crate) fn with_warnings() -> Self {
        Self { wants_warnings: true, ..Self::default() }
    }

    /// One whose problems are about to be fixed, so that it also wants what their fixes would change.
    #[cfg(feature = "toolkit")]
    pub(crate) fn for_fixing() -> Self {
        Self { is_fixing: true, ..Self::with_warnings() }
    }

    #[cfg(feature = "toolkit")]
    pub(crate) fn is_fixing(&self) -> bool {
        self.is_fixing
    }

    /// Whether it is worth looking for warnings.
    pub(crate) fn wants_warnings(&self) -> bool {
        self.wants_warnings
    }

    pub(crate) fn error(&mut self, problem: impl FnOnce() -> Problem) {
        self.errors += 1;
        if self.errors <= ROOM.get() {
            self.list(problem(), Severity::Error);
        }
    }

    pub(crate) fn warn(&mut self, problem: impl FnOnce() -> Problem) {
        if !self.wants_warnings {
            return;
        }
        self.warnings += 1;
        if self.warnings <= ROOM.get() {
            self.list(problem(), Severity::Warning);
        }
    }

    #[cold]
    fn list(&mut self, mut problem: Problem, severity: Severity) {
        problem.0.severity = severity;
        self.listed.push(problem);
    }

    /// The value of a check that passed; records the problem of one that failed.
    #[inline]
    pub(crate) fn accept<T>(&mut self, checked: Result<T, Problem>) -> Option<T> {
        match checked {
            Ok(value) => return Some(value),
            Err(problem) => self.refuse(problem),
        }
        None
    }

    #[cold]
    fn refuse(&mut self, problem: Problem) {
        self.error(|| problem);
    }

    /// [`Self::accept`] for a check that may have found several problems.
    pub(crate) fn take<T>(&mut self, checked: Result<T, Error>) -> Option<T> {
        match checked {
            Ok(value) => return Some(value),
            Err(error) => self.absorb(error.into()),
        }
        None
    }

    /// Takes over the problems of a report, with pointers relative to the current value.
    pub(crate) fn absorb(&mut self, report: Report) {
        self.errors += report.error_count();
        self.warnings += report.warning_count();
        self.listed.extend(report);
    }

    /// How many errors there are so far.
    pub(crate) fn errors(&self) -> usize {
        self.errors
    }

    /// Runs `check`, placing what it reports under `segment`.
    #[inline]
    pub(crate) fn within<T>(
        &mut self,
        segment: impl Display,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let first = self.listed.len();
        let result = check(self);
        if self.listed.len() != first {
            self.nest(first, &segment);
        }
        result
    }

    #[cold]
    fn nest(&mut self, first: usize, segment: &dyn Display) {
        let segment = segment.to_string();
        for problem in self.listed.iter_mut().skip(first) {
            problem.nest(&segment);
        }
    }

    /// Runs `check` with its problems set aside, to be absorbed or dropped.
    pub(crate) fn aside<T>(&self, check: impl FnOnce(&mut Self) -> T) -> (T, Report) {
        let mut aside = Self {
            wants_warnings: self.wants_warnings,
            is_fixing: self.is_fixing,
            ..Self::default()
        };
        (check(&mut aside), aside.finish())
    }

    pub(crate) fn finish(mut self) -> Report {
        let mut error_room = ROOM.get();
        let mut warning_room = ROOM.get().saturating_sub(self.errors);
        self.listed.retain(|problem| {
            let room = if problem.is_error() { &mut error_room } else { &mut warning_room };
            let fits = *room > 0;
            *room = room.saturating_sub(1);
            fits
        });
        let listed_errors = ROOM.get() - error_room;
        Report {
            omitted: self.errors + self.warnings - self.listed.len(),
            omitted_errors: self.errors - listed_errors,
            problems: self.listed,
        }
    }

    /// `value`, unless there was an error.
    #[inline]
    pub(crate) fn into_result<T>(self, value: Option<T>) -> Result<T, Error> {
        match value {
            Some(value) if self.errors == 0 => Ok(value),
            _ => Err(Error::new(self.finish())),
        }
    }
}
