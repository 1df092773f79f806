//! Comparing an agent with what it becomes in another format.
//!
//! The result is said in the source's terms, and then the usual comparison judges it. Its lists of
//! tools, skills and sub-agents are read from its own access. Of the rest, it has what was carried.

use std::collections::HashMap;
use std::sync::Arc;

use super::compare::Comparison;
use super::names::Role;
use super::rule::Value;
use super::wording::Baseline;
use super::{
    Access, Case, Difference, Entry, EntryList, NameSet, Names, Part, Place, Presence, Rule, Rules,
};
use crate::problem::Pointer;

/// No list of the source's is the counterpart of one of the result's.
const FOREIGN_LAYER: u8 = u8::MAX;

/// What a conversion did with a value of the source, and all inside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Dropped,
    /// Whatever became of it, the agent gains nothing by that.
    Harmless,
    /// It is carried, but for what is dropped further in.
    Carried,
}

/// How a source's values and names relate to a result's.
pub(crate) struct Transfer<'a> {
    pub(crate) fate: &'a dyn Fn(&Pointer) -> Fate,
    /// Each name that was carried: its part, the source's name and the result's.
    pub(crate) names: &'a [(Part, String, String)],
    /// The tools that the result must refuse, for the denial of this one to hold. `None` if no
    /// name in the target would do.
    pub(crate) refusals: &'a dyn Fn(&str) -> Option<Vec<String>>,

    /// The sub-agent that the source may start without listing it.
    pub(crate) implied: Option<&'a str>,
}

impl Access {
    /// The tools that its settings deny, as messages name them.
    pub(crate) fn denied_tools(&self) -> impl Iterator<Item = &str> {
        let usual = self.lists(Part::Tools).filter_map(|(_, names)| names.cases.first());
        usual.flat_map(|case| written_denials(&case.set)).map(|entry| entry.shown.as_str())
    }

    /// [`allows`](Self::allows) for a tool, in the usual kind of session alone.
    pub(crate) fn usually_allows(&self, tool: &str) -> Option<bool> {
        let (rule, names) = self.lists(Part::Tools).next()?;
        names.has_in(names.cases.get(..1)?, tool, &rule.place)
    }

    /// How many tools its settings list, and how many of those are patterns that no index serves.
    pub(crate) fn count_tools(&self) -> (usize, usize) {
        let (mut longest, mut patterns) = (0, 0);
        for Case { set, .. } in self.lists(Part::Tools).flat_map(|(_, names)| &names.cases) {
            longest = longest.max(set.len());
            patterns +=
                set.allow.iter().chain(&set.deny).map(|list| list.slow_patterns()).sum::<usize>();
        }
        (longest, patterns)
    }

    /// What `result` gains, or may. The pointers lead into the source.
    pub(crate) fn gains_in(&self, result: &Self, transfer: &Transfer<'_>) -> Vec<Arc<Difference>> {
        if self.format == result.format && gains(&self.rules, &result.rules).is_empty() {
            return Vec::new();
        }
        let (mut old, mut new) = (Rules::new(), Rules::new());
        for rule in self.rules.iter() {
            let is_dropped = || (transfer.fate)(&rule.place.pointer()) == Fate::Dropped;
            match &rule.value {
                // What a format only filters by stays in force while it is carried.
                Value::Names(names) if is_list(rule) && (!names.is_filter || is_dropped()) => {
                    old.push(rule.with(Value::Names(as_written(names))));
                    let set = result.in_terms_of(names, rule, transfer);
                    new.push(rule.with(Value::Names(Names::new(names.usage, set))));
                }
                _ => {
                    old.push(rule.clone());
                    new.extend(carried(rule, transfer.fate));
                }
            }
        }
        gains(&old, &new)
    }

    fn lists(&self, part: Part) -> impl Iterator<Item = (&Rule, &Names)> {
        self.rules.iter().filter(move |rule| rule.part == part).filter_map(|rule| {
            match &rule.value {
                Value::Names(names) => Some((&**rule, names)),
                _ => None,
            }
        })
    }

