use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use super::excerpt;
use crate::problem::{Pointer, object_schema, wire_schema, words};

/// The changes from one document to another, or from one folder to another. It serializes as
/// `{"changes": [...]}`, and displays as one line for each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diff {
    pub(super) changes: Vec<Change>,
}

/// One value that was added, removed or changed.
///
/// It serializes with the keys `pointer`, `kind`, `widens` and `secret` and, where it has them,
/// `file`, `old`, `new` and `inside`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    #[serde(default, skip_serializing_if = "Option::is_none", serialize_with = "lossy")]
    #[serde(deserialize_with = "shared")]
    pub(super) file: Option<Arc<Path>>,
    pub(super) pointer: Pointer,
    pub(super) kind: ChangeKind,
    pub(super) widens: bool,
    pub(super) secret: bool,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub(super) old: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub(super) new: Option<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) inside: Vec<Pointer>,
}

fn lossy<S: Serializer>(file: &Option<Arc<Path>>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&file.as_deref().unwrap_or(Path::new("")).display())
}

fn shared<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Arc<Path>>, D::Error> {
    Ok(Some(PathBuf::deserialize(input)?.into()))
}

/// Null is a value here.
fn present<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(input).map(Some)
}

wire_schema!(Diff, |generator| {
    let properties = json!({ "changes": generator.subschema_for::<Vec<Change>>() });
    object_schema("The changes from one document or folder to another.", &[], properties)
});

wire_schema!(Change, |_| {
    let properties = json!({
        "file": { "description": "The file, if several were compared.", "type": "string" },
        "pointer": { "description": "The value's place, as a JSON Pointer.", "type": "string" },
        "kind": { "description": "`added`, `removed` or `changed`.", "type": "string" },
        "widens": { "description": "Whether an agent may do more by it.", "type": "boolean" },
        "secret": { "description": "Whether the values are withheld.", "type": "boolean" },
        "old": { "description": "The value before." },
        "new": { "description": "The value after." },
        "inside": {
            "description": "The keys that differ inside a secret value.",
            "type": "array",
            "items": { "type": "string" },
        },
    });
    let optional = ["file", "old", "new", "inside"];
    object_schema("A value that was added, removed or changed.", &optional, properties)
});

/// What happened to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChangeKind {
    /// It is only in the new document.
    Added,
    /// It is only in the old document.
    Removed,
    /// It is in both, and differs.
    Changed,
}

impl Diff {
    /// The changes, file by file. Those of a definition are in the schema's order of fields.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether the two sides say the same.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// For a document of which it is known that it gains nothing.
    pub(crate) fn unmarked(mut self) -> Self {
        self.changes.iter_mut().for_each(|change| change.widens = false);
        self
    }

    /// Whether any change widens access, or may.
    pub fn widens(&self) -> bool {
        self.changes.iter().any(Change::widens)
    }
}

impl Change {
    /// The file, unless each side is one document.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Where the value stands in the new document or, if it was removed, in the old one.
    pub fn pointer(&self) -> &Pointer {
        &self.pointer
    }

    /// Whether the value was added, removed or changed.
    pub fn kind(&self) -> ChangeKind {
        self.kind
    }

    /// Whether it is a cause of a `Wider` or `Unknown` finding in a
    /// [`Review`](crate::access::Review) of the two sides.
    pub fn widens(&self) -> bool {
        self.widens
    }

    /// Whether the values are withheld, as they have a secret in them.
    pub fn is_secret(&self) -> bool {
        self.secret
    }

    /// The value before, unless there was none or it is secret.
    pub fn old_value(&self) -> Option<&Value> {
        self.old.as_ref()
    }

    /// The value after, unless there is none or it is secret.
    pub fn new_value(&self) -> Option<&Value> {
        self.new.as_ref()
    }

    /// The keys that differ inside a secret value, from that value on. A string that holds JSON is
    /// looked into too.
    pub fn inside(&self) -> &[Pointer] {
        &self.inside
    }
}

/// `+`, `-` or `~`, the place, and the values. Of two long ones, it shows where they differ.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |value: &Option<Value>| match value {
            Some(value) => {
                words::escape(&words::clip(&value.to_string(), excerpt::MAX_CHARS)).into_owned()
            }
            None => "<hidden>".to_owned(),
        };
        let pointer = words::escape(self.pointer.as_str());
        let place = match self.file().map(words::path) {
            Some(file) if pointer.is_empty() => file,
            Some(file) => format!("{file}: {pointer}"),
            None => pointer.into_owned(),
        };
        match self.kind {
            ChangeKind::Added => write!(f, "+ {place}: {}", show(&self.new)),
            ChangeKind::Removed => write!(f, "- {place}: {}", show(&self.old)),
            ChangeKind::Changed => {
                let [old, new] = match (&self.old, &self.new) {
                    (Some(old), Some(new)) => {
                        excerpt::around_change(&old.to_string(), &new.to_string())
                    }
                    (old, new) => [show(old), show(new)],
                };
                write!(f, "~ {place}: {old} -> {new}")
            }
        }?;
        for (index, key) in self.inside.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { " at " } else { ", " }, words::escape(key.as_str()))?;
        }
        f.write_str(if self.widens { " (widens access)" } else { "" })
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.changes.iter().map(Change::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}
