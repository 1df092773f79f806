//! Text to values, and values back to their places in the text.
//!
//! Every syntax gives the same tree of [`Node`]s, and that alone turns a pointer into a place.

pub(crate) mod edit;
#[cfg(feature = "zhin")]
pub(crate) mod frontmatter;
pub(crate) mod json;
#[cfg(feature = "openclaw")]
pub(crate) mod json5;
mod node;
mod slips;
mod sniff;
#[cfg(feature = "search")]
pub(crate) mod toml;
#[cfg(any(feature = "zhin", feature = "openclaw"))]
pub(crate) mod yaml;

pub(crate) use node::{Content, Node, Place};
#[cfg(feature = "search")]
pub(crate) use sniff::is_json;
#[cfg(feature = "openclaw")]
pub(crate) use sniff::is_yaml;
pub(crate) use sniff::{TopKey, top_keys};

/// Some tools add a mark each time that they save.
#[inline]
pub(crate) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// Where a text starts, after any byte order mark.
pub(crate) fn start_of(text: &str) -> usize {
    text.len() - without_bom(text).len()
}
