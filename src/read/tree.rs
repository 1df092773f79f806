//! Holding a value as a [`Tree`], and reading it again as a type.

use indexmap::IndexMap;

use super::{Entries, Incoming, Items, Read, Slot};
use crate::problem::Context;
#[cfg(feature = "toolkit")]
use crate::problem::Expected;
use crate::value::Tree;

impl Read for Tree {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        match value {
            Incoming::Null => Some(Self::Null),
            Incoming::Bool(value) => Some(Self::Bool(value)),
            Incoming::Number(number) => Some(Self::Number(number)),
            Incoming::String(text) => Some(Self::String(text.to_owned())),
            Incoming::Array(_) => {
                let mut items = Vec::read(value, cx)?;
                items.shrink_to_fit();
                Some(Self::Array(items))
            }
            Incoming::Object(_) => {
                let mut entries = IndexMap::read(value, cx)?;
                entries.shrink_to_fit();
                Some(Self::Object(entries))
            }
        }
    }
}

impl Tree {
    /// Reads the tree as a `T`, reporting to `cx` as if it stood at the current place.
    pub(crate) fn read_as<T: Read>(&self, cx: &mut Context) -> Option<T> {
        self.replay(|value| T::read(value, cx))
    }

    pub(super) fn read_into(&self, slot: &mut dyn Slot, cx: &mut Context) -> bool {
        self.replay(|value| slot.fill(value, cx))
    }

    /// Reports that this is not the kind of value that was `expected`.
    #[cfg(feature = "toolkit")]
    pub(crate) fn refuse_as<T>(&self, expected: Expected<'_>, cx: &mut Context) -> Option<T> {
        self.replay(|value| value.refuse(expected, &|_| None, cx))
    }

    /// Every tree was made by a reader that limits depth, so this needs no limit of its own.
    fn replay<T>(&self, read: impl FnOnce(Incoming<'_>) -> T) -> T {
        let (mut items, mut entries);
        read(match self {
            Self::Null => Incoming::Null,
            Self::Bool(value) => Incoming::Bool(*value),
            Self::Number(number) => Incoming::Number(*number),
            Self::String(text) => Incoming::String(text),
            Self::Array(all) => {
                items = HeldItems(all.iter().enumerate());
                Incoming::Array(&mut items)
            }
            Self::Object(all) => {
                entries = HeldEntries { rest: all.iter(), key: "", value: self };
                Incoming::Object(&mut entries)
            }
        })
    }
}

struct HeldItems<'a>(std::iter::Enumerate<std::slice::Iter<'a, Tree>>);

impl Items for HeldItems<'_> {
    fn next_into(&mut self, slot: &mut dyn Slot, cx: &mut Context) -> bool {
        let Some((index, item)) = self.0.next() else { return false };
        cx.within(index, |cx| item.read_into(slot, cx));
        true
    }
}

struct HeldEntries<'a> {
    rest: indexmap::map::Iter<'a, String, Tree>,
    key: &'a str,
    value: &'a Tree,
}

impl Entries for HeldEntries<'_> {
    fn next_key(&mut self) -> Option<&str> {
        let (key, value) = self.rest.next()?;
        (self.key, self.value) = (key, value);
        Some(key)
    }

    fn key(&self) -> &str {
        self.key
    }

    fn value_into(&mut self, slot: &mut dyn Slot, cx: &mut Context) -> bool {
        cx.within(self.key, |cx| self.value.read_into(slot, cx))
    }

    fn held(&self) -> Option<&Tree> {
        Some(self.value)
    }
}
