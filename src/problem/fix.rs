//! What mends a problem, as data.

use std::fmt;
#[cfg(feature = "toolkit")]
use std::ops::Range;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::words;

/// A change to a document's text that mends one [`Problem`](crate::Problem). It applies whole or
/// not at all: see [`Format::fix_text`](crate::format::Format::fix_text).
///
/// It displays as what it does, and serializes as `description` and `safe`. Neither shows a secret.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fix {
    description: String,
    safety: Safety,
    pub(crate) change: TextChange,
    /// For a change of syntax, the values that it brings into force: their keys and their JSON.
    enabled: Vec<(Vec<String>, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Safety {
    /// Its author may have meant something else, or it may let an agent do more.
    Guess,
    /// It takes out a value that nothing else can mend.
    Removal,
    /// It has one reading, and the classes of its format have yet to say whether it grants.
    Certain,
    /// It keeps a value that an earlier release had in force, as upstream's own migration does.
    #[cfg(feature = "toolkit")]
    Migration,
    Safe,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum TextChange {
    /// Each is checked against the document as it is before any of them.
    Steps(Vec<Step>),
    /// Other bytes, for a text that cannot be parsed.
    #[cfg(feature = "toolkit")]
    Splice(Range<usize>, String),
    /// All the slips of a JSON or JSON5 text, as a parser finds only the first.
    #[cfg(feature = "toolkit")]
    Slips,
    /// UTF-8 without a byte order mark.
    #[cfg(feature = "toolkit")]
    Encoding,
    /// A user's own: this JSON at the problem's pointer, or else nothing there.
    Value(Option<String>),
    /// That of a fix which was read back.
    Unknown,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub(crate) at: Way,
    pub(crate) action: Action,
}

/// The way to a value from a problem's own pointer, which may yet be put below another.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Way {
    pub(crate) up: usize,
    pub(crate) down: Vec<String>,
}

/// As in JSON Patch, a last step that stands for the end of an array.
#[cfg(feature = "toolkit")]
pub(crate) const END: &str = "-";

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// Gives an entry a key that is free.
    Rename(String),
    /// Replaces a string, if it is still this one.
    Respell {
        from: String,
        to: String,
    },
    /// Replaces the text `from` that starts at this byte of a string, if it is still there.
    #[cfg(feature = "toolkit")]
    RespellPart {
        at: usize,
        from: String,
        to: String,
    },
    /// Replaces a value with this JSON.
    Replace(String),
    /// Puts this JSON in a place that is free, and makes the objects on the way.
    Insert(String),
    /// Takes a value and its comments to such a place.
    Move(Way),
    #[cfg(feature = "toolkit")]
    Remove,
    /// Makes a comment of it or, in JSON, removes it.
    CommentOut,
    Quote,
    Unquote,
    /// Puts this JSON after an entry that has just been made a comment, under the same key.
    #[cfg(feature = "toolkit")]
    Follow(String),
    /// Makes it the only item of an array.
    Wrap,
    /// Makes an array an object, with these keys.
    #[cfg(feature = "toolkit")]
    KeyItems(Vec<String>),
}

impl Fix {
    /// For a rule of your own: puts `value` at the problem's pointer, and makes the objects on the
    /// way there. It is unsafe until you call [`safe`](Self::safe). `description` is an order, such
    /// as "lower it to 600".
    pub fn set(description: impl Into<String>, value: impl Into<serde_json::Value>) -> Self {
        Self::new(description, TextChange::Value(Some(value.into().to_string()))).guess()
    }

    /// The same, but it takes out the value at the problem's pointer.
    pub fn remove(description: impl Into<String>) -> Self {
        Self::new(description, TextChange::Value(None)).guess()
    }

    /// Marks it as one that is applied unasked.
    #[must_use]
    pub fn safe(self) -> Self {
        Self { safety: Safety::Safe, ..self }
    }

    /// Whether it is of use only if the text has the problem's pointer.
    pub(super) fn needs_place(&self) -> bool {
        !matches!(self.change, TextChange::Value(_) | TextChange::Unknown)
    }

    /// Whether there is one reading of what the author meant, and by it no agent gains anything.
    /// An unsafe fix is a guess or a removal, or may let an agent do more.
    pub fn is_safe(&self) -> bool {
        !matches!(self.safety, Safety::Guess | Safety::Removal | Safety::Certain)
    }

    /// One that has one reading. If it changes values, it is safe only once its format's classes
    /// have said that it grants nothing. `description` is an order: "remove it".
    pub(crate) fn new(description: impl Into<String>, change: TextChange) -> Self {
        let safety =
            if matches!(change, TextChange::Steps(_)) { Safety::Certain } else { Safety::Safe };
        Self { description: description.into(), safety, change, enabled: Vec::new() }
    }

