//! What would become of one call.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Place;
use super::grant::place_text;
use crate::problem::Pointer;
use crate::secret;

/// Whether a call runs. It displays and serializes in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    /// It runs, and nobody is asked.
    Allow,
    /// It runs if a person approves it.
    Ask,
    /// It does not run.
    Deny,
    /// The files do not settle it, as when a hook decides. It may be any of the others.
    Unknown,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Allow => "allow",
            Self::Ask => "ask",
            Self::Deny => "deny",
            Self::Unknown => "unknown",
        })
    }
}

/// The [`Answer`] to one call, with what decided it.
///
/// It displays as one line, and serializes as `decision`, `reason`, `rule`, `file` and `pointer`. None of
/// those shows a secret.
///
/// Three of the four answers are not a yes. So act on [`is_allowed`](Self::is_allowed) or
/// [`ensure_allowed`](Self::ensure_allowed), and never on "it was not denied".
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Decision {
    answer: Answer,
    reason: Cow<'static, str>,
    rule: Option<String>,
    file: Option<Arc<Path>>,
    pointer: Pointer,
}

impl Decision {
    pub(crate) fn new(answer: Answer, reason: impl Into<Cow<'static, str>>) -> Self {
        Self { answer, reason: reason.into(), rule: None, file: None, pointer: Pointer::root() }
    }

    /// It is because of the setting at `place`.
    pub(crate) fn at(self, place: &Place) -> Self {
        let pointer = place.pointer();
        Self { file: place.origin().file_of(&pointer), pointer, ..self }
    }

    pub(crate) fn by_rule(self, rule: &str, place: &Place) -> Self {
        Self { rule: Some(secret::masked(rule).into_owned()), ..self.at(place) }
    }

    /// The same cause, with something further that changes what comes of it.
    pub(crate) fn but(self, answer: Answer, further: &str) -> Self {
        let word =
            if self.answer == Answer::Unknown || answer == Answer::Deny { "and" } else { "but" };
        Self { answer, reason: format!("{}, {word} {further}", self.reason).into(), ..self }
    }

    /// The same rule and place.
    pub(crate) fn reworded(self, answer: Answer, reason: impl Into<Cow<'static, str>>) -> Self {
        Self { answer, reason: reason.into(), ..self }
    }

    pub(crate) fn of_no_runtime_methods() -> Self {
        Self::new(Answer::Deny, "only a definition has runtime methods")
    }

    /// For a call that must pass two checks. Of two that are as bad, the first counts.
    pub(crate) fn or_worse(self, other: Option<Self>) -> Self {
        let gravity = |decision: &Self| match decision.answer {
            Answer::Allow => 0,
            Answer::Ask => 1,
            Answer::Unknown => 2,
            Answer::Deny => 3,
        };
        match other {
            Some(other) if gravity(&other) > gravity(&self) => other,
            _ => self,
        }
    }

    /// Allow, ask, deny or unknown.
    pub fn answer(&self) -> Answer {
        self.answer
    }

    /// Whether it is certain that the call runs unasked. This is the one to act on.
    pub fn is_allowed(&self) -> bool {
        self.answer == Answer::Allow
    }

    /// [`is_allowed`](Self::is_allowed), for the operator `?`.
    ///
    /// # Errors
    ///
    /// This decision, if it is to ask, to deny or unknown.
    pub fn ensure_allowed(self) -> Result<(), Self> {
        if self.is_allowed() { Ok(()) } else { Err(self) }
    }

    /// A sentence for people. The words may change between releases.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The permission rule, or the item of a list, that decided, if one did.
    pub fn rule(&self) -> Option<&str> {
        self.rule.as_deref()
    }

    /// The file of the rule or setting that decided. A default has none.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Where that stands in its file.
    pub fn pointer(&self) -> &Pointer {
        &self.pointer
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.answer, self.reason)?;
        match place_text(self.file(), &self.pointer) {
            place if place.is_empty() => Ok(()),
            place => write!(f, " ({place})"),
        }
    }
}

impl std::error::Error for Decision {}

impl Serialize for Decision {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut decision = serializer.serialize_struct("Decision", 5)?;
        decision.serialize_field("decision", &self.answer)?;
        decision.serialize_field("reason", &self.reason)?;
        decision.serialize_field("rule", &self.rule)?;
        decision.serialize_field("file", &self.file().map(Path::to_string_lossy))?;
        decision.serialize_field("pointer", &self.pointer)?;
        decision.end()
    }
}
