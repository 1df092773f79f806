//! Which values may be secrets. Diffs, redaction and snippets all ask here.

use serde::Serialize;

use super::Reading;
use crate::problem::typed_value::{TypedValue, is_secret_name};
use crate::read::json::tree_of;
use crate::value::Tree;

/// What is known of a place in a document: its class, unless all in it may be a secret.
#[derive(Clone, Copy)]
pub(crate) struct Secrecy(Option<&'static Reading>);

impl Secrecy {
    pub(crate) const SECRET: Self = Self(None);

    /// A place where only what looks like a secret is one.
    pub(crate) const OPEN: Self = Self(Some(&Reading::Own));

    pub(crate) fn of(reading: &'static Reading) -> Self {
        Self(Some(reading).filter(|it| !it.is_hidden()))
    }

    /// What has no class may be a secret. So may what has a secret's name, unless it is a list whose
    /// items have classes.
    pub(crate) fn at(self, key: &str) -> Self {
        let inner = self.0.and_then(|reading| reading.child(key));
        let is_open = |it: &&Reading| !is_secret_name(key) || matches!(it, Reading::Items { .. });
        inner.filter(is_open).map_or(Self::SECRET, Self::of)
    }

    pub(crate) fn item(self) -> Self {
        self.at("0")
    }

    pub(crate) fn is_secret(self) -> bool {
        self.0.is_none()
    }

    /// Whether a text here is only words, which may speak of anything.
    pub(crate) fn is_prose(self) -> bool {
        matches!(self.0.map(Reading::bare), Some(Reading::Neutral))
    }

    /// The key by which the items of a list here are told apart, if there is one.
    pub(crate) fn identity(self) -> Option<&'static str> {
        match self.0?.bare() {
            Reading::Items { by, .. } if !by.is_empty() => Some(by),
            _ => None,
        }
    }

    /// The same, given the value. One of the wrong kind has no class, and a token is one anywhere.
    pub(crate) fn holding(self, value: &Tree) -> Self {
        let is_open = match (self.0.map(Reading::bare), value) {
            (_, Tree::Null) => true,
            (Some(Reading::Keys(_)), _) => matches!(value, Tree::Object(_)),
            (Some(Reading::Items { .. }), _) => matches!(value, Tree::Array(_)),
            // A file's name, to which its content was added.
            (Some(Reading::Holding(..)), Tree::String(text)) if text.contains('\n') => false,
            (Some(Reading::Neutral), Tree::String(text)) => !TypedValue::is_credential(text),
            (_, Tree::String(text)) => !TypedValue::has_credential(text),
            _ => true,
        };
        if is_open { self } else { Self::SECRET }
    }

    /// Whether a value here is a secret, or has one inside.
    pub(crate) fn is_within(self, value: &Tree) -> bool {
        let here = self.holding(value);
        here.is_secret()
            || value
                .entries()
                .any(|(key, inner)| TypedValue::has_secret(key) || here.at(key).is_within(inner))
            || value.items().iter().any(|item| here.item().is_within(item))
    }
}

/// For `Debug`: whether a value has anything that looks like a secret.
pub(crate) fn has_secret(value: &impl Serialize) -> bool {
    tree_of(value).ok().is_none_or(|tree| Secrecy::OPEN.is_within(&tree))
}

/// For `Debug` of a map whose values hide themselves.
pub(crate) fn has_value_in_a_name(map: &impl Serialize) -> bool {
    let has_one = |tree: Tree| tree.entries().any(|(name, _)| TypedValue::of(name).is_some());
    tree_of(map).ok().is_none_or(has_one)
}
