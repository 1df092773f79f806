//! The limits on one document, which every syntax shares.

use super::{Code, Problem};

/// The most text that one document may hold.
pub(crate) const MAX_BYTES: usize = 16 << 20;
/// How deep arrays and objects may nest. serde_json gives up at 128, with a poorer message.
pub(crate) const MAX_DEPTH: usize = 120;

pub(crate) fn too_large() -> Problem {
    Problem::new(Code::TOO_LARGE, "the text is larger than the limit of 16 MiB")
}

pub(crate) fn too_deep() -> Problem {
    Problem::new(Code::TOO_DEEP, format!("nesting is deeper than the limit of {MAX_DEPTH} levels"))
}
