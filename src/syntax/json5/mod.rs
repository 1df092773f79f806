//! JSON5 to [`Node`]s, from the tokens of jsonc-parser.
//!
//! Its own tree is not used, as that is built before any limit of ours could stop it, and takes
//! keys and strings that OpenClaw's parser refuses.

mod explain;
mod plain;

use std::ops::Range;

use indexmap::IndexMap;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

pub(crate) use self::plain::to_json;
use super::messages::syntax;
use super::slips::with_fix;
use super::{Content, Node, TextSpan};
use crate::problem::{Code, Context, Limits, MAX_DEPTH, Problem, Report, limits, too_deep, words};
use crate::value::{Num, Tree};

pub(crate) fn parse(text: &str) -> Result<Node, Problem> {
    Parser::new(text, 0, Limits::current().values).document(0)
}

/// What reading a text and writing it out would lose, or else why it cannot be read.
pub(crate) fn losses(text: &str) -> Report {
    let mut parser = Parser {
        losses: Some(Context::default()),
        ..Parser::new(text, 0, Limits::current().values)
    };
    match parser.document(0) {
        Ok(_) => parser.losses.unwrap_or_default().finish(),
        Err(problem) => problem.into(),
    }
}

pub(crate) struct Parser<'a> {
    text: &'a str,
    /// Where in `text` the scanner's own text starts.
    offset: usize,
    /// The last token.
    span: Range<usize>,
    scanner: Scanner<'a>,
    file: usize,
    /// How many more values may be read.
    pub(crate) room: usize,
    /// What writing the values out again would lose, if that is asked.
    losses: Option<Context>,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(text: &'a str, file: usize, room: usize) -> Self {
        let scanner = Scanner::new(text, &ScannerOptions::default());
        Self { text, offset: 0, span: 0..0, scanner, file, room, losses: None }
    }

    /// Reads the text as a value that stands `depth` levels down.
    pub(crate) fn document(&mut self, depth: usize) -> Result<Node, Problem> {
        let parse = |text: &str| Parser::new(text, 0, Limits::current().values).whole(0);
        self.whole(depth).map_err(|problem| with_fix(problem, self.text, true, parse))
    }

    fn whole(&mut self, depth: usize) -> Result<Node, Problem> {
        limits::check_size(self.text.len())?;
        let Some(first) = self.next()? else {
            return Err(self.at(0..0, syntax("the text is empty", "an empty config is `{}`")));
        };
        let node = self.value(first, depth)?;
        match self.next()? {
            None => Ok(node),
            Some(_) => Err(self.here(syntax(
                "there is more text after the document's end",
                "look for a `}` too many",
            ))),
        }
    }

    fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    fn at(&self, span: Range<usize>, problem: Problem) -> Problem {
        problem.located(self.text, span)
    }

    fn here(&self, problem: Problem) -> Problem {
        self.at(self.span(), problem)
    }

    fn lose(&mut self, message: &str, help: &str) {
        let (text, span) = (self.text, self.span());
        if let Some(losses) = &mut self.losses {
            losses.error(|| Problem::new(Code::LOSSY, message).with_help(help).located(text, span));
        }
    }

    /// The next token that is no comment.
    fn next(&mut self) -> Result<Option<Token<'a>>, Problem> {
        loop {
            let gap_start = self.span.end;
            let token = self.scan()?;
            // The scanner passes over U+0085 as whitespace, but in JavaScript it is none.
            let gap = self.text.get(gap_start..self.span.start).unwrap_or_default();
            if let Some(at) = gap.find('\u{85}').map(|at| gap_start + at) {
                return Err(self.at(at..at + 1, explain::unexpected("\u{85}")));
            }
            match token {
                // JSON5 ends a comment at U+2028 or U+2029, so the rest of the line would be in force
                // while it looks commented out.
                Some(Token::CommentLine(text)) if text.contains(['\u{2028}', '\u{2029}']) => {
                    let message = "this comment holds an invisible line separator";
                    return Err(self.here(syntax(message, "replace it with a plain line break")));
                }
                Some(Token::CommentLine(_) | Token::CommentBlock(_)) => {
                    self.lose("writing the config would drop this comment", "edit it by hand");
                }
                Some(Token::String(_)) if explain::breaks_line(&self.text[self.span()]) => {
                    return Err(
                        self.at(self.span.start..self.span.start + 1, explain::open_string())
                    );
                }
                token => return Ok(token),
            }
        }
    }

    fn scan(&mut self) -> Result<Option<Token<'a>>, Problem> {
        loop {
            let error = match self.scanner.scan() {
                Ok(token) => {
                    let (start, end) = (self.scanner.token_start(), self.scanner.token_end());
                    self.span = self.offset + start..self.offset + end;
                    return Ok(token);
                }
                Err(error) => error,
            };
            let start = self.offset + error.range().start;
            let rest = self.text.get(start..).unwrap_or_default();
            let after = rest.trim_start_matches(explain::is_word);
            let word = &rest[..rest.len() - after.len()];
            // The scanner refuses two things that JSON5 allows: U+FEFF as a space, and a comment that
            // touches a bare key. For those, a new scanner is started just past where it stopped.
            let is_comment = after.starts_with("/*") || after.starts_with("//");
            let goes_on = after.starts_with('\u{feff}') || !word.is_empty() && is_comment;
            if !goes_on || !matches!(error.kind(), ParseErrorKind::UnexpectedToken) {
                return Err(self.at(start..start + 1, explain::explain(error.kind(), rest)));
            }
            let after = after.trim_start_matches('\u{feff}');
            self.offset = self.text.len() - after.len();
            self.scanner = Scanner::new(after, &ScannerOptions::default());
            if !word.is_empty() {
                self.span = start..start + word.len();
                return Ok(Some(Token::Word(word)));
            }
        }
    }

    /// The next token of an array or object.
    fn inside(&mut self) -> Result<Token<'a>, Problem> {
        self.next()?.ok_or_else(|| {
            let end = self.text.trim_end().len();
            let help = "look for a missing `]` or `}`, or a file that was cut short";
            self.at(end..end, syntax("the text ends before the config does", help))
        })
    }

    fn value(&mut self, token: Token<'a>, depth: usize) -> Result<Node, Problem> {
        let start = self.span().start;
        self.room = self.room.checked_sub(1).ok_or_else(|| self.here(limits::too_many_values()))?;
        let value = match token {
            Token::OpenBrace | Token::OpenBracket if depth >= MAX_DEPTH => {
                return Err(self.here(too_deep()));
            }
            Token::OpenBrace => self.object(depth + 1)?,
            Token::OpenBracket => self.array(depth + 1)?,
            Token::String(text) => Content::Scalar(Tree::String(text.into_owned())),
            Token::Number(text) => Content::Scalar(Tree::Number(self.number(text)?)),
            Token::Boolean(value) => Content::Scalar(Tree::Bool(value)),
            Token::Null => Content::Scalar(Tree::Null),
            _ => return Err(self.here(explain::no_value())),
        };
        Ok(Node::new(value, TextSpan { file: self.file, span: start..self.span().end }))
    }

    /// The first token of the next item, or `None` at `end`.
    fn item(&mut self, is_first: bool, end: &Token<'a>) -> Result<Option<Token<'a>>, Problem> {
        let token = match self.inside()? {
            token if is_first || token == *end => token,
            Token::Comma => self.inside()?,
            _ => {
                let message = format!("expected `,` or `{}`", end.as_str());
                return Err(self.here(syntax(message, "add the missing comma or bracket")));
            }
        };
        if token == *end { Ok(None) } else { Ok(Some(token)) }
    }

    fn array(&mut self, depth: usize) -> Result<Content, Problem> {
        let mut items = Vec::new();
        while let Some(token) = self.item(items.is_empty(), &Token::CloseBracket)? {
            items.push(self.value(token, depth).map_err(|problem| problem.under(items.len()))?);
        }
        items.shrink_to_fit();
        Ok(Content::Array(items))
    }

    fn object(&mut self, depth: usize) -> Result<Content, Problem> {
        let mut entries = IndexMap::new();
        while let Some(token) = self.item(entries.is_empty(), &Token::CloseBrace)? {
            let (key, span) = self.key(token)?;
            if entries.contains_key(&key) {
                let message = format!("duplicate key {}", words::key(&key));
                let problem = Problem::new(Code::DUPLICATE_KEY, message)
                    .with_help("keep one; OpenClaw takes the last and drops the first in silence");
                return Err(self.at(span, problem.at(key)));
            }
            let token = self.inside()?;
            let node = self.value(token, depth).map_err(|problem| problem.under(&key))?;
            entries.insert(key, Node { key: Some(TextSpan { file: self.file, span }), ..node });
        }
        entries.shrink_to_fit();
        Ok(Content::Object(entries))
    }

    /// Reads a key and its colon.
    fn key(&mut self, first: Token<'a>) -> Result<(String, Range<usize>), Problem> {
        let mut span = self.span();
        let (key, after) = match first {
            Token::String(key) => (key.into_owned(), self.inside()?),
            Token::Word(_) | Token::Boolean(_) | Token::Null | Token::Number(_) => {
                let mut after = self.inside()?;
                // The scanner splits a key such as `null_value` in two.
                if matches!(after, Token::Word(_)) && self.span().start == span.end {
                    span.end = self.span().end;
                    after = self.inside()?;
                }
                let key = &self.text[span.clone()];
                if key.starts_with(char::is_numeric) || key.contains(['-', '+', '.']) {
                    return Err(self.at(span, syntax("this key needs quotes", explain::BARE_KEY)));
                }
                (key.to_owned(), after)
            }
            _ => return Err(self.here(syntax("expected a key", "look for a comma too many"))),
        };
        match after {
            Token::Colon => Ok((key, span)),
            _ => Err(self.here(syntax("expected `:` after the key", explain::BARE_KEY))),
        }
    }

    fn number(&mut self, text: &str) -> Result<Num, Problem> {
        let is_negative = text.starts_with('-');
        let unsigned = text.trim_start_matches(['+', '-']);
        let (digits, radix) = match unsigned.split_at_checked(2) {
            Some(("0x" | "0X", digits)) => (digits, 16),
            _ => (unsigned, 10),
        };
        if radix == 16 {
            self.lose("writing the config would make this number decimal", "write it in decimal");
        }
        let magnitude = match (u64::from_str_radix(digits, radix), is_negative) {
            (Ok(whole), false) => return Ok(Num::Unsigned(whole)),
            (Ok(whole @ 1..=0x8000_0000_0000_0000), true) => {
                return Ok(Num::Negative(0i64.wrapping_sub_unsigned(whole)));
            }
            _ if radix == 10 => digits.parse().unwrap_or(f64::NAN),
            _ => {
                digits.chars().filter_map(|c| c.to_digit(16)).fold(0.0, |n, d| n * 16.0 + d as f64)
            }
        };
        if !magnitude.is_finite() {
            let problem =
                Problem::new(Code::NUMBER_LIMIT, "the number is not a finite 64-bit float");
            return Err(self.here(problem));
        }
        if radix == 10 && magnitude != 0.0 && digits.chars().all(|c| c.is_ascii_digit()) {
            self.lose("writing the config would round this integer", "put it in quotes");
        } else if radix == 10 && crate::syntax::json::rounding::is_rounded(digits) {
            self.lose(
                "writing the config would round this number",
                "put it in quotes, or shorten it",
            );
        }
        Ok(Num::Float(if is_negative { -magnitude } else { magnitude }))
    }
}
