//! The documents that the tests share, and one way to put a question to either kind.

use agent_definition::agentcore::{Harness, Project};
use agent_definition::{Error, Report};
use serde_json::Value;

use crate::common::{json_lines, read, repository};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Project,
    Harness,
}

impl Kind {
    pub(crate) const ALL: [Self; 2] = [Self::Project, Self::Harness];

    pub(crate) fn of(name: &str) -> Self {
        if name.contains("harness-") && !name.contains("project-") {
            Self::Harness
        } else {
            Self::Project
        }
    }

    /// Reads a document, and writes it again.
    pub(crate) fn round_trip(self, text: &str) -> Result<Value, Error> {
        match self {
            Self::Project => Project::from_json(text).map(|project| project.to_value()),
            Self::Harness => Harness::from_json(text).map(|harness| harness.to_value()),
        }
    }

    pub(crate) fn check(self, document: &Value) -> Report {
        match self {
            Self::Project => Project::check_json(&document.to_string()),
            Self::Harness => Harness::check_json(&document.to_string()),
        }
    }

    pub(crate) fn schema(self) -> Value {
        match self {
            Self::Project => Project::schema().to_value(),
            Self::Harness => Harness::schema().to_value(),
        }
    }

    /// Documents that together use every field.
    pub(crate) fn full(self) -> Vec<Value> {
        let names: &[_] = match self {
            Self::Project => &["project"],
            Self::Harness => {
                &["harness-bedrock", "harness-gemini", "harness-lite-llm", "harness-open-ai"]
            }
        };
        let text = |name| read(repository(&format!("tests/data/agentcore/full/{name}.json")));
        names.iter().map(|name| serde_json::from_str(&text(name)).unwrap()).collect()
    }

    /// The first full document, with one value set.
    pub(crate) fn edited(self, pointer: &str, value: Value) -> Value {
        let mut document = self.full().swap_remove(0);
        set(&mut document, pointer, value);
        document
    }
}

/// Edge cases, each with a `name`, a `document` and upstream's verdict as `valid`.
pub(crate) fn cases() -> Vec<Value> {
    json_lines(repository("tests/data/agentcore/cases.jsonl"))
}

/// Sets a key or an item. The index after the last appends, and null removes a key.
pub(crate) fn set(document: &mut Value, pointer: &str, value: Value) {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    match document.pointer_mut(parent).unwrap_or_else(|| panic!("no {parent}")) {
        Value::Array(items) if key == items.len().to_string() => items.push(value),
        Value::Array(items) => items[key.parse::<usize>().unwrap()] = value,
        Value::Object(entries) if value.is_null() => drop(entries.remove(key).unwrap()),
        parent => parent[key] = value,
    }
}

/// Every value in a document, with its pointer.
pub(crate) fn places(value: &Value) -> Vec<(String, &Value)> {
    let inner: Vec<_> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(i, item)| (i.to_string(), item)).collect()
        }
        Value::Object(entries) => entries.iter().map(|(key, item)| (key.clone(), item)).collect(),
        _ => Vec::new(),
    };
    let below = inner.into_iter().flat_map(|(key, item)| {
        places(item).into_iter().map(move |(rest, value)| (format!("/{key}{rest}"), value))
    });
    std::iter::once((String::new(), value)).chain(below).collect()
}
