use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// How far a [`Search`](super::Search) has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The files and folders that it has seen.
    pub seen: usize,
    /// The documents that it has found. This is 0 until it has seen everything.
    pub found: usize,
    /// How many of those it has checked.
    pub checked: usize,
}

/// The same, for threads to add to.
#[derive(Debug, Default)]
pub(super) struct Counters {
    pub(super) seen: AtomicUsize,
    pub(super) found: AtomicUsize,
    pub(super) checked: AtomicUsize,
}

impl Counters {
    pub(super) fn read(&self) -> Progress {
        let [seen, found, checked] = self.all().map(|count| count.load(Relaxed));
        Progress { seen, found, checked }
    }

    pub(super) fn reset(&self) {
        for count in self.all() {
            count.store(0, Relaxed);
        }
    }

    fn all(&self) -> [&AtomicUsize; 3] {
        [&self.seen, &self.found, &self.checked]
    }
}
