//! The secrets in text that no parser has read: broken syntax, comments, and Markdown.
//!
//! Nothing says there what a value belongs to, so whatever is not plainly punctuation, a key or
//! prose counts as a secret.

use std::ops::Range;

use crate::access::Secrecy;
use crate::secret::{self, Sensitivity, Spans};
use crate::syntax::slips::{TokenKind, Tokens};

/// The secrets in `part` of a text that is meant as JSON, JSON5, YAML or TOML.
pub(crate) fn secrets_in_lines(text: &str, part: Range<usize>) -> Spans {
    let mut found = Spans::new();
    add_values(text, part, true, &mut found);
    secret::merged(found)
}

/// A comment inside a comment is read as values, so that this ends.
fn add_values(text: &str, part: Range<usize>, has_comments: bool, found: &mut Spans) {
    let mut place = LinePosition::LineStart;
    for token in Tokens::new(&text[part.clone()]) {
        let span = part.start + token.span.start..part.start + token.span.end;
        let (written, after) = (&text[span.clone()], &text[span.end..part.end]);
        match token.kind {
            TokenKind::Space if written.contains(['\n', '\r']) => place = LinePosition::LineStart,
            TokenKind::Space => {}
            TokenKind::Mark('{' | ',') => place = LinePosition::InBraces,
            TokenKind::Mark(_) => place = LinePosition::Value,
            TokenKind::Comment if has_comments => add_comment(text, span, found),
            TokenKind::Word if is_harmless(written) => {}
            _ => {
                let inside = without_quotes(span, token.kind, text);
                if place.has_key(token.kind, written, after) {
                    found.extend(shifted(secret::in_key(&text[inside.clone()]), inside.start));
                } else {
                    found.push(inside);
                }
                place = LinePosition::Value;
            }
        }
    }
}

/// What came before a token on its line.
#[derive(Clone, Copy, PartialEq)]
enum LinePosition {
    LineStart,
    InBraces,
    Value,
}

impl LinePosition {
    fn has_key(self, kind: TokenKind, written: &str, after: &str) -> bool {
        let Some(value) = after.trim_start_matches([' ', '\t']).strip_prefix([':', '：', '='])
        else {
            return false;
        };
        let is_name = written.chars().all(|c| c.is_alphanumeric() || "_-$".contains(c));
        match self {
            Self::Value => false,
            _ if kind == TokenKind::String => true,
            // Without a space, this may be the start of a value such as `user:password`.
            Self::LineStart => is_name && !value.starts_with(char::is_alphanumeric),
            Self::InBraces => is_name,
        }
    }
}

fn is_harmless(word: &str) -> bool {
    matches!(word, "true" | "false" | "null" | "-" | "---" | "=" | "*" | "/" | "```" | "```json")
        || matches!(word.trim_end_matches(['-', '+']), "|" | ">")
}

fn without_quotes(span: Range<usize>, kind: TokenKind, text: &str) -> Range<usize> {
    let mut quotes = text[span.clone()].chars();
    match (kind, quotes.next(), quotes.next_back()) {
        (TokenKind::String, Some(first), Some(last)) => {
            span.start + first.len_utf8()..span.end - last.len_utf8()
        }
        _ => span,
    }
}

/// A comment is prose, unless it looks like settings that were commented out.
fn add_comment(text: &str, span: Range<usize>, found: &mut Spans) {
    let mark = if text[span.clone()].starts_with('#') { 1 } else { 2 };
    let inside = span.start + mark..span.end;
    let comment = &text[inside.clone()];
    let is_prose = !comment.contains([':', '=', '"', '\n'])
        && !comment.starts_with("  ")
        && comment.trim_start().starts_with(char::is_alphabetic)
        && comment.trim().contains(' ');
    if is_prose {
        found.extend(shifted(Sensitivity::Command.secrets(comment), inside.start));
    } else {
        add_values(text, inside, false, found);
    }
}

/// Even in broken YAML, a key at the very start of a line is one of the top level.
pub(super) fn secrets_in_frontmatter(text: &str, part: Range<usize>, top: Secrecy) -> Spans {
    let mut found = Spans::new();
    for (span, line) in lines(text, part) {
        match line.split_once(": ") {
            Some((key, value))
                if starts_with_key(line)
                    && !top.at(key).is_secret()
                    && !value.contains(['#', '{']) =>
            {
                found.extend(shifted(top.at(key).in_text(value), span.end - value.len()));
            }
            _ => add_values(text, span, true, &mut found),
        }
    }
    found
}

/// A faulty fence leaves settings among the prose, so a line that looks like one counts as one.
pub(super) fn secrets_in_body(text: &str, part: Range<usize>) -> Spans {
    let mut found: Spans =
        shifted(Sensitivity::Text.secrets(&text[part.clone()]), part.start).collect();
    let mut is_in_settings = false;
    for (span, line) in lines(text, part) {
        is_in_settings =
            starts_with_key(line) || is_in_settings && line.starts_with([' ', '\t', '-']);
        if is_in_settings {
            add_values(text, span, true, &mut found);
        }
    }
    found
}

fn starts_with_key(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_-".contains(c));
    line.starts_with(|c: char| c.is_ascii_lowercase()) && rest.starts_with(':')
}

fn lines(text: &str, part: Range<usize>) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut end = part.start;
    text[part].split_inclusive('\n').map(move |line| {
        end += line.len();
        (end - line.len()..end, line)
    })
}

fn shifted(spans: Spans, by: usize) -> impl Iterator<Item = Range<usize>> {
    spans.into_iter().map(move |span| by + span.start..by + span.end)
}
