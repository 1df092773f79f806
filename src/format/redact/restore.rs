//! Putting secrets back in the place of their masks.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::mask::{indexes_of, keys_by_mask};
use crate::access::Secrecy;
use crate::problem::typed_value::MASK;
use crate::problem::{Anchor, Code, Context, Problem};
use crate::value::Tree;

/// A step from the top of the edited document.
#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Item(usize, &'a Tree),
}

pub(super) struct Restorer<'a> {
    stored: Option<&'a Tree>,
    top: Secrecy,
    path: Vec<Step<'a>>,
    /// The keys of stored objects by their masks, under the objects' addresses.
    keys: HashMap<usize, IndexMap<String, &'a String>>,
}

impl<'a> Restorer<'a> {
    pub(super) fn new(stored: Option<&'a Tree>, top: Secrecy) -> Self {
        Self { stored, top, path: Vec::new(), keys: HashMap::new() }
    }

    pub(super) fn restored(&mut self, tree: &'a Tree, secrecy: Secrecy, cx: &mut Context) -> Tree {
        let secrecy = secrecy.holding(tree);
        match tree {
            Tree::Object(entries) => {
                let mut restored = IndexMap::new();
                for (key, value) in entries {
                    let key = cx.within(key, |cx| self.key(key, cx));
                    restored.insert(
                        key.to_owned(),
                        self.below(Step::Key(key), value, secrecy.at(key), cx),
                    );
                }
                Tree::Object(restored)
            }
            Tree::Array(items) => {
                let item =
                    |(index, item)| self.below(Step::Item(index, item), item, secrecy.item(), cx);
                Tree::Array(items.iter().enumerate().map(item).collect())
            }
            Tree::String(text) if text.contains(MASK) => {
                self.value(text, secrecy, cx).unwrap_or(tree).clone()
            }
            _ => tree.clone(),
        }
    }

    fn below(
        &mut self,
        step: Step<'a>,
        tree: &'a Tree,
        secrecy: Secrecy,
        cx: &mut Context,
    ) -> Tree {
        self.path.push(step);
        let restored = match step {
            Step::Key(key) => cx.within(key, |cx| self.restored(tree, secrecy, cx)),
            Step::Item(index, _) => cx.within(index, |cx| self.restored(tree, secrecy, cx)),
        };
        self.path.pop();
        restored
    }

    fn key(&mut self, key: &'a str, cx: &mut Context) -> &'a str {
        if !key.contains(MASK) {
            return key;
        }
        if let Some((object @ Tree::Object(entries), _)) = self.find(&self.own_indexes()) {
            let keys = self.keys.entry(std::ptr::from_ref(object).addr());
            if let Some(stored) = keys.or_insert_with(|| keys_by_mask(entries)).get(key) {
                return stored;
            }
        }
        cx.error(|| unmatched().anchored(Anchor::Key));
        key
    }

    /// The secret that `text` stands for, if it stands for one.
    fn value(&self, text: &str, secrecy: Secrecy, cx: &mut Context) -> Option<&'a Tree> {
        let indexes = indexes_of(text);
        if let Some((stored @ (Tree::String(_) | Tree::Number(_)), secrecy)) =
            indexes.as_ref().and_then(|it| self.find(it))
            && secrecy.is_secret()
        {
            return Some(stored);
        }
        // Prose may speak of masks, and what was stored is no mask.
        let is_prose = indexes.is_none() && !secrecy.is_secret();
        let was_stored =
            self.find(&self.own_indexes()).is_some_and(|(it, _)| it.as_str() == Some(text));
        if !is_prose && !was_stored {
            cx.error(unmatched);
        }
        None
    }

    fn own_indexes(&self) -> Vec<usize> {
        let index =
            |step: &Step<'_>| if let Step::Item(index, _) = step { Some(*index) } else { None };
        self.path.iter().filter_map(index).collect()
    }

    /// The stored value under the current keys, and in these items of the lists on the way.
    fn find(&self, indexes: &[usize]) -> Option<(&'a Tree, Secrecy)> {
        let (mut stored, mut indexes) = (self.stored?, indexes.iter());
        let mut secrecy = self.top.holding(stored);
        for step in &self.path {
            (stored, secrecy) = match step {
                Step::Key(key) => (stored.get(key)?, secrecy.at(key)),
                Step::Item(_, edited) => {
                    let item = stored.items().get(*indexes.next()?)?;
                    // An item that was given another name is another item.
                    let name = secrecy.identity().filter(|by| {
                        item.get(by).is_some_and(|it| !secrecy.item().at(by).is_within(it))
                    });
                    if name.is_some_and(|by| item.get(by) != edited.get(by)) {
                        return None;
                    }
                    (item, secrecy.item())
                }
            };
            secrecy = secrecy.holding(stored);
        }
        indexes.next().is_none().then_some((stored, secrecy))
    }
}

fn unmatched() -> Problem {
    Problem::new(Code::UNRESTORED_MASK, "this mask stands for no secret that is stored here")
        .with_help("write the value itself; a mask cannot be renamed, moved or part of a text")
}
