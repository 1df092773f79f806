//! Finding the frontmatter where its author meant it, and saying where Zhin will miss it.

use std::ops::Range;

use super::Frontmatter;
use crate::problem::{Code, Lines, Problem};
use crate::value::js;

const FENCE: &str = "---";

pub(super) struct Split {
    /// The bytes between the fences, and where the body starts.
    pub(super) parts: Option<(Range<usize>, usize)>,
    /// Whether the fences are where and as Zhin wants them, a byte order mark aside.
    pub(super) is_exact: bool,
    /// Why Zhin will see no frontmatter, as warnings.
    pub(super) unseen: Vec<Problem>,
}

/// A line without its ending, and where it and the next one start.
struct Line<'a> {
    text: &'a str,
    start: usize,
    next: usize,
}

pub(super) fn split(text: &str, has_mark: bool) -> Split {
    let mut split = Split { parts: None, is_exact: false, unseen: Vec::new() };
    let mut lines = lines(text);
    let Some(open) = lines.find(|line| !js::is_blank(line.text)) else { return split };

    let mut warn = |at: usize, cause: &str, help: &str| {
        let message = format!("Zhin will not see the frontmatter: {cause}");
        let problem = Problem::new(Code::UNSEEN_BY_ZHIN, message).with_help(help).into_warning();
        split.unseen.push(problem.located(Lines::new(text).locate(at..at + 1)));
    };
    if js::trim(open.text) != FENCE {
        if starts_with_key(&open) || lines.next().is_some_and(|line| starts_with_key(&line)) {
            warn(open.start, "no `---` opens it", "make the first line just `---`");
        }
        return split;
    }
    // An indented `---` may be a line of a value.
    let Some(close) = lines.find(|line| line.text.trim_end_matches(js::is_whitespace) == FENCE)
    else {
        warn(open.start, "no line closes it", "end it with a line of just `---`");
        return split;
    };
    if close.start == open.next {
        warn(open.start, "nothing stands between its fences", "remove both lines");
        return split;
    }

    let start = start_of(text);
    if has_mark {
        warn(start, "the file starts with a byte order mark", "save it as UTF-8 without the mark");
    }
    if open.start > start {
        warn(start, "a blank line comes before it", "make `---` the first line");
    }
    for fence in [&open, &close] {
        if fence.text != FENCE {
            let at = fence.start + if fence.text.starts_with(FENCE) { FENCE.len() } else { 0 };
            warn(at, "there is whitespace beside `---`", "leave only `---` on the line");
        }
    }
    if text[..open.next].ends_with('\r') {
        warn(open.next - 1, "its lines end in CR alone", "save the file with LF or CRLF");
    }
    split.is_exact = split.unseen.len() == usize::from(has_mark);
    split.parts = Some((open.next..close.start, close.next));
    split
}

fn starts_with_key(line: &Line<'_>) -> bool {
    line.text.split_once(':').is_some_and(|(key, _)| Frontmatter::LAYOUT.keys.contains(&key))
}

/// Where the text starts, after any byte order mark.
pub(super) fn start_of(text: &str) -> usize {
    text.len() - crate::syntax::without_bom(text).len()
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut next = start_of(text);
    std::iter::from_fn(move || {
        let start = next;
        let rest = Some(&text[start..]).filter(|rest| !rest.is_empty())?;
        let length = rest.find(['\n', '\r']).unwrap_or(rest.len());
        let ending = if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        next = (start + length + ending).min(text.len());
        Some(Line { text: &rest[..length], start, next })
    })
}
