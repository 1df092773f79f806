use std::ops::Range;

use indexmap::IndexMap;

use crate::problem::{Anchor, Problem};
use crate::value::Tree;

/// A value that knows where it was written, which survives the merging of included files.
pub(super) struct Node {
    pub(super) value: Content,
    pub(super) place: Place,
    /// The place of its key, if it is in an object.
    pub(super) key: Option<Place>,
}

pub(super) enum Content {
    Scalar(Tree),
    Array(Vec<Node>),
    Object(IndexMap<String, Node>),
}

#[derive(Clone)]
pub(super) struct Place {
    /// Which of the files read so far, from 0 for the config itself.
    pub(super) file: usize,
    pub(super) span: Range<usize>,
}

impl Node {
    pub(super) fn to_tree(&self) -> Tree {
        match &self.value {
            Content::Scalar(tree) => tree.clone(),
            Content::Array(items) => Tree::Array(items.iter().map(Self::to_tree).collect()),
            Content::Object(entries) => {
                Tree::Object(entries.iter().map(|(key, it)| (key.clone(), it.to_tree())).collect())
            }
        }
    }

    /// Where a problem's pointer leads, or its nearest ancestor that exists.
    pub(super) fn place_of(&self, problem: &Problem) -> &Place {
        let mut node = self;
        for segment in problem.pointer().segments() {
            let inner = match &node.value {
                Content::Scalar(_) => None,
                Content::Array(items) => segment.parse().ok().and_then(|at: usize| items.get(at)),
                Content::Object(entries) => entries.get(&*segment),
            };
            match inner {
                Some(inner) => node = inner,
                None => return &node.place,
            }
        }
        node.key.as_ref().filter(|_| problem.anchor() != Anchor::Value).unwrap_or(&node.place)
    }

    /// OpenClaw's merge: objects key by key, arrays end to end, and otherwise the later value.
    pub(super) fn merge(&mut self, later: Self) {
        match (&mut self.value, later.value) {
            (Content::Array(items), Content::Array(more)) => items.extend(more),
            (Content::Object(entries), Content::Object(more)) => {
                for (key, node) in more {
                    match entries.get_mut(&key) {
                        Some(earlier) => earlier.merge(node),
                        None => drop(entries.insert(key, node)),
                    }
                }
            }
            (_, value) => *self = Self { value, ..later },
        }
    }
}
