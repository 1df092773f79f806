//! The class of each key of a format.

use std::sync::Arc;

use super::{Meaning, Part, Place, PlacedValue, Presence, Rule, Scale, Use, Walker};
use crate::problem::Pointer;
use crate::secret::{self, Sensitivity};

/// How a change to a key counts in a review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Class {
    /// It has no bearing on access.
    Neutral,
    /// It is judged by what it grants or restricts, or by the policy that it chooses.
    Ordered,
    /// It bears on access in a way that cannot be ordered, so a change is `unknown`.
    Unordered,
    /// The keys inside it have classes of their own.
    Nested,
}

/// How a value is read for its access. A format describes its whole document in these.
pub(crate) enum Reading {
    Neutral,
    /// Neutral, and perhaps a secret.
    Unseen,
    /// The format's own code reads it.
    Own,
    /// The same, and a fix counts it as it would this reading.
    OwnLike(&'static Reading),
    /// The format's own code reads it, and it chooses which others apply.
    Choice,
    Opaque(Part),
    /// Opaque: a command, its arguments or an address, which may have a secret inside.
    Command(Part),
    /// Opaque, and perhaps a secret.
    Secret(Part),
    /// Read as `Secret`, though in a document only these keys hold secrets, at any depth.
    Holding(Part, &'static [&'static str]),
    Level(Scale),
    /// A list of what is allowed. `Use::unset` holds for an empty one too, unless that is unknown.
    Allow(Use),
    Deny(Use),
    /// An object. Each row has keys, with spaces between, and `*` stands for all others.
    Keys(&'static [(&'static str, Reading)]),
    /// A list in any order. Its items are told apart by the key `by`, or if that is empty, whole.
    Items {
        by: &'static str,
        item: &'static Reading,
    },
    /// A value that counts by being there, unless it has the key `switch` at `false`.
    Whole {
        part: Part,
        presence: Presence,
        switch: Option<&'static str>,
        inside: &'static Reading,
    },
    /// A value that is as good as unwritten if it is this default.
    Unless(&'static str, &'static Reading),
    /// An object that may be written as a string of JSON.
    Embedded(&'static Reading),
    /// A value that a function reads, and whose keys have these classes.
    By(fn(&mut Walker, &str, &PlacedValue<'_>) -> Option<Rule>, &'static Reading),
}

impl Reading {
    /// A list that the format's own code reads, and without which an agent has all that it could name.
    pub(crate) const OWN_LIMIT: Self = Self::OwnLike(&Self::Allow(Use::tools(Meaning::name)));
    /// A list that the format's own code reads, and that only takes away.
    pub(crate) const OWN_DENIALS: Self = Self::OwnLike(&Self::Deny(Use::tools(Meaning::name)));
    /// A boolean that the format's own code reads, and that grants when it is true.
    pub(crate) const OWN_SWITCH: Self =
        Self::OwnLike(&Self::Level(Scale::granting(Part::Other, None)));

    /// A value that gives the agent a `noun` by being there.
    pub(crate) const fn grant(part: Part, noun: &'static str, inside: &'static Self) -> Self {
        Self::whole(part, Presence::Grants(noun), inside)
    }

    pub(crate) const fn whole(part: Part, presence: Presence, inside: &'static Self) -> Self {
        Self::Whole { part, presence, switch: None, inside }
    }

    pub(crate) const fn items(by: &'static str, item: &'static Self) -> Self {
        Self::Items { by, item }
    }

    /// Without what only says how the value as a whole counts.
    pub(crate) fn bare(&self) -> &Self {
        match self {
            Self::Whole { inside, .. }
            | Self::By(_, inside)
            | Self::Unless(_, inside)
            | Self::OwnLike(inside)
            | Self::Embedded(inside) => inside.bare(),
            _ => self,
        }
    }

    /// The reading of a key or an item, if it has one.
    pub(crate) fn child(&self, key: &str) -> Option<&Self> {
        match self.bare() {
            Self::Keys(rows) => {
                let row = |key| {
                    rows.iter().find(|(keys, _)| keys.split_ascii_whitespace().any(|it| it == key))
                };
                row(key).or_else(|| row("*")).map(|(_, reading)| reading)
            }
            Self::Items { item, .. } => Some(item),
            Self::Holding(_, keys) if keys.contains(&key) && secret::may_redirect(key) => {
                Some(&Self::Command(Part::Other))
            }
            Self::Holding(_, keys) if keys.contains(&key) => Some(&Self::Secret(Part::Other)),
            other => Some(other),
        }
    }

    /// The keys that an object has classes for.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &'static str> {
        let rows = if let Self::Keys(rows) = self.bare() { *rows } else { &[] };
        rows.iter().flat_map(|(keys, _)| keys.split_ascii_whitespace())
    }

    /// The rule of a key that the object at `place` lacks, if its default is known.
    pub(crate) fn default_rule(&'static self, key: &str, place: &Place) -> Option<Arc<Rule>> {
        let Self::Level(scale @ Scale { unset: Some(_), .. }) = self.child(key)? else {
            return None;
        };
        Some(Rule::level(key, place.at(key), scale.unset()).shared())
    }

    pub(crate) fn at(&self, pointer: &Pointer) -> Option<&Self> {
        pointer.segments().try_fold(self, |reading, key| reading.child(&key))
    }

    pub(crate) fn class(&self) -> Class {
        match self.bare() {
            Self::Opaque(_) | Self::Command(_) | Self::Secret(_) | Self::Holding(..)
                if matches!(self, Self::Whole { presence: Presence::Grants(_), .. }) =>
            {
                Class::Ordered
            }
            Self::Neutral | Self::Unseen => Class::Neutral,
            Self::Opaque(_) | Self::Command(_) | Self::Secret(_) | Self::Holding(..) => {
                Class::Unordered
            }
            Self::Items { item, .. } if item.class() != Class::Nested => item.class(),
            Self::Keys(_) | Self::Items { .. } => Class::Nested,
            _ => Class::Ordered,
        }
    }

    /// What its values are, as far as secrets go.
    pub(crate) fn content(&self) -> Sensitivity {
        match self.bare() {
            Self::Secret(_) | Self::Unseen => Sensitivity::Secret,
            Self::Command(_) => Sensitivity::Command,
            _ => Sensitivity::Text,
        }
    }
}
