//! Putting secrets back in the place of their masks.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::mask::{indexes_in, is_mask, masked, rewritten};
use crate::access::Secrecy;
use crate::problem::{Anchor, Code, Context, Problem};
use crate::secret::REDACTED;
use crate::value::Tree;

/// A value as it is stored, and as a client was shown it.
#[derive(Clone, Copy)]
pub(super) struct Original<'a> {
    pub(super) stored: &'a Tree,
    pub(super) shown: &'a Tree,
}

/// `edited`, with the secrets of `original` in the place of its masks. It has the same shape.
pub(super) fn restored(
    edited: &Tree,
    original: Option<Original<'_>>,
    secrecy: Secrecy,
    cx: &mut Context,
) -> Tree {
    Restorer { indexes: Vec::new() }.value(edited, original, secrecy, cx)
}

struct Restorer {
    /// The stored items of the lists on the way.
    indexes: Vec<usize>,
}

impl Restorer {
    fn value(
        &mut self,
        edited: &Tree,
        original: Option<Original<'_>>,
        secrecy: Secrecy,
        cx: &mut Context,
    ) -> Tree {
        match edited {
            Tree::Object(entries) => self.entries(entries, original, secrecy.holding(true), cx),
            Tree::Array(items) => self.items(items, original, secrecy.holding(false), cx),
            Tree::String(text) if text.contains(REDACTED) => {
                self.string(edited, original, secrecy, cx).unwrap_or_else(|| edited.clone())
            }
            _ => edited.clone(),
        }
    }

    fn entries(
        &mut self,
        edited: &IndexMap<String, Tree>,
        original: Option<Original<'_>>,
        secrecy: Secrecy,
        cx: &mut Context,
    ) -> Tree {
        let mut restored = IndexMap::new();
        for (key, value) in edited {
            let (stored_key, inner) = original.and_then(|it| it.entry(key)).unzip();
            let stored_key = stored_key.unwrap_or(key);
            if inner.is_none() && key.contains(REDACTED) {
                cx.error(|| unmatched().at(key).anchored(Anchor::Key));
            }
            let value = cx.within(key, |cx| self.value(value, inner, secrecy.at(stored_key), cx));
            restored.insert(stored_key.to_owned(), value);
        }
        Tree::Object(restored)
    }

    fn items(
        &mut self,
        edited: &[Tree],
        original: Option<Original<'_>>,
        secrecy: Secrecy,
        cx: &mut Context,
    ) -> Tree {
        // Copies of an item could make a small request a huge document.
        let mut taken = HashSet::new();
        let mut restored = Vec::new();
        for (position, (place, item)) in secrecy.items(edited).enumerate() {
            let named = self.named_index(item);
            let index = named.unwrap_or(position);
            let mut inner = original.and_then(|it| it.item(index));
            // An item that was given another name is another item.
            let is_renamed = |by| inner.is_some_and(|it| it.shown.get(by) != item.get(by));
            if secrecy.identity().is_some_and(is_renamed) || named.is_some() && !taken.insert(index)
            {
                inner = None;
            }
            self.indexes.push(index);
            restored.push(cx.within(position, |cx| self.value(item, inner, place, cx)));
            self.indexes.pop();
        }
        Tree::Array(restored)
    }

    /// The stored item that the first mask in an edited one names.
    fn named_index(&self, item: &Tree) -> Option<usize> {
        let in_text = |text: &str| indexes_in(text)?.get(self.indexes.len()).copied();
        match item {
            Tree::String(text) => in_text(text),
            Tree::Array(items) => items.iter().find_map(|inner| self.named_index(inner)),
            _ => item.entries().find_map(|(key, it)| in_text(key).or_else(|| self.named_index(it))),
        }
    }

    /// What a string with a mask stands for, if it stands for anything.
    fn string(
        &mut self,
        edited: &Tree,
        original: Option<Original<'_>>,
        secrecy: Secrecy,
        cx: &mut Context,
    ) -> Option<Tree> {
        let text = edited.as_str()?;
        let has_secret = original.is_some_and(|it| it.shown != it.stored);
        let is_bare = is_mask(text, &self.indexes);
        // The text around a secret says what is done with it, so that must be as it was shown.
        if let Some(Original { stored: stored @ (Tree::String(_) | Tree::Number(_)), shown }) =
            original
            && (shown == edited || is_bare && (has_secret || secrecy.is_sensitive()))
        {
            return Some(stored.clone());
        }
        if let Some(inside) = secrecy.embedded(edited) {
            let stored = original.and_then(|it| secrecy.embedded(it.stored)).unwrap_or(Tree::Null);
            let original = Original { stored: &stored, shown: &masked(&stored, secrecy) };
            return Some(rewritten(
                text,
                &inside,
                &self.value(&inside, Some(original), secrecy, cx),
            ));
        }
        // Prose may speak of masks.
        if has_secret || is_bare || !secrecy.is_prose() {
            cx.error(unmatched);
        }
        None
    }
}

impl<'a> Original<'a> {
    /// The entry that was shown under `key`, with the key that it is stored under.
    fn entry(self, key: &str) -> Option<(&'a str, Self)> {
        let (Tree::Object(stored), Tree::Object(shown)) = (self.stored, self.shown) else {
            return None;
        };
        let (index, _, shown) = shown.get_full(key)?;
        let (key, stored) = stored.get_index(index)?;
        Some((key, Self { stored, shown }))
    }

    fn item(self, index: usize) -> Option<Self> {
        Some(Self {
            stored: self.stored.items().get(index)?,
            shown: self.shown.items().get(index)?,
        })
    }
}

fn unmatched() -> Problem {
    Problem::new(Code::UNRESTORED_MASK, "this mask stands for no secret that is stored here")
        .with_help("write the secret itself; a mask cannot be renamed, moved or copied, nor the text around it changed")
}
