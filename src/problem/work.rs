//! The work of a whole run. A limit on each file would not bound it, as a small file may stand for
//! much: by YAML's aliases, by variables, by what it includes or links to, or by its many problems.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::limits::{past_limit, size};
use super::{Limits, Problem};

/// About what a listed problem takes, with the copies that reporting makes of it.
pub(crate) const PROBLEM_BYTES: usize = 1 << 10;

thread_local! {
    static CURRENT: RefCell<Option<Run>> = const { RefCell::new(None) };
}

/// One search or discovery, with the bytes that its files have grown by so far.
#[derive(Clone, Default)]
pub(crate) struct Run(Arc<AtomicUsize>);

impl Run {
    /// The run that this thread works for, or else a new one.
    pub(crate) fn current() -> Self {
        CURRENT.with_borrow(Clone::clone).unwrap_or_default()
    }

    /// Does `work` on this thread, as part of this run.
    pub(crate) fn apply<T>(&self, work: impl FnOnce() -> T) -> T {
        struct RestoreRun(Option<Run>);

        impl Drop for RestoreRun {
            fn drop(&mut self) {
                CURRENT.set(self.0.take());
            }
        }

        let _restore = RestoreRun(CURRENT.replace(Some(self.clone())));
        work()
    }
}

/// Counts bytes against the current run, if there is one, and refuses once it is past the limit.
pub(crate) fn spend(bytes: usize) -> Result<(), Problem> {
    let spent = CURRENT.with_borrow(|run| Some(run.as_ref()?.0.fetch_add(bytes, Relaxed) + bytes));
    let limit = Limits::current().total_bytes;
    if spent.is_none_or(|spent| spent <= limit) {
        return Ok(());
    }
    let message = format!(
        "the files' agents, aliases, variables, includes, links and problems come to more than the limit of {}",
        size(limit)
    );
    Err(past_limit("total_bytes", message))
}

/// Once this fails, report it alone: any other problem may be its echo.
pub(crate) fn check() -> Result<(), Problem> {
    spend(0)
}
