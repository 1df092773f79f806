use std::fmt;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use serde_json::Number;

use crate::problem::{Code, Expected, Problem};

/// A finite JSON number, whatever serde_json's features make of [`Number`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Num {
    Unsigned(u64),
    Negative(i64),
    Float(f64),
}

impl Num {
    pub(crate) fn as_f64(self) -> f64 {
        match self {
            Self::Unsigned(value) => value as f64,
            Self::Negative(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    /// JSON Schema and JavaScript count `30.0` as whole. Floats past i128 saturate.
    pub(crate) fn as_whole(self) -> Option<i128> {
        match self {
            Self::Unsigned(value) => Some(value.into()),
            Self::Negative(value) => Some(value.into()),
            Self::Float(value) => {
                if value.fract() == 0.0 {
                    Some(value as i128)
                } else {
                    None
                }
            }
        }
    }

    /// The check behind every bounded integer.
    pub(crate) fn whole_in(self, range: RangeInclusive<i128>) -> Result<i128, Problem> {
        match self.as_whole() {
            Some(whole) if range.contains(&whole) => Ok(whole),
            Some(_) => {
                Err(self.out_of_range(format_args!("from {} to {}", range.start(), range.end())))
            }
            None => Err(Problem::wrong_type(Expected::INTEGER, self)),
        }
    }

    /// `bounds` completes "must be …".
    #[cold]
    pub(crate) fn out_of_range(self, bounds: impl fmt::Display) -> Problem {
        Problem::new(Code::OUT_OF_RANGE, format!("must be {bounds}, but is {self}"))
    }

    /// `None` only for a number beyond f64, which takes `arbitrary_precision` to make.
    pub(crate) fn of(number: &Number) -> Option<Self> {
        let whole = number.as_u64().map(Self::Unsigned).or_else(|| number.as_i64().map(Self::from));
        whole.or_else(|| number.as_f64().map(Self::Float))
    }
}

pub(crate) fn finite(value: f64) -> Result<Num, Problem> {
    match value {
        value if value.is_finite() => Ok(Num::Float(value)),
        value if value.is_nan() => {
            Err(Problem::new(Code::NUMBER_LIMIT, "NaN is not a JSON number"))
        }
        _ => Err(beyond_f64()),
    }
}

pub(crate) fn beyond_f64() -> Problem {
    Problem::new(
        Code::NUMBER_LIMIT,
        "the number is beyond the limit of a 64-bit float (about 1.8e308)",
    )
}

impl From<i64> for Num {
    fn from(value: i64) -> Self {
        u64::try_from(value).map_or(Self::Negative(value), Self::Unsigned)
    }
}

impl From<Num> for Number {
    fn from(number: Num) -> Self {
        match number {
            Num::Unsigned(value) => value.into(),
            Num::Negative(value) => value.into(),
            Num::Float(value) => {
                Self::from_f64(value).expect("the reader makes only finite numbers")
            }
        }
    }
}

impl Serialize for Num {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Unsigned(value) => serializer.serialize_u64(value),
            Self::Negative(value) => serializer.serialize_i64(value),
            Self::Float(value) => serializer.serialize_f64(value),
        }
    }
}

/// Writes a [`Number`] as a number in every format, which `arbitrary_precision` alone does not.
pub(crate) fn serialize_number<S: Serializer>(number: &Number, to: S) -> Result<S::Ok, S::Error> {
    match Num::of(number) {
        Some(plain) => plain.serialize(to),
        None => number.serialize(to),
    }
}

impl fmt::Display for Num {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Number::from(*self).fmt(f)
    }
}
