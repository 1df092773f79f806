use std::borrow::{Borrow, Cow};
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::form;
use crate::problem::{Context, Error, Problem};
use crate::read::{self, Found, Key, Shape};

/// A string of `MIN` to `MAX` characters, counted in UTF-16 units as upstream counts them.
///
/// ```
/// use agent_definition::agentcore::Text;
///
/// assert_eq!("订单".parse::<Text<1, 2>>()?, "订单");
/// assert!(Text::<1, 2>::new("").is_err());
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Text<const MIN: usize, const MAX: usize>(Box<str>);

/// A string with at least one character, which may be a space.
pub type NonEmpty = Text<1, { usize::MAX }>;

impl<const MIN: usize, const MAX: usize> Text<MIN, MAX> {
    /// Checks `text`.
    ///
    /// # Errors
    ///
    /// If it is too short or too long.
    pub fn new(text: impl Into<String>) -> Result<Self, Error> {
        Self::from_key(text.into()).map_err(|(_, problem)| problem.into())
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<const MIN: usize, const MAX: usize> Key for Text<MIN, MAX> {
    fn from_key(text: String) -> Result<Self, (String, Problem)> {
        match form::length(&text, MIN, MAX) {
            Ok(()) => Ok(Self(text.into())),
            Err(problem) => Err((text, problem)),
        }
    }
}

impl<const MIN: usize, const MAX: usize> Shape for Text<MIN, MAX> {
    const EXPECTED: &'static str = "a string";

    #[inline]
    fn string(text: &str, cx: &mut Context) -> Option<Self> {
        cx.accept(form::length(text, MIN, MAX)).map(|()| Self(text.into()))
    }

    fn remedy(found: Found<'_>) -> Option<String> {
        read::quote_scalar(found)
    }
}

impl<'de, const MIN: usize, const MAX: usize> Deserialize<'de> for Text<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        read::deserialize(input)?.map_err(de::Error::custom)
    }
}

impl<const MIN: usize, const MAX: usize> JsonSchema for Text<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("AgentCoreText_{MIN}_{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        bounded(json_schema!({ "type": "string" }), "Length", MIN, MAX)
    }
}

/// Adds those bounds that bind, as `min{what}` and `max{what}`.
pub(super) fn bounded(mut schema: Schema, what: &str, min: usize, max: usize) -> Schema {
    if min > 0 {
        schema.insert(format!("min{what}"), min.into());
    }
    if max < usize::MAX {
        schema.insert(format!("max{what}"), max.into());
    }
    schema
}

impl<const MIN: usize, const MAX: usize> FromStr for Text<MIN, MAX> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(text)
    }
}

impl<const MIN: usize, const MAX: usize> TryFrom<&str> for Text<MIN, MAX> {
    type Error = Error;

    fn try_from(text: &str) -> Result<Self, Error> {
        Self::new(text)
    }
}

impl<const MIN: usize, const MAX: usize> TryFrom<String> for Text<MIN, MAX> {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        Self::new(text)
    }
}

impl<const MIN: usize, const MAX: usize> From<Text<MIN, MAX>> for String {
    fn from(text: Text<MIN, MAX>) -> Self {
        text.0.into()
    }
}

impl<const MIN: usize, const MAX: usize> Deref for Text<MIN, MAX> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MIN: usize, const MAX: usize> AsRef<str> for Text<MIN, MAX> {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl<const MIN: usize, const MAX: usize> Borrow<str> for Text<MIN, MAX> {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl<const MIN: usize, const MAX: usize> PartialEq<str> for Text<MIN, MAX> {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl<const MIN: usize, const MAX: usize> PartialEq<&str> for Text<MIN, MAX> {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl<const MIN: usize, const MAX: usize> fmt::Display for Text<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl<const MIN: usize, const MAX: usize> fmt::Debug for Text<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}
