//! Text to values, and values back to their places in the text.
//!
//! Every syntax gives the same tree of [`Node`]s, and that alone turns a pointer into a place.

#[cfg(feature = "toolkit")]
pub(crate) mod edit;
#[cfg(feature = "toolkit")]
pub(crate) mod frontmatter;
pub(crate) mod json;
#[cfg(feature = "openclaw")]
pub(crate) mod json5;
mod messages;
mod node;
#[cfg(feature = "toolkit")]
pub(crate) mod slips;
mod sniff;
#[cfg(feature = "search")]
pub(crate) mod toml;
#[cfg(feature = "toolkit")]
mod top_keys;
#[cfg(feature = "_yaml")]
pub(crate) mod yaml;

pub(crate) use node::{Content, Node, TextSpan};
#[cfg(feature = "toolkit")]
pub(crate) use sniff::is_json;
#[cfg(feature = "openclaw")]
pub(crate) use sniff::is_yaml;
#[cfg(feature = "toolkit")]
pub(crate) use sniff::parse_data;
#[cfg(feature = "toolkit")]
pub(crate) use top_keys::{TopKey, top_keys};

/// Strips every byte order mark at the start, as some tools add one each time that they save.
#[inline]
pub(crate) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// Where a text starts, after any byte order mark.
pub(crate) fn start_of(text: &str) -> usize {
    text.len() - without_bom(text).len()
}

/// A JSON or JSON5 text as JSON, with each literal as it is written wherever JSON allows.
#[cfg(feature = "toolkit")]
pub(crate) fn as_json(text: &str) -> std::borrow::Cow<'_, str> {
    #[cfg(feature = "openclaw")]
    if !sniff::is_json(text)
        && let Ok(root) = json5::parse(text)
    {
        return json5::to_json(&root, text).into();
    }
    text.into()
}

/// `text` with CRLF, if that ends the first line of `original`.
#[cfg(feature = "toolkit")]
pub(crate) fn with_line_ends_of(original: &str, text: String) -> String {
    if !original.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) {
        return text;
    }
    text.replace("\r\n", "\n").replace('\n', "\r\n")
}
