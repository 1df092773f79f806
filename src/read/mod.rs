//! The one reader that all formats share.
//!
//! It makes one pass over any serde deserializer and builds typed values as it goes. On a fault
//! it records a problem, skips the value and carries on, so every fault is reported.
//!
//! Only `stream` is generic over the deserializer. Types read an [`Incoming`] value, so each is
//! compiled once, however many formats it is read from.

mod advice;
mod checked;
mod collections;
mod incoming;
pub(crate) mod json;
pub(crate) mod record;
mod scalars;
mod stream;
mod tree;

use serde::Deserializer;
use serde::de::{self, IntoDeserializer};

pub(crate) use advice::Advice;
pub use checked::Checked;
pub(crate) use collections::Key;
#[cfg(feature = "toolkit")]
pub(crate) use collections::bracket_items;
pub(crate) use incoming::{Entries, Incoming, Items, Read, Slot};
pub(crate) use scalars::keyword_index;
#[cfg(feature = "toolkit")]
pub(crate) use scalars::unknown_value;

use crate::problem::{Context, Error};
use crate::syntax::json::explain;

/// Reads a whole value from any deserializer. The outer error is the deserializer's own.
pub(crate) fn deserialize<'de, T: Read, D: Deserializer<'de>>(
    input: D,
) -> Result<Result<T, Error>, D::Error> {
    let (mut value, mut cx) = (None, Context::default());
    match stream::read(input, &mut value, &mut cx) {
        Ok(()) => Ok(cx.into_result(value)),
        Err(stop) => Err(stop.limit().map_or(stop.error, de::Error::custom)),
    }
}

/// Reads a whole value from any deserializer, whose own errors become problems.
pub(crate) fn from_deserializer<'de, T: Read, D: Deserializer<'de>>(input: D) -> Result<T, Error> {
    let (mut value, mut cx) = (None, Context::default());
    match stream::read(input, &mut value, &mut cx) {
        Ok(()) => cx.into_result(value),
        Err(stop) => Err(stop.limit().unwrap_or_else(|| explain::foreign(&stop.error)).into()),
    }
}

/// Puts a plain Rust value, such as a number or a `&str`, through the reader's checks.
pub(crate) fn from_plain<'de, T: Read>(
    value: impl IntoDeserializer<'de, de::value::Error>,
) -> Result<T, Error> {
    from_deserializer(value.into_deserializer())
}
