//! A value that was typed into a key, as in `{"API_KEY=sk-123": ""}`. Keys are otherwise shown.

use std::borrow::Cow;

use super::names::is_secret_name;
use super::{MASK, Sensitivity, Spans, merged, replace};

const SEPARATORS: [char; 6] = ['=', '＝', ':', '：', ' ', '\t'];

/// The secrets in a key.
pub(crate) fn in_key(key: &str) -> Spans {
    let mut found = Sensitivity::Text.secrets(key);
    found.extend(start_of_value(key).map(|start| start..key.len()));
    merged(found)
}

/// A key, as a person may see it.
///
/// | Key | Shown as |
/// |---|---|
/// | Any name, then `=` or `: ` | `DSN=…`, `Cookie:…` |
/// | The name of a secret, then `:` or a space | `PASSWORD:…` |
/// | An address with an `@` or `=` | `postgres:…` |
/// | A well-known token | `sk-…` |
pub(crate) fn masked_key(key: &str) -> Cow<'_, str> {
    replace(key, &in_key(key), MASK)
}

/// Whether a key is a name and its value in one.
pub(crate) fn holds_a_value(key: &str) -> bool {
    start_of_value(key).is_some()
}

/// The two parts of a text that is a plain name and its value.
pub(super) fn name_and_value(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_at(start_of_value(text)?);
    let name = name.trim_end_matches(SEPARATORS);
    if name.chars().all(|c| c.is_alphanumeric() || "_-. ".contains(c)) {
        Some((name, value))
    } else {
        None
    }
}

/// `=` and `: ` part any name from a value. Ordinary keys have a lone `:` or a space, so those
/// count only after the name of a secret.
fn start_of_value(key: &str) -> Option<usize> {
    for (at, separator) in key.match_indices(SEPARATORS) {
        let start = at + separator.len();
        let value = &key[start..];
        let is_separator = match separator {
            "=" | "＝" => true,
            ":" if value.starts_with(' ') => true,
            ":" if value.starts_with("//") => {
                return if value.contains(['@', '=']) { Some(start) } else { None };
            }
            _ => is_secret_name(&key[..at]),
        };
        if is_separator {
            return if value.trim_matches([' ', '=']).is_empty() { None } else { Some(start) };
        }
    }
    None
}
