//! The one comparison of access.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;

use super::difference::{Difference, Differences};
use super::names::{Refusal, Surplus};
use super::rule::Value;
use super::wording::{self, Baseline, Edit};
use super::{Names, Opacity, Part, Place, Presence, Rule, Verdict, matches};
use crate::problem::Pointer;
use crate::value::Secret;

/// What makes two differences one: the verdict, the words, the detail and the place.
type DifferenceIdentity =
    (Verdict, String, Secret, Pointer, Option<Arc<Path>>, [Option<Arc<str>>; 2]);

/// Compares rules, which must outlive it.
pub(super) struct Comparison<'a> {
    pub(super) baseline: Baseline,
    /// The differences of rules that several agents share, by the rules' addresses.
    known: HashMap<[usize; 2], Differences>,
    /// Every difference so far, once.
    pub(super) all: IndexMap<DifferenceIdentity, Arc<Difference>>,
    /// The titles of the rules that are being compared, from the outside in.
    titles: Vec<&'a str>,
    /// And their keys.
    keys: Vec<&'a str>,
    /// Patterns for the environment variables whose changes do not count.
    pub(super) neutral_variables: &'a [String],
    /// The parts in which a ceiling allows anything.
    pub(super) open_parts: &'a [Part],
    /// The former name of each agent of this unit that has been renamed.
    pub(super) former_names: HashMap<&'a str, &'a str>,
}

