//! Values that follow a secret's name: `TOKEN=x`, `Authorization: Bearer x` and `${A:-x}`.

use std::ops::Range;

use super::names::{ends_with, is_name_character, is_secret_name, is_variable};
use super::words::{has_letter_and_digit, is_ordinary, is_placeholder, runs, value_at};
use super::{Sensitivity, Spans};

/// The words that stand between `Authorization:` and the credential.
const SCHEMES: [&str; 5] = ["bearer", "basic", "token", "bot", "apikey"];

/// The words that make "key" a secret's name, as in `API key: x`.
const KINDS_OF_KEY: [&str; 5] = ["API", "SECRET", "ACCESS", "PRIVATE", "LICENSE"];

/// Password, key, token and passphrase.
const CHINESE_LABELS: [&str; 4] = ["密码", "密钥", "令牌", "口令"];

/// A variable whose name ends so has no secret for its default.
#[rustfmt::skip]
const HARMLESS_ENDINGS: [&str; 14] = [
    "ENV", "DIR", "PATH", "FILE", "HOME", "HOST", "LEVEL", "MODE", "BRANCH", "NAME", "USER", "REGION",
    "VERSION", "EDITOR",
];

/// A value is scanned to the end of its word before it is judged. So that this stays linear, a word
/// of more than so many bytes is masked from the secret's name on that passes this count.
const LONG_WORD_BYTES: usize = 4096;
const MAX_NAMES_IN_LONG_WORD: usize = 64;

pub(super) fn find(text: &str, content: Sensitivity, found: &mut Spans) {
    // A value is searched once, though it may hold many names.
    let mut done = 0;
    let (mut word_end, mut names_in_word) = (0, 0);
    for (start, name) in runs(text, is_name_character) {
        if start < done {
            continue;
        }
        if text.len() - start > LONG_WORD_BYTES && is_secret_name(name) {
            if start >= word_end {
                word_end =
                    text[start..].find(char::is_whitespace).map_or(text.len(), |at| start + at);
                names_in_word = 0;
            }
            names_in_word += 1;
            if names_in_word > MAX_NAMES_IN_LONG_WORD && word_end - start > LONG_WORD_BYTES {
                found.push(start..word_end);
                done = word_end;
                continue;
            }
        }
        let end = start + name.len();
        let value = match &text[..start] {
            before if before.ends_with("${") => default_of(name, text, end),
            // A query's values end at `&`, and are found with the rest of their address.
            before if before.ends_with(['?', '&']) && content == Sensitivity::Command => None,
            before if before.ends_with(['?', '&']) => {
                assigned_to(name, text, end, content).map(|value| {
                    let length = text[value.clone()].find('&').unwrap_or(value.len());
                    value.start..value.start + length
                })
            }
            before => assigned_to(meant_by(name, before), text, end, content),
        };
        let Some(value) = value else { continue };
        done = value.end;
        if !is_placeholder(&text[value.clone()]) {
            found.push(value);
        }
    }
    if !text.is_ascii() {
        after_chinese_labels(text, content, found);
    }
}

/// Some names are a secret's only after certain words.
fn meant_by<'a>(name: &'a str, before: &str) -> &'a str {
    // In a connection string. Elsewhere it is the working directory.
    if name.eq_ignore_ascii_case("pwd") && before.ends_with([';', '"', '\'']) {
        return "password";
    }
    let Some(before) = before.strip_suffix(' ') else { return name };
    if name.eq_ignore_ascii_case("key") && KINDS_OF_KEY.iter().any(|it| ends_with(before, it)) {
        return "apikey";
    }
    name
}

fn after_chinese_labels(text: &str, content: Sensitivity, found: &mut Spans) {
    for label in CHINESE_LABELS {
        let mut done = 0;
        for (start, _) in text.match_indices(label) {
            if start < done {
                continue;
            }
            let end = start + label.len();
            done = value_at(text, end).end;
            let value = assigned_to("password", text, end, content);
            found.extend(value.filter(|value| !is_placeholder(&text[value.clone()])));
        }
    }
}

/// The default of `${NAME:-default}`, unless it is plainly a setting.
fn default_of(name: &str, text: &str, end: usize) -> Option<Range<usize>> {
    // `${NAME-default}` has no colon, and its `-` was taken for a part of the name.
    let (name, start) = match name.split_once('-') {
        Some((variable, rest)) if is_secret_name(variable) => (variable, end - rest.len()),
        _ if text[end..].starts_with(":-") || text[end..].starts_with(":=") => (name, end + 2),
        _ => return None,
    };
    let default = text[start..].split(['}', '\n', '$']).next()?;
    let is_setting = default.parse::<f64>().is_ok()
        || default.starts_with(['/', '.', '~'])
        || default.contains("://")
        || name.parse::<u8>().is_ok()
        || HARMLESS_ENDINGS.iter().any(|ending| ends_with(name, ending));
    if is_setting && !is_secret_name(name) {
        return None;
    }
    Some(start..start + default.len())
}

/// The value after the `name` that ends at `end`, if that value is a secret.
fn assigned_to(name: &str, text: &str, end: usize, content: Sensitivity) -> Option<Range<usize>> {
    let after = &text[end..];
    if !is_secret_name(name) {
        // A command's variables are as secret as those of an environment.
        let is_environment = content == Sensitivity::Command && is_variable(name);
        return if is_environment && after.starts_with('=') {
            Some(value_at(text, end + 1))
        } else {
            None
        };
    }
    // Markdown's marks may close a label before its colon or after it.
    let after_quote =
        after.strip_prefix('\\').unwrap_or(after).trim_start_matches(['"', '\'', '*', '`']);
    let rest = after_quote.trim_start_matches(' ');
    let separator = rest.chars().next().filter(|c| "=:＝：".contains(*c));
    let rest = &rest[separator.map_or(0, char::len_utf8)..];
    let rest = rest.strip_prefix("** ").unwrap_or(rest);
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
    // In backticks there may as well be the name of a variable, a type or a file.
    if let Some(code) = word.strip_prefix('`') {
        let is_secret = separator.is_some() && has_letter_and_digit(code) && !is_variable(code);
        return if is_secret { Some(value.start + 1..value.end) } else { None };
    }
    if SCHEMES.iter().any(|it| it.eq_ignore_ascii_case(word)) && text[value.end..].starts_with(' ')
    {
        let credential = value_at(text, value.end + 1);
        let is_prose = separator.is_none() || text[credential.clone()].starts_with("token");
        return if is_prose { None } else { Some(credential) };
    }
    let is_quoted = value.start > start;
    let is_compound = name.contains(['-', '_']);
    let is_secret = match separator {
        _ if word.starts_with('-') || word.contains('(') && !is_quoted => false,
        Some('=' | '＝') => is_quoted,
        Some(_) => {
            is_quoted || is_compound || content == Sensitivity::Command || is_unlike_prose(word)
        }
        None => {
            is_unlike_prose(word) && (is_compound || is_header(name) || has_letter_and_digit(word))
        }
    };
    if is_secret { Some(value) } else { None }
}

fn is_header(name: &str) -> bool {
    ["authorization", "bearer", "cookie"].iter().any(|it| it.eq_ignore_ascii_case(name))
}

fn is_unlike_prose(word: &str) -> bool {
    word.len() >= 4 && word.is_ascii() && !is_ordinary(word)
}
