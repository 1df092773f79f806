//! The line of a problem, made safe to print.

use std::ops::Range;

use crate::access::Secrecy;
use crate::format::{Format, secrets_in_lines};
use crate::problem::{Anchor, Code, Problem, words};
use crate::secret::{self, MASK, Spans};

/// Characters shown before the fault, of it, and after it.
const BEFORE: usize = 50;
const FAULT: usize = 50;
const AFTER: usize = 30;
/// How far from the fault a line is looked at, in bytes.
const REACH: usize = 4096;

pub(super) struct Excerpt {
    pub(super) line: String,
    pub(super) span: Range<usize>,
}

impl Excerpt {
    /// `secrets` are those of the whole text, if it could be parsed.
    pub(super) fn of(problem: &Problem, text: &str, secrets: Option<&Spans>) -> Option<Self> {
        let at = problem.location()?;
        // A problem that was deserialized has no span, so its bytes are known only at the very start.
        let has_bytes = at.has_span() || at.line() == 1 && at.column() == 1;
        if !has_bytes || text.is_empty() {
            return None;
        }
        let Range { start, end } = line_around(text, at.span().start)?;
        let mut fault = at.span().start..at.span().end.clamp(at.span().start, end);
        if !text.is_char_boundary(fault.end) {
            return None;
        }

        let mut secrets = match secrets {
            Some(all) => within(all, start..end),
            None => secrets_in_lines(text, start..end),
        };
        if let Some(own) = secrets_at_fault(problem, text, &secrets) {
            secrets.retain(|it| it.end <= fault.start || it.start >= fault.end);
            secrets = secret::merged([secrets, own].concat());
        }
        // One mask stands for a secret, though the fault may be only a part of it.
        for secret in &secrets {
            if secret.start < fault.end && secret.end > fault.start {
                fault = fault.start.min(secret.start)..fault.end.max(secret.end);
            }
        }
        let parts = [start..fault.start, fault.clone(), fault.end..end];
        Some(Self::cut(parts.map(|part| shown(text, part, &secrets))))
    }

    fn cut([before, fault, after]: [String; 3]) -> Self {
        let mut line = match before.char_indices().rev().nth(BEFORE) {
            Some((at, _)) => format!("{MASK}{}", &before[at..]),
            None => before,
        };
        let start = line.len();
        line += &words::clip(&fault, FAULT);
        let span = start..line.len();
        line += &words::clip(&after, AFTER);
        Self { line, span }
    }
}

/// The line of the byte `at`, as far as it is within [`REACH`]. `None` if no character starts there.
fn line_around(text: &str, at: usize) -> Option<Range<usize>> {
    let (before, rest) = text.split_at_checked(at)?;
    let is_break = |c| c == '\n' || c == '\r';
    let head = before.chars().rev().take_while(|&c| !is_break(c)).take(REACH);
    let tail = rest.char_indices().take_while(|&(offset, c)| offset < REACH && !is_break(c));
    let start = at - head.map(char::len_utf8).sum::<usize>();
    let end = at + tail.last().map_or(0, |(offset, c)| offset + c.len_utf8());
    Some(start..end)
}

/// The parts of some secrets that lie in `part`.
fn within(secrets: &[Range<usize>], part: Range<usize>) -> Spans {
    let first = secrets.partition_point(|secret| secret.end <= part.start);
    let touching = secrets[first..].iter().take_while(|secret| secret.start < part.end);
    touching.map(|secret| secret.start.max(part.start)..secret.end.min(part.end)).collect()
}

fn shown(text: &str, part: Range<usize>, secrets: &[Range<usize>]) -> String {
    let inside = within(secrets, part.clone()).into_iter();
    let inside: Spans = inside.map(|it| it.start - part.start..it.end - part.start).collect();
    let masked = secret::replace(&text[part], &secret::merged(inside), MASK);
    words::escape(&masked.trim_start_matches('\u{feff}').replace('\t', "    ")).into_owned()
}

/// A text may be only part of a document, as an included file is, or hold one, as a request does.
/// All of its keys then seem unknown, and the problem's pointer tells more of the value at fault.
fn secrets_at_fault(problem: &Problem, text: &str, known: &[Range<usize>]) -> Option<Spans> {
    let span = problem.location()?.span();
    let written = text.get(span.clone())?;
    let value = written.trim_matches(['"', '\'']);
    let start = span.start + written.find(value)?;
    let is_unplaced = problem.pointer().is_root()
        || problem.pointer().as_str().contains(MASK)
        || problem.anchor() != Anchor::Value
        || [Code::SYNTAX, Code::LOSSY, Code::LITERAL_SECRET].contains(&problem.code());
    let is_hidden_whole = known.contains(&(start..start + value.len()));
    if is_unplaced || !is_hidden_whole || value.contains(['\\', '\n']) {
        return None;
    }
    let having = Format::ALL.iter().filter(|format| format.class_of(problem.pointer()).is_some());
    let mut places: Vec<_> = having.map(|format| format.secrecy()).collect();
    if places.is_empty() {
        // A format that is not known may have a secret anywhere, but none is this short.
        let is_short = value.len() <= 8 && value.parse::<f64>().is_ok();
        places.push(if is_short { Secrecy::OPEN } else { Secrecy::SECRET });
    }
    let places: Vec<_> = places.into_iter().map(|top| top.at_pointer(problem.pointer())).collect();
    if places.iter().any(|place| place.is_sensitive()) {
        return None;
    }
    let secrets = places.first()?.in_text(value);
    Some(secrets.into_iter().map(|it| start + it.start..start + it.end).collect())
}
