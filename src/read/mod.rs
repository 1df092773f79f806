//! The one reader that all formats share.
//!
//! It makes one pass over any serde deserializer and builds typed values as it goes. On a fault
//! it records a problem, skips the value and carries on, so every fault is reported. Formats
//! declare their types with the macros in `declare`, and get reading, writing and a schema.

mod checked;
mod collections;
pub(crate) mod json;
pub(crate) mod object;
mod precision;
mod scalars;
mod tree;
mod visitor;
mod wrappers;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, SeqAccess};

pub use checked::Checked;
pub(crate) use collections::{Key, each_item};
pub(crate) use scalars::{quote_scalar, unquote_number};

use crate::problem::{Code, Context, Error, Problem};
use crate::syntax::json::explain;
use crate::value::Num;

/// `Ok(None)` means that a problem was recorded and reading goes on. `Err` stops the read.
pub(crate) type Outcome<T, E> = Result<Option<T>, E>;

/// A type that the reader can build. Most types implement [`Shape`] instead.
pub(crate) trait Read: Sized {
    fn read<'de, D: Deserializer<'de>>(input: D, cx: &mut Context) -> Outcome<Self, D::Error>;

    /// What a record holds when the key is left out. `None` makes the key required.
    fn absent() -> Option<Self> {
        None
    }

    fn is_absent(&self) -> bool {
        false
    }
}

/// What a type makes of each kind of JSON value. Every kind is refused unless overridden.
pub(crate) trait Shape: Sized {
    /// Completes "expected …".
    const EXPECTED: &'static str;

    fn null(cx: &mut Context) -> Option<Self> {
        Self::refuse(Found::Null, cx)
    }

    fn boolean(_value: bool, cx: &mut Context) -> Option<Self> {
        Self::refuse(Found::Boolean, cx)
    }

    fn number(_value: Num, cx: &mut Context) -> Option<Self> {
        Self::refuse(Found::Number, cx)
    }

    fn string(value: &str, cx: &mut Context) -> Option<Self> {
        Self::refuse(Found::String(value), cx)
    }

    #[cold]
    fn array<'de, A: SeqAccess<'de>>(mut items: A, cx: &mut Context) -> Outcome<Self, A::Error> {
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(Self::refuse(Found::Array, cx))
    }

    #[cold]
    fn object<'de, A: MapAccess<'de>>(mut entries: A, cx: &mut Context) -> Outcome<Self, A::Error> {
        while entries.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
        Ok(Self::refuse(Found::Object, cx))
    }

    /// The remedy for a value of the wrong kind.
    fn remedy(_found: Found<'_>) -> Option<String> {
        None
    }

    #[cold]
    fn refuse(found: Found<'_>, cx: &mut Context) -> Option<Self> {
        wrong_type(Self::EXPECTED, found, Self::remedy, cx);
        None
    }
}

/// The kind of value that stood where another was expected.
#[derive(Clone, Copy)]
pub(crate) enum Found<'a> {
    Null,
    Boolean,
    Number,
    String(&'a str),
    Array,
    Object,
}

/// The message names only the kind of the value, which may be a secret.
#[cold]
pub(crate) fn wrong_type(
    expected: &str,
    found: Found<'_>,
    remedy: fn(Found<'_>) -> Option<String>,
    cx: &mut Context,
) {
    let kind = match found {
        Found::Null => "null",
        Found::Boolean => "a boolean",
        Found::Number => "a number",
        Found::String(_) => "a string",
        Found::Array => "an array",
        Found::Object => "an object",
    };
    cx.error(|| {
        Problem::new(Code::WRONG_TYPE, format!("expected {expected}, found {kind}"))
            .with_optional_help(remedy(found))
    });
}

/// Reads a whole value from any deserializer. The outer error is the deserializer's own.
pub(crate) fn deserialize<'de, T: Read, D: Deserializer<'de>>(
    input: D,
) -> Result<Result<T, Error>, D::Error> {
    let mut cx = Context::default();
    match T::read(input, &mut cx) {
        Ok(value) => Ok(cx.into_result(value)),
        Err(error) => Err(cx.take_limit().map_or(error, serde::de::Error::custom)),
    }
}

/// Reads a whole value from any deserializer, whose own errors become problems.
pub(crate) fn from_deserializer<'de, T: Read, D: Deserializer<'de>>(input: D) -> Result<T, Error> {
    let mut cx = Context::default();
    match T::read(input, &mut cx) {
        Ok(value) => cx.into_result(value),
        Err(error) => Err(cx.take_limit().unwrap_or_else(|| explain::foreign(&error)).into()),
    }
}

/// Puts a plain Rust value, such as a number or a `&str`, through the reader's checks.
pub(crate) fn from_plain<'de, T: Read>(
    value: impl serde::de::IntoDeserializer<'de, serde::de::value::Error>,
) -> Result<T, Error> {
    from_deserializer(value.into_deserializer())
}
