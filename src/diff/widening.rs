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

#[derive(Clone, Copy)]
enum Side {
    Old,
    New,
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
            // A review may fail though no change is marked, as when only an order differs. Its
            // differences are then listed as changes, but for those in a lone document's neighbours.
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
        let (old_index, new_index) = (self.index(Side::Old), self.index(Side::New));
        let (mut widening, mut narrowing, mut untraced) =
            (HashSet::new(), HashSet::new(), Vec::new());
        for difference in differences {
            let mut causes = Vec::new();
            for place in &difference.old {
                causes.append(&mut touching(&old_index, place));
            }
            for place in &difference.new {
                causes.append(&mut touching(&new_index, place));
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
        // If no change touches a difference, another value chose which settings apply, such as a
        // parent's key or a model. The first of these groups that has any change takes the blame:
        // such choices in the agent's own file, the changes there that explain no other difference,
        // all changes there and, if nothing else is marked, all changes anywhere.
        let files = review.files_of_agents_with(&untraced);
        let [mut choices, mut unexplained, mut in_own_file, mut anywhere] =
            [const { Vec::new() }; 4];
        for (number, record) in self.records.iter().enumerate().filter(|(_, it)| !it.is_neutral) {
            if !untraced.is_empty() && widening.is_empty() {
                anywhere.push(number);
            }
            let file = self.documents.get(record.document).and_then(|[_, new]| new.as_deref());
            if !files.contains(&file) {
                continue;
            }
            in_own_file.push(number);
            if !narrowing.contains(&number) && !widening.contains(&number) {
                unexplained.push(number);
            }
            if record.is_choice {
                choices.push(number);
            }
        }
        let suspects =
            [choices, unexplained, in_own_file, anywhere].into_iter().find(|it| !it.is_empty());
        widening.extend(suspects.unwrap_or_default());
        (widening, untraced)
    }

    fn index(&self, side: Side) -> ChangeIndex<'_> {
        let mut index = ChangeIndex::new();
        for (number, record) in self.records.iter().enumerate() {
            let files = self.documents.get(record.document);
            let (file, pointer, absent) = match side {
                Side::Old => (files.map(|[old, _]| old), &record.old_pointer, ChangeKind::Added),
                Side::New => {
                    (files.map(|[_, new]| new), &record.change.pointer, ChangeKind::Removed)
                }
            };
            // The pointer of a key that this side lacks still stands for the key's default. That of
            // a list item which it lacks would lead to another item, so the item is left out.
            let last = record.change.pointer.as_str().rsplit('/').next().unwrap_or_default();
            if record.change.kind == absent && last.parse::<usize>().is_ok() {
                continue;
            }
            let file = file.and_then(Option::as_deref);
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
