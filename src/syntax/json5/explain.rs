//! Explaining why a text is not JSON5. No message quotes it, as any word may be a token.

use jsonc_parser::ParseStringErrorKind as StringError;
use jsonc_parser::errors::ParseErrorKind as Kind;

use crate::problem::{Problem, words};
use crate::syntax::messages::{lone_surrogate, pasted, syntax};

pub(super) const BARE_KEY: &str =
    "a key without quotes has only letters, digits, `_` and `$`, and starts with no digit";

pub(super) fn no_value() -> Problem {
    syntax(
        "expected a value",
        "put text in quotes; the only bare words are `true`, `false` and `null`",
    )
}

pub(super) fn open_string() -> Problem {
    syntax("this string is not closed on its line", "close it, or write a line break as `\\n`")
}

/// Whether a string, as written, holds a line break without a backslash before it.
pub(super) fn breaks_line(written: &str) -> bool {
    let mut bytes = written.bytes().peekable();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\n' | b'\r' => return true,
            b'\\' if bytes.next() == Some(b'\r') => drop(bytes.next_if_eq(&b'\n')),
            _ => {}
        }
    }
    false
}

/// `rest` is the text from where the scanner stopped.
pub(super) fn explain(kind: &Kind, rest: &str) -> Problem {
    match kind {
        Kind::String(StringError::UnterminatedStringLiteral) => open_string(),
        Kind::String(StringError::InvalidUnicodeEscapeSequence(_)) => lone_surrogate(),
        Kind::String(_) => {
            syntax("this escape is not JSON5", "write a backslash as `\\\\`, in a Windows path too")
        }
        Kind::UnterminatedCommentBlock => syntax("this comment is not closed", "add `*/`"),
        Kind::UnexpectedToken => unexpected(rest),
        _ => syntax("this number is not JSON5", "if it is text, put it in quotes"),
    }
}

pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '$')
}

pub(super) fn unexpected(rest: &str) -> Problem {
    let found = rest.chars().find(|&c| !is_word(c)).unwrap_or(' ');
    if let Some(problem) = pasted(found, "JSON5") {
        return problem;
    }
    match found {
        '#' => syntax("`#` does not start a comment in JSON5", "write `//`"),
        ',' | '}' | ']' => no_value(),
        _ if found.is_control() => syntax(
            format!("the invisible character {} is not JSON5", words::character(found)),
            "delete it, or use a plain space",
        ),
        _ => syntax(
            format!("{} cannot stand outside a string", words::character(found)),
            "put the key or text in quotes",
        ),
    }
}
