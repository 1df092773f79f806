//! The account of a source document: each value is carried or reported.
//!
//! A conversion marks what it deals with. Whatever is left is reported as dropped, so a key that
//! no conversion knows cannot vanish in silence.

use std::collections::HashSet;

use super::{Loss, LossKind};
use crate::problem::{Error, Pointer};
use crate::read::json;
use crate::value::Tree;

/// A pointer from its segments: `at!("skills", 2)`.
macro_rules! at {
    ($($segment:expr),*) => {
        $crate::problem::Pointer::root()$(.join($segment))*
    };
}
pub(super) use at;

pub(super) struct Ledger {
    source: Tree,
    settled: HashSet<Pointer>,
    /// The values that have something settled inside them.
    entered: HashSet<Pointer>,
    losses: Vec<Loss>,
}

impl Ledger {
    pub(super) fn of(source: &impl serde::Serialize) -> Result<Self, Error> {
        let source = Tree::Object(json::entries_of(source)?);
        Ok(Self {
            source,
            settled: HashSet::new(),
            entered: HashSet::from([at!()]),
            losses: Vec::new(),
        })
    }

    /// The source's value at `pointer`.
    pub(super) fn get(&self, pointer: &Pointer) -> Option<&Tree> {
        pointer.segments().try_fold(&self.source, |tree, segment| match tree {
            Tree::Array(items) => items.get(segment.parse::<usize>().ok()?),
            _ => tree.get(&segment),
        })
    }

    /// The value needs no report: it is in the output, or it says nothing.
    pub(super) fn carried(&mut self, pointer: Pointer) {
        let mut ancestor = at!();
        for segment in pointer.segments() {
            ancestor = ancestor.join(segment);
            self.entered.insert(ancestor.clone());
        }
        self.settled.insert(pointer);
    }

    pub(super) fn dropped(&mut self, pointer: Pointer, reason: impl Into<String>) {
        self.report(pointer, LossKind::Dropped, false, reason.into());
    }

    pub(super) fn changed(&mut self, pointer: Pointer, reason: impl Into<String>) {
        self.report(pointer, LossKind::Changed, false, reason.into());
    }

    /// The value is a restriction that the target cannot express.
    pub(super) fn widened(&mut self, pointer: Pointer, reason: impl Into<String>) {
        self.report(pointer, LossKind::Dropped, true, reason.into());
    }

    /// A loss in a file beside the main document.
    pub(super) fn in_file(&mut self, file: impl Into<String>, kind: LossKind, reason: &str) {
        let (file, reason) = (Some(file.into()), reason.to_owned());
        self.losses.push(Loss { pointer: at!(), file, kind, widens: false, reason });
    }

    /// All losses, with `reason` for whatever was not dealt with.
    pub(super) fn close(mut self, reason: &str) -> Vec<Loss> {
        let mut left = Vec::new();
        self.unsettled(&self.source, at!(), &mut left);
        for pointer in left {
            self.dropped(pointer, reason);
        }
        self.losses
    }

    /// A value that the source does not have is no loss.
    fn report(&mut self, pointer: Pointer, kind: LossKind, widens: bool, reason: String) {
        if self.get(&pointer).is_some() {
            self.carried(pointer.clone());
            self.losses.push(Loss { pointer: pointer.masked(), file: None, kind, widens, reason });
        }
    }

    fn unsettled(&self, tree: &Tree, pointer: Pointer, left: &mut Vec<Pointer>) {
        match tree {
            _ if self.settled.contains(&pointer) => {}
            _ if !self.entered.contains(&pointer) => left.push(pointer),
            Tree::Object(entries) => {
                for (key, value) in entries {
                    self.unsettled(value, pointer.join(key), left);
                }
            }
            Tree::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.unsettled(item, pointer.join(index), left);
                }
            }
            _ => left.push(pointer),
        }
    }
}
