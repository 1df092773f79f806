//! Explaining why a text is not YAML, in terms of what its author typed.

use serde_saphyr::granit_parser::ErrorKind as Kind;

use crate::problem::{Code, Problem, too_deep, words};

const QUOTE: &str = "put the whole value in quotes";

pub(super) fn misplaced_tab() -> Problem {
    Problem::new(Code::SYNTAX, "YAML allows no tab here").with_help("use spaces")
}

pub(super) fn explain(kind: &Kind) -> Problem {
    let (message, help) = match kind {
        Kind::RecursionLimitExceeded => return too_deep(),
        Kind::MappingValueNotAllowed | Kind::InvalidColonPlacement => (
            "a value without quotes cannot hold `: `",
            "put the whole value in quotes; if this is a key, line it up with the keys above",
        ),
        Kind::SimpleKeyExpected | Kind::InvalidSimpleKey => (
            "expected `key: value`",
            "put a plain `:` and a space that is not U+00A0 after a key, and indent a line that continues a value",
        ),
        Kind::TabNotAllowed
        | Kind::TabInBlockIndentation
        | Kind::TabAtBlockScalarStart
        | Kind::TabInIndentation
        | Kind::TabInPlainScalar
        | Kind::InvalidMappingValueWhitespace => return misplaced_tab(),
        Kind::InvalidIndentation | Kind::InvalidFlowScalarIndent => (
            "this line is not indented enough",
            "indent every later line of a value, even one that is only `]` or `}`",
        ),
        Kind::UnknownAnchor => {
            ("a value that starts with `*` is an alias, and names no anchor", QUOTE)
        }
        Kind::MissingAnchorOrAliasName => ("a value cannot start with a bare `*` or `&`", QUOTE),
        Kind::UnclosedQuotedScalar | Kind::InvalidQuotedScalarIndent => {
            ("a quoted value is not closed", "add the closing quote, or indent its further lines")
        }
        Kind::InvalidTrailingSingleQuotedScalar | Kind::InvalidTrailingDoubleQuotedScalar => {
            ("there is more text after the closing quote", QUOTE)
        }
        Kind::UnknownQuotedScalarEscape | Kind::InvalidQuotedScalarHexEscape => {
            ("this escape is not YAML", "write a backslash as `\\\\`, or use single quotes")
        }
        Kind::ExpectedBlockMappingKey => (
            "expected a key",
            "line it up with the keys above; if this is part of a value, put all of that in quotes",
        ),
        Kind::UnexpectedCharacter { character } => {
            let message = format!("YAML does not allow {} here", words::character(*character));
            return Problem::new(Code::SYNTAX, message).with_help(QUOTE);
        }
        // The parser's own words, which hold nothing of the input but a bracket.
        _ => return Problem::new(Code::SYNTAX, format!("the text is not YAML: {kind}")),
    };
    Problem::new(Code::SYNTAX, message).with_help(help)
}
