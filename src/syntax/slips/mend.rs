//! Mending all the slips of a JSON or JSON5 text in one go.

use std::ops::Range;

use super::tokens::{Token, TokenKind, Tokens};
use crate::problem::fix::TextChange;
use crate::problem::{Code, Fix, Problem};
use crate::syntax::{Node, start_of};

/// A text without its slips, which may have other faults.
pub(crate) struct Mended {
    pub(crate) text: String,
    /// Whether a comment was dropped, or backslashes were taken for a path's.
    is_guess: bool,
    /// Where it has `true`, `false` or `null` for a word such as `True`.
    keywords: Vec<Range<usize>>,
}

/// Gives a syntax error its fix, if `parse` takes the text without its slips.
pub(crate) fn with_fix(
    problem: Problem,
    text: &str,
    is_json5: bool,
    parse: fn(&str) -> Result<Node, Problem>,
) -> Problem {
    if problem.code() != Code::SYNTAX {
        return problem;
    }
    let Mended { text: new, is_guess, keywords } = mended(text, is_json5);
    if new == text {
        return problem;
    }
    let Ok(root) = parse(&new) else { return problem };
    let description = if is_guess {
        "mend the syntax, which drops a comment or doubles backslashes"
    } else {
        "mend the syntax, here and wherever else it slips"
    };
    let mut fix = Fix::new(description, TextChange::Slips).certain_if(!is_guess);
    for span in keywords {
        fix = fix.enabling(root.path_to(&span).unwrap_or_default(), new[span].to_owned());
    }
    problem.with_fix(fix)
}

pub(crate) fn mended(text: &str, is_json5: bool) -> Mended {
    let (mark, body) = text.split_at(start_of(text));
    let body = unfenced(body).unwrap_or(body);
    let mut mender =
        Mender { body, is_json5, out: mark.to_owned(), is_guess: false, keywords: Vec::new() };
    let (mut previous, mut gap) = (None, 0);
    let mut tokens = Tokens::new(body)
        .filter(|it| !matches!(it.kind, TokenKind::Space | TokenKind::Comment))
        .peekable();
    while let Some(token) = tokens.next() {
        let between = &body[gap..token.span.start];
        let ends_value = matches!(
            previous,
            Some(TokenKind::String | TokenKind::Word | TokenKind::Mark('}' | ']'))
        );
        let starts_value =
            matches!(token.kind, TokenKind::String | TokenKind::Word | TokenKind::Mark('{' | '['));
        if ends_value && starts_value && between.contains(['\n', '\r']) {
            mender.out.push(',');
        }
        mender.gap(between);
        mender.token(&token, tokens.peek().map(|next| next.kind));
        (previous, gap) = (Some(token.kind), token.span.end);
    }
    mender.gap(&body[gap..]);
    Mended { text: mender.out, is_guess: mender.is_guess, keywords: mender.keywords }
}

/// What is inside a Markdown code fence that holds the whole text.
fn unfenced(text: &str) -> Option<&str> {
    let (_, rest) = text.trim().strip_prefix("```")?.split_once('\n')?;
    rest.strip_suffix("```")
}

struct Mender<'a> {
    body: &'a str,
    is_json5: bool,
    out: String,
    is_guess: bool,
    keywords: Vec<Range<usize>>,
}

impl Mender<'_> {
    fn gap(&mut self, gap: &str) {
        for Token { kind, span } in Tokens::new(gap) {
            let text = &gap[span];
            match (kind, text.strip_prefix('#')) {
                (TokenKind::Comment, _) if !self.is_json5 => {
                    self.is_guess = true;
                    let kept = self.out.trim_end_matches([' ', '\t']);
                    let kept =
                        kept.strip_suffix("\r\n").or(kept.strip_suffix('\n')).unwrap_or(kept);
                    self.out.truncate(kept.len());
                }
                (TokenKind::Comment, Some(comment)) => self.out.extend(["//", comment]),
                (TokenKind::Comment, None) => self.out += text,
                _ => {
                    let visible = text.chars().filter(|c| c.is_whitespace());
                    self.out.extend(visible.map(|c| if c.is_ascii_whitespace() { c } else { ' ' }));
                }
            }
        }
    }

    fn token(&mut self, token: &Token, next: Option<TokenKind>) {
        let text = &self.body[token.span.clone()];
        match (token.kind, next) {
            (TokenKind::Mark(','), Some(TokenKind::Mark(','))) => {}
            (TokenKind::Mark(','), Some(TokenKind::Mark('}' | ']'))) if !self.is_json5 => {}
            (TokenKind::Mark(mark), _) => self.out.push(mark),
            (TokenKind::String, _) => self.string(text),
            (_, Some(TokenKind::Mark(':'))) if self.needs_quotes(text) => {
                self.out.extend(["\"", text, "\""])
            }
            (_, Some(TokenKind::Mark(':'))) => self.out += text,
            _ => self.word(text),
        }
    }

    fn word(&mut self, word: &str) {
        let keyword = match word {
            "True" | "TRUE" => "true",
            "False" | "FALSE" => "false",
            "None" | "NULL" => "null",
            _ => return self.out += word,
        };
        self.keywords.push(self.out.len()..self.out.len() + keyword.len());
        self.out += keyword;
    }

    fn needs_quotes(&self, key: &str) -> bool {
        !self.is_json5
            || key.starts_with(char::is_numeric)
            || key.contains(['-', '+', '.', '*', '@'])
    }

    fn string(&mut self, text: &str) {
        let mut inside = text.chars();
        let (quote, _, inside) = (inside.next(), inside.next_back(), inside.as_str());
        if self.is_json5 && matches!(quote, Some('"' | '\'')) {
            return self.out.push_str(text);
        }
        // In a Windows path, one backslash that escapes nothing shows that none is meant to.
        let has_stray = has_stray_backslash(inside);
        let is_path = has_stray && starts_as_path(inside);
        self.is_guess |= has_stray;
        self.out.push('"');
        let mut chars = inside.chars();
        while let Some(c) = chars.next() {
            match c {
                '\\' if is_path && !chars.as_str().starts_with('\\') => self.out += "\\\\",
                '\\' if !starts_with_escape(chars.as_str()) => self.out += "\\\\",
                '\\' if chars.as_str().starts_with('\'') => {}
                '\\' => self.out.extend([c].into_iter().chain(chars.next())),
                '"' => self.out += "\\\"",
                '\t' => self.out += "\\t",
                _ => self.out.push(c),
            }
        }
        self.out.push('"');
    }
}

fn has_stray_backslash(mut text: &str) -> bool {
    while let Some((_, rest)) = text.split_once('\\') {
        if !starts_with_escape(rest) {
            return true;
        }
        text = &rest[1..];
    }
    false
}

/// `rest` is what follows a backslash.
fn starts_with_escape(rest: &str) -> bool {
    let is_code = |digits: &str| digits.chars().all(|c| c.is_ascii_hexdigit());
    rest.starts_with(['"', '\'', '\\', '/', 'b', 'f', 'n', 'r', 't'])
        || rest.starts_with('u') && rest.get(1..5).is_some_and(is_code)
}

fn starts_as_path(text: &str) -> bool {
    let first = text.split('\\').next().unwrap_or_default();
    matches!(first, "." | ".." | "~") || first.ends_with('%') || first.get(1..) == Some(":")
}
