//! Giving a piece a new value, with as much of its text as still holds.

use indexmap::IndexMap;

use super::container::{Child, Container, Piece, State};
use super::style::Style;
use crate::value::Tree;
use crate::value::pairing::{Pairs, pair, reference_key, taken};

impl<'a> Piece<'a> {
    /// `indent` is that of its line, if it has one to itself.
    pub(super) fn assign(
        &mut self,
        old: &Tree,
        new: &Tree,
        indent: Option<&str>,
        style: &Style<'a>,
    ) {
        if old == new {
            return;
        }
        let written = self.written(style);
        match (old, new, self.open(indent, style)) {
            (Tree::Object(old), Tree::Object(new), Some(object)) => {
                object.assign_entries(old, new, style)
            }
            (Tree::Array(old), Tree::Array(new), Some(array))
                if array.children.len() == old.len() =>
            {
                array.assign_items(old, new, style);
            }
            _ => *self = Self::New(style.like(written).value(new, indent)),
        }
    }

    /// Its text, if no edit has reached it.
    pub(super) fn written(&self, style: &Style<'a>) -> &'a str {
        match self {
            Self::Written(node) => &style.text[node.place.span.clone()],
            _ => "",
        }
    }
}

impl<'a> Container<'a> {
    /// Kept keys stay in the text's order. A new key follows the key that precedes it in `new`.
    fn assign_entries(
        &mut self,
        old: &IndexMap<String, Tree>,
        new: &IndexMap<String, Tree>,
        style: &Style<'a>,
    ) {
        for key in old.keys().filter(|key| !new.contains_key(*key)) {
            if let Some(index) = self.find(key) {
                self.children[index].state = State::Removed;
            }
        }
        let (indent, mut added, mut follows) = (self.indent(), Vec::new(), 0);
        for (key, value) in new {
            let fresh = || Piece::New(style.value(value, indent.as_deref()));
            let Some(index) = self.find(key) else {
                if old.get(key) != Some(value) {
                    added.push((follows, self.labelled(key, Child::new(fresh()), style)));
                }
                continue;
            };
            follows = index + 1;
            let piece = &mut self.children[index].value;
            match old.get(key) {
                Some(old) => piece.assign(old, value, indent.as_deref(), style),
                None => *piece = fresh(),
            }
        }
        let mut all: Vec<_> = (1..).zip(self.children.drain(..)).chain(added).collect();
        all.sort_by_key(|(follows, _)| *follows);
        self.children = all.into_iter().map(|(_, child)| child).collect();
    }

    fn assign_items(&mut self, old: &[Tree], new: &[Tree], style: &Style<'a>) {
        let (pairs, indent) = (places(old, new), self.indent());
        let sibling = self.children.last().map(|last| last.value.written(style));
        let (mut kept, mut removed) = (Vec::new(), Vec::new());
        for ((index, child), is_kept) in
            self.children.drain(..).enumerate().zip(taken(&pairs, old.len()))
        {
            if is_kept {
                kept.push(Some(child));
            } else {
                kept.push(None);
                removed.push((index, Child { state: State::Removed, ..child }));
            }
        }
        // The comments of a removed item stay before the item that came after it.
        let mut removed = removed.into_iter().peekable();
        for (value, place) in new.iter().zip(pairs) {
            let Some((place, mut child)) = place.and_then(|it| Some((it, kept[it].take()?))) else {
                let text = match sibling {
                    Some(sibling) => style.item(value, sibling, indent.as_deref()),
                    None => style.value(value, indent.as_deref()),
                };
                self.children.push(Child::new(Piece::New(text)));
                continue;
            };
            while let Some((_, earlier)) = removed.next_if(|(index, _)| *index < place) {
                self.children.push(earlier);
            }
            child.value.assign(&old[place], value, indent.as_deref(), style);
            self.children.push(child);
        }
        self.children.extend(removed.map(|(_, child)| child));
    }
}

/// An item that has no match takes over the text of an unmatched one in its place.
fn places(old: &[Tree], new: &[Tree]) -> Pairs {
    // Equal items at the same index stay put, even where the list repeats a value.
    let stays = |index: usize| {
        if old.len() == new.len() && old[index] == new[index] { Some(index) } else { None }
    };
    let mut pairs = pair(old, new, (0..new.len()).map(stays).collect(), reference_key);
    let (mut is_taken, mut next) = (taken(&pairs, old.len()), 0);
    for place in &mut pairs {
        if place.is_none() && is_taken.get(next) == Some(&false) {
            *place = Some(next);
        }
        if let Some(place) = *place {
            is_taken[place] = true;
            next = place + 1;
        }
    }
    pairs
}
