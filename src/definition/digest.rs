use std::fmt;

use sha2::{Digest as _, Sha256};

use super::AgentDefinition;
use crate::problem::{Code, Context, Error, Problem, wire_schema};
use crate::read::json;
use crate::value::js::MAX_SAFE_INTEGER;
use crate::value::{Num, Tree};

/// The SHA-256 of the meaning of a definition or a bundle. It displays, parses and serializes as 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digest([u8; 32]);

impl Digest {
    pub(crate) fn of(value: &impl serde::Serialize) -> Self {
        let canonical =
            serde_json_canonicalizer::to_vec(value).expect("our values are finite JSON");
        Self(Sha256::digest(canonical).into())
    }

    /// The 32 bytes.
    pub const fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl AgentDefinition {
    /// The SHA-256 of the RFC 8785 form of [`with_defaults`](Self::with_defaults).
    ///
    /// It is the same whatever the order of keys, the whitespace, or serde_json's features. The
    /// order of a list's items counts.
    ///
    /// # Errors
    ///
    /// If an integer is past 2^53, where RFC 8785 would round it and two definitions could get
    /// one digest. A float that large passes if it has at most 15 digits, as `1e30` has; a longer
    /// one is what reading makes of an integer beyond 64 bits.
    ///
    /// ```
    /// use agent_definition::AgentDefinition;
    ///
    /// let terse = AgentDefinition::from_json(r#"{"configName":"a"}"#)?;
    /// let spelled = AgentDefinition::from_json(r#"{"pricingCoefficient": 1.0, "configName": "a"}"#)?;
    /// assert_eq!(terse.digest()?, spelled.digest()?);
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub fn digest(&self) -> Result<Digest, Error> {
        let tree = Tree::Object(json::entries_of(&self.with_defaults())?);
        let mut cx = Context::default();
        check_numbers(&tree, &mut cx);
        Ok(Digest::of(&cx.into_result(Some(tree))?))
    }
}

fn check_numbers(tree: &Tree, cx: &mut Context) {
    match tree {
        Tree::Number(number) if would_round(*number) => cx.error(|| {
            Problem::new(Code::UNSAFE_INTEGER, "the integer is past 2^53, where RFC 8785 rounds it")
                .with_help("put it in double quotes")
        }),
        Tree::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                cx.within(index, |cx| check_numbers(item, cx));
            }
        }
        Tree::Object(entries) => {
            for (key, value) in entries {
                cx.within(key, |cx| check_numbers(value, cx));
            }
        }
        _ => {}
    }
}

fn would_round(number: Num) -> bool {
    let is_large =
        number.as_whole().is_some_and(|n| n.unsigned_abs() > u128::from(MAX_SAFE_INTEGER) + 1);
    let is_short_float =
        matches!(number, Num::Float(float) if format!("{float:.14e}").parse() == Ok(float));
    is_large && !is_short_float
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for byte in self.0 {
            write!(f, "{byte:02x}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Digest({self})")
    }
}

impl serde::Serialize for Digest {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl std::str::FromStr for Digest {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.len() != 64 || !text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(
                Problem::new(Code::INVALID_FORMAT, "a digest is 64 hexadecimal digits").into()
            );
        }
        let byte =
            |index: usize| u8::from_str_radix(&text[2 * index..][..2], 16).unwrap_or_default();
        Ok(Self(std::array::from_fn(byte)))
    }
}

impl<'de> serde::Deserialize<'de> for Digest {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
    }
}

wire_schema!(Digest, |_| schemars::json_schema!({
    "description": "The SHA-256 of the meaning of a definition or a bundle.",
    "type": "string",
    "pattern": "^[0-9a-fA-F]{64}$",
}));
