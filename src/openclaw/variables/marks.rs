//! Where a config had variables, once they are filled in.

use crate::problem::Pointer;

/// The strings of a value that were written with a `${NAME}`, in the shape of that value.
///
/// The text alone cannot tell afterwards: `$${NAME}` leaves the same as a variable without a
/// value. A tree, unlike a list of pointers, holds each key once however much lies below it.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct Marks {
    written: Option<String>,
    is_unfilled: bool,
    /// In the order of their keys or indexes, as text.
    inside: Vec<(String, Marks)>,
}

static NONE: Marks = Marks { written: None, is_unfilled: false, inside: Vec::new() };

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

    /// For an array or object, from the marks of its items that have any.
    pub(super) fn of_items(mut inside: Vec<(String, Self)>) -> Self {
        inside.sort_by(|(one, _), (other, _)| one.cmp(other));
        inside.shrink_to_fit();
        Self { written: None, is_unfilled: inside.iter().any(|(_, it)| it.is_unfilled), inside }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.written.is_none() && self.inside.is_empty()
    }

    /// Those of a key or index. A string answers for what is sought inside it, so that `model`
    /// is found as `model.primary` too.
    pub(crate) fn at(&self, step: &str) -> &Self {
        if self.inside.is_empty() {
            return self;
        }
        let found = self.inside.binary_search_by(|(key, _)| key.as_str().cmp(step));
        found.map_or(&NONE, |index| &self.inside[index].1)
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
