//! Values that follow a secret's name: `TOKEN=x`, `Authorization: Bearer x` and `${A:-x}`.

use std::ops::Range;

use super::names::{ends_with, is_name_character, is_secret_name, is_variable};
use super::words::{is_ordinary, is_placeholder, runs, value_at};
use super::{Content, Spans};

/// The words that stand between `Authorization:` and the credential.
const SCHEMES: [&str; 5] = ["bearer", "basic", "token", "bot", "apikey"];

/// A variable whose name ends so has no secret for its default.
#[rustfmt::skip]
const HARMLESS_ENDINGS: [&str; 14] = [
    "ENV", "DIR", "PATH", "FILE", "HOME", "HOST", "LEVEL", "MODE", "BRANCH", "NAME", "USER", "REGION",
    "VERSION", "EDITOR",
];

pub(super) fn find(text: &str, content: Content, found: &mut Spans) {
    // A value is searched once, though it may hold many names.
    let mut done = 0;
    for (start, name) in runs(text, is_name_character) {
        if start < done {
            continue;
        }
        let end = start + name.len();
        let value = match &text[..start] {
            before if before.ends_with("${") => default_of(name, text, end),
            // A query's values end at `&`, and are found with the rest of their address.
            before if before.ends_with(['?', '&']) && content == Content::Command => None,
            before => assigned_to(name, text, end, content).map(|value| {
                let is_in_query = before.ends_with(['?', '&']);
                let length = text[value.clone()].find('&').filter(|_| is_in_query);
                value.start..length.map_or(value.end, |length| value.start + length)
            }),
        };
        let Some(value) = value else { continue };
        done = value.end;
        if !is_placeholder(&text[value.clone()]) {
            found.push(value);
        }
    }
}

/// The default of `${NAME:-default}`, unless it is plainly a setting.
fn default_of(name: &str, text: &str, end: usize) -> Option<Range<usize>> {
    let rest = text[end..].strip_prefix(":-").or(text[end..].strip_prefix(":="))?;
    let default = rest.split(['}', '\n', '$']).next()?;
    let is_setting = default.parse::<f64>().is_ok()
        || default.starts_with(['/', '.', '~'])
        || default.contains("://")
        || name.parse::<u8>().is_ok()
        || HARMLESS_ENDINGS.iter().any(|ending| ends_with(name, ending));
    if is_setting && !is_secret_name(name) {
        return None;
    }
    Some(end + 2..end + 2 + default.len())
}

/// The value after the `name` that ends at `end`, if that value is a secret.
fn assigned_to(name: &str, text: &str, end: usize, content: Content) -> Option<Range<usize>> {
    let after = &text[end..];
    if !is_secret_name(name) {
        // A command's variables are as secret as those of an environment.
        let is_environment = content == Content::Command && is_variable(name);
        return (is_environment && after.starts_with('=')).then(|| value_at(text, end + 1));
    }
    let after_quote = after.strip_prefix('\\').unwrap_or(after).trim_start_matches(['"', '\'']);
    let rest = after_quote.trim_start_matches(' ');
    let separator = rest.chars().next().filter(|c| "=:＝：".contains(*c));
    let rest = &rest[separator.map_or(0, char::len_utf8)..];
    let start = text.len() - rest.trim_start_matches(' ').len();
    let is_spaced = start > end + separator.map_or(0, char::len_utf8);
    if separator.is_none() && !after.starts_with(' ') {
        return None;
    }
    if matches!(separator, Some('=' | '＝')) && !is_spaced {
        return Some(value_at(text, start));
    }
    // After a space or a colon there may as well be a sentence, or the rest of an ARN.
    if start == end + 1 && separator.is_some() && !name.contains('-') && !is_header(name) {
        return None;
    }
    let value = value_at(text, start);
    let word = &text[value.clone()];
    if SCHEMES.iter().any(|it| it.eq_ignore_ascii_case(word)) && text[value.end..].starts_with(' ')
    {
        let credential = value_at(text, value.end + 1);
        let is_prose = separator.is_none() || text[credential.clone()].starts_with("token");
        return (!is_prose).then_some(credential);
    }
    let is_quoted = value.start > start;
    let is_compound = name.contains(['-', '_']);
    let is_secret = match separator {
        _ if word.starts_with('-') || word.contains('(') && !is_quoted => false,
        Some('=' | '＝') => is_quoted,
        Some(_) => is_quoted || is_compound || content == Content::Command || is_drawn(word),
        None => is_drawn(word) && (is_compound || is_header(name) || has_digit(word)),
    };
    is_secret.then_some(value)
}

fn is_header(name: &str) -> bool {
    ["authorization", "bearer", "cookie"].iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// Whether a word is unlike those of a sentence.
fn is_drawn(word: &str) -> bool {
    word.len() >= 4 && word.is_ascii() && !is_ordinary(word) && !word.starts_with('`')
}

fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) && word.contains(char::is_alphabetic)
}
