//! The line of a problem, made safe to print.
//!
//! The text may be broken JSON, JSON5 or YAML, so nothing is known about what a value belongs to.
//! Whatever is not plainly punctuation or a key is therefore masked.

use std::ops::Range;
use std::path::Path;

use crate::format::Format;
use crate::problem::typed_value::{self, TypedValue};
use crate::problem::{Code, Problem, words};

const MASK: &str = "…";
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
    pub(super) fn of(problem: &Problem, text: &str) -> Option<Self> {
        let span = problem
            .location()
            .filter(|at| at.has_span() || at.line() == 1 && at.column() == 1)?
            .span();
        let (before, rest) = text.split_at_checked(span.start).filter(|_| !text.is_empty())?;
        // Other problems start at a token, so a long line can be joined there.
        let is_in_token = [Code::SYNTAX, Code::LONE_SURROGATE].contains(&problem.code());
        let reach = if is_in_token { before.len() } else { REACH };
        let line_start = before.bytes().rev().take(reach).position(|b| b == b'\n' || b == b'\r');
        let (start, is_cut) = match line_start {
            Some(distance) => (span.start - distance, false),
            None if before.len() <= reach => (0, false),
            None => (span.start, true),
        };
        let rest = rest.char_indices().take_while(|&(at, c)| at < REACH && c != '\n' && c != '\r');
        let end = span.start + rest.last().map_or(0, |(at, c)| at + c.len_utf8());

        let mut parts = [if is_cut { MASK } else { "" }, "", ""].map(str::to_owned);
        let is_toml = problem.file().and_then(Path::extension).is_some_and(|end| end == "toml");
        let after_key = if is_toml { '=' } else { ':' };
        let mut tokens = Tokens { line: &text[start..end], at: 0, may_be_key: true, after_key };
        while let Some((range, masked)) = tokens.next() {
            let range = start + range.start..start + range.end;
            let written = text[range.clone()].trim_start_matches('\u{feff}');
            let is_shown = range == span
                && !problem.is_concealed()
                && may_show(problem)
                && !TypedValue::has_credential(written.trim_matches(['"', '\'']));
            let part =
                if range.end <= span.start { 0 } else { 1 + usize::from(range.start >= span.end) };
            parts[part] += masked.as_deref().filter(|_| !is_shown).unwrap_or(written);
        }
        Some(Self::cut(parts.map(|part| words::escape(&part.replace('\t', "    ")).into_owned())))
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

/// Whether the value at fault is known to be no secret, in any of the formats.
fn may_show(problem: &Problem) -> bool {
    let pointer = problem.pointer().as_str().to_ascii_lowercase();
    let is_unplaced = pointer.is_empty()
        || [Code::SYNTAX, Code::LOSSY, Code::UNKNOWN_KEY].contains(&problem.code());
    // A value of the wrong type may be anything, put in the wrong place. A token is never this short.
    let is_long = problem.location().is_some_and(|at| at.span().len() > 8);
    let is_stray = is_long && problem.code() == Code::WRONG_TYPE;
    let has_masked_key = pointer.contains(MASK);
    !(is_unplaced
        || is_stray
        || has_masked_key
        || typed_value::is_sensitive(&pointer)
        || Format::all_hide(problem.pointer()))
}

struct Tokens<'a> {
    line: &'a str,
    at: usize,
    may_be_key: bool,
    after_key: char,
}

impl Tokens<'_> {
    /// The next token, and what to show instead if it must be masked.
    fn next(&mut self) -> Option<(Range<usize>, Option<String>)> {
        let rest = &self.line[self.at..];
        let first = rest.chars().next()?;
        let (len, masked) = match first {
            ' ' | '\t' | '\u{feff}' | '{' | '}' | '[' | ']' | ',' | ':' => (first.len_utf8(), None),
            _ if first == self.after_key => (1, None),
            '-' if self.may_be_key && rest.starts_with("- ") => (1, None),
            '#' => (rest.len(), Some(format!("# {MASK}"))),
            '/' if rest.starts_with("//") || rest.starts_with("/*") => {
                (rest.len(), Some(format!("{} {MASK}", &rest[..2])))
            }
            '"' | '\'' => (quoted_len(rest, first), Some(format!("{first}{MASK}{first}"))),
            _ => {
                let word = rest
                    .split(['{', '}', '[', ']', ',', ':', '"', self.after_key])
                    .next()
                    .unwrap_or(rest)
                    .trim_end_matches([' ', '\t']);
                (
                    word.len(),
                    (!matches!(word, "true" | "false" | "null" | "---")).then(|| MASK.to_owned()),
                )
            }
        };
        let after = &rest[len..];
        let is_key = self.may_be_key
            && after.trim_start_matches([' ', '\t']).starts_with(self.after_key)
            && (matches!(first, '"' | '\'')
                || rest[..len].chars().all(|c| c.is_alphanumeric() || "_-$".contains(c)));
        if !matches!(first, ' ' | '\t' | '\u{feff}') && (first != '-' || masked.is_some()) {
            self.may_be_key = matches!(first, '{' | ',');
        }
        self.at += len;
        Some((self.at - len..self.at, if is_key { masked_key(&rest[..len]) } else { masked }))
    }
}

/// What to show of a key, with or without quotes, if a value was typed into it.
fn masked_key(written: &str) -> Option<String> {
    let quote = written.get(..1).filter(|first| matches!(*first, "\"" | "'")).unwrap_or_default();
    let key = serde_json::from_str(written)
        .unwrap_or_else(|_| written.trim_matches(['"', '\'']).to_owned());
    TypedValue::of(&key)?;
    Some(format!("{quote}{}{quote}", typed_value::masked(&key)))
}

/// The length of the string that `text` starts with, or of all of it if the string never ends.
fn quoted_len(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let closes = |c: char| {
        let closes = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        closes
    };
    text[1..].find(closes).map_or(text.len(), |at| at + 2)
}
