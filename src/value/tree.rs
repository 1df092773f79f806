#[cfg(feature = "toolkit")]
use std::borrow::Cow;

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

#[cfg(feature = "toolkit")]
impl Tree {
    /// A string as it is, and a number or boolean as JSON writes it.
    pub(crate) fn scalar_text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::String(text) => Some(text.into()),
            Self::Bool(_) | Self::Number(_) => Some(self.spelling().into()),
            _ => None,
        }
    }

    /// The same JSON for equal values, whatever the order of their keys, and for `80` and `80.0`.
    pub(crate) fn spelling(&self) -> String {
        let mut text = String::new();
        self.spell(&mut text);
        text
    }

    /// Whether the two have one [`spelling`](Self::spelling). It is what a digest, a diff and a review all mean
    /// by an unchanged value.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a == b || self.spelling() == other.spelling(),
            (Self::Array(a), Self::Array(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_same(b))
            }
            (Self::Object(a), Self::Object(b)) => {
                a.len() == b.len()
                    && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| a.is_same(b)))
            }
            _ => self == other,
        }
    }

    fn spell(&self, text: &mut String) {
        match self {
            // The sum turns `-0.0` into `0.0`.
            Self::Number(Num::Float(value)) => *text += &(value + 0.0).to_string(),
            Self::Array(items) => {
                text.push('[');
                for (index, item) in items.iter().enumerate() {
                    *text += if index == 0 { "" } else { "," };
                    item.spell(text);
                }
                text.push(']');
            }
            Self::Object(_) => {
                let mut entries: Vec<_> = self.entries().collect();
                entries.sort_by_key(|(key, _)| *key);
                text.push('{');
                for (index, (key, value)) in entries.into_iter().enumerate() {
                    *text += if index == 0 { "" } else { "," };
                    *text += &format!("{}:", Value::from(key));
                    value.spell(text);
                }
                text.push('}');
            }
            scalar => *text += &Value::from(scalar.clone()).to_string(),
        }
    }

    /// The value that these keys lead to, one inside the other.
    pub(crate) fn at(&self, keys: &[&str]) -> Option<&Self> {
        keys.iter().try_fold(self, |tree, key| tree.get(key))
    }

    /// The value at one step of a problem's pointer, in which a key may be masked or cut short.
    pub(crate) fn shown_child(&self, segment: &str) -> Option<&Self> {
        match self {
            Self::Array(items) => items.get(segment.parse::<usize>().ok()?),
            _ if segment.ends_with('…') => {
                let mut entries = self.entries();
                entries
                    .find(|(key, _)| crate::problem::Pointer::bounded_segment(key) == segment)
                    .map(|it| it.1)
            }
            _ => self.get(segment),
        }
    }

    pub(crate) fn child_mut(&mut self, segment: &str) -> Option<&mut Self> {
        match self {
            Self::Array(items) => items.get_mut(segment.parse::<usize>().ok()?),
            Self::Object(entries) => entries.get_mut(segment),
            _ => None,
        }
    }

    pub(crate) fn find(&self, pointer: &crate::problem::Pointer) -> Option<&Self> {
        pointer.segments().try_fold(self, |tree, segment| match tree {
            Self::Array(items) => items.get(segment.parse::<usize>().ok()?),
            _ => tree.get(&segment),
        })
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
