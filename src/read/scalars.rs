//! Reading the standard types that need no check.

use serde::de::{MapAccess, SeqAccess};
use serde_json::{Number, Value};

use super::collections::each_entry;
use super::{Found, Outcome, Shape};
use crate::problem::Context;
use crate::value::Num;

/// The remedy for a string that was typed without quotes.
pub(crate) fn quote_scalar(found: Found<'_>) -> Option<String> {
    matches!(found, Found::Number | Found::Boolean).then(|| "put it in double quotes".to_owned())
}

impl Shape for String {
    const EXPECTED: &'static str = "a string";

    #[inline]
    fn string(value: &str, _: &mut Context) -> Option<Self> {
        Some(value.to_owned())
    }

    fn remedy(found: Found<'_>) -> Option<String> {
        match found {
            Found::Object => Some("to hold JSON here, write it as one string".to_owned()),
            _ => quote_scalar(found),
        }
    }
}

impl Shape for bool {
    const EXPECTED: &'static str = "true or false";

    fn boolean(value: bool, _: &mut Context) -> Option<Self> {
        Some(value)
    }

    fn remedy(found: Found<'_>) -> Option<String> {
        let Found::String(text) = found else { return None };
        let word = ["true", "false"].into_iter().find(|word| text.eq_ignore_ascii_case(word))?;
        Some(format!("write {word}, without quotes"))
    }
}

impl Shape for Number {
    const EXPECTED: &'static str = "a number";

    fn number(value: Num, _: &mut Context) -> Option<Self> {
        Some(value.into())
    }

    fn remedy(found: Found<'_>) -> Option<String> {
        unquote_number(found)
    }
}

/// Not `Value::deserialize`, which hides repeated keys and misreads serde_json's private keys.
impl Shape for Value {
    const EXPECTED: &'static str = "a JSON value";

    fn null(_: &mut Context) -> Option<Self> {
        Some(Self::Null)
    }

    fn boolean(value: bool, _: &mut Context) -> Option<Self> {
        Some(Self::Bool(value))
    }

    fn number(value: Num, _: &mut Context) -> Option<Self> {
        Some(Self::Number(value.into()))
    }

    fn string(value: &str, _: &mut Context) -> Option<Self> {
        Some(Self::String(value.to_owned()))
    }

    fn array<'de, A: SeqAccess<'de>>(items: A, cx: &mut Context) -> Outcome<Self, A::Error> {
        Ok(Vec::array(items, cx)?.map(Self::Array))
    }

    fn object<'de, A: MapAccess<'de>>(entries: A, cx: &mut Context) -> Outcome<Self, A::Error> {
        let mut object = serde_json::Map::new();
        let whole =
            each_entry(entries, cx, |key, value: Option<Self>, _| match object.entry(key) {
                serde_json::map::Entry::Occupied(entry) => Err(entry.key().clone()),
                serde_json::map::Entry::Vacant(entry) => {
                    entry.insert(value.unwrap_or_default());
                    Ok(())
                }
            })?;
        Ok(whole.then_some(Self::Object(object)))
    }
}

/// For records that hold themselves, or are too large to hold in place.
impl<T: Shape> Shape for Box<T> {
    const EXPECTED: &'static str = T::EXPECTED;

    fn object<'de, A: MapAccess<'de>>(entries: A, cx: &mut Context) -> Outcome<Self, A::Error> {
        Ok(T::object(entries, cx)?.map(Box::new))
    }

    fn remedy(found: Found<'_>) -> Option<String> {
        T::remedy(found)
    }
}

/// The remedy for a number that was typed as a string.
pub(crate) fn unquote_number(found: Found<'_>) -> Option<String> {
    let Found::String(text) = found else { return None };
    let number = Some(text.trim()).filter(|text| text.len() <= 24)?.parse::<Number>().ok()?;
    Some(format!("write {number}, without quotes"))
}
