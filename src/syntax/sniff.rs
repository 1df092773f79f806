//! Working with a text whose syntax is not known beforehand.

use serde::de::IgnoredAny;

use super::{Node, json, without_bom};
use crate::problem::Report;

impl Report {
    /// Gives each problem its line and column in the text that the document was read from.
    ///
    /// The text is JSON, or another syntax that a feature reads: JSON5 or YAML with `openclaw`,
    /// YAML or Markdown with frontmatter with `zhin` or `claude`. A pointer to something that the text lacks
    /// gets the place of its nearest ancestor.
    pub fn locate(self, text: &str) -> Self {
        if self.is_empty() || is_json(text) {
            return json::locate(self, text);
        }
        match parse_frontmatter(text).or_else(|| parse_data(text)) {
            Some(root) => root.locate(self, text),
            None => json::locate(self, text),
        }
    }
}

pub(crate) fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(without_bom(text)).is_ok()
}

/// Whether the first line that is no `#` comment starts a YAML document or mapping. Anything
/// else is held to JSON5, so that a broken config gets the error that its program would give.
#[cfg(feature = "_yaml")]
pub(crate) fn is_yaml(text: &str) -> bool {
    let mut lines = without_bom(text).split(['\n', '\r']).map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or("{");
    let is_entry = first.starts_with(|c: char| c.is_alphanumeric() || "$_\"'".contains(c))
        && (first.ends_with(':') || first.contains(": "));
    is_entry || first.starts_with(['-', '%'])
}

/// YAML or JSON5, as far as the features read them.
pub(crate) fn parse_data(text: &str) -> Option<Node> {
    match text {
        #[cfg(feature = "_yaml")]
        _ if is_yaml(text) => super::yaml::parse(text).ok(),
        #[cfg(feature = "openclaw")]
        _ => super::json5::parse(text).ok(),
        #[cfg(not(feature = "openclaw"))]
        _ => None,
    }
}

#[cfg(feature = "_yaml")]
fn parse_frontmatter(text: &str) -> Option<Node> {
    let super::frontmatter::Fences::Both(open, close) = super::frontmatter::fences(text) else {
        return None;
    };
    super::yaml::js_yaml::parse_within(text, open.next..close.start)
        .or_else(|_| super::yaml::parse_within(text, open.next..close.start))
        .ok()
}

#[cfg(not(feature = "_yaml"))]
fn parse_frontmatter(_: &str) -> Option<Node> {
    None
}