    /// This result's list for the part of `rule`, by the names of the `source`.
    fn in_terms_of(&self, source: &Names, rule: &Rule, transfer: &Transfer<'_>) -> NameSet {
        let list = |entries| EntryList::of_layer(FOREIGN_LAYER, rule.place.clone(), entries);
        let Some((own, names)) = self.lists(rule.part).next() else {
            return NameSet::only(list(Vec::new()));
        };
        let (mut refused, mut lifted) = (Vec::new(), Vec::new());
        for denial in source.cases.iter().flat_map(|case| written_denials(&case.set)) {
            let tools = (transfer.refusals)(&denial.shown);
            let has = |tool: &String| names.has(tool, &own.place) != Some(false);
            match tools.map(|tools| tools.iter().any(has)) {
                Some(false) => refused.push(denial.clone()),
                Some(true) => lifted.push(denial.clone()),
                None => {}
            }
        }
        let deny = vec![list(refused)];
        let Some(listed) = names.listed(&own.place) else {
            return NameSet { allow: Vec::new(), deny };
        };

        let mut origins = HashMap::<_, Vec<_>>::new();
        for (_, from, to) in transfer.names.iter().filter(|(part, ..)| *part == rule.part) {
            origins.entry((names.usage.read)(to).pattern).or_default().push(from.as_str());
        }
        let entry = |name: &str| Entry::new((source.usage.read)(name), name, rule.place.clone());
        // A tool that is denied under another name counts as that one too.
        let mut allowed = lifted;
        for name in &listed {
            match origins.get(&(names.usage.read)(name).pattern) {
                Some(origins) => allowed.extend(origins.iter().map(|origin| entry(origin))),
                None => allowed.push(entry(name)),
            }
        }
        allowed.retain(|it| rule.part != Part::SubAgents || Some(&*it.shown) != transfer.implied);
        NameSet { allow: vec![list(allowed)], deny }
    }
}

impl Names {
    /// The names of the usual case, unless it is open.
    fn listed(&self, place: &Place) -> Option<Vec<String>> {
        let nothing = NameSet::only(EntryList::new(place.clone(), Vec::new()));
        let all = self.cases.first()?.set.beyond(&nothing).ok()?;
        if all.iter().any(|surplus| surplus.identity.starts_with('*')) {
            return None;
        }
        all.into_iter().map(|surplus| surplus.shown).collect()
    }
}

impl Rule {
    fn with(&self, value: Value) -> Arc<Self> {
        let Self { key, title, part, place, .. } = self;
        Self {
            key: key.clone(),
            title: title.clone(),
            part: *part,
            place: place.clone(),
            value,
            likeness: None,
        }
        .shared()
    }
}

fn is_list(rule: &Rule) -> bool {
    matches!(rule.part, Part::Tools | Part::Skills | Part::SubAgents)
}

fn gains(old: &[Arc<Rule>], new: &[Arc<Rule>]) -> Vec<Arc<Difference>> {
    let mut comparison = Comparison::new(Baseline::Past);
    comparison.of(old, new);
    comparison.all.into_values().filter(|difference| !difference.verdict.passes()).collect()
}

/// What a platform itself denies has no place in a document, and is no limit of the agent's.
fn written_denials(set: &NameSet) -> impl Iterator<Item = &Entry> {
    set.deny.iter().flat_map(|list| &list.entries).filter(|entry| !entry.place.is_top())
}

fn as_written(names: &Names) -> Names {
    let circumstances = names.cases.iter().filter(|case| case.role == Role::Circumstance);
    let written = |case: &Case| {
        let denials = case.set.deny.iter().map(|list| list.filtered(|entry| !entry.place.is_top()));
        let set = NameSet { allow: case.set.allow.clone(), deny: denials.collect() };
        Case::when(case.path.clone(), case.condition.clone(), set)
    };
    Names::by_case(names.usage, circumstances.map(written).collect())
}

/// What is left of a rule.
fn carried(rule: &Arc<Rule>, fate: &dyn Fn(&Pointer) -> Fate) -> Option<Arc<Rule>> {
    match (&rule.value, fate(&rule.place.pointer())) {
        (_, Fate::Harmless) | (Value::Group(Presence::Asks, _), _) => Some(rule.clone()),
        // The rules of a plain group may be written in several places.
        (Value::Group(presence @ Presence::Plain, rules), _)
        | (Value::Group(presence, rules), Fate::Carried) => {
            let left: Rules = rules.iter().filter_map(|rule| carried(rule, fate)).collect();
            let is_whole = *presence != Presence::Detail || left.len() == rules.len();
            if is_whole { Some(rule.with(Value::Group(*presence, left))) } else { None }
        }
        (_, Fate::Dropped) => None,
        (_, Fate::Carried) => Some(rule.clone()),
    }
}
