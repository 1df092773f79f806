//! Which free-form values a record's `Debug` hides.

use serde::Serialize;

use crate::read::json;
use crate::secret::{self, Sensitivity};
use crate::value::Tree;

/// A free-form value's keys and lists may tell more than each string does.
pub(crate) fn has_secret(value: &impl Serialize) -> bool {
    json::tree_of(value).ok().is_none_or(|tree| holds_secret(&tree))
}

fn holds_secret(value: &Tree) -> bool {
    let is_secret_entry = |(key, inner)| {
        Sensitivity::Text.under(key) == Sensitivity::Secret
            || !secret::in_key(key).is_empty()
            || holds_secret(inner)
    };
    let follows_flag = |pair: &[Tree]| match (pair[0].as_str(), pair[1].as_str()) {
        (Some(flag), Some(value)) => secret::is_value_of_flag(flag, value, Sensitivity::Text),
        _ => false,
    };
    value.as_str().is_some_and(|text| !Sensitivity::Text.secrets(text).is_empty())
        || value.entries().any(is_secret_entry)
        || value.items().iter().any(holds_secret)
        || value.items().windows(2).any(follows_flag)
}
