//! The files of a new agent.

use super::editable::Editable;

pub(crate) const PROMPT: &str = "You are a helpful assistant. Answer briefly.";

pub(crate) struct NewFile {
    pub(crate) path: String,
    pub(crate) text: String,
}

impl NewFile {
    /// A file of one line or paragraph.
    pub(crate) fn text(path: impl Into<String>, text: &str) -> Self {
        Self { path: path.into(), text: format!("{text}\n") }
    }

    /// A document in its standard layout.
    pub(crate) fn document(path: impl Into<String>, document: &impl Editable) -> Self {
        Self { path: path.into(), text: document.standard_text() }
    }
}
