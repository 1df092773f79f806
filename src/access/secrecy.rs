//! What the classes of a format's keys say of its secrets.

use super::Reading;
use crate::problem::Pointer;
use crate::read::json::from_str;
use crate::secret::{self, Sensitivity, Spans};
use crate::value::Tree;

/// A place in a document, with all that its class and the names on the way there tell.
#[derive(Clone, Copy)]
pub(crate) struct Secrecy {
    reading: &'static Reading,
    content: Sensitivity,
}

impl Secrecy {
    pub(crate) const SECRET: Self = Self { reading: &Reading::Own, content: Sensitivity::Secret };
    /// A place of which only the names and the values inside can tell.
    pub(crate) const OPEN: Self = Self { reading: &Reading::Own, content: Sensitivity::Text };
    pub(crate) const PROSE: Self = Self { reading: &Reading::Neutral, content: Sensitivity::Text };

    pub(crate) fn of(reading: &'static Reading) -> Self {
        Self { reading, content: reading.content() }
    }

    /// A key without a class may hold anything, so all of its value is secret.
    pub(crate) fn at(self, key: &str) -> Self {
        let Some(reading) = self.reading.child(key) else { return Self::SECRET };
        let content = self.content.max(reading.content());
        match reading.bare() {
            // A server or an agent may be called `token`, and its keys have classes of their own.
            Reading::Keys(_) | Reading::Items { .. } => Self { reading, content },
            _ => Self { reading, content: content.under(key) },
        }
    }

    pub(crate) fn at_pointer(self, pointer: &Pointer) -> Self {
        pointer.segments().fold(self, |outer, key| outer.at(&key))
    }

    /// The place of a string in a list, which may be the value of the flag before it.
    pub(crate) fn item(self, previous: Option<&str>, item: Option<&str>) -> Self {
        match previous.zip(item) {
            Some((flag, value)) if secret::is_value_of_flag(flag, value, self.content) => {
                Self::SECRET
            }
            _ => self.at("0"),
        }
    }

    /// The items of a list that stands here, each with its place.
    pub(crate) fn items(self, items: &[Tree]) -> impl Iterator<Item = (Self, &Tree)> {
        let previous = [None].into_iter().chain(items.iter().map(Tree::as_str));
        previous.zip(items).map(move |(previous, item)| (self.item(previous, item.as_str()), item))
    }

    /// The same place, given that it holds an object or a list. One of the wrong kind has no class.
    pub(crate) fn holding(self, is_object: bool) -> Self {
        match (self.reading.bare(), is_object) {
            (Reading::Keys(_), false) | (Reading::Items { .. }, true) => Self::SECRET,
            _ => self,
        }
    }

    /// Whether all of a value here is secret.
    pub(crate) fn is_secret(self) -> bool {
        self.content == Sensitivity::Secret
    }

    /// Whether a text here is only words, which may speak of anything.
    pub(crate) fn is_prose(self) -> bool {
        self.content == Sensitivity::Text && matches!(self.reading.bare(), Reading::Neutral)
    }

    /// Whether a string here is a command, an address or a secret.
    pub(crate) fn is_sensitive(self) -> bool {
        self.content > Sensitivity::Text
    }

    /// The key by which the items of a list here are told apart, if there is one.
    pub(crate) fn identity(self) -> Option<&'static str> {
        match self.reading.bare() {
            Reading::Items { by, .. } if !by.is_empty() => Some(by),
            _ => None,
        }
    }

    /// The object that a string here holds as JSON, if this is a place for that.
    pub(crate) fn embedded(self, value: &Tree) -> Option<Tree> {
        let (Reading::Embedded(_), Tree::String(text)) = (self.reading, value) else { return None };
        from_str(text).ok().filter(|tree| matches!(tree, Tree::Object(_)))
    }

    /// The secrets in the text of a string or a number that stands here.
    pub(crate) fn in_text(self, text: &str) -> Spans {
        let content = match self.reading.bare() {
            // The string stands where an object should.
            Reading::Keys(_) => Sensitivity::Secret,
            Reading::Items { .. } => return self.at("0").in_text(text),
            // It is a file's name, to which the file's content was added.
            Reading::Holding(..) if text.contains('\n') => Sensitivity::Secret,
            _ => self.content,
        };
        content.secrets(text)
    }

    /// Whether a value here is a secret, or has one inside.
    pub(crate) fn is_within(self, value: &Tree) -> bool {
        if let Some(inside) = self.embedded(value) {
            return self.is_within(&inside);
        }
        match value {
            _ if self.is_secret() => true,
            Tree::Null | Tree::Bool(_) => false,
            Tree::Number(number) => !self.in_text(&number.to_string()).is_empty(),
            Tree::String(text) => !self.in_text(text).is_empty(),
            Tree::Array(items) => {
                self.holding(false).items(items).any(|(place, item)| place.is_within(item))
            }
            Tree::Object(entries) => entries.iter().any(|(key, inner)| {
                !secret::in_key(key).is_empty() || self.holding(true).at(key).is_within(inner)
            }),
        }
    }
}
