//! The tokens of a text that is meant as JSON or JSON5, and may be neither.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Space,
    Comment,
    /// In any quotes, and closed.
    String,
    /// A bracket, comma or colon, as ASCII.
    Mark(char),
    /// A bare key, number or keyword, or whatever else.
    Word,
}

#[derive(Clone)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    pub(crate) span: Range<usize>,
}

pub(crate) struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let rest = &self.text[self.at..];
        let first = rest.chars().next()?;
        let until = |ends: &dyn Fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let (kind, length) = if is_space(first) {
            (TokenKind::Space, until(&|c| !is_space(c)))
        } else if rest.starts_with("//") || first == '#' {
            (TokenKind::Comment, until(&|c| matches!(c, '\n' | '\r')))
        } else if let Some(inside) = rest.strip_prefix("/*") {
            (TokenKind::Comment, inside.find("*/").map_or(rest.len(), |end| end + 4))
        } else if let Some(mark) = mark(first) {
            (TokenKind::Mark(mark), first.len_utf8())
        } else if is_quote(first) {
            string(rest, first)
        } else {
            let ends = |c| is_space(c) || is_quote(c) || mark(c).is_some() || c == '/';
            (TokenKind::Word, until(&ends).max(first.len_utf8()))
        };
        self.at += length;
        Some(Token { kind, span: self.at - length..self.at })
    }
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’' | '＂')
}

fn mark(c: char) -> Option<char> {
    match c {
        '{' | '}' | '[' | ']' | ',' | ':' => Some(c),
        '｛' | '｝' | '［' | '］' | '，' | '：' => char::from_u32(u32::from(c) - 0xfee0),
        _ => None,
    }
}

/// One that is not closed on its line is a word, to the end of that line.
fn string(text: &str, quote: char) -> (TokenKind, usize) {
    let closing: &[char] = match quote {
        '“' | '”' => &['”', '“'],
        '‘' | '’' => &['’', '‘'],
        _ => &[quote],
    };
    let mut chars = text.char_indices().skip(1).peekable();
    while let Some((at, c)) = chars.next() {
        match c {
            '\n' | '\r' => return (TokenKind::Word, at),
            '\\' if chars.next().is_some_and(|(_, c)| c == '\r') => {
                chars.next_if(|(_, c)| *c == '\n');
            }
            _ if closing.contains(&c) => return (TokenKind::String, at + c.len_utf8()),
            _ => {}
        }
    }
    (TokenKind::Word, text.len())
}
