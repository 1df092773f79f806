//! Sets of names that may be open, and what one has that another lacks.
//!
//! A set is rewritten as terms, each a pattern that passes all its allow lists. A term, read as a
//! name, is then a witness: if the other set refuses it, this one has more.

use std::sync::Arc;

use super::list::Cover;
use super::pattern::{StepBudget, TooIntricate, intersect};
use super::{Entry, EntryList};
use crate::access::Place;

const BASE_STEPS: usize = 50_000;
const STEPS_FOR_AN_ENTRY: usize = 200;

/// The names that every list of `allow` has, and no list of `deny`. The default has every name.
#[derive(Clone, Default)]
pub(crate) struct NameSet {
    pub(crate) allow: Vec<Arc<EntryList>>,
    pub(crate) deny: Vec<Arc<EntryList>>,
}

/// A pattern, with the entry of each allow list that lets it through.
#[derive(Clone)]
struct Term<'a> {
    pattern: String,
    entries: Vec<&'a Entry>,
}

/// Names that one set has, and another lacks.
pub(crate) struct Surplus {
    /// As a message names them. `None` stands for all that are not denied.
    pub(crate) shown: Option<String>,
    /// Tells it from other names that are shown alike.
    pub(crate) identity: String,
    pub(crate) is_sure: bool,
    /// Whether the other set lists some of them.
    pub(crate) is_partial: bool,
    /// The entry that lets them through where the other set does not.
    pub(crate) granted_by: Option<Entry>,
    pub(crate) refusal: Refusal,
}

/// Why the other set lacks them.
pub(crate) enum Refusal {
    /// This list of its own does not have them. It may have no counterpart any more.
    Unlisted {
        list: Arc<EntryList>,
        has_counterpart: bool,
    },
    Denied(Entry),
}

impl Surplus {
    /// Where to look for the cause.
    pub(crate) fn place(&self) -> &Place {
        match (&self.granted_by, &self.refusal) {
            (Some(entry), _) | (None, Refusal::Denied(entry)) => &entry.place,
            (None, Refusal::Unlisted { list, .. }) => &list.place,
        }
    }
}

impl NameSet {
    pub(crate) fn only(list: Arc<EntryList>) -> Self {
        Self { allow: vec![list], deny: Vec::new() }
    }

    pub(crate) fn all_but(list: Arc<EntryList>) -> Self {
        Self { allow: Vec::new(), deny: vec![list] }
    }

    /// Whether the two are written alike, which is quick to see.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let are_same = |a: &[Arc<EntryList>], b: &[Arc<EntryList>]| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_same(b))
        };
        are_same(&self.allow, &other.allow) && are_same(&self.deny, &other.deny)
    }

    /// What this set has, or may have, and `other` lacks.
    pub(crate) fn beyond(&self, other: &Self) -> Result<Vec<Surplus>, TooIntricate> {
        let budget = &mut StepBudget(BASE_STEPS + STEPS_FOR_AN_ENTRY * (self.len() + other.len()));
        let mut terms = vec![Term { pattern: "*".to_owned(), entries: Vec::new() }];
        for list in &self.allow {
            terms = meet(terms, list, budget)?;
        }
        // `other` may lack a name for two reasons. First, one of its allow lists may not have it.
        let (mut found, mut listed) = (Vec::new(), Vec::new());
        for term in terms {
            let is_denied = self.denies(&term, budget)?;
            if is_denied == Some(true) {
                continue;
            }
            match other.list_without(&term, budget)? {
                Some((list, is_sure)) => {
                    let counterpart = self.allow.iter().position(|own| own.layer == list.layer);
                    let granted_by = counterpart.map(|layer| term.entries[layer]);
                    let refusal = Refusal::Unlisted {
                        list: list.clone(),
                        has_counterpart: counterpart.is_some(),
                    };
                    found.push(term.surplus(is_sure && is_denied.is_some(), granted_by, refusal));
                }
                None => listed.push(term),
            }
        }
        // Second, its allow lists may all have the name, while it has a denial that this set lacks.
        let Some(lifted) = self.lifted(other, budget)? else { return Ok(found) };
        for term in meet(listed, &lifted, budget)? {
            let is_denied = self.denies(&term, budget)?;
            if let (None | Some(false), Some(&denial)) = (is_denied, term.entries.last()) {
                found.push(term.surplus(
                    is_denied.is_some(),
                    None,
                    Refusal::Denied(denial.clone()),
                ));
            }
        }
        Ok(found)
    }

    pub(crate) fn len(&self) -> usize {
        self.allow.iter().chain(&self.deny).map(|list| list.entries.len()).sum()
    }

    /// Whether all of a term is denied, if that can be told.
    fn denies(
        &self,
        term: &Term<'_>,
        budget: &mut StepBudget,
    ) -> Result<Option<bool>, TooIntricate> {
        let mut answer = Some(false);
        for list in &self.deny {
            match term.is_in(list, budget)? {
                Some(true) => return Ok(Some(true)),
                Some(false) => {}
                None => answer = None,
            }
        }
        Ok(answer)
    }

    /// An allow list that may lack some of a term, and whether it surely does.
    fn list_without(
        &self,
        term: &Term<'_>,
        budget: &mut StepBudget,
    ) -> Result<Option<(&Arc<EntryList>, bool)>, TooIntricate> {
        let mut doubtful = None;
        for list in &self.allow {
            match term.is_in(list, budget)? {
                Some(true) => {}
                Some(false) => return Ok(Some((list, true))),
                None => doubtful = Some((list, false)),
            }
        }
        Ok(doubtful)
    }

    /// The denials of `other` that this set does not repeat.
    fn lifted(
        &self,
        other: &Self,
        budget: &mut StepBudget,
    ) -> Result<Option<Arc<EntryList>>, TooIntricate> {
        let mut lifted = Vec::new();
        for entry in other.deny.iter().flat_map(|list| &list.entries) {
            let term = Term { pattern: entry.meaning.pattern.to_string(), entries: vec![entry] };
            if self.denies(&term, budget)? != Some(true) {
                lifted.push(entry.clone());
            }
        }
        let place = lifted.first().map(|first| first.place.clone());
        Ok(place.map(|place| EntryList::new(place, lifted)))
    }
}

