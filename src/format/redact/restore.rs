//! Putting secrets back in the place of their masks.

use std::collections::{HashMap, HashSet};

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
    /// The addresses of the secrets that are back. Copies could make a small request a huge document.
    used: HashSet<usize>,
    /// Where a step led from a stored value, under the addresses of both and the item's index. A
    /// long key or name may be on the way to many masks.
    steps: HashMap<[usize; 3], Option<(&'a Tree, Secrecy)>>,
}

impl<'a> Restorer<'a> {
    pub(super) fn new(stored: Option<&'a Tree>, top: Secrecy) -> Self {
        Self {
            stored,
            top,
            path: Vec::new(),
            keys: HashMap::new(),
            used: HashSet::new(),
            steps: HashMap::new(),
        }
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
    fn value(&mut self, text: &str, secrecy: Secrecy, cx: &mut Context) -> Option<&'a Tree> {
        let indexes = indexes_of(text);
        if let Some((stored @ (Tree::String(_) | Tree::Number(_)), secrecy)) =
            indexes.as_ref().and_then(|it| self.find(it))
            && secrecy.is_secret()
            && self.used.insert(std::ptr::from_ref(stored).addr())
        {
            return Some(stored);
        }
        // Prose may speak of masks, and what was stored is no mask.
        let is_prose = indexes.is_none() && secrecy.is_prose();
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
    fn find(&mut self, indexes: &[usize]) -> Option<(&'a Tree, Secrecy)> {
        let (mut stored, mut indexes) = (self.stored?, indexes.iter());
        let mut secrecy = self.top.holding(stored);
        for &step in &self.path {
            let (address, index) = match step {
                Step::Key(key) => (key.as_ptr().addr(), key.len()),
                Step::Item(_, edited) => (std::ptr::from_ref(edited).addr(), *indexes.next()?),
            };
            let known = self.steps.entry([std::ptr::from_ref(stored).addr(), address, index]);
            (stored, secrecy) = (*known.or_insert_with(|| take(step, index, stored, secrecy)))?;
        }
        indexes.next().is_none().then_some((stored, secrecy))
    }
}

/// `index` is that of the stored item, where the step is to one.
fn take<'a>(
    step: Step<'_>,
    index: usize,
    stored: &'a Tree,
    secrecy: Secrecy,
) -> Option<(&'a Tree, Secrecy)> {
    let (inner, inside) = match step {
        Step::Key(key) => (stored.get(key)?, secrecy.at(key)),
        Step::Item(_, edited) => {
            let item = stored.items().get(index)?;
            // An item that was given another name is another item.
            let is_renamed = |by: &str| {
                item.get(by) != edited.get(by)
                    && item.get(by).is_some_and(|it| !secrecy.item().at(by).is_within(it))
            };
            (Some(item).filter(|_| !secrecy.identity().is_some_and(is_renamed))?, secrecy.item())
        }
    };
    Some((inner, inside.holding(inner)))
}

fn unmatched() -> Problem {
    Problem::new(Code::UNRESTORED_MASK, "this mask stands for no secret that is stored here")
        .with_help(
            "write the value itself; a mask cannot be renamed, moved, copied or part of a text",
        )
}
