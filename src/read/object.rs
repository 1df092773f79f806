//! Reading the keys of a record: what `record!` expands to, less the fields.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::visitor::Seed;
use super::{Found, Outcome, Read};
use crate::problem::{Anchor, Code, Context, Problem, words};
use crate::value::{Extra, Tree};

/// What is fixed about a record's keys.
pub(crate) struct Layout {
    pub(crate) keys: &'static [&'static str],
    pub(crate) unknown: Unknown,
    /// The remedy for an unknown key, where the nearest real key is not the best one.
    pub(crate) advice: fn(&str) -> Option<String>,
}

/// What a record does with a key that it does not have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unknown {
    /// An error.
    Refuse,
    /// Kept in `extra`.
    Keep,
    /// Kept in `extra`, with a warning that ends in these words.
    Warn(&'static str),
    /// An error, but kept in `extra`, as is an optional value that does not fit its type. The
    /// record is still built, for formats that load what upstream refuses.
    Salvage,
}

impl Layout {
    /// Whether a valid document may have unknown keys here.
    pub(crate) fn is_open(&self) -> bool {
        self.unknown != Unknown::Refuse
    }

    pub(crate) fn remedy(&self, found: Found<'_>) -> Option<String> {
        let few = (1..=4).contains(&self.keys.len()) && !matches!(found, Found::Null);
        few.then(|| format!("write `{{\"{}\": ...}}`", self.keys.join("\": ..., \"")))
    }

    pub(crate) fn unknown_key(&self, key: &str, consequence: &str) -> Problem {
        let help = (self.advice)(key)
            .or_else(|| words::did_you_mean(key, self.keys.iter().copied()))
            .or_else(|| {
                let few = (1..=6).contains(&self.keys.len());
                few.then(|| format!("this object takes {}", words::alternatives(self.keys)))
            });
        Problem::new(Code::UNKNOWN_KEY, format!("unknown key {}{consequence}", words::quote(key)))
            .with_optional_help(help)
            .at(key)
            .anchored(Anchor::Key)
    }
}

/// A field of a record being read.
pub(crate) enum Slot<T> {
    Unseen,
    Failed,
    Filled(T),
}

impl<T: Read> Slot<T> {
    #[inline]
    pub(crate) fn fill<'de, A: MapAccess<'de>>(
        &mut self,
        key: &'static str,
        entries: &mut A,
        cx: &mut Context,
    ) -> Result<(), A::Error> {
        if !matches!(self, Self::Unseen) {
            return skip_repeated(key, entries, cx);
        }
        *self = value_of(key, entries, cx)?.map_or(Self::Failed, Self::Filled);
        Ok(())
    }

    /// [`Self::fill`] under [`Unknown::Salvage`].
    pub(crate) fn salvage<'de, A: MapAccess<'de>>(
        &mut self,
        key: &'static str,
        entries: &mut A,
        extra: &mut Option<Extra>,
        cx: &mut Context,
    ) -> Result<(), A::Error> {
        if !matches!(self, Self::Unseen) {
            return skip_repeated(key, entries, cx);
        }
        *self = Self::Failed;
        if let Some(tree) = value_of::<Tree, _>(key, entries, cx)? {
            let value = cx.within(key, |cx| tree.read_as(cx)).or_else(|| {
                extra.get_or_insert_default().insert(key.to_owned(), tree.into());
                T::absent()
            });
            *self = value.map_or(Self::Failed, Self::Filled);
        }
        Ok(())
    }

    /// The field's value, once the object has ended.
    #[inline]
    pub(crate) fn finish(self, key: &'static str, cx: &mut Context) -> Option<T> {
        match self {
            Self::Filled(value) => Some(value),
            Self::Failed => None,
            Self::Unseen => T::absent().or_else(|| {
                missing_key(key, cx);
                None
            }),
        }
    }
}

/// The constant key of a record that is a variant of a union.
pub(crate) struct Tag {
    expected: &'static str,
    slot: Slot<String>,
}

