//! Tracing the differences in access to the changes that cause them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Bound::{Included, Unbounded};
use std::path::Path;
use std::sync::Arc;

use super::recorder::Record;
use super::{Change, ChangeKind, Diff, Recorder};
use crate::access::{Difference, Place, Review, Team};
use crate::problem::Error;

/// What was compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Compared {
    /// One document on each side. A change in its neighbours is not among the changes.
    Document,
    Files,
}

/// The changes of one side, by file and pointer.
type ChangeIndex<'a> = HashMap<Option<&'a Path>, BTreeMap<&'a str, Vec<usize>>>;

impl Recorder {
    /// The changes, marked by a review of the access on each side.
    pub(crate) fn finish(self, old: &Team, new: &Team, scope: Compared) -> Result<Diff, Error> {
        self.check_size()?;
        let (differences, review) = old.differences(new);
        let (widening, untraced) = self.trace(&differences, &review);
        let mut changes = Vec::new();
        for (number, Record { change, document, .. }) in self.records.into_iter().enumerate() {
            let [old, new] = self.documents.get(document).cloned().unwrap_or_default();
            let file = if scope == Compared::Files { new.or(old) } else { None };
            changes.push(Change { file, widens: widening.contains(&number), ..change });
        }
        if widening.is_empty() {
            // Of one document, only its own: an order that counts is no change to any value.
            let own = self.documents.first().map(|[_, new]| new);
            let counts = |it: &&Difference| scope == Compared::Files || own == Some(&it.file);
            changes.extend(untraced.into_iter().filter(counts).map(stand_in));
        }
        Ok(Diff { changes })
    }

    /// The changes that widen, and the differences that no change is known to cause.
    fn trace<'a>(
        &self,
        differences: &'a [Arc<Difference>],
        review: &Review,
    ) -> (HashSet<usize>, Vec<&'a Difference>) {
        let indexes = [self.index(0), self.index(1)];
        let (mut widening, mut narrowing, mut untraced) =
            (HashSet::new(), HashSet::new(), Vec::new());
        for difference in differences {
            let sides = [&difference.old, &difference.new].into_iter().zip(&indexes);
            let mut causes = Vec::new();
            for (places, index) in sides {
                for place in places {
                    causes.append(&mut touching(index, place));
                }
            }
            causes.retain(|&number| !self.records[number].is_neutral);
            if difference.verdict.passes() {
                narrowing.extend(causes);
            } else if causes.is_empty() {
                untraced.push(&**difference);
            } else {
                widening.extend(causes);
            }
        }
        // Something else chose which settings apply, such as a parent's key or a model.
        let files = review.files_of_agents_with(&untraced);
        // The suspects, from the likeliest to the least likely.
        let [mut choices, mut idle, mut near, mut any] = [const { Vec::new() }; 4];
        for (number, record) in self.records.iter().enumerate().filter(|(_, it)| !it.is_neutral) {
            if !untraced.is_empty() && widening.is_empty() {
                any.push(number);
            }
            let file = self.documents.get(record.document).and_then(|[_, new]| new.as_deref());
            if !files.contains(&file) {
                continue;
            }
            near.push(number);
            if !narrowing.contains(&number) && !widening.contains(&number) {
                idle.push(number);
            }
            if record.is_choice {
                choices.push(number);
            }
        }
        let suspects = [choices, idle, near, any].into_iter().find(|it| !it.is_empty());
        widening.extend(suspects.unwrap_or_default());
        (widening, untraced)
    }

    fn index(&self, side: usize) -> ChangeIndex<'_> {
        let mut index = ChangeIndex::new();
        let absent = [ChangeKind::Added, ChangeKind::Removed][side];
        for (number, record) in self.records.iter().enumerate() {
            // An absent key has a default in its place. An absent item has another item.
            let last = record.change.pointer.as_str().rsplit('/').next().unwrap_or_default();
            if record.change.kind == absent && last.parse::<usize>().is_ok() {
                continue;
            }
            let file = self.documents.get(record.document).and_then(|files| files[side].as_deref());
            let pointer = [&record.old_pointer, &record.change.pointer][side];
            index.entry(file).or_default().entry(pointer.as_str()).or_default().push(number);
        }
        index
    }
}

/// The changes at, around and inside a place.
fn touching(index: &ChangeIndex<'_>, place: &Place) -> Vec<usize> {
    let Some(changes) = index.get(&place.origin().file.as_deref()) else { return Vec::new() };
    let inner = format!("{}/", place.pointer());
    let around = inner.match_indices('/').filter_map(|(end, _)| changes.get(&inner[..end]));
    let inside = changes.range::<str, _>((Included(&*inner), Unbounded));
    let inside =
        inside.take_while(|(other, _)| other.starts_with(&inner)).map(|(_, numbers)| numbers);
    around.chain(inside).flatten().copied().collect()
}

/// For a cause that is in no document, such as a file that was passed over.
fn stand_in(difference: &Difference) -> Change {
    let (file, pointer) = (difference.file.clone(), difference.pointer.clone());
    let (kind, old, new, inside) = (ChangeKind::Changed, None, None, Vec::new());
    Change { file, pointer, kind, widens: true, secret: true, old, new, inside }
}