/// The parts of these terms that `list` has.
fn meet<'a>(
    terms: Vec<Term<'a>>,
    list: &'a EntryList,
    budget: &mut StepBudget,
) -> Result<Vec<Term<'a>>, TooIntricate> {
    let mut met = Vec::new();
    for term in terms {
        let entries = match list.covering(&term.pattern, budget)? {
            Cover::Sure(entry) => vec![entry],
            _ if term.pattern.contains('*') => list.overlapping(&term.pattern),
            Cover::Perhaps(entries) => entries,
            Cover::Nothing => continue,
        };
        for entry in entries {
            for pattern in intersect(&term.pattern, &entry.meaning.pattern, budget)? {
                let entries = [&term.entries[..], &[entry]].concat();
                if !entries.iter().any(|entry| entry.meaning.rules_out(&pattern)) {
                    met.push(Term { pattern, entries });
                }
            }
        }
    }
    Ok(met)
}

impl Term<'_> {
    fn tokens(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(|entry| entry.meaning.token())
    }

    /// Whether `list` has all of it, if that can be told.
    fn is_in(
        &self,
        list: &EntryList,
        budget: &mut StepBudget,
    ) -> Result<Option<bool>, TooIntricate> {
        if self.tokens().any(|token| list.has_token(token)) {
            return Ok(Some(true));
        }
        Ok(match list.covering(&self.pattern, budget)? {
            Cover::Sure(_) => Some(true),
            Cover::Perhaps(_) => None,
            Cover::Nothing => Some(false),
        })
    }

    /// Whether it surely stands for some name.
    fn is_real(&self) -> bool {
        let first = self.tokens().next();
        self.entries.iter().all(|Entry { meaning, .. }| {
            meaning.vague.as_ref().is_none_or(|vague| {
                vague.is_distinct && meaning.pattern == self.pattern && meaning.token() == first
            })
        })
    }

    fn shown(&self) -> Option<String> {
        let exact = self.entries.iter().filter(|entry| entry.meaning.pattern == self.pattern);
        match exact.max_by_key(|entry| entry.meaning.vague.is_some()) {
            Some(entry) if self.pattern != "*" || entry.meaning.vague.is_some() => {
                Some(entry.shown.to_string())
            }
            _ if self.pattern == "*" => None,
            _ => {
                let parts = self.entries.iter().filter(|entry| entry.meaning.pattern != "*");
                Some(parts.map(|entry| entry.shown.as_str()).collect::<Vec<_>>().join(" & "))
            }
        }
    }

    fn surplus(&self, is_sure: bool, granted_by: Option<&Entry>, refusal: Refusal) -> Surplus {
        Surplus {
            shown: self.shown(),
            identity: self
                .tokens()
                .fold(self.pattern.clone(), |identity, token| identity + "\n" + token),
            is_sure: is_sure && self.is_real(),
            is_partial: matches!(&refusal, Refusal::Unlisted { list, .. } if list.has_part_of(&self.pattern)),
            granted_by: granted_by.cloned(),
            refusal,
        }
    }
}
