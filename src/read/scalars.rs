//! Reading single values that need no check.

use serde_json::Number;

use super::{Incoming, Read};
use crate::problem::{Code, Context, Expected, Fix, Problem, words};
use crate::value::Secret;

impl Read for String {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        value.string(cx).map(str::to_owned)
    }

    fn read_secret(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let remedy = |found: &Incoming<'_>| match found {
            Incoming::Object(_) => Some("to hold JSON here, write it as one string".to_owned()),
            _ => found.add_quotes(),
        };
        match value {
            Incoming::String(text) => Some(text.to_owned()),
            _ => value.refuse(Expected::STRING, &remedy, cx),
        }
    }
}

impl Read for bool {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let remedy = |found: &Incoming<'_>| {
            let Incoming::String(text) = found else { return None };
            let word =
                ["true", "false"].into_iter().find(|word| text.eq_ignore_ascii_case(word))?;
            Some(format!("write {word}, without quotes"))
        };
        match value {
            Incoming::Bool(value) => Some(value),
            _ => value.refuse(Expected::BOOLEAN, &remedy, cx),
        }
    }
}

impl Read for Number {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        value.number(Expected::NUMBER, cx).map(Self::from)
    }
}

impl<T: Read> Read for Box<T> {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        T::read(value, cx).map(Self::new)
    }
}

impl<T: Read> Read for Secret<T> {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        T::read_secret(value, cx).map(Self::new)
    }
}

/// Which of a closed set of strings the value is.
pub(crate) fn keyword_index(value: Incoming<'_>, set: &[&str], cx: &mut Context) -> Option<usize> {
    let Incoming::String(text) = value else {
        return value.refuse(
            Expected::STRING,
            &|_| Some(format!("write {}", words::alternatives(set))),
            cx,
        );
    };
    let index = set.iter().position(|word| *word == text);
    if index.is_none() {
        cx.error(|| unknown_value(text, set));
    }
    index
}

pub(crate) fn unknown_value(found: &str, expected: &[&str]) -> Problem {
    let message =
        |found: &str| format!("expected {}, found {found}", words::alternatives(expected));
    let meant = words::nearest(found, expected.iter().copied());
    Problem::quoting(Code::UNKNOWN_VALUE, found, message)
        .suggesting(found, meant)
        .with_optional_fix(meant.map(|meant| Fix::respell(found, meant)))
}
