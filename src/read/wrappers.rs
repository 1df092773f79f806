use std::fmt;
use std::marker::PhantomData;

use serde::Deserializer;
use serde::de::{self, Visitor};

use super::{Outcome, Read};
use crate::problem::Context;
use crate::value::{Field, Secret};

impl<T: Read> Read for Field<T> {
    #[inline]
    fn read<'de, D: Deserializer<'de>>(input: D, cx: &mut Context) -> Outcome<Self, D::Error> {
        input.deserialize_option(Nullable(cx, PhantomData))
    }

    fn absent() -> Option<Self> {
        Some(Self::Absent)
    }

    fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }
}

struct Nullable<'a, T>(&'a mut Context, PhantomData<T>);

impl<'de, T: Read> Visitor<'de> for Nullable<'_, T> {
    type Value = Option<Field<T>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value or null")
    }

    fn visit_none<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(Some(Field::Null))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        self.visit_none()
    }

    #[inline]
    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        Ok(T::read(input, self.0)?.map(Field::Value))
    }
}

/// A key that may be left out. Null is for `T` to refuse.
impl<T: Read> Read for Option<T> {
    #[inline]
    fn read<'de, D: Deserializer<'de>>(input: D, cx: &mut Context) -> Outcome<Self, D::Error> {
        Ok(T::read(input, cx)?.map(Some))
    }

    fn absent() -> Option<Self> {
        Some(None)
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<T: Read> Read for Secret<T> {
    #[inline]
    fn read<'de, D: Deserializer<'de>>(input: D, cx: &mut Context) -> Outcome<Self, D::Error> {
        Ok(T::read(input, cx)?.map(Self::new))
    }
}
