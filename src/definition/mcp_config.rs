use std::fmt;

use crate::declare::{deserialize, inline_schema};
use crate::problem::{Context, Expected};
use crate::read::{Incoming, Read};
use crate::value::{JsonObject, Secret};

/// MCP server settings, in either form that the contract takes. `Debug` hides the content.
#[derive(Clone, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub enum McpServersConfig {
    /// Any JSON object.
    Object(JsonObject),
    /// Any string. It usually holds the same object as JSON text.
    String(String),
}

impl fmt::Debug for McpServersConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self {
            Self::Object(_) => "Object",
            Self::String(_) => "String",
        };
        write!(f, "{kind}({:?})", Secret::new(()))
    }
}

impl From<JsonObject> for McpServersConfig {
    fn from(object: JsonObject) -> Self {
        Self::Object(object)
    }
}

impl From<String> for McpServersConfig {
    fn from(text: String) -> Self {
        Self::String(text)
    }
}

impl Read for McpServersConfig {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        match value {
            Incoming::String(text) => Some(Self::String(text.to_owned())),
            Incoming::Object(_) => JsonObject::read(value, cx).map(Self::Object),
            _ => value.refuse(
                Expected::STRING_OR_OBJECT.called("an object or a string"),
                &|_| None,
                cx,
            ),
        }
    }
}

deserialize!(McpServersConfig);
inline_schema!(McpServersConfig, { "anyOf": [{ "type": "object" }, { "type": "string" }] });
