//! YAML 1.2 to [`Node`]s.
//!
//! It takes the events of serde-saphyr's parser, as its deserializer gives no places for a
//! free-form value. Plain scalars follow the core schema, so `no`, `on` and dates are strings.
//! What programs disagree on is refused: repeated keys, merge keys, and tags other than `!!str`.
//! `js_yaml` instead reads as that one program does.

pub(crate) mod compose;
pub(crate) mod dialect;
mod explain;
pub(crate) mod js_yaml;
pub(crate) mod scalar;
pub(crate) mod slips;

use std::ops::Range;

use super::{Node, start_of};
use crate::problem::{Problem, limits};

/// Reads a whole text. One without a value, or with only comments, is null.
pub(crate) fn parse(text: &str) -> Result<Node, Problem> {
    parse_within(text, 0..text.len())
}

/// Reads the bytes `part` of `file`, which must start a line. All places are in `file`.
pub(crate) fn parse_within(file: &str, part: Range<usize>) -> Result<Node, Problem> {
    limits::check_size(file.len())?;
    let start = part.start + start_of(&file[part.clone()]);
    compose::document(file, start..part.end, &mut dialect::Common)
        .map_err(|problem| slips::with_fix(problem, file))
}
