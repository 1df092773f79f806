//! The bridge from serde's visitor to [`Shape`].

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Context, Num, Outcome, Read, Shape, number, precision};

/// Reads a `T` wherever serde takes a seed.
pub(crate) struct Seed<'a, T>(pub(super) &'a mut Context, PhantomData<T>);

impl<'a, T> Seed<'a, T> {
    #[inline]
    pub(crate) fn new(cx: &'a mut Context) -> Self {
        Self(cx, PhantomData)
    }
}

impl<'de, T: Read> DeserializeSeed<'de> for Seed<'_, T> {
    type Value = Option<T>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Outcome<T, D::Error> {
        T::read(input, self.0)
    }
}

impl<T: Shape> Read for T {
    #[inline]
    fn read<'de, D: Deserializer<'de>>(input: D, cx: &mut Context) -> Outcome<T, D::Error> {
        input.deserialize_any(Seed::<T>::new(cx))
    }
}

impl<'de, T: Shape> Visitor<'de> for Seed<'_, T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    fn visit_unit<E: de::Error>(self) -> Outcome<T, E> {
        Ok(T::null(self.0))
    }

    fn visit_none<E: de::Error>(self) -> Outcome<T, E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Outcome<T, D::Error> {
        input.deserialize_any(self)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, input: D) -> Outcome<T, D::Error> {
        input.deserialize_any(self)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Outcome<T, E> {
        Ok(T::boolean(value, self.0))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Outcome<T, E> {
        Ok(T::number(Num::Unsigned(value), self.0))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Outcome<T, E> {
        Ok(T::number(value.into(), self.0))
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Outcome<T, E> {
        Ok(T::number(u64::try_from(value).map_or(Num::Float(value as f64), Num::Unsigned), self.0))
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Outcome<T, E> {
        match (u128::try_from(value), i64::try_from(value)) {
            (Ok(unsigned), _) => self.visit_u128(unsigned),
            (_, Ok(negative)) => self.visit_i64(negative),
            _ => self.visit_f64(value as f64),
        }
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Outcome<T, E> {
        Ok(self.0.accept(number::finite(value)).and_then(|number| T::number(number, self.0)))
    }

    #[inline]
    fn visit_str<E: de::Error>(self, value: &str) -> Outcome<T, E> {
        Ok(T::string(value, self.0))
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Outcome<T, A::Error> {
        self.0.descend(|cx| T::array(items, cx))
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Outcome<T, A::Error> {
        if precision::IS_ARBITRARY {
            precision::object_or_number(entries, self.0)
        } else {
            self.0.descend(|cx| T::object(entries, cx))
        }
    }
}
