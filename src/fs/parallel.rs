//! Working on many files at once, in memory that does not grow with the number of cores.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Source;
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
    let slots: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    for_each_index(slots.len(), &|index| {
        let (item, result) = &mut *slots[index].lock().unwrap_or_else(PoisonError::into_inner);
        let small = item.take_if(|item| bytes(item) <= MAX_SHARED_BYTES);
        *result = small.map(|item| limits.apply(|| run.apply(|| work(item))));
    });
    let mut results = Vec::with_capacity(slots.len());
    for slot in slots {
        let (large, result) = slot.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.extend(result.or_else(|| large.map(&work)));
    }
    results
}

/// Not generic, so that rayon's machinery is compiled once.
fn for_each_index(len: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..len).into_par_iter().for_each(work);
}

/// The size of a file, whose text may have been read already.
pub(crate) fn size_of_file(path: &Path, source: Option<&Source>) -> u64 {
    match source {
        Some(source) => source.text().len() as u64,
        None => path.metadata().map_or(0, |metadata| metadata.len()),
    }
}