    /// The same, of one step at the problem's own pointer.
    pub(crate) fn here(description: impl Into<String>, action: Action) -> Self {
        Self::new(description, TextChange::Steps(vec![Way::default().with(action)]))
    }

    /// Certain if the two differ only in case and separators.
    pub(crate) fn rename(key: &str, meant: &str) -> Self {
        Self::here(format!("rename it {}", words::quote(meant)), Action::Rename(meant.to_owned()))
            .certain_if(words::is_respelling(key, meant))
    }

    /// Certain if the two differ only in case and separators.
    pub(crate) fn respell(found: &str, meant: &str) -> Self {
        let action = Action::Respell { from: found.to_owned(), to: meant.to_owned() };
        Self::here(format!("write {}", words::quote(meant)), action)
            .certain_if(words::is_respelling(found, meant))
    }

    pub(crate) fn removal() -> Self {
        Self { safety: Safety::Removal, ..Self::here("take it out", Action::CommentOut) }
    }

    pub(crate) fn guess(self) -> Self {
        Self { safety: Safety::Guess, ..self }
    }

    pub(crate) fn certain_if(self, is_certain: bool) -> Self {
        match self.safety {
            _ if !is_certain => self.guess(),
            Safety::Guess => Self { safety: Safety::Certain, ..self },
            _ => self,
        }
    }
}

#[cfg(feature = "toolkit")]
impl Fix {
    /// Whether there is one reading of what the author meant.
    pub(crate) fn is_certain(&self) -> bool {
        !matches!(self.safety, Safety::Guess | Safety::Removal)
    }

    pub(crate) fn is_removal(&self) -> bool {
        self.safety == Safety::Removal
    }

    pub(crate) fn is_migration(&self) -> bool {
        self.safety == Safety::Migration
    }

    pub(crate) fn encoding() -> Self {
        Self::new("save it as UTF-8 without a byte order mark", TextChange::Encoding)
    }

    /// The key that it gives an entry, if that is all it does.
    pub(crate) fn new_key(&self) -> Option<&str> {
        let TextChange::Steps(steps) = &self.change else { return None };
        match &steps[..] {
            [Step { action: Action::Rename(key), .. }] => Some(key),
            _ => None,
        }
    }

    pub(crate) fn described(self, description: String) -> Self {
        Self { description, ..self }
    }

    /// A guess stays one.
    pub(crate) fn into_migration(self) -> Self {
        if self.is_certain() { Self { safety: Safety::Migration, ..self } } else { self }
    }

    /// For a change of syntax that brings the value with this JSON into force at `path`.
    pub(crate) fn enabling(mut self, path: Vec<String>, json: String) -> Self {
        self.enabled.push((path, json));
        if self.safety == Safety::Safe {
            self.safety = Safety::Certain;
        }
        self
    }

    pub(crate) fn enabled(&self) -> &[(Vec<String>, String)] {
        &self.enabled
    }

    /// For one that by its format's classes grants nothing. That makes a certain fix safe.
    pub(crate) fn granting_nothing(self) -> Self {
        if self.safety == Safety::Certain { self.safe() } else { self }
    }

    /// Whether it may take text out of a file that cannot be worked out again.
    pub(crate) fn may_lose_text(&self, has_comments: bool) -> bool {
        let loses = |step: &Step| match step.action {
            Action::CommentOut => !has_comments,
            Action::Remove | Action::Replace(_) => true,
            _ => false,
        };
        match &self.change {
            _ if self.is_safe() => false,
            TextChange::Steps(steps) => steps.iter().any(loses),
            TextChange::Slips => !has_comments,
            _ => false,
        }
    }
}

impl Way {
    /// To the keys `down`, from `up` steps above the problem.
    pub(crate) fn new<T: ToString>(up: usize, down: impl IntoIterator<Item = T>) -> Self {
        Self { up, down: down.into_iter().map(|step| step.to_string()).collect() }
    }

    pub(crate) fn with(self, action: Action) -> Step {
        Step { at: self, action }
    }

    /// Where it leads from `start`, unless that is above the top.
    #[cfg(feature = "toolkit")]
    pub(crate) fn taken_from(&self, start: &[String]) -> Option<Vec<String>> {
        Some([&start[..start.len().checked_sub(self.up)?], &self.down].concat())
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&words::escape(&self.description))
    }
}

impl fmt::Debug for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fix({}: {self})", if self.is_safe() { "safe" } else { "unsafe" })
    }
}

impl Serialize for Fix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fix = serializer.serialize_struct("Fix", 2)?;
        fix.serialize_field("description", &self.description)?;
        fix.serialize_field("safe", &self.is_safe())?;
        fix.end()
    }
}

impl<'de> serde::Deserialize<'de> for Fix {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Fix")]
        struct Written {
            description: String,
            safe: bool,
        }

        let Written { description, safe } = Written::deserialize(input)?;
        Ok(Self::new(description, TextChange::Unknown).certain_if(safe))
    }
}
