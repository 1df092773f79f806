//! Numbers under serde_json's `arbitrary_precision`, which any crate in a build can turn on.
//!
//! A number then arrives as a map with one private key. A document may really have that key, so
//! the two are told apart by how the strings arrive: serde_json lends the key of its own map and
//! builds the value, whereas a document lends both or neither.

use std::fmt;

use serde::de::value::StringDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::visitor::Fill;
use super::{Outcome, Shape};
use crate::value::Tree;

/// With the feature on, a `Number` owns a string.
pub(super) const IS_ARBITRARY: bool = std::mem::needs_drop::<serde_json::Number>();

const NUMBER_KEY: &str = "$serde_json::private::Number";

pub(super) fn object_or_number<'de, T: Shape, A: MapAccess<'de>>(
    mut entries: A,
    Fill { cx, value: place }: Fill<'_, T>,
) -> Result<(), A::Error> {
    let key = entries.next_key_seed(FirstKey)?;
    let mut value = None;
    if key.as_ref().is_some_and(|(key, lent)| *lent && key == NUMBER_KEY) {
        let (mut first, mut lent) = (None, false);
        cx.read_within(NUMBER_KEY, |cx| {
            entries.next_value_seed(FirstValue(Fill { cx, value: &mut first }, &mut lent))
        })?;
        if let (Some(Tree::String(digits)), false) = (&first, lent)
            && let Ok(number) = digits.parse()
        {
            return Fill { cx, value: place }.visit_f64(number);
        }
        value = Some(first.unwrap_or(Tree::Null));
    }
    let ended = key.is_none();
    let replayed = Replayed { key: key.map(|(key, _)| key), value, ended, rest: entries };
    *place = cx.descend(|cx| T::object(replayed, cx))?;
    Ok(())
}

/// A key, and whether it was lent.
struct FirstKey;

impl<'de> DeserializeSeed<'de> for FirstKey {
    type Value = (String, bool);

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for FirstKey {
    type Value = (String, bool);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string key")
    }

    fn visit_borrowed_str<E: de::Error>(self, key: &'de str) -> Result<Self::Value, E> {
        Ok((key.to_owned(), true))
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        Ok((key.to_owned(), false))
    }
}

/// Reads any value, noting whether it was a lent string.
struct FirstValue<'a>(Fill<'a, Tree>, &'a mut bool);

impl<'de> DeserializeSeed<'de> for FirstValue<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

macro_rules! pass_on {
    ($($method:ident($($value:ident: $type:ty)?)),+) => {$(
        fn $method<E: de::Error>(self $(, $value: $type)?) -> Result<(), E> {
            self.0.$method($($value)?)
        }
    )+};
}

impl<'de> Visitor<'de> for FirstValue<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Tree::EXPECTED)
    }

    pass_on! {
        visit_unit(), visit_bool(value: bool), visit_str(value: &str), visit_f64(value: f64),
        visit_u64(value: u64), visit_i64(value: i64), visit_u128(value: u128), visit_i128(value: i128)
    }

    fn visit_borrowed_str<E: de::Error>(self, value: &'de str) -> Result<(), E> {
        *self.1 = true;
        self.0.visit_str(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        self.0.cx.descend(|cx| Fill { cx, value: self.0.value }.visit_seq(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<(), A::Error> {
        self.0.cx.descend(|cx| Fill { cx, value: self.0.value }.visit_map(entries))
    }
}

/// An object whose first key, and perhaps value, have already been taken.
struct Replayed<A> {
    key: Option<String>,
    value: Option<Tree>,
    ended: bool,
    rest: A,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Replayed<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Outcome<K::Value, A::Error> {
        match self.key.take() {
            Some(key) => seed.deserialize(StringDeserializer::new(key)).map(Some),
            None if self.ended => Ok(None),
            None => self.rest.next_key_seed(seed),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        match self.value.take() {
            Some(value) => seed.deserialize(&value).map_err(de::Error::custom),
            None => self.rest.next_value_seed(seed),
        }
    }
}