/// A rule on each side, of which one may be missing.
#[derive(Clone, Copy)]
struct Pair<'a> {
    old: Option<&'a Arc<Rule>>,
    new: Option<&'a Arc<Rule>>,
    /// The new one if there is one.
    either: &'a Rule,
    /// The innermost place that the new side has.
    within: Option<&'a Place>,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(baseline: Baseline) -> Self {
        let (known, all, titles, keys, former_names) = Default::default();
        Self {
            baseline,
            known,
            all,
            titles,
            keys,
            neutral_variables: &[],
            open_parts: &[],
            former_names,
        }
    }

    pub(super) fn of(&mut self, old: &'a [Arc<Rule>], new: &'a [Arc<Rule>]) -> Differences {
        self.rules(old, new, None)
    }

    pub(super) fn record(&mut self, difference: Difference) -> Arc<Difference> {
        let Difference { verdict, text, detail, pointer, file, owners, .. } = &difference;
        let identity =
            (*verdict, text.clone(), detail.clone(), pointer.clone(), file.clone(), owners.clone());
        self.all.entry(identity).or_insert_with(|| Arc::new(difference)).clone()
    }

    fn rules(
        &mut self,
        old: &'a [Arc<Rule>],
        new: &'a [Arc<Rule>],
        within: Option<&'a Place>,
    ) -> Differences {
        let mut found = Differences::default();
        let aligned = old.iter().zip(new).take_while(|(old, new)| old.key == new.key).count();
        for (old, new) in old.iter().zip(new).take(aligned) {
            self.add(Some(old), Some(new), within, &mut found);
        }
        let mut left: HashMap<_, _> = old[aligned..].iter().map(|rule| (&rule.key, rule)).collect();
        let mut renamable = HashMap::<_, Vec<_>>::new();
        if left.values().any(|rule| rule.likeness.is_some()) {
            let kept: HashSet<_> = new[aligned..].iter().map(|rule| &rule.key).collect();
            for rule in old[aligned..].iter().filter(|rule| !kept.contains(&rule.key)) {
                renamable.entry(&rule.likeness).or_default().push(&rule.key);
            }
            renamable.remove(&None);
        }
        for rule in &new[aligned..] {
            let old = left
                .remove(&rule.key)
                .or_else(|| left.remove(renamable.get_mut(&rule.likeness)?.pop()?));
            self.add(old, Some(rule), within, &mut found);
        }
        for rule in old[aligned..].iter().filter(|rule| left.contains_key(&rule.key)) {
            self.add(Some(rule), None, within, &mut found);
        }
        found.trimmed()
    }

    fn add(
        &mut self,
        old: Option<&'a Arc<Rule>>,
        new: Option<&'a Arc<Rule>>,
        within: Option<&'a Place>,
        found: &mut Differences,
    ) {
        let Some(either) = new.or(old) else { return };
        if old.zip(new).is_some_and(|(old, new)| Arc::ptr_eq(old, new)) || self.is_open(either) {
            return;
        }
        let within = new.map(|rule| &rule.place).or(within);
        let pair = Pair { old, new, either, within };
        // Only a rule that several agents share can come up again, so no other result is kept.
        let is_shared = |rule: &Arc<Rule>| Arc::strong_count(rule) > 1;
        if !old.is_some_and(is_shared) && !new.is_some_and(is_shared) {
            return found.extend(&self.pair(pair));
        }
        let addresses = [old, new].map(|rule| rule.map_or(0, |rule| Arc::as_ptr(rule).addr()));
        if let Some(known) = self.known.get(&addresses) {
            return found.extend(known);
        }
        let differences = self.pair(pair);
        found.extend(&differences);
        self.known.insert(addresses, differences);
    }

    /// A group that only holds rules may have some of another part, and so may what was not read.
    fn is_open(&self, rule: &Rule) -> bool {
        let is_container =
            matches!(rule.value, Value::Group(Presence::Plain | Presence::Detail, _));
        self.open_parts.contains(&rule.part) && !is_container && !rule.is_unread()
    }

    fn pair(&mut self, pair: Pair<'a>) -> Differences {
        self.titles.push(&pair.either.title);
        self.keys.push(pair.either.key.expose());
        let found = self.values(pair);
        self.titles.pop();
        self.keys.pop();
        found
    }

    fn values(&mut self, pair: Pair<'a>) -> Differences {
        use Value::{Group, Level, Names, Opaque};

        match (pair.old.map(|rule| &rule.value), pair.new.map(|rule| &rule.value)) {
            (Some(Names(old)), Some(Names(new))) => self.names(pair, old, new),
            (None, Some(Names(new))) => match new.unset(&pair.either.place) {
                Some(old) => self.names(pair, &old, new),
                None => self.unordered(pair, Opacity::Plain),
            },
            (Some(Names(old)), None) => match old.unset(&pair.either.place) {
                Some(new) => self.names(pair, old, &new),
                None => self.unordered(pair, Opacity::Plain),
            },
            (Some(Level(old)), Some(Level(new))) => self.levels(pair, *old, *new),
            (None, Some(Level(new))) => self.levels(pair, new.scale.unset(), *new),
            (Some(Level(old)), None) => self.levels(pair, *old, old.scale.unset()),
            (Some(Group(was, old)), Some(Group(is, new))) if was == is => {
                self.rules(old, new, pair.within)
            }
            (None, Some(Group(Presence::Plain, new))) => self.rules(&[], new, pair.within),
            (Some(Group(Presence::Plain, old)), None) => self.rules(old, &[], pair.within),
            (None, Some(Group(Presence::Detail, new))) => self.caveats(new),
            (None, Some(Group(presence, _))) | (Some(Group(presence, _)), None) => {
                self.presence(pair, *presence)
            }
            (Some(Opaque(old)), Some(Opaque(new))) if old.spelling == new.spelling => {
                Differences::default()
            }
            (_, Some(Opaque(opaque))) | (Some(Opaque(opaque)), _) => {
                if opaque.kind == Opacity::Variable
                    && self.neutral_variables.iter().any(|it| matches(it, &pair.either.title))
                {
                    return Differences::default();
                }
                self.unordered(pair, opaque.kind)
            }
            _ => self.unordered(pair, Opacity::Plain),
        }
    }

    fn caveats(&mut self, details: &'a [Arc<Rule>]) -> Differences {
        let mut found = Differences::default();
        for rule in
            details.iter().filter(|it| matches!(it.value, Value::Group(Presence::Caveat, _)))
        {
            let pair = Pair { old: None, new: Some(rule), either: rule, within: Some(&rule.place) };
            self.titles.push(&rule.title);
            found.extend(&self.unordered(pair, Opacity::Plain));
            self.titles.pop();
        }
        found
    }

    fn unordered(&mut self, pair: Pair<'a>, kind: Opacity) -> Differences {
        let text = self.baseline.opaque(pair.edit(), &wording::path(&self.titles), kind);
        self.one(pair, Verdict::Unknown, text)
    }

    fn levels(&mut self, pair: Pair<'a>, old: super::Level, new: super::Level) -> Differences {
        let verdict = old.judge(new);
        if verdict == Verdict::Same {
            return Differences::default();
        }
        let text = self.baseline.level(verdict, &wording::path(&self.titles), [old.word, new.word]);
        self.one(pair, verdict, text)
    }

    /// A group that only one side has.
    fn presence(&mut self, pair: Pair<'a>, presence: Presence) -> Differences {
        let (baseline, edit) = (self.baseline, pair.edit());
        let having = |noun: &str| baseline.having(edit, &wording::thing(noun, &self.titles));
        let (verdict, text) = match (presence, edit) {
            (Presence::Plain, _) => return Differences::default(),
            (Presence::Grants(noun), Edit::Added) => (Verdict::Wider, having(noun)),
            (Presence::Grants(noun), _) => (Verdict::Narrower, having(noun)),
            (Presence::Brings(noun) | Presence::Claims(noun), Edit::Added) => {
                (Verdict::Wider, having(noun))
            }
            (Presence::Claims(noun), _) => {
                (Verdict::Unknown, having(noun) + "; that now falls to another agent")
            }
            (Presence::Brings(noun), _) => {
                (Verdict::Unknown, having(noun) + ", which may have held it back too")
            }
            (Presence::Limits | Presence::Asks, _) => {
                let verdict = if edit == Edit::Added { Verdict::Narrower } else { Verdict::Wider };
                (verdict, baseline.bound(edit, &wording::path(&self.titles)))
            }
            (Presence::Unordered, _) => return self.unordered(pair, Opacity::Plain),
            (Presence::Detail, _) => return Differences::default(),
            (Presence::Caveat, _) => return Differences::default(),
        };
        self.one(pair, verdict, text)
    }

    fn one(&mut self, pair: Pair<'a>, verdict: Verdict, text: String) -> Differences {
        let places =
            [pair.old, pair.new].map(|rule| rule.iter().map(|it| it.place.clone()).collect());
        let mut difference = pair.difference(verdict, text, pair.either.place.pointer(), places);
        if !verdict.passes() {
            difference.detail = format!("{:?}", self.keys).into();
            difference.gained = pair.new.into_iter().cloned().collect();
        }
        Differences { listed: vec![self.record(difference)], omitted: 0 }
    }

    /// A name is reported for the first case in which it is gained or lost.
    fn names(&mut self, pair: Pair<'a>, old: &Names, new: &Names) -> Differences {
        let mut groups = IndexMap::<_, NameGroup>::new();
        let mut seen = HashSet::new();
        for (condition, was, is) in old.paired(new) {
            if was.is_same(is) {
                continue;
            }
            let (Ok(mut gained), Ok(mut lost)) = (is.beyond(was), was.beyond(is)) else {
                let text = format!(
                    "has patterns in {} that are too intricate to compare",
                    wording::path(&self.titles)
                );
                return self.one(pair, Verdict::Unknown, text);
            };
            if matches!(new.usage.part, Part::SubAgents | Part::Callers) {
                self.cancel_renames(&mut gained, &mut lost);
            }
            let gained = gained
                .into_iter()
                .map(|it| (if it.is_sure { Verdict::Wider } else { Verdict::Unknown }, it));
            for (verdict, surplus) in
                gained.chain(lost.into_iter().map(|it| (Verdict::Narrower, it)))
            {
                if seen.insert((verdict, surplus.identity.clone())) {
                    // If the cause is on the old side and the rule has moved, its pointer leads
                    // into another agent's document, and would mislead beside this one's file.
                    let cause_is_old = match verdict {
                        Verdict::Narrower => surplus.granted_by.is_some(),
                        _ => surplus.granted_by.is_none(),
                    };
                    let place = if cause_is_old && pair.has_moved() {
                        &pair.either.place
                    } else {
                        surplus.place()
                    };
                    let pointer = place.pointer();
                    groups.entry((verdict, condition, pointer)).or_default().add(verdict, surplus);
                }
            }
        }
        let mut found = Differences::default();
        for (
            (verdict, condition, pointer),
            NameGroup { names, mut identities, places, is_partial },
        ) in groups
        {
            let mut doing = wording::doing(new.usage, &names, None);
            if verdict == Verdict::Narrower && names.contains(&None) {
                doing += " that is not listed";
            } else if verdict == Verdict::Narrower && is_partial {
                doing += " in full";
            }
            doing += condition;
            if self.titles.len() > 1 {
                doing += &format!(" under {}", wording::path(&self.titles));
            }
            let text = self.baseline.names(verdict, &doing);
            let mut difference = pair.difference(verdict, text, pointer, places);
            if !verdict.passes() {
                identities.sort_unstable();
                difference.detail = format!("{:?} {condition:?} {identities:?}", self.keys).into();
            }
            found.listed.push(self.record(difference));
        }
        found.trimmed()
    }

    /// A list that has an agent's new name in the place of its former one has not changed.
    fn cancel_renames(&self, gained: &mut Vec<Surplus>, lost: &mut Vec<Surplus>) {
        let lost_names: HashSet<_> = lost.iter().filter_map(|it| it.shown.as_deref()).collect();
        let mut cancelled = HashSet::new();
        gained.retain(|surplus| {
            match surplus.shown.as_deref().and_then(|it| self.former_names.get(it)) {
                Some(&former) if lost_names.contains(former) => !cancelled.insert(former),
                _ => true,
            }
        });
        lost.retain(|surplus| surplus.shown.as_deref().is_none_or(|it| !cancelled.contains(it)));
    }
}

