//! A list of names and patterns, and finding those that cover a name.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Bound;
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;

use super::Entry;
use super::pattern::{StepBudget, TooIntricate, fixed_start, matches};
use crate::access::Place;

/// Up to this many entries, a scan is quicker than an index.
const MAX_SCANNED: usize = 16;

pub(crate) struct EntryList {
    /// Tells which list of another set is this one's counterpart.
    pub(super) layer: u8,
    pub(crate) place: Place,
    pub(crate) entries: Vec<Entry>,
    index: OnceLock<Box<EntryIndex>>,
}

#[derive(Default)]
struct EntryIndex {
    /// The entries, by the text before their first `*`.
    by_start: BTreeMap<CompactString, Vec<usize>>,
    /// The lengths of those texts, for the entries that have a `*`.
    start_lengths: BTreeSet<usize>,
    tokens: HashSet<CompactString>,
}

impl EntryList {
    pub(crate) fn new(place: Place, entries: Vec<Entry>) -> Arc<Self> {
        Self::of_layer(0, place, entries)
    }

    pub(crate) fn of_layer(layer: u8, place: Place, entries: Vec<Entry>) -> Arc<Self> {
        Arc::new(Self { layer, place, entries, index: OnceLock::new() })
    }

    pub(crate) fn filtered(&self, keeps: impl Fn(&Entry) -> bool) -> Arc<Self> {
        Self::new(self.place.clone(), self.entries.iter().filter(|it| keeps(it)).cloned().collect())
    }

    /// How many of its entries have to be tried against every name. The index finds the names that
    /// a plain prefix matches, once for each prefix.
    pub(crate) fn slow_patterns(&self) -> usize {
        let mut prefixes = HashSet::new();
        let patterns =
            self.entries.iter().map(|entry| &entry.meaning.pattern).filter(|it| it.contains('*'));
        patterns.filter(|it| fixed_start(it).len() + 1 < it.len() || !prefixes.insert(*it)).count()
    }

    /// The entries that may match a name which `pattern` matches, in their order.
    pub(super) fn overlapping(&self, pattern: &str) -> Vec<&Entry> {
        let mut found: Vec<_> = self.candidates(pattern).collect();
        if let Some(index) = self.index() {
            let start = fixed_start(pattern);
            let later = index.by_start.range::<str, _>((Bound::Excluded(start), Bound::Unbounded));
            found.extend(
                later
                    .take_while(|(own, _)| own.starts_with(start))
                    .flat_map(|(_, entries)| entries),
            );
            found.sort_unstable();
        }
        found.into_iter().map(|index| &self.entries[index]).collect()
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || self.entries.len() == other.entries.len()
                && self
                    .entries
                    .iter()
                    .zip(&other.entries)
                    .all(|(a, b)| a.meaning.is_same(&b.meaning))
    }

    /// The entries that may cover all that `pattern` matches. If one surely does, it alone.
    pub(super) fn covering(
        &self,
        pattern: &str,
        budget: &mut StepBudget,
    ) -> Result<Cover<'_>, TooIntricate> {
        let mut vague = Vec::new();
        for index in self.candidates(pattern) {
            budget.spend(1)?;
            let entry = &self.entries[index];
            match entry.meaning.token() {
                _ if !entry.meaning.may_cover(pattern) => {}
                Some(_) => vague.push(entry),
                None => return Ok(Cover::Sure(entry)),
            }
        }
        Ok(if vague.is_empty() { Cover::Nothing } else { Cover::Perhaps(vague) })
    }

    /// Only words hang on this, so a long list is not searched to its end.
    pub(super) fn has_part_of(&self, pattern: &str) -> bool {
        self.entries
            .iter()
            .take(4 * MAX_SCANNED)
            .any(|entry| matches(pattern, &entry.meaning.pattern))
    }

    pub(super) fn has_token(&self, token: &str) -> bool {
        match self.index() {
            Some(index) => index.tokens.contains(token),
            None => self.entries.iter().any(|entry| entry.meaning.token() == Some(token)),
        }
    }

    fn candidates<'a>(&'a self, pattern: &'a str) -> impl Iterator<Item = usize> {
        let start = fixed_start(pattern);
        let indexed = self.index().into_iter().flat_map(move |index| {
            let shorter =
                index.start_lengths.range(..start.len()).filter_map(|&end| start.get(..end));
            shorter.chain([start]).filter_map(|start| index.by_start.get(start)).flatten().copied()
        });
        let scanned = if self.index().is_none() { self.entries.len() } else { 0 };
        (0..scanned).chain(indexed)
    }

    fn index(&self) -> Option<&EntryIndex> {
        if self.entries.len() <= MAX_SCANNED {
            return None;
        }
        Some(self.index.get_or_init(|| Box::new(EntryIndex::of(&self.entries))))
    }
}

impl EntryIndex {
    fn of(entries: &[Entry]) -> Self {
        let mut index = Self::default();
        for (position, Entry { meaning, .. }) in entries.iter().enumerate() {
            let start = fixed_start(&meaning.pattern);
            index.by_start.entry(start.into()).or_default().push(position);
            if start != meaning.pattern {
                index.start_lengths.insert(start.len());
            }
            index.tokens.extend(meaning.token().map(CompactString::from));
        }
        index
    }
}

pub(super) enum Cover<'a> {
    Sure(&'a Entry),
    Perhaps(Vec<&'a Entry>),
    Nothing,
}
