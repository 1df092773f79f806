//! Where a config had variables, once they are filled in.

use std::collections::BTreeMap;

use crate::problem::Pointer;

/// The strings of a value that were written with a `${NAME}`, in the shape of that value.
///
/// The text alone cannot tell afterwards: `$${NAME}` leaves the same as a variable without a
/// value. A tree, unlike a list of pointers, holds each key once however much lies below it.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct Marks {
    written: Option<String>,
    is_unfilled: bool,
    inside: BTreeMap<String, Marks>,
}

static NONE: Marks = Marks { written: None, is_unfilled: false, inside: BTreeMap::new() };

impl Marks {
    pub(crate) fn none() -> &'static Self {
        &NONE
    }

    /// For a value in which anything may be a variable.
    pub(super) fn unknown() -> Self {
        Self { is_unfilled: true, ..Self::default() }
    }

    pub(super) fn of_string(written: String, is_unfilled: bool) -> Self {
        Self { written: Some(written), is_unfilled, ..Self::default() }
    }

    pub(super) fn insert(&mut self, step: impl ToString, marks: Self) {
        if marks.written.is_some() || !marks.inside.is_empty() {
            self.is_unfilled |= marks.is_unfilled;
            self.inside.insert(step.to_string(), marks);
        }
    }

    /// Those of a key or index. A string answers for what is sought inside it, so that `model`
    /// is found as `model.primary` too.
    pub(crate) fn at(&self, step: &str) -> &Self {
        if self.inside.is_empty() { self } else { self.inside.get(step).unwrap_or(&NONE) }
    }

    pub(crate) fn at_path(&self, path: &[&str]) -> &Self {
        path.iter().fold(self, |marks, step| marks.at(step))
    }

    pub(crate) fn at_pointer(&self, pointer: &Pointer) -> &Self {
        pointer.segments().fold(self, |marks, step| marks.at(&step))
    }

    /// Whether a variable in the value, at any depth, got no value.
    pub(crate) fn is_unfilled(&self) -> bool {
        self.is_unfilled
    }

    /// The string as it was written, if it had a variable. Unlike its value, it is safe to show.
    pub(crate) fn written(&self) -> Option<&str> {
        self.written.as_deref()
    }
}
