//! What a problem is about, as data, so that no code has to read its message.

use std::hash::{Hash, Hasher};

/// A type of JSON value, as JSON Schema has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JsonType {
    /// `null`.
    Null,
    /// `true` or `false`.
    Boolean,
    /// A number without a fraction.
    Integer,
    /// Any number.
    Number,
    /// A string.
    String,
    /// An array.
    Array,
    /// An object.
    Object,
}

/// The types that a value may have, and how a message says that.
#[derive(Clone, Copy)]
pub(crate) struct Expected<'a> {
    pub(crate) words: &'a str,
    pub(crate) types: &'a [JsonType],
}

impl<'a> Expected<'a> {
    pub(crate) const BOOLEAN: Self = Self::new("true or false", &[JsonType::Boolean]);
    pub(crate) const INTEGER: Self = Self::new("a whole number", &[JsonType::Integer]);
    pub(crate) const NUMBER: Self = Self::new("a number", &[JsonType::Number]);
    pub(crate) const STRING: Self = Self::new("a string", &[JsonType::String]);
    pub(crate) const ARRAY: Self = Self::new("an array", &[JsonType::Array]);
    pub(crate) const OBJECT: Self = Self::new("an object", &[JsonType::Object]);
    pub(crate) const STRING_OR_OBJECT: Self =
        Self::new("a string or an object", &[JsonType::String, JsonType::Object]);

    pub(crate) const fn new(words: &'a str, types: &'a [JsonType]) -> Self {
        Self { words, types }
    }

    /// The same types, in other words.
    pub(crate) const fn called(self, words: &'a str) -> Self {
        Self { words, ..self }
    }
}

#[derive(Clone, Default)]
pub(super) struct Facts {
    pub(super) key: Option<Box<str>>,
    pub(super) expected: Box<[JsonType]>,
    /// The message without the value at fault, if it quotes that.
    pub(super) concealed_message: Option<Box<str>>,
    /// Whether the help is made from the value at fault.
    pub(super) has_value_in_help: bool,
}

/// The facts say again what the message says, and are not serialized. A problem that is read back
/// is therefore equal to the one that was written.
impl PartialEq for Facts {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Facts {}

impl Hash for Facts {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
