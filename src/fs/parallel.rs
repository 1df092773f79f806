//! Working on many files at once, in memory that does not grow with the number of cores.

use crate::problem::Limits;
use crate::problem::work::Run;

/// A text may take over a hundred times its size in memory.
const MAX_SHARED_BYTES: u64 = 512 << 10;

/// The results of `work`, in order, and under this thread's limits and run. What has many `bytes` to read
/// is done on this thread, one at a time.
pub(crate) fn in_parallel<T: Send, R: Send>(
    items: Vec<T>,
    bytes: impl Fn(&T) -> u64 + Sync,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let (limits, run) = (Limits::current(), Run::current());
    let on_any_thread = |item: T| {
        if bytes(&item) > MAX_SHARED_BYTES {
            return Job::Waiting(item);
        }
        Job::Done(limits.apply(|| run.apply(|| work(item))))
    };
    let mut results = Vec::with_capacity(items.len());
    for job in on_every_core(items, on_any_thread) {
        results.push(match job {
            Job::Done(result) => result,
            Job::Waiting(large) => work(large),
        });
    }
    results
}

enum Job<T, R> {
    Waiting(T),
    Done(R),
}

#[cfg(feature = "search")]
fn on_every_core<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
    use rayon::prelude::*;

    items.into_par_iter().map(work).collect()
}

/// Only a search is large enough to be worth rayon.
#[cfg(not(feature = "search"))]
fn on_every_core<T, R>(items: Vec<T>, work: impl Fn(T) -> R) -> Vec<R> {
    items.into_iter().map(work).collect()
}
