use indexmap::IndexMap;

use crate::openclaw::check::advice::PathSegment;
use crate::value::Tree;

/// A key, and all around it.
pub(in crate::openclaw::check) struct Site<'a> {
    pub(in crate::openclaw::check) config: &'a Tree,
    /// The way to the key's object.
    pub(in crate::openclaw::check) path: &'a [PathSegment],
    pub(in crate::openclaw::check) entries: &'a IndexMap<String, Tree>,
    pub(in crate::openclaw::check) key: &'a str,
    pub(in crate::openclaw::check) value: &'a Tree,
}
