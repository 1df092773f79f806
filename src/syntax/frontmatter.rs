//! Finding the YAML at the top of a Markdown file, where its author meant it. Each format says
//! for itself which slips its own program would not forgive.

use super::start_of;
use crate::value::js;

pub(crate) const FENCE: &str = "---";

pub(crate) enum Fences<'a> {
    /// The first line that is not blank is no fence.
    None,
    Unclosed(Line<'a>),
    Both(Line<'a>, Line<'a>),
}

/// A line without its ending, and where it and the next one start.
pub(crate) struct Line<'a> {
    pub(crate) text: &'a str,
    pub(crate) start: usize,
    pub(crate) next: usize,
}

pub(crate) fn fences(text: &str) -> Fences<'_> {
    let mut lines = lines_from_first(text);
    let Some(open) = lines.next().filter(|line| js::trim(line.text) == FENCE) else {
        return Fences::None;
    };
    // An indented `---` may be a line of a value.
    match lines.find(|line| line.text.trim_end_matches(js::is_whitespace) == FENCE) {
        Some(close) => Fences::Both(open, close),
        None => Fences::Unclosed(open),
    }
}

/// The lines from the first that is not blank.
pub(crate) fn lines_from_first(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut next = start_of(text);
    let lines = std::iter::from_fn(move || {
        let start = next;
        let rest = &text[start..];
        if rest.is_empty() {
            return None;
        }
        let length = rest.find(['\n', '\r']).unwrap_or(rest.len());
        let ending = if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        next = (start + length + ending).min(text.len());
        Some(Line { text: &rest[..length], start, next })
    });
    lines.skip_while(|line| js::is_blank(line.text))
}

/// Where the frontmatter ends. `seen` is the part that the format's program takes for it, which may
/// differ from what the author meant. The later of the two ends counts.
pub(crate) fn end(text: &str, seen: Option<std::ops::Range<usize>>) -> usize {
    let meant = match fences(text) {
        Fences::Both(_, close) => close.start,
        Fences::None | Fences::Unclosed(_) => 0,
    };
    meant.max(seen.map_or(0, |seen| seen.end))
}
