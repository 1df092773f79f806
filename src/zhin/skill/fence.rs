//! Where Zhin finds frontmatter, and where its author meant it.

use std::ops::Range;

use super::Frontmatter;
use crate::problem::fix::TextChange;
use crate::problem::{Code, Fix, Problem};
use crate::syntax::frontmatter::{self, FENCE, Fences, Line};
use crate::syntax::start_of;

/// The bytes between two fences, and where the body starts.
pub(super) struct SkillBlock {
    pub(super) yaml: Range<usize>,
    pub(super) body_start: usize,
}

/// A way in which the fences are not as Zhin wants them.
pub(super) struct Slip {
    at: usize,
    cause: &'static str,
    help: &'static str,
    fix: Option<Fix>,
}

/// What Zhin takes for frontmatter. The first line must be exactly `---`, and the next such line
/// closes the block, unless it directly follows the first. The YAML does not include the line end
/// before the closing fence.
pub(super) fn seen(text: &str) -> Option<SkillBlock> {
    let start = FENCE.len() + line_end(text.strip_prefix(FENCE)?)?;
    text[start..].match_indices("\n---").find_map(|(at, close)| {
        let after = start + at + close.len();
        let ending = if after == text.len() { 0 } else { line_end(&text[after..])? };
        let yaml = &text[start..start + at];
        let length = yaml.strip_suffix('\r').unwrap_or(yaml).len();
        Some(SkillBlock { yaml: start..start + length, body_start: after + ending })
    })
}

/// The bytes of the frontmatter, as its author meant it.
pub(crate) fn frontmatter_of(text: &str) -> Option<Range<usize>> {
    meant(text).0.map(|block| block.yaml)
}

/// The length of the LF or CRLF that `text` starts with.
fn line_end(text: &str) -> Option<usize> {
    ["\n", "\r\n"].into_iter().find(|ending| text.starts_with(ending)).map(str::len)
}

/// The frontmatter as its author meant it, and the slips in its fences.
pub(super) fn meant(text: &str) -> (Option<SkillBlock>, Vec<Slip>) {
    let slip = |at, cause, help| Slip { at, cause, help, fix: None };
    let write = |help: &str, range, new: &str| {
        Some(Fix::new(help, TextChange::Splice(range, new.to_owned())))
    };
    let (open, close) = match frontmatter::fences(text) {
        Fences::Both(open, close) => (open, close),
        Fences::Unclosed(open) => {
            let help = "end it with a line of just `---`";
            return (None, vec![slip(open.start, "no line closes it", help)]);
        }
        Fences::None => return (None, Vec::from_iter(unopened(text))),
    };
    if close.start == open.next {
        let cause = "nothing stands between its fences";
        return (None, vec![slip(open.start, cause, "remove both lines")]);
    }

    let (start, mut slips) = (start_of(text), Vec::new());
    if open.start > start {
        let help = "make `---` the first line";
        slips.push(Slip {
            fix: write(help, start..open.start, ""),
            ..slip(start, "a blank line comes before it", help)
        });
    }
    for fence in [&open, &close] {
        if fence.text != FENCE {
            let at = fence.start + if fence.text.starts_with(FENCE) { FENCE.len() } else { 0 };
            let help = "leave only `---` on the line";
            let fix = write(help, fence.start..fence.start + fence.text.len(), FENCE);
            slips.push(Slip { fix, ..slip(at, "there is whitespace beside `---`", help) });
        }
    }
    let mut ends = [open.next, close.start, close.next].into_iter();
    if let Some(end) = ends.find(|&end| text[..end].ends_with('\r')) {
        slips.push(slip(end - 1, "its lines end in CR alone", "save the file with LF or CRLF"));
    }
    (Some(SkillBlock { yaml: open.next..close.start, body_start: close.next }), slips)
}

/// Keys at the top without a fence, or a block of them below other text.
fn unopened(text: &str) -> Option<Slip> {
    let mut lines = frontmatter::lines_from_first(text).peekable();
    let first = lines.peek()?.start;
    if frontmatter::lines_from_first(text).take(2).any(|line| starts_with_key(&line)) {
        let (cause, help) = ("no `---` opens it", "make the first line just `---`");
        return Some(Slip { at: first, cause, help, fix: None });
    }
    // Only the first two fences count, and none after an example has begun.
    let is_fence = |line: &Line<'_>| line.text.trim_end() == FENCE;
    let is_code = |line: &Line<'_>| ["```", "~~~"].iter().any(|it| line.text.contains(it));
    let open = lines.find(|line| is_fence(line) || is_code(line))?;
    if !is_fence(&open) {
        return None;
    }
    // A `---` is only a rule of Markdown's unless a key or a YAML comment may follow it.
    let next = lines.peek()?;
    if !next.text.contains(':') && !next.text.starts_with('#') {
        return None;
    }
    let mut has_key = false;
    for line in lines {
        if is_fence(&line) {
            if !has_key {
                return None;
            }
            let (cause, help) = ("text comes before it", "make this `---` the first line");
            return Some(Slip { at: open.start, cause, help, fix: None });
        }
        if is_code(&line) {
            break;
        }
        has_key |= starts_with_key(&line);
    }
    None
}

fn starts_with_key(line: &Line<'_>) -> bool {
    line.text.split_once(':').is_some_and(|(key, _)| Frontmatter::LAYOUT.keys.contains(&key))
}

impl Slip {
    pub(super) fn byte_order_mark(text: &str) -> Self {
        let cause = "the file starts with a byte order mark";
        Self {
            at: start_of(text),
            cause,
            help: "save it as UTF-8 without the mark",
            fix: Some(Fix::encoding()),
        }
    }

    /// For a file in which Zhin finds no frontmatter.
    pub(super) fn unseen(&self, text: &str) -> Problem {
        let message = format!("Zhin will not see the frontmatter: {}", self.cause);
        self.placed(Problem::new(Code::UNSEEN_BY_ZHIN, message).into_warning(), text)
    }

    /// For a file in which Zhin goes on to a later `---`.
    pub(super) fn overrun(&self, text: &str) -> Problem {
        let message = format!("the frontmatter runs on to a later `---`, as {}", self.cause);
        self.placed(Problem::new(Code::SYNTAX, message), text)
    }

    fn placed(&self, problem: Problem, text: &str) -> Problem {
        problem
            .with_help(self.help)
            .with_optional_fix(self.fix.clone())
            .located(text, self.at..self.at + 1)
    }
}
