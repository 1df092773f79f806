use std::fmt;

use serde::de::MapAccess;

use crate::declare::{deserialize, inline_schema};
use crate::problem::Context;
use crate::read::{Outcome, Shape};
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

impl Shape for McpServersConfig {
    const EXPECTED: &'static str = "an object or a string";

    fn string(text: &str, _: &mut Context) -> Option<Self> {
        Some(Self::String(text.to_owned()))
    }

    fn object<'de, A: MapAccess<'de>>(entries: A, cx: &mut Context) -> Outcome<Self, A::Error> {
        Ok(JsonObject::object(entries, cx)?.map(Self::Object))
    }
}

deserialize!(McpServersConfig);
inline_schema!(McpServersConfig, { "anyOf": [{ "type": "object" }, { "type": "string" }] });
