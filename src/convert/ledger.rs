//! The account of a source document: each value is carried or reported.
//!
//! A conversion marks what it deals with. Whatever is left is reported as dropped, so a key that
//! no conversion knows cannot vanish in silence.

use std::collections::HashSet;

use super::target::TARGET;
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
    /// What is dropped inside a string, where no loss can point.
    unlisted: Vec<Pointer>,
}

impl Ledger {
    pub(super) fn of(source: &impl serde::Serialize) -> Result<Self, Error> {
        Ok(Self::new(Tree::Object(json::entries_of(source)?)))
    }

    pub(super) fn new(source: Tree) -> Self {
        let (settled, losses, unlisted) = Default::default();
        Self { source, settled, entered: HashSet::from([at!()]), losses, unlisted }
    }

    pub(super) fn source(&self) -> &Tree {
        &self.source
    }

    pub(super) fn into_source(self) -> Tree {
        self.source
    }

    /// The source's value at `pointer`.
    pub(super) fn get(&self, pointer: &Pointer) -> Option<&Tree> {
        self.source.find(pointer)
    }

    /// The value needs no report: it is in the output, or it says nothing.
    pub(super) fn carried(&mut self, pointer: Pointer) {
        self.entered.extend(pointer.lineage());
        self.settled.insert(pointer);
    }

    pub(super) fn dropped(&mut self, pointer: Pointer, reason: impl Into<String>) {
        self.report(pointer, LossKind::Dropped, false, reason.into());
    }

    pub(super) fn changed(&mut self, pointer: Pointer, reason: impl Into<String>) {
        self.report(pointer, LossKind::Changed, false, reason.into());
    }

    /// A value inside the string at `text` is dropped.
    pub(super) fn dropped_inside(&mut self, text: Pointer, value: Pointer, reason: String) {
        self.changed(text, reason);
        self.unlisted.push(value);
    }

    /// The value restricts in a way that a comparison of access cannot follow into the target.
    pub(super) fn unproven(&mut self, pointer: Pointer, reason: impl Into<String>) {
        self.report(pointer, LossKind::Dropped, true, reason.into());
    }

    /// A loss in a file beside the main document.
    pub(super) fn in_file(&mut self, file: impl Into<String>, kind: LossKind, reason: &str) {
        let (file, reason) = (Some(file.into()), reason.to_owned());
        self.losses.push(Loss { pointer: at!(), file, kind, widens: false, reason });
    }

    /// All losses, with whatever was not dealt with as dropped, and what is dropped inside strings.
    pub(super) fn close(&mut self) -> (Vec<Loss>, Vec<Pointer>) {
        let mut left = Vec::new();
        self.unsettled(&self.source, at!(), &mut left);
        for pointer in left {
            let reason = match pointer.as_str() {
                // In some sources the sub-agents are part of another value.
                "/subAgents" => format!("the list of sub-agents is not carried to {TARGET}"),
                _ => format!("it is not carried to {TARGET}"),
            };
            self.dropped(pointer, reason);
        }
        (std::mem::take(&mut self.losses), std::mem::take(&mut self.unlisted))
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
