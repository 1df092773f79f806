//! Whether a file is surely of a format, and so may be written without having been named.
//!
//! Detection takes weaker signs, as it is better to report another program's file than to miss one
//! of ours. To change another program's file is far worse than to leave one of ours.

use std::path::Path;

use super::{Format, Sketch};
use crate::access::Reading;
use crate::problem::words;
use crate::syntax::slips::mended;

impl Format {
    pub(crate) fn surely_owns(self, path: &Path, text: &str) -> bool {
        with_keys(path, text, self.row().is_own)
    }

    /// For a file in a folder that was named as one of this format.
    pub(crate) fn may_own(self, path: &Path, text: &str) -> bool {
        with_keys(path, text, self.row().is_sure)
    }
}

/// A text with a slip in its syntax is judged by the keys that it will have once it is mended.
fn with_keys(path: &Path, text: &str, test: fn(&Sketch<'_>) -> bool) -> bool {
    let sketch = Sketch::new(path, text);
    if sketch.is_opaque() && !sketch.name.ends_with(".md") {
        return test(&Sketch::new(path, &mended(text, false).text));
    }
    test(&sketch)
}

impl Sketch<'_> {
    /// Whether most of its keys are the format's own, or slips of those.
    pub(super) fn has_mostly(&self, classes: &Reading) -> bool {
        let is_own = |key: &&str| classes.keys().any(|known| words::is_slip_of(key, known));
        let keys = || self.outer_keys().filter(|key| *key != "$schema");
        2 * keys().filter(is_own).count() > keys().count()
    }
}
