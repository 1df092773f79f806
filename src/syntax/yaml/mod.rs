//! YAML 1.2 to a [`Tree`], with the place of every key and value.
//!
//! It takes the events of serde-saphyr's parser, as its deserializer gives no places for a
//! free-form value. Plain scalars follow the core schema, so `no`, `on` and dates are strings.
//! What programs disagree on is refused: repeated keys, merge keys, and tags other than `!!str`.

mod compose;
mod scalar;
mod syntax;

use std::ops::Range;

use crate::problem::{Anchor, MAX_BYTES, Problem, Report, too_large};
use crate::value::Tree;

/// One YAML document, which may be part of a larger file.
pub(crate) struct Yaml<'a> {
    file: &'a str,
    tree: Tree,
    place: Place,
}

/// Where a value stands in the file. `inner` runs parallel to its items or entries, and is empty
/// for an alias.
#[derive(Default)]
struct Place {
    key: Option<Range<usize>>,
    value: Range<usize>,
    inner: Vec<Place>,
}

impl<'a> Yaml<'a> {
    /// Reads a whole text. One without a value, or with only comments, is [`Tree::Null`].
    pub(crate) fn parse(text: &'a str) -> Result<Self, Problem> {
        Self::parse_within(text, 0..text.len())
    }

    /// Reads the bytes `part` of `file`, which must start a line. All locations are in `file`.
    pub(crate) fn parse_within(file: &'a str, part: Range<usize>) -> Result<Self, Problem> {
        if file.len() > MAX_BYTES {
            return Err(too_large());
        }
        let text = crate::syntax::without_bom(&file[part.clone()]);
        let (tree, place) = compose::document(file, part.end - text.len()..part.end)?;
        Ok(Self { file, tree, place })
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Gives each problem its line and column. A pointer to something that the text lacks gets
    /// the place of its nearest ancestor.
    pub(crate) fn locate(&self, report: Report) -> Report {
        let spans: Vec<_> = report.problems().iter().map(|p| Some(self.span(p))).collect();
        report.with_spans(self.file, spans)
    }

    fn span(&self, problem: &Problem) -> Range<usize> {
        let (mut tree, mut place) = (&self.tree, &self.place);
        for segment in problem.pointer().segments() {
            let found = match tree {
                Tree::Object(entries) => entries.get_full(&*segment).map(|(at, _, v)| (at, v)),
                Tree::Array(items) => {
                    segment.parse().ok().and_then(|at: usize| Some((at, items.get(at)?)))
                }
                _ => None,
            };
            match found.and_then(|(at, value)| Some((value, place.inner.get(at)?))) {
                Some(inner) => (tree, place) = inner,
                None => return place.value.clone(),
            }
        }
        // A key with nothing after it has no text of its own to point at.
        let at_key = problem.anchor() != Anchor::Value || place.value.is_empty();
        place.key.as_ref().filter(|_| at_key).unwrap_or(&place.value).clone()
    }
}
