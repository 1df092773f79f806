use std::fmt;

use indexmap::IndexMap;

use crate::problem::{Pointer, escaped, object_schema, wire_schema, words};
use crate::secret::Masked;

/// An agent in another format, and what did not come across as it was.
#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Converted<T> {
    /// The agent. It is valid.
    pub value: T,
    /// Every value of the source that was dropped or changed.
    pub losses: Vec<Loss>,
    /// What the platforms do differently, which no value of the source stands for, and the options
    /// that went unused.
    pub notes: Vec<String>,
    /// The text of the files that belong beside the target's main document, by relative path.
    pub files: IndexMap<String, String>,
}

/// Shows only the names of the files, whose texts may hold secrets.
impl<T: fmt::Debug> fmt::Debug for Converted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Converted")
            .field("value", &self.value)
            .field("losses", &self.losses)
            .field("notes", &self.notes)
            .field("files", &Masked(self.files.keys()))
            .finish()
    }
}

/// A value of the source that was dropped or changed. It never holds the value itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Loss {
    /// The value's place in the source's main document. It covers all that is inside the value.
    pub pointer: Pointer,
    /// The file or folder of the source that it is about, if not the main document.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// What became of it.
    pub kind: LossKind,
    /// Whether it was a restriction, so that the agent can now do more.
    pub widens: bool,
    /// Why, in plain words.
    #[serde(deserialize_with = "escaped")]
    pub reason: String,
}

/// What became of a value.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LossKind {
    /// The target does not have it.
    Dropped,
    /// The target has it in another form, from which it may not come back the same.
    Changed,
}

impl LossKind {
    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::Dropped => "dropped",
            Self::Changed => "changed",
        }
    }
}

/// One line: what became of it, the place, and why.
impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.kind.as_str();
        let place = words::escape(self.file.as_deref().unwrap_or(self.pointer.as_str()));
        let widens = if self.widens { " (widens access)" } else { "" };
        write!(f, "{kind} {place}: {}{widens}", self.reason)
    }
}

wire_schema!(Loss, |_| {
    let properties = serde_json::json!({
        "pointer": { "description": "Its place in the source, as a JSON Pointer.", "type": "string" },
        "file": { "description": "The file, if not the main document.", "type": "string" },
        "kind": { "description": "`dropped` or `changed`.", "type": "string" },
        "widens": { "description": "Whether it was a restriction.", "type": "boolean" },
        "reason": { "description": "Why, in plain words.", "type": "string" },
    });
    object_schema("A value that a conversion dropped or changed.", &["file"], properties)
});
