//! The changes between two values.

use super::{Recorder, Sides, Spot, changed_entries, is_unchanged};
use crate::access::Reading;
use crate::value::Tree;
use crate::value::pairing::{pair, taken};

impl Recorder {
    /// Goes as deep as both sides are objects, or lists whose order means nothing.
    pub(crate) fn value(&mut self, spot: Spot, sides: Sides<'_>) {
        match (sides, spot.reading.map(Reading::bare)) {
            _ if is_unchanged(sides) || self.is_full() => {}
            ((Some(old @ Tree::Object(_)), Some(new @ Tree::Object(_))), _) => {
                for (key, sides) in changed_entries(old, new) {
                    if self.is_full() {
                        return;
                    }
                    self.value(spot.at(key), sides);
                }
            }
            ((Some(Tree::Array(old)), Some(Tree::Array(new))), Some(reading)) => match reading {
                Reading::Items { by, .. } => self.list(&spot, by, old, new),
                Reading::Own | Reading::Allow(_) | Reading::Deny(_) => {
                    self.list(&spot, "", old, new)
                }
                _ => self.push(spot, sides),
            },
            _ => self.push(spot, sides),
        }
    }

    /// Items are the same if they are equal, or have the same value at the key `by`.
    fn list(&mut self, spot: &Spot, by: &str, old: &[Tree], new: &[Tree]) {
        let identity =
            |item: &Tree| if by.is_empty() { None } else { item.get(by).map(Tree::spelling) };
        let pairs = pair(old, new, vec![None; new.len()], identity);
        let kept = taken(&pairs, old.len());
        for (index, item) in old.iter().enumerate().filter(|(index, _)| !kept[*index]) {
            self.value(spot.item([index; 2]), (Some(item), None));
        }
        for (index, (item, was)) in new.iter().zip(pairs).enumerate() {
            let sides = (was.map(|was| &old[was]), Some(item));
            if !is_unchanged(sides) && !self.is_full() {
                self.value(spot.item([was.unwrap_or(index), index]), sides);
            }
        }
    }
}
