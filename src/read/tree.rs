use indexmap::IndexMap;
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};

use super::{Found, Outcome, Read, Shape};
use crate::problem::Context;
use crate::value::{Num, Tree};

impl Tree {
    /// The keys and values of a record, as it would be written.
    pub(crate) fn entries_of(
        record: &impl serde::Serialize,
    ) -> Result<IndexMap<String, Self>, crate::problem::Error> {
        let text = crate::syntax::json::to_string(record);
        super::from_deserializer(&mut serde_json::Deserializer::from_str(&text))
    }

    /// Reads the tree as a `T`, reporting to `cx` as if it stood at the current place.
    pub(crate) fn read_as<T: Read>(&self, cx: &mut Context) -> Option<T> {
        T::read(self, cx).unwrap_or_else(|_| {
            // Only depth can stop a replay.
            let limit = cx.take_limit().unwrap_or_else(crate::problem::too_deep);
            cx.error(|| limit);
            None
        })
    }

    /// Reports that this is not the kind of value that was `expected`.
    pub(crate) fn refuse_as<T>(&self, expected: &str, cx: &mut Context) -> Option<T> {
        let found = match self {
            Self::Null => Found::Null,
            Self::Bool(_) => Found::Boolean,
            Self::Number(_) => Found::Number,
            Self::String(text) => Found::String(text),
            Self::Array(_) => Found::Array,
            Self::Object(_) => Found::Object,
        };
        super::wrong_type(expected, found, |_| None, cx);
        None
    }
}

impl Shape for Tree {
    const EXPECTED: &'static str = "a JSON value";

    fn null(_: &mut Context) -> Option<Self> {
        Some(Self::Null)
    }

    fn boolean(value: bool, _: &mut Context) -> Option<Self> {
        Some(Self::Bool(value))
    }

    fn number(value: Num, _: &mut Context) -> Option<Self> {
        Some(Self::Number(value))
    }

    fn string(value: &str, _: &mut Context) -> Option<Self> {
        Some(Self::String(value.to_owned()))
    }

    fn array<'de, A: SeqAccess<'de>>(items: A, cx: &mut Context) -> Outcome<Self, A::Error> {
        Ok(Vec::array(items, cx)?.map(Self::Array))
    }

    fn object<'de, A: MapAccess<'de>>(entries: A, cx: &mut Context) -> Outcome<Self, A::Error> {
        Ok(IndexMap::object(entries, cx)?.map(Self::Object))
    }
}

impl<'de> Deserializer<'de> for &Tree {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Tree::Null => visitor.visit_unit(),
            Tree::Bool(value) => visitor.visit_bool(*value),
            Tree::Number(Num::Unsigned(value)) => visitor.visit_u64(*value),
            Tree::Number(Num::Negative(value)) => visitor.visit_i64(*value),
            Tree::Number(Num::Float(value)) => visitor.visit_f64(*value),
            Tree::String(value) => visitor.visit_str(value),
            Tree::Array(items) => visitor.visit_seq(SeqDeserializer::new(items.iter())),
            Tree::Object(entries) => visitor.visit_map(MapDeserializer::new(borrowed(entries))),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Tree::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier
    }
}

// Outside the generic method, so that every visitor shares one iterator type.
fn borrowed(entries: &IndexMap<String, Tree>) -> impl Iterator<Item = (&str, &Tree)> {
    entries.iter().map(|(key, value)| (key.as_str(), value))
}

impl<'de> IntoDeserializer<'de, Error> for &Tree {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
