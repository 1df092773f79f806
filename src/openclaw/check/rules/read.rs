//! How a rule reads the keys of its object, and the two kinds of fault that most rules find.

use crate::openclaw::variables::holds_variable;
use crate::problem::{Code, Problem};
use crate::value::{Tree, js};

/// A string whose value is known.
pub(crate) fn text<'a>(object: &'a Tree, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str().filter(|text| !holds_variable(text))
}

/// The same for a key with a default.
pub(super) fn text_or<'a>(object: &'a Tree, key: &str, default: &'a str) -> Option<&'a str> {
    if object.get(key).is_some() { text(object, key) } else { Some(default) }
}

pub(super) fn folded(object: &Tree, key: &str) -> String {
    js::trim(text(object, key).unwrap_or_default()).to_lowercase()
}

/// Whether a key is there, as anything but an empty string.
pub(super) fn is_set(object: &Tree, key: &str) -> bool {
    object.get(key).is_some_and(|value| value.as_str() != Some(""))
}

/// Whether a key is there, as anything but a blank string.
pub(super) fn is_filled(object: &Tree, key: &str) -> bool {
    object.get(key).is_some_and(|value| !value.as_str().is_some_and(js::is_blank))
}

pub(super) fn items<'a>(object: &'a Tree, key: &str) -> &'a [Tree] {
    object.get(key).map(Tree::items).unwrap_or_default()
}

pub(super) fn number(object: &Tree, key: &str) -> Option<f64> {
    match object.get(key)? {
        Tree::Number(number) => Some(number.as_f64()),
        _ => None,
    }
}

pub(super) fn conflict(key: &str, message: &str) -> Problem {
    Problem::new(Code::CONFLICT, message).at(key)
}

/// `who` completes "which … needs".
pub(super) fn missing(key: &str, who: &str) -> Problem {
    Problem::new(Code::MISSING_KEY, format!("missing key `{key}`, which {who} needs")).with_key(key)
}
