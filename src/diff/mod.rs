//! What changed between two documents, and which of the changes widen access.

mod change;
mod excerpt;
mod recorder;
mod trees;
mod widening;

pub use change::{Change, ChangeKind, Diff};
pub(crate) use recorder::{Recorder, Sides, Spot, changed_entries, is_unchanged};
pub(crate) use widening::Compared;
