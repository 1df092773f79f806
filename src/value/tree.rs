use indexmap::IndexMap;
use serde_json::Value;

use super::Num;

/// A JSON value held for a second look: to choose the variant of a union, or because it came
/// from another syntax. Unlike [`Value`], it keeps the order of keys in every build.
#[derive(Clone, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Tree {
    Null,
    Bool(bool),
    Number(Num),
    String(String),
    Array(Vec<Tree>),
    Object(IndexMap<String, Tree>),
}

impl Tree {
    /// The value of `key`, if this is an object that has it.
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        match self {
            Self::Object(entries) => entries.get(key),
            _ => None,
        }
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }
}

impl From<Tree> for Value {
    fn from(tree: Tree) -> Self {
        match tree {
            Tree::Null => Self::Null,
            Tree::Bool(value) => Self::Bool(value),
            Tree::Number(value) => Self::Number(value.into()),
            Tree::String(value) => Self::String(value),
            Tree::Array(items) => items.into_iter().collect(),
            Tree::Object(entries) => entries.into_iter().collect(),
        }
    }
}