/// The names that are gained or lost at one place.
#[derive(Default)]
struct NameGroup {
    names: Vec<Option<String>>,
    identities: Vec<String>,
    /// The causes on the old side, and on the new.
    places: [Vec<Place>; 2],
    /// Whether the side that lacks them has part of one.
    is_partial: bool,
}

impl NameGroup {
    fn add(&mut self, verdict: Verdict, surplus: Surplus) {
        self.is_partial |= surplus.is_partial;
        if self.names.is_empty() {
            let [old, new] = &mut self.places;
            let (having, lacking) =
                if verdict == Verdict::Narrower { (old, new) } else { (new, old) };
            having.extend(surplus.granted_by.map(|entry| entry.place));
            match surplus.refusal {
                Refusal::Denied(entry) => lacking.push(entry.place),
                Refusal::Unlisted { list, has_counterpart: false } => {
                    lacking.push(list.place.clone())
                }
                Refusal::Unlisted { .. } => {}
            }
        }
        self.names.push(surplus.shown);
        self.identities.push(surplus.identity);
    }
}

impl Pair<'_> {
    /// Whether the rule now comes from another agent's document.
    fn has_moved(&self) -> bool {
        self.old
            .zip(self.new)
            .is_some_and(|(old, new)| old.place.origin().owner != new.place.origin().owner)
    }

    fn edit(&self) -> Edit {
        match (self.old, self.new) {
            (None, _) => Edit::Added,
            (_, None) => Edit::Removed,
            _ => Edit::Changed,
        }
    }

    fn difference(
        &self,
        verdict: Verdict,
        text: String,
        pointer: Pointer,
        [old, new]: [Vec<Place>; 2],
    ) -> Difference {
        let place = new.first().or(self.within);
        let mut file = place.and_then(|place| place.origin().file_of(&pointer));
        // What was in one of several files, and is gone, is shown in the file that had it.
        if file.is_none()
            && let Some(was) = self.old.map(|rule| rule.place.origin())
            && was.owner.is_none()
            && self.within.is_some()
        {
            file = was.file_of(&pointer);
        }
        let owner = |place: Option<&Place>| place?.origin().owner.clone();
        let owners = [owner(self.old.map(|rule| &rule.place)), owner(self.within)];
        let (part, detail, gained) = (self.either.part, Secret::default(), Vec::new());
        Difference {
            verdict,
            part,
            text,
            file,
            pointer,
            old,
            new,
            owners,
            detail,
            gained,
            is_error: false,
        }
    }
}
