//! Saying where Zhin will miss frontmatter that its author meant.

use std::ops::Range;

use super::Frontmatter;
use crate::problem::{Code, Problem};
use crate::syntax::frontmatter::{self, FENCE, Fences, Line};
use crate::syntax::start_of;

pub(super) struct Split {
    /// The bytes between the fences, and where the body starts.
    pub(super) parts: Option<(Range<usize>, usize)>,
    /// Whether the fences are where and as Zhin wants them, a byte order mark aside.
    pub(super) is_exact: bool,
    /// Why Zhin will see no frontmatter, as warnings.
    pub(super) unseen: Vec<Problem>,
}

pub(super) fn split(text: &str, has_mark: bool) -> Split {
    let mut split = Split { parts: None, is_exact: false, unseen: Vec::new() };
    let mut warn = |at: usize, cause: &str, help: &str| {
        let message = format!("Zhin will not see the frontmatter: {cause}");
        let problem = Problem::new(Code::UNSEEN_BY_ZHIN, message).with_help(help).into_warning();
        split.unseen.push(problem.located(text, at..at + 1));
    };
    let (open, close) = match frontmatter::fences(text) {
        Fences::Both(open, close) => (open, close),
        Fences::Unclosed(open) => {
            warn(open.start, "no line closes it", "end it with a line of just `---`");
            return split;
        }
        Fences::None => {
            let first_two: Vec<_> = frontmatter::lines_from_first(text).take(2).collect();
            if first_two.iter().any(starts_with_key) {
                warn(first_two[0].start, "no `---` opens it", "make the first line just `---`");
            }
            return split;
        }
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
