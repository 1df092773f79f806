//! The words of a text, and those that only stand for a secret.

use std::ops::Range;

use super::names::is_name_character;

/// No token is shorter.
const MIN_TOKEN_BYTES: usize = 16;

/// What may follow a value without being part of it, as in `Bash(TOKEN=x:*)`.
const CLOSERS: [char; 13] = [')', ']', '}', '>', '"', '\'', '`', '\\', ',', ';', '.', ':', '*'];

const PLACEHOLDER_PARTS: [&str; 7] =
    ["your", "xxx", "...", "example", "placeholder", "process.env", "os.environ"];

/// Whether a text is one name, too short to be a token. Most keys and values are, and need no search.
pub(super) fn is_short_name(text: &str) -> bool {
    text.len() < MIN_TOKEN_BYTES && !text.starts_with('-') && text.chars().all(is_name_character)
}

/// Each run of the characters that `belongs` takes, with its offset.
pub(super) fn runs(
    text: &str,
    belongs: impl Fn(char) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    let parts = text.split(move |c| !belongs(c)).filter(|part| !part.is_empty());
    parts.map(|part| (part.as_ptr().addr() - text.as_ptr().addr(), part))
}

/// The value that starts at `start`: what is between its quotes, or else one word.
pub(super) fn value_at(text: &str, start: usize) -> Range<usize> {
    let rest = &text[start..];
    // Inside a string of JSON or of a shell, a quote has a backslash before it.
    for quote in ["\"", "'", "\\\""] {
        if let Some(inside) = rest.strip_prefix(quote) {
            let start = start + quote.len();
            return start..start + quoted_length(inside, quote);
        }
    }
    let word = rest
        .split(|c: char| c.is_whitespace() || "，。；、）".contains(c))
        .next()
        .unwrap_or_default();
    start..start + word.trim_end_matches(CLOSERS).len()
}

/// A quote that is not closed ends with its line.
fn quoted_length(inside: &str, quote: &str) -> usize {
    let mut is_escaped = false;
    for (at, c) in inside.char_indices() {
        if c == '\n' || !is_escaped && inside[at..].starts_with(quote) {
            return at;
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    inside.len()
}

/// Whether a whole value is `${NAME}`, which says where a secret is and not what it is.
pub(super) fn is_reference(value: &str) -> bool {
    let name = value.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
    name.is_some_and(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
}

/// Whether a value stands for one that is supplied later: a variable, a template, code, a wildcard,
/// a mask, or the words of an example.
pub(super) fn is_placeholder(value: &str) -> bool {
    if let Some(name) = value.strip_prefix('$') {
        return name.starts_with(['{', '(']) || !name.contains(char::is_lowercase);
    }
    let start: String = value.chars().take(64).flat_map(char::to_lowercase).collect();
    value.is_empty()
        || value.starts_with(['<', '{', '[', '(', '*', '…'])
        || ["true", "false", "null", "none", "string"].contains(&&*start)
        || PLACEHOLDER_PARTS.iter().any(|part| start.contains(part))
}

/// Whether a word may be one of a sentence.
pub(super) fn is_ordinary(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_alphabetic)
        && letters.all(|c| c.is_alphabetic() && !c.is_uppercase() || "-/'".contains(c))
}

/// Whether a word seems to be drawn at random, as a key or a UUID is.
pub(super) fn is_random(word: &str) -> bool {
    let has = |text: &str, test: fn(&u8) -> bool| text.as_bytes().iter().any(test);
    let is_mixed = |text: &str| has(text, u8::is_ascii_digit) && has(text, u8::is_ascii_alphabetic);
    let is_uuid = word.len() == 36 && word.bytes().all(|it| it.is_ascii_hexdigit() || it == b'-');
    let has_both_cases = has(word, u8::is_ascii_uppercase) && has(word, u8::is_ascii_lowercase);
    is_uuid
        || word.len() >= 24 && is_mixed(word) && has_both_cases
        || word.split(['-', '_']).any(|part| part.len() >= MIN_TOKEN_BYTES && is_mixed(part))
}

pub(super) fn has_letter_and_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) && word.contains(char::is_alphabetic)
}
