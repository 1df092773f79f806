//! The bridge from serde's visitor to [`Shape`].

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Outcome, Read, Shape, precision};
use crate::problem::Context;
use crate::value::{Num, number};

/// Reads a `T` wherever serde takes a seed.
pub(crate) struct Seed<'a, T>(&'a mut Context, PhantomData<T>);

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
        let mut value = None;
        input.deserialize_any(Fill { cx, value: &mut value })?;
        Ok(value)
    }
}

/// Builds a `T` in place. Returned instead, it would be copied through every layer of the
/// deserializer.
pub(super) struct Fill<'a, T> {
    pub(super) cx: &'a mut Context,
    pub(super) value: &'a mut Option<T>,
}

impl<T> Fill<'_, T> {
    #[inline]
    fn with<E>(self, make: impl FnOnce(&mut Context) -> Option<T>) -> Result<(), E> {
        // The place is empty, so nothing leaks, and no code is spent on dropping.
        std::mem::forget(std::mem::replace(self.value, make(self.cx)));
        Ok(())
    }
}

impl<'de, T: Shape> Visitor<'de> for Fill<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.with(T::null)
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.with(|cx| T::boolean(value, cx))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.with(|cx| T::number(Num::Unsigned(value), cx))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.with(|cx| T::number(value.into(), cx))
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<(), E> {
        match u64::try_from(value) {
            Ok(unsigned) => self.visit_u64(unsigned),
            Err(_) => self.visit_f64(value as f64),
        }
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<(), E> {
        match (u128::try_from(value), i64::try_from(value)) {
            (Ok(unsigned), _) => self.visit_u128(unsigned),
            (_, Ok(negative)) => self.visit_i64(negative),
            _ => self.visit_f64(value as f64),
        }
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.with(|cx| T::number(cx.accept(number::finite(value))?, cx))
    }

    #[inline]
    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.with(|cx| T::string(value, cx))
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        self.cx.descend(|cx| {
            let value = T::array(items, cx)?;
            Fill { cx, value: self.value }.with(|_| value)
        })
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<(), A::Error> {
        if precision::IS_ARBITRARY {
            return precision::object_or_number(entries, self);
        }
        self.cx.descend(|cx| {
            let value = T::object(entries, cx)?;
            Fill { cx, value: self.value }.with(|_| value)
        })
    }
}