impl Tag {
    pub(crate) fn new(expected: &'static str) -> Self {
        Self { expected, slot: Slot::Unseen }
    }

    pub(crate) fn check<'de, A: MapAccess<'de>>(
        &mut self,
        key: &'static str,
        entries: &mut A,
        cx: &mut Context,
    ) -> Result<(), A::Error> {
        self.slot.fill(key, entries, cx)
    }

    pub(crate) fn finish(self, key: &'static str, cx: &mut Context) {
        if let Some(tag) = self.slot.finish(key, cx).filter(|tag| tag != self.expected) {
            cx.error(|| unknown_value(&tag, &[self.expected]).at(key));
        }
    }
}

#[inline]
pub(crate) fn value_of<'de, T: Read, A: MapAccess<'de>>(
    key: &str,
    entries: &mut A,
    cx: &mut Context,
) -> Outcome<T, A::Error> {
    cx.read_within(key, |cx| entries.next_value_seed(Seed::new(cx)))
}

/// Keeps a key that is not a field's, so that the known ones can come back as one byte.
#[cold]
pub(crate) fn set_aside<K>(key: &str, place: &mut Option<String>) -> Option<K> {
    *place = Some(key.to_owned());
    None
}

/// Deals with the value of a key that the record does not have.
#[cold]
pub(crate) fn unknown<'de, A: MapAccess<'de>>(
    key: String,
    layout: &Layout,
    entries: &mut A,
    extra: &mut Option<Extra>,
    cx: &mut Context,
) -> Result<(), A::Error> {
    if extra.as_ref().is_some_and(|extra| extra.contains_key(&key)) {
        return skip_repeated(&key, entries, cx);
    }
    match layout.unknown {
        Unknown::Refuse | Unknown::Salvage => cx.error(|| layout.unknown_key(&key, "")),
        Unknown::Warn(consequence) => cx.warn(|| layout.unknown_key(&key, consequence)),
        Unknown::Keep => {}
    }
    if layout.unknown == Unknown::Refuse {
        return entries.next_value::<IgnoredAny>().map(drop);
    }
    let value = value_of::<Value, _>(&key, entries, cx)?;
    extra.get_or_insert_default().insert(key, value.unwrap_or_default());
    Ok(())
}

#[cold]
fn skip_repeated<'de, A: MapAccess<'de>>(
    key: &str,
    entries: &mut A,
    cx: &mut Context,
) -> Result<(), A::Error> {
    repeated_key(key, cx);
    entries.next_value::<IgnoredAny>().map(drop)
}

#[cold]
pub(crate) fn repeated_key(key: &str, cx: &mut Context) {
    cx.error(|| {
        Problem::new(Code::DUPLICATE_KEY, format!("duplicate key {}", words::quote(key)))
            .with_help("keep one; programs disagree on which of the two counts")
            .at(key)
            .anchored(Anchor::RepeatedKey)
    });
}

#[cold]
pub(crate) fn missing_key(key: &str, cx: &mut Context) {
    cx.error(|| Problem::new(Code::MISSING_KEY, format!("missing key `{key}`")));
}

/// Hands a key to a function, so that a known key is matched without being copied.
pub(crate) struct KeySeed<F>(pub(crate) F);

impl<'de, K, F: FnOnce(&str) -> K> DeserializeSeed<'de> for KeySeed<F> {
    type Value = K;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<K, D::Error> {
        input.deserialize_str(self)
    }
}

impl<K, F: FnOnce(&str) -> K> Visitor<'_> for KeySeed<F> {
    type Value = K;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string key")
    }

    #[inline]
    fn visit_str<E: de::Error>(self, key: &str) -> Result<K, E> {
        Ok((self.0)(key))
    }
}

pub(crate) fn unknown_value(found: &str, expected: &[&str]) -> Problem {
    let message =
        format!("expected {}, found {}", words::alternatives(expected), words::quote(found));
    Problem::new(Code::UNKNOWN_VALUE, message)
        .with_optional_help(words::did_you_mean(found, expected.iter().copied()))
}
