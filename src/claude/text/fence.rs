//! Where Claude Code takes the frontmatter to be.

use std::ops::Range;

use crate::problem::fix::TextChange;
use crate::problem::{Code, Fix, Problem};
use crate::syntax::frontmatter::{FENCE, Fences, fences};
use crate::value::js;

pub(crate) struct Block {
    /// It ends at the first `---`, even inside a line.
    pub(crate) yaml: Range<usize>,
    pub(in crate::claude) body_start: usize,
}

impl Block {
    pub(crate) fn of(text: &str) -> Result<Self, Problem> {
        let top = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let opening = text[top..].strip_prefix(FENCE).and_then(rest_of_line);
        let start = top + FENCE.len() + opening.ok_or_else(|| unopened(text, top))?;
        let Some(length) = text[start..].find(FENCE) else {
            return Err(Problem::new(Code::SYNTAX, "the frontmatter is never closed")
                .with_help("end it with a line of `---`")
                .located(text, top..top + FENCE.len()));
        };
        let after = start + length + FENCE.len();
        let body_start = after + rest_of_line(&text[after..]).unwrap_or(0);
        Ok(Self { yaml: start..start + length, body_start })
    }
}

/// The length of a first line that is blank, with its line feed.
fn rest_of_line(text: &str) -> Option<usize> {
    let end = text.find('\n')?;
    if js::is_blank(&text[..end]) { Some(end + 1) } else { None }
}

fn unopened(text: &str, top: usize) -> Problem {
    let fence = match fences(text) {
        Fences::Both(open, _) | Fences::Unclosed(open) => {
            open.start + open.text.find(FENCE).unwrap_or(0)
        }
        Fences::None => {
            return Problem::new(Code::SYNTAX, "the file does not start with frontmatter")
                .with_help("start it with a line of just `---`, then `name`, `description` and another `---`")
                .located(text, top..top);
        }
    };
    if fence == top && !text.contains('\n') && text.contains('\r') {
        return Problem::new(
            Code::SYNTAX,
            "Claude Code takes no carriage return alone for a line's end",
        )
        .with_help("save the file with LF or CRLF")
        .located(text, top..top);
    }
    if fence == top {
        return Problem::new(Code::SYNTAX, "no line feed follows this `---`")
            .located(text, top..top);
    }
    Problem::new(Code::SYNTAX, "Claude Code sees frontmatter only at the very start of a file")
        .with_help("remove what is before this `---`")
        .with_fix(Fix::new(
            "remove what is before it",
            TextChange::Splice(top..fence, String::new()),
        ))
        .located(text, fence..fence + FENCE.len())
}
