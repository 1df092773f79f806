//! Collecting changes, without their secrets.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::{Change, ChangeKind};
use crate::access::{Class, Reading, Secrecy};
use crate::problem::{Error, Limits, Pointer, limits};
use crate::read::json;
use crate::secret::masked_key;
use crate::value::Tree;

/// A value before and after.
pub(crate) type Sides<'a> = (Option<&'a Tree>, Option<&'a Tree>);

/// Where a value stands, and how it is classed.
#[derive(Clone)]
pub(crate) struct Spot {
    /// On the old side and on the new, as the items of a list may move.
    pub(super) pointers: [Pointer; 2],
    /// `None` if it has no class.
    pub(super) reading: Option<&'static Reading>,
    secrecy: Secrecy,
}

impl Spot {
    pub(crate) fn top(classes: &'static Reading) -> Self {
        Self { pointers: Default::default(), reading: Some(classes), secrecy: Secrecy::of(classes) }
    }

    pub(crate) fn at(&self, key: &str) -> Self {
        let masked = masked_key(key);
        Self {
            pointers: self.pointers.each_ref().map(|pointer| pointer.join(&masked)),
            reading: self.reading.and_then(|reading| reading.child(key)),
            secrecy: self.secrecy.at(key),
        }
    }

    pub(super) fn item(&self, [old, new]: [usize; 2]) -> Self {
        Self { pointers: [self.pointers[0].join(old), self.pointers[1].join(new)], ..self.at("0") }
    }

    /// The same value, where each side may have it under a key of its own.
    pub(crate) fn wrapped(&self, wrappers: [Option<&str>; 2]) -> Self {
        let mut spot = self.clone();
        for (pointer, wrapper) in spot.pointers.iter_mut().zip(wrappers) {
            if let Some(wrapper) = wrapper {
                *pointer = pointer.join(wrapper);
            }
        }
        spot
    }

    pub(crate) fn secret(self) -> Self {
        Self { secrecy: Secrecy::SECRET, ..self }
    }
}

/// A change, with what it takes to tell whether it widens.
pub(super) struct Record {
    pub(super) change: Change,
    /// The document on each side, by its number.
    pub(super) document: usize,
    pub(super) old_pointer: Pointer,
    pub(super) is_neutral: bool,
    /// Whether it chooses which other values apply.
    pub(super) is_choice: bool,
}

#[derive(Default)]
pub(crate) struct Recorder {
    pub(super) records: Vec<Record>,
    /// The files of each pair of documents.
    pub(super) documents: Vec<[Option<Arc<Path>>; 2]>,
    /// A long key is repeated in both pointers of each change below it.
    pointer_bytes: usize,
}

impl Recorder {
    /// The changes from here on are between these files.
    pub(crate) fn open(&mut self, files: [Option<Arc<Path>>; 2]) {
        self.documents.push(files);
    }

    pub(super) fn is_full(&self) -> bool {
        self.pointer_bytes > Limits::current().total_bytes
    }

    pub(super) fn check_size(&self) -> Result<(), Error> {
        if !self.is_full() {
            return Ok(());
        }
        let limit = limits::size(Limits::current().total_bytes);
        let message = format!("the changes take more than the limit of {limit}");
        Err(limits::past_limit("total_bytes", message).into())
    }

    /// Records a value as one change.
    pub(crate) fn push(&mut self, spot: Spot, (old, new): Sides<'_>) {
        let kind = match (old, new) {
            (None, _) => ChangeKind::Added,
            (_, None) => ChangeKind::Removed,
            _ => ChangeKind::Changed,
        };
        let secret = [old, new].into_iter().flatten().any(|it| spot.secrecy.is_within(it));
        let mut inside = Vec::new();
        if secret {
            self.look_inside(Pointer::root(), (old, new), &mut inside);
        }
        let [old_pointer, new_pointer] = spot.pointers;
        let pointer = if new.is_some() { new_pointer } else { old_pointer.clone() };
        self.pointer_bytes += pointer.as_str().len() + old_pointer.as_str().len();
        let shown =
            |side: Option<&Tree>| if secret { None } else { side.cloned().map(Value::from) };
        let change = Change {
            file: None,
            pointer,
            kind,
            widens: false,
            secret,
            old: shown(old),
            new: shown(new),
            inside,
        };
        let is_neutral = spot.reading.is_some_and(|reading| reading.class() == Class::Neutral);
        let is_choice = matches!(spot.reading, Some(Reading::Choice));
        let document = self.documents.len().saturating_sub(1);
        self.records.push(Record { change, document, old_pointer, is_neutral, is_choice });
    }

    /// Finds the innermost keys that differ.
    fn look_inside(&mut self, at: Pointer, (old, new): Sides<'_>, found: &mut Vec<Pointer>) {
        let objects = [old, new].map(|side| side.and_then(|it| as_object(it, at.is_root())));
        let [Some(old), Some(new)] = objects else {
            self.pointer_bytes += at.as_str().len();
            if !at.is_root() {
                found.push(at);
            }
            return;
        };
        for (key, sides) in changed_entries(&old, &new) {
            if self.is_full() {
                return;
            }
            self.look_inside(at.join(masked_key(key)), sides, found);
        }
    }
}

fn as_object(tree: &Tree, may_be_text: bool) -> Option<Cow<'_, Tree>> {
    let tree = match tree {
        Tree::String(text) if may_be_text => Cow::Owned(json::from_str(text).ok()?),
        _ => Cow::Borrowed(tree),
    };
    if matches!(*tree, Tree::Object(_)) { Some(tree) } else { None }
}

/// Every key whose value differs, with that value on each side.
pub(crate) fn changed_entries<'a>(
    old: &'a Tree,
    new: &'a Tree,
) -> impl Iterator<Item = (&'a str, Sides<'a>)> {
    let added = new.entries().filter(|(key, _)| old.get(key).is_none());
    let all = old.entries().chain(added).map(|(key, _)| (key, (old.get(key), new.get(key))));
    all.filter(|(_, sides)| !is_unchanged(*sides))
}

pub(crate) fn is_unchanged(sides: Sides<'_>) -> bool {
    match sides {
        (Some(old), Some(new)) => old.is_same(new),
        (old, new) => old.is_none() && new.is_none(),
    }
}
