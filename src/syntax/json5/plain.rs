//! JSON5 as plain JSON.

use serde::de::IgnoredAny;

use crate::syntax::{Content, Node, TextSpan, json};

/// `root` was parsed from `text`, whose literals stay as they are written wherever JSON allows.
pub(crate) fn to_json(root: &Node, text: &str) -> String {
    let mut json = String::new();
    write(root, text, &mut json);
    json
}

fn write(node: &Node, text: &str, json: &mut String) {
    match &node.content {
        Content::Scalar(value) => {
            *json += &literal(&node.place, text).unwrap_or_else(|| json::to_string(value));
        }
        Content::Array(items) => {
            json.push('[');
            for (index, item) in items.iter().enumerate() {
                *json += if index == 0 { "" } else { "," };
                write(item, text, json);
            }
            json.push(']');
        }
        Content::Object(entries) => {
            json.push('{');
            for (index, (key, value)) in entries.iter().enumerate() {
                *json += if index == 0 { "" } else { "," };
                let written = value.key.as_ref().and_then(|place| literal(place, text));
                let written = written.filter(|written| written.starts_with('"'));
                *json += &written.unwrap_or_else(|| json::to_string(key));
                json.push(':');
                write(value, text, json);
            }
            json.push('}');
        }
    }
}

fn literal(place: &TextSpan, text: &str) -> Option<String> {
    let written = text.get(place.span.clone())?;
    let literal = match written.strip_prefix(['"', '\'']) {
        Some(rest) => string(rest.get(..rest.len().checked_sub(1)?)?),
        None => number(written),
    };
    if serde_json::from_str::<IgnoredAny>(&literal).is_ok() { Some(literal) } else { None }
}

/// An escape that JSON lacks becomes a `\u`, so that what was spelt out stays in sight.
fn string(inside: &str) -> String {
    let mut json = String::from('"');
    let mut characters = inside.chars().peekable();
    while let Some(c) = characters.next() {
        match c {
            '"' => json += "\\\"",
            '\t' => json += "\\t",
            '\\' => match characters.next() {
                Some('\'') => json.push('\''),
                Some('x') => json += "\\u00",
                Some('0') => json += "\\u0000",
                Some('v') => json += "\\u000b",
                Some('\r') => drop(characters.next_if_eq(&'\n')),
                Some('\n' | '\u{2028}' | '\u{2029}') | None => {}
                Some(escaped) => json.extend([c, escaped]),
            },
            _ => json.push(c),
        }
    }
    json + "\""
}

/// JSON has no `+` in front, and wants a digit on each side of the point.
fn number(written: &str) -> String {
    let written = written.trim_start_matches('+');
    let Some((whole, fraction)) = written.split_once('.') else { return written.to_owned() };
    let before = if whole.ends_with(|c: char| c.is_ascii_digit()) { "" } else { "0" };
    let after = if fraction.starts_with(|c: char| c.is_ascii_digit()) { "" } else { "0" };
    format!("{whole}{before}.{after}{fraction}")
}
