//! Text to values, and values back to their places in the text.

pub(crate) mod edit;
pub(crate) mod json;
#[cfg(any(feature = "zhin", feature = "openclaw"))]
pub(crate) mod yaml;

/// Some tools add a mark each time that they save.
#[inline]
pub(crate) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
