use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::Number;

use crate::declare::{deserialize, inline_schema};
use crate::problem::{Context, Error, Expected, JsonType};
use crate::read::{self, Incoming, Read};
use crate::value::{Secret, serialize_number};

/// The value of an environment variable. `Debug` shows its kind and hides the value.
///
/// ```
/// use agent_definition::EnvValue;
///
/// assert_eq!(EnvValue::from(3).to_text().unwrap(), "3");
/// assert_eq!(format!("{:?}", EnvValue::from("sk-123")), "String(<hidden>)");
/// assert!(EnvValue::try_from(f64::NAN).is_err());
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum EnvValue {
    /// A string.
    String(String),
    /// A number, kept as an integer or a float as it was written.
    Number(Number),
    /// `true` or `false`.
    Bool(bool),
    /// `null`. Upstream does not say what it means.
    Null,
}

impl EnvValue {
    /// The string, if the value is one.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// The value as a process would get it, by this crate's convention: a string as it is, a
    /// number or boolean as JSON writes it, and nothing for null.
    pub fn to_text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::String(text) => Some(text.into()),
            Self::Number(number) => Some(number.to_string().into()),
            Self::Bool(value) => Some(value.to_string().into()),
            Self::Null => None,
        }
    }
}

impl fmt::Debug for EnvValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self {
            Self::String(_) => "String",
            Self::Number(_) => "Number",
            Self::Bool(_) => "Bool",
            Self::Null => return f.write_str("Null"),
        };
        write!(f, "{kind}({:?})", Secret::new(()))
    }
}

macro_rules! from {
    ($variant:ident: $($type:ty),+) => {$(
        impl From<$type> for EnvValue {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

from!(String: String, &str, &String);
from!(Number: Number, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
from!(Bool: bool);

/// Fails for NaN and the infinities, which JSON would write as null.
impl TryFrom<f64> for EnvValue {
    type Error = Error;

    fn try_from(value: f64) -> Result<Self, Error> {
        read::from_plain(value)
    }
}

const SCALAR: Expected<'_> = Expected::new(
    "a string, a number, a boolean or null",
    &[JsonType::String, JsonType::Number, JsonType::Boolean, JsonType::Null],
);

impl Read for EnvValue {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        match value {
            Incoming::Null => Some(Self::Null),
            Incoming::Bool(value) => Some(value.into()),
            Incoming::Number(number) => Some(Self::Number(number.into())),
            Incoming::String(text) => Some(text.into()),
            Incoming::Array(_) | Incoming::Object(_) => {
                let help = "to hold JSON here, write it as one string";
                value.refuse(SCALAR, &|_| Some(help.into()), cx)
            }
        }
    }
}

impl Serialize for EnvValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::String(text) => serializer.serialize_str(text),
            Self::Number(number) => serialize_number(number, serializer),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Null => serializer.serialize_unit(),
        }
    }
}

deserialize!(EnvValue);
inline_schema!(EnvValue, {
    "anyOf": [{ "type": "string" }, { "type": "number" }, { "type": "boolean" }, { "type": "null" }],
});
