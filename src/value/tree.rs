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

#[cfg(feature = "openclaw")]
impl Tree {
    /// The value that these keys lead to, one inside the other.
    pub(crate) fn at(&self, keys: &[&str]) -> Option<&Self> {
        keys.iter().try_fold(self, |tree, key| tree.get(key))
    }

    pub(crate) fn find(&self, pointer: &crate::problem::Pointer) -> Option<&Self> {
        pointer.segments().try_fold(self, |tree, segment| match tree {
            Self::Array(items) => items.get(segment.parse::<usize>().ok()?),
            _ => tree.get(&segment),
        })
    }

    /// The items of an array, and none for anything else.
    pub(crate) fn items(&self) -> &[Self] {
        match self {
            Self::Array(items) => items,
            _ => &[],
        }
    }

    /// The entries of an object, and none for anything else.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, &Self)> {
        let entries = match self {
            Self::Object(entries) => entries.as_slice(),
            _ => Default::default(),
        };
        entries.iter().map(|(key, value)| (key.as_str(), value))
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
