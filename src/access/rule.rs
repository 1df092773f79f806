//! The pieces that an access is made of.

use std::sync::Arc;

use compact_str::CompactString;

use super::{Level, Names, Part, Place, Secrecy};
use crate::value::{Secret, Tree};

/// One setting that bears on access. What many agents inherit is held, and compared, once.
pub(crate) struct Rule {
    /// Tells it from the rules beside it. It may be a whole value, and so is never shown.
    pub(super) key: Secret<CompactString>,
    /// How a message names it.
    pub(super) title: CompactString,
    pub(super) part: Part,
    pub(super) place: Place,
    pub(super) value: Value,
    /// If its key may change, what it is known by then.
    pub(super) likeness: Option<Secret<Box<str>>>,
}

pub(crate) type Rules = Vec<Arc<Rule>>;

pub(super) enum Value {
    Names(Names),
    Level(Level),
    Opaque(Opaque),
    Group(Presence, Rules),
}

/// A value that can only be told from another.
pub(crate) struct Opaque {
    /// The same text for the same value.
    pub(super) spelling: Secret,
    pub(super) kind: Opacity,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opacity {
    /// It may be shown.
    Plain,
    Secret,
    /// The value of the environment variable that its title names. It is a secret too.
    Variable,
    /// Its key has no class, or its value is not of the class's type.
    NotUnderstood,
    /// It is written where we could not look.
    Unread,
}

/// What it means that a group is there at all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    /// Nothing: without it, each of its rules is unset.
    Plain,
    /// It gives the agent something, of this kind.
    Grants(&'static str),
    /// It holds the agent back.
    Limits,
    /// It makes calls wait for approval. Each platform has its own ways to ask, so a conversion passes over it.
    Asks,
    /// It gives the agent something that would otherwise be another's.
    Claims(&'static str),
    /// It gives the agent something, which may also guard it.
    Brings(&'static str),
    /// Something, which cannot be ordered.
    Unordered,
    /// Whatever a rule beside it says, whose details it holds.
    Detail,
    /// Nothing, unless the details that hold it are new: those may then give as well as take.
    Caveat,
}

impl Rule {
    fn new(key: &str, part: Part, place: Place, value: Value) -> Self {
        Self { key: Secret::new(key.into()), title: key.into(), part, place, value, likeness: None }
    }

    pub(crate) fn names(key: &str, place: Place, names: Names) -> Self {
        Self::new(key, names.usage.part, place, Value::Names(names))
    }

    pub(crate) fn level(key: &str, place: Place, level: Level) -> Self {
        Self::new(key, level.scale.part, place, Value::Level(level))
    }

    pub(crate) fn opaque(
        key: &str,
        part: Part,
        place: Place,
        kind: Opacity,
        spelling: String,
    ) -> Self {
        Self::new(key, part, place, Value::Opaque(Opaque { spelling: Secret::new(spelling), kind }))
    }

    pub(crate) fn group(
        key: &str,
        part: Part,
        place: Place,
        presence: Presence,
        rules: Rules,
    ) -> Self {
        Self::new(key, part, place, Value::Group(presence, rules))
    }

    pub(crate) fn of_tree(key: &str, part: Part, place: Place, kind: Opacity, tree: &Tree) -> Self {
        let is_secret = kind == Opacity::Plain && Secrecy::OPEN.is_within(tree);
        let kind = if is_secret { Opacity::Secret } else { kind };
        Self::opaque(key, part, place, kind, tree.spelling())
    }

    /// It has only been renamed if the other side has one with the same `likeness`.
    pub(crate) fn known_by(self, likeness: String) -> Self {
        Self { likeness: Some(Secret::new(likeness.into())), ..self }
    }

    pub(crate) fn titled(self, title: impl Into<CompactString>) -> Self {
        Self { title: title.into(), ..self }
    }

    pub(crate) fn shared(self) -> Arc<Self> {
        Arc::new(self)
    }

    pub(crate) fn key(&self) -> &str {
        self.key.expose()
    }

    pub(crate) fn place(&self) -> &Place {
        &self.place
    }

    pub(crate) fn as_names(&self) -> Option<&Names> {
        if let Value::Names(names) = &self.value { Some(names) } else { None }
    }

    /// The word of a level.
    pub(crate) fn word(&self) -> Option<&'static str> {
        if let Value::Level(level) = &self.value { level.word } else { None }
    }

    /// The rules of a group.
    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        let rules = if let Value::Group(_, rules) = &self.value { &rules[..] } else { &[] };
        rules.iter().map(Arc::as_ref)
    }

    pub(crate) fn child(&self, key: &str) -> Option<&Self> {
        self.children().find(|rule| rule.key() == key)
    }
}
