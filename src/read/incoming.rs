//! A value on its way in, and what it takes to build a type from one.

use serde_json::Number;

use super::advice::list_of;
use crate::problem::fix::Action;
use crate::problem::{Context, Expected, Fix, JsonType, Problem};
use crate::value::{Field, Num, Tree};

/// A type that the reader can build.
pub(crate) trait Read: Sized {
    /// `None` means that a problem was recorded, or that the input broke off.
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self>;

    /// The same inside a `Secret`, which is for settings that the format does not look into.
    fn read_secret(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        Self::read(value, cx)
    }
}

/// A JSON value. What is left unread of an array or object is skipped.
pub(crate) enum Incoming<'a> {
    Null,
    Bool(bool),
    Number(Num),
    String(&'a str),
    Array(&'a mut dyn Items),
    Object(&'a mut dyn Entries),
}

/// The items of an array. Their problems are placed under their indexes.
pub(crate) trait Items {
    /// Reads the next item into `slot`. At the end it gives `false`.
    fn next_into(&mut self, slot: &mut dyn Slot, cx: &mut Context) -> bool;
}

/// The entries of an object. Their problems are placed under their keys.
pub(crate) trait Entries {
    /// Moves to the next entry, skipping a value that was not read.
    fn next_key(&mut self) -> Option<&str>;

    /// The key of the current entry.
    fn key(&self) -> &str;

    /// Reads the current entry's value, and says whether that filled `slot`.
    fn value_into(&mut self, slot: &mut dyn Slot, cx: &mut Context) -> bool;

    /// The current entry's value, if it is in a tree already.
    fn held(&self) -> Option<&Tree> {
        None
    }
}

/// Where a value is built. It hides the value's type from the code that walks the input.
pub(crate) trait Slot {
    /// Says whether the value could be built.
    fn fill(&mut self, value: Incoming<'_>, cx: &mut Context) -> bool;
}

impl<T: Read> Slot for Option<T> {
    fn fill(&mut self, value: Incoming<'_>, cx: &mut Context) -> bool {
        *self = T::read(value, cx);
        self.is_some()
    }
}

impl<T: Read> Slot for Field<T> {
    fn fill(&mut self, value: Incoming<'_>, cx: &mut Context) -> bool {
        *self = match value {
            Incoming::Null => Self::Null,
            _ => T::read(value, cx).map_or(Self::Absent, Self::Value),
        };
        !self.is_absent()
    }
}

impl dyn Items + '_ {
    /// The next item. The inner `None` is one that had a problem.
    #[inline]
    #[cfg(feature = "toolkit")]
    pub(crate) fn next<T: Read>(&mut self, cx: &mut Context) -> Option<Option<T>> {
        let mut item = None;
        if self.next_into(&mut item, cx) { Some(item) } else { None }
    }

    /// Adds the next item to `list`, unless it has a problem. At the end it gives `false`.
    #[inline]
    pub(crate) fn push_next<T: Read>(&mut self, list: &mut Vec<T>, cx: &mut Context) -> bool {
        self.next_into(&mut EndOf(list), cx)
    }
}

struct EndOf<'a, T>(&'a mut Vec<T>);

impl<T: Read> Slot for EndOf<'_, T> {
    fn fill(&mut self, value: Incoming<'_>, cx: &mut Context) -> bool {
        let Some(item) = T::read(value, cx) else { return false };
        self.0.push(item);
        true
    }
}

impl dyn Entries + '_ {
    /// The current entry's value.
    pub(crate) fn value<T: Read>(&mut self, cx: &mut Context) -> Option<T> {
        let mut value = None;
        self.value_into(&mut value, cx);
        value
    }
}

/// Gives the help for a value of the wrong kind.
type Remedy<'r> = &'r dyn Fn(&Incoming<'_>) -> Option<String>;

impl<'a> Incoming<'a> {
    #[inline]
    pub(crate) fn string(&self, cx: &mut Context) -> Option<&'a str> {
        match *self {
            Self::String(text) => Some(text),
            _ => self.refuse(Expected::STRING, &|found| found.add_quotes(), cx),
        }
    }

    pub(crate) fn number(self, expected: Expected<'_>, cx: &mut Context) -> Option<Num> {
        match self {
            Self::Number(number) => Some(number),
            _ => self.refuse(expected, &|found| found.drop_quotes(), cx),
        }
    }

    pub(crate) fn array(self, remedy: Remedy<'_>, cx: &mut Context) -> Option<&'a mut dyn Items> {
        match self {
            Self::Array(items) => Some(items),
            _ => self.refuse(Expected::ARRAY, remedy, cx),
        }
    }

    pub(crate) fn object(
        self,
        remedy: Remedy<'_>,
        cx: &mut Context,
    ) -> Option<&'a mut dyn Entries> {
        match self {
            Self::Object(entries) => Some(entries),
            _ => self.refuse(Expected::OBJECT, remedy, cx),
        }
    }

    /// Reports that this is not the kind of value that was `expected`, and gives `None`.
    pub(crate) fn refuse<T>(
        &self,
        expected: Expected<'_>,
        remedy: Remedy<'_>,
        cx: &mut Context,
    ) -> Option<T> {
        self.report_kind(expected, remedy, cx);
        None
    }

    /// The message names only the kind of the value, which may be a secret.
    #[cold]
    fn report_kind(&self, expected: Expected<'_>, remedy: Remedy<'_>, cx: &mut Context) {
        let kind = match self {
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::String(_) => "a string",
            Self::Array(_) => "an array",
            Self::Object(_) => "an object",
        };
        cx.error(|| {
            let problem =
                Problem::wrong_type(expected, kind).with_optional_fix(self.fix_for(expected));
            match remedy(self) {
                Some(help) if self.drop_quotes().is_some() => problem.with_help_from_value(help),
                help => problem.with_optional_help(help),
            }
        });
    }

    /// For a scalar that has quotes too many or too few, or lacks its brackets.
    fn fix_for(&self, expected: Expected<'_>) -> Option<Fix> {
        let takes = |kind| expected.types.contains(&kind);
        let Self::String(text) = self else {
            let wants_quotes = self.add_quotes().is_some() && takes(JsonType::String);
            return if wants_quotes {
                Some(Fix::here("put it in quotes", Action::Quote))
            } else {
                None
            };
        };
        let is_number =
            (takes(JsonType::Number) || takes(JsonType::Integer)) && self.drop_quotes().is_some();
        let is_flag = ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word))
            && takes(JsonType::Boolean);
        if is_number || is_flag {
            return Some(Fix::here("take the quotes off", Action::Unquote));
        }
        if takes(JsonType::Array) { list_of(text) } else { None }
    }

    /// The remedy for a string that was typed without quotes.
    pub(super) fn add_quotes(&self) -> Option<String> {
        if matches!(self, Self::Number(_) | Self::Bool(_)) {
            Some("put it in double quotes".to_owned())
        } else {
            None
        }
    }

    /// The remedy for a number that was typed as a string.
    fn drop_quotes(&self) -> Option<String> {
        let Self::String(text) = self else { return None };
        let number = Some(text.trim()).filter(|text| text.len() <= 24)?.parse::<Number>().ok()?;
        Some(format!("write {number}, without quotes"))
    }
}
