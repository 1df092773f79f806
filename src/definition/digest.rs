use std::fmt;

use sha2::{Digest as _, Sha256};

use super::AgentDefinition;
use crate::problem::{Code, Error, Problem, wire_schema};
use crate::read::json;

use crate::value::{Num, Tree};

/// The SHA-256 of the meaning of a definition or a bundle. It displays, parses and serializes as 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digest([u8; 32]);

impl Digest {
    pub(crate) fn of(value: &impl serde::Serialize) -> Self {
        Self(Sha256::digest(canonical(value)).into())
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
    /// order of a list's items counts. An integer past 2^53, which RFC 8785 would round, is written in full.
    ///
    /// # Errors
    ///
    /// Only if a free-form value is past one of the [`Limits`](crate::Limits).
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
        let mut hasher = Sha256::new();
        hash(&tree, &mut hasher);
        Ok(Digest(hasher.finalize().into()))
    }
}

fn canonical(value: &impl serde::Serialize) -> Vec<u8> {
    serde_json_canonicalizer::to_vec(value).expect("our values are finite JSON")
}

/// Hashes the RFC 8785 form. The canonicalizer makes a float of every integer, so it gets only the other scalars.
fn hash(tree: &Tree, hasher: &mut Sha256) {
    match tree {
        Tree::Number(whole @ (Num::Unsigned(_) | Num::Negative(_))) => {
            hasher.update(whole.to_string())
        }
        Tree::Array(items) => {
            hasher.update("[");
            for (index, item) in items.iter().enumerate() {
                hasher.update(if index == 0 { "" } else { "," });
                hash(item, hasher);
            }
            hasher.update("]");
        }
        Tree::Object(entries) => {
            let mut entries = Vec::from_iter(entries);
            entries.sort_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
            hasher.update("{");
            for (index, (key, value)) in entries.into_iter().enumerate() {
                hasher.update(if index == 0 { "" } else { "," });
                hasher.update(canonical(key));
                hasher.update(":");
                hash(value, hasher);
            }
            hasher.update("}");
        }
        scalar => hasher.update(canonical(scalar)),
    }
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
