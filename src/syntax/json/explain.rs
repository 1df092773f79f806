//! Explaining why a text is not JSON, in terms of what its author typed.

use std::fmt::Display;

use crate::problem::{Code, Pointer, Problem, words};
use crate::syntax::messages::{lone_surrogate, pasted, syntax};
use crate::syntax::without_bom;
use crate::value::number;

/// Another deserializer's error. Only its first line is kept, as the rest may quote the input.
pub(crate) fn foreign(error: &dyn Display) -> Problem {
    let message = error.to_string();
    let first_line = message.lines().next().unwrap_or_default();
    Problem::new(Code::SYNTAX, words::escape(&words::clip(first_line, 200)))
}

pub(crate) fn explain(text: &str, error: &serde_json::Error, trail: &Pointer) -> Problem {
    let mut at = offset(text, error);
    let (before, rest) = text.split_at(at);
    // serde_json has no public error kinds, only these messages.
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let problem = match cause {
        _ if without_bom(text).trim().is_empty() => {
            at = 0;
            syntax("the text is empty", "a document is a JSON object: `{ ... }`")
        }
        _ if error.is_eof() => {
            at = text.trim_end().len();
            let open = cause.rsplit(' ').next().unwrap_or_default().replace("list", "array");
            syntax(
                format!("the text ends before this {open} does"),
                "look for a missing `\"`, `]` or `}`, or a file that was cut short",
            )
        }
        "number out of range" => {
            at = before
                .trim_end_matches(|c| matches!(c, '0'..='9' | '.' | 'e' | 'E' | '+' | '-'))
                .len();
            number::beyond_f64().prefixed(trail)
        }
        "lone leading surrogate in hex escape" | "unexpected end of hex escape" => {
            at = before.rfind("\\u").unwrap_or(at);
            lone_surrogate().prefixed(trail)
        }
        // In a value that it skips, serde_json does not name the comma.
        _ if rest.starts_with([']', '}']) && before.trim_end().ends_with(',') => {
            at = before.rfind(',').unwrap_or(at);
            syntax("a trailing comma is not JSON", "remove the comma")
        }
        "invalid escape" => {
            at = before.rfind('\\').unwrap_or(at);
            syntax("this escape is not JSON", "write a backslash as `\\\\`, in a Windows path too")
        }
        "invalid number" => syntax(
            "this number is not JSON",
            "write no leading zero, and a digit on each side of a decimal point",
        ),
        _ if cause.starts_with("control character") => {
            // When it skips a string, serde_json stops one byte earlier than when it reads one.
            at += rest.find(|c: char| c < ' ').unwrap_or(0);
            let found = text[at..].chars().next().map(words::character).unwrap_or_default();
            syntax(
                format!("a string cannot hold {found} as it is"),
                "close the string, or write an escape such as `\\n` or `\\t`",
            )
        }
        _ => unexpected(cause, before, rest),
    };
    #[cfg(feature = "toolkit")]
    let problem = crate::syntax::slips::with_fix(problem, text, false, super::parse);
    problem.located(text, at..at + 1)
}

/// A character that the grammar does not allow where it stands.
fn unexpected(cause: &str, before: &str, rest: &str) -> Problem {
    let found = rest.chars().next().unwrap_or(' ');
    let at_start = without_bom(before).trim().is_empty();
    if let Some(problem) = pasted(found, "JSON") {
        return problem;
    }
    match (found, cause) {
        _ if rest.starts_with("//") || rest.starts_with("/*") || found == '#' => {
            syntax("a comment is not JSON", "remove the comment")
        }
        ('\'', _) => syntax("single quotes are not JSON", "use double quotes"),
        _ if !found.is_ascii_graphic() && words::character(found).starts_with("U+") => syntax(
            format!("the invisible character {} is not JSON", words::character(found)),
            "delete it, or use a plain space",
        ),
        (_, "trailing characters") => {
            syntax("there is more text after the document's end", "keep one JSON value in a file")
        }
        (_, "key must be a string") => syntax("expected a key", "put every key in double quotes"),
        (_, "expected value" | "expected ident") if at_start || before.len() < 5 => {
            syntax("the text is not JSON", "a document is a JSON object: `{ ... }`")
        }
        (_, "expected value" | "expected ident") => syntax(
            "expected a value",
            "put text in double quotes; the only bare words are `true`, `false` and `null`",
        ),
        (_, "expected `,` or `}`" | "expected `,` or `]`") => {
            syntax(cause, "add the missing comma, or write a quote inside a string as `\\\"`")
        }
        _ => Problem::new(Code::SYNTAX, cause),
    }
}

/// The start of the character at which serde_json stopped. Its columns count bytes.
fn offset(text: &str, error: &serde_json::Error) -> usize {
    let body = without_bom(text);
    let lines_before = body.split_inclusive('\n').take(error.line().saturating_sub(1));
    let end = text.len() - body.len() + lines_before.map(str::len).sum::<usize>() + error.column();
    (0..end.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}
