//! Characters that the parser refuses anywhere, and js-yaml takes in comments or between quotes.
//!
//! The parser is given a copy with a stand-in for each, and a scalar that had one is read again.

use std::borrow::Cow;

use serde_saphyr::granit_parser::{Parser, ScalarStyle};

use crate::problem::{Code, Problem, words};

/// `file` with every byte and column in its place.
pub(super) fn with_stand_ins(file: &str) -> Cow<'_, str> {
    if !file.contains(is_unprintable) {
        return file.into();
    }
    let stand_in = |c: char| match c.len_utf8() {
        _ if !is_unprintable(c) => c,
        1 => '~',
        2 => '¿',
        _ => '\u{fffd}',
    };
    file.chars().map(stand_in).collect::<String>().into()
}

/// The text of a scalar that is `written` with such a character, or `None` if it has none.
pub(super) fn reread(written: &str, style: ScalarStyle) -> Result<Option<String>, Problem> {
    let Some(first) = written.chars().find(|&c| is_unprintable(c)) else { return Ok(None) };
    let inside = written.get(1..written.len() - 1).unwrap_or_default();
    let inside = match style {
        ScalarStyle::DoubleQuoted { .. } => inside.to_owned(),
        ScalarStyle::SingleQuoted { .. } => {
            inside.replace('\\', "\\\\").replace('"', "\\\"").replace("''", "'")
        }
        _ => return Err(refusal(first)),
    };
    let mut escaped = String::from('"');
    for c in inside.chars() {
        match c {
            _ if !is_unprintable(c) => escaped.push(c),
            ..' ' => return Err(refusal(c)),
            _ => escaped += &format!("\\u{:04x}", u32::from(c)),
        }
    }
    escaped.push('"');
    let mut events = Parser::new_from_str(&escaped).map_while(Result::ok);
    let text = events.find_map(|(event, _)| Some(event.scalar()?.0.to_owned()));
    text.map(Some).ok_or_else(|| refusal(first))
}

/// NUL is not among them, as js-yaml takes it nowhere.
fn is_unprintable(c: char) -> bool {
    let is_allowed = matches!(c, '\0' | '\t' | '\n' | '\r' | '\u{85}');
    (c.is_control() && !is_allowed) || matches!(c, '\u{fffe}' | '\u{ffff}')
}

fn refusal(c: char) -> Problem {
    Problem::new(Code::SYNTAX, format!("YAML does not allow {} in this value", words::character(c)))
        .with_help("remove it, or write it as an escape between double quotes")
}
