//! From a document and the classes of its keys to rules.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;

use super::names::Unset;
use super::{
    Entry, EntryList, Meaning, NameSet, Names, Opacity, Part, Place, Presence, Reading, Rule,
    Rules, Scale, Use,
};
use crate::problem::words;
use crate::secret::{Sensitivity, is_secret_name};
use crate::value::Tree;

/// A value of a document.
#[derive(Clone)]
pub(crate) struct PlacedValue<'a> {
    pub(crate) tree: &'a Tree,
    /// The same before variables were filled in. Only this is ever shown.
    pub(crate) written: &'a Tree,
    pub(crate) place: Place,
    /// Whether many agents read it. It must then outlive the walker.
    pub(crate) is_shared: bool,
}

impl<'a> PlacedValue<'a> {
    pub(crate) fn new(tree: &'a Tree, place: Place) -> Self {
        Self { tree, written: tree, place, is_shared: false }
    }

    pub(crate) fn get(&self, key: &str) -> Option<Self> {
        Some(self.inner(key, self.tree.get(key)?, self.written.get(key)))
    }

    /// The value of a key or an index.
    pub(crate) fn child(&self, step: &str) -> Option<Self> {
        let Tree::Array(items) = self.tree else { return self.get(step) };
        let index: usize = step.parse().ok()?;
        Some(self.inner(index, items.get(index)?, self.written.items().get(index)))
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = Self> {
        let items = self.tree.items().iter().enumerate();
        items.map(|(index, item)| self.inner(index, item, self.written.items().get(index)))
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&'a str, Self)> {
        self.tree.entries().map(|(key, value)| (key, self.inner(key, value, self.written.get(key))))
    }

    fn inner(
        &self,
        step: impl std::fmt::Display,
        tree: &'a Tree,
        written: Option<&'a Tree>,
    ) -> Self {
        let (place, written) = (self.place.at(step), written.unwrap_or(self.written));
        Self { tree, written, place, is_shared: self.is_shared }
    }
}

/// The value of `key` at each level that has it.
pub(crate) fn inner<'a>(levels: &[PlacedValue<'a>], key: &str) -> Vec<PlacedValue<'a>> {
    levels.iter().filter_map(|level| level.get(key)).collect()
}

/// [`inner`], for keys with dots between.
pub(crate) fn inner_at<'a>(levels: &[PlacedValue<'a>], path: &str) -> Vec<PlacedValue<'a>> {
    path.split('.').fold(levels.to_vec(), |levels, key| inner(&levels, key))
}

/// Reads values by their classes.
pub(crate) struct Walker {
    /// Whether a string holds a variable that has no value.
    is_unfilled: fn(&str) -> bool,
    /// The rules of shared values, by the addresses of the value and its reading.
    known: HashMap<(usize, usize), Option<Arc<Rule>>>,
    /// Whether the format's program is known to pass over a key that it does not have.
    ignores_misspellings: bool,
    /// How many values have been read.
    pub(crate) work: usize,
}

impl Default for Walker {
    fn default() -> Self {
        Self::with_variables(|_| false)
    }
}

impl Walker {
    pub(crate) fn with_variables(is_unfilled: fn(&str) -> bool) -> Self {
        Self { is_unfilled, known: HashMap::new(), ignores_misspellings: false, work: 0 }
    }

    /// For a format that passes over unknown keys. One such as `max_tokens` for `maxTokens` then has
    /// no effect. Any other may be a later release's, and is not understood.
    pub(crate) fn ignoring_misspellings() -> Self {
        Self { ignores_misspellings: true, ..Self::default() }
    }

    pub(crate) fn read(
        &mut self,
        key: &str,
        reading: &'static Reading,
        node: &PlacedValue<'_>,
    ) -> Option<Arc<Rule>> {
        self.overlay(key, reading, std::slice::from_ref(node))
    }

    /// The rule of a value that is written at several levels, the nearest first. Objects are
    /// merged key by key, `Items` add up, and of anything else the nearest counts.
    pub(crate) fn overlay(
        &mut self,
        key: &str,
        reading: &'static Reading,
        levels: &[PlacedValue<'_>],
    ) -> Option<Arc<Rule>> {
        self.work += 1;
        let [node @ PlacedValue { is_shared: true, .. }] = levels else {
            return self.rule(key, reading, levels).map(Arc::new);
        };
        let addresses = (std::ptr::from_ref(node.tree).addr(), std::ptr::from_ref(reading).addr());
        if let Some(known) = self.known.get(&addresses) {
            return known.clone();
        }
        let rule = self.rule(key, reading, levels).map(Arc::new);
        self.known.insert(addresses, rule.clone());
        rule
    }

    /// The rule of one key of an object that has the classes `outer`.
    pub(crate) fn read_key(
        &mut self,
        outer: &'static Reading,
        key: &str,
        levels: &[PlacedValue<'_>],
    ) -> Option<Arc<Rule>> {
        let reading = outer.child(key);
        if reading.is_none()
            && self.ignores_misspellings
            && outer.keys().any(|known| words::is_respelling(key, known))
        {
            return None;
        }
        self.overlay(key, reading.unwrap_or(&UNCLASSED), levels)
    }

    /// The rules of an object's keys.
    pub(crate) fn keys(&mut self, reading: &'static Reading, levels: &[PlacedValue<'_>]) -> Rules {
        self.keys_but(reading, levels, &[])
    }

    /// The same, less some that the caller reads.
    pub(crate) fn keys_but(
        &mut self,
        reading: &'static Reading,
        levels: &[PlacedValue<'_>],
        but: &[&str],
    ) -> Rules {
        let keys: IndexSet<_> =
            levels.iter().flat_map(|node| node.tree.entries()).map(|(key, _)| key).collect();
        let mut rules = Rules::new();
        for key in keys.iter().filter(|key| !but.contains(key)) {
            rules.extend(self.read_key(reading, key, &inner(levels, key)));
        }
        // A default is part of what an agent may do, so it is shown too.
        let (Reading::Keys(rows), Some(farthest)) = (reading, levels.last()) else { return rules };
        let with_defaults = rows
            .iter()
            .filter(|(_, reading)| matches!(reading, Reading::Level(Scale { unset: Some(_), .. })));
        let unset = with_defaults
            .flat_map(|(names, _)| names.split_ascii_whitespace())
            .filter(|key| !keys.contains(key));
        rules.extend(unset.filter_map(|key| reading.default_rule(key, &farthest.place)));
        rules
    }

    fn rule(
        &mut self,
        key: &str,
        reading: &'static Reading,
        levels: &[PlacedValue<'_>],
    ) -> Option<Rule> {
        let node = levels.first()?;
        let place = node.place.clone();
        let rule = match (reading, node.tree) {
            _ if std::ptr::eq(reading, &UNCLASSED) => {
                self.opaque(key, Part::Other, Opacity::NotUnderstood, levels)
            }
            (
                Reading::Neutral
                | Reading::Unseen
                | Reading::Own
                | Reading::OwnLike(_)
                | Reading::Choice,
                _,
            ) => {
                return None;
            }
            (Reading::Opaque(part), _) => self.opaque(key, *part, Opacity::Plain, levels),
            (Reading::Command(part) | Reading::Secret(part) | Reading::Holding(part, _), _) => {
                self.opaque(key, *part, Opacity::Secret, levels)
            }
            (Reading::Level(scale), tree) => {
                match tree.scalar_text().and_then(|word| scale.level(&word)) {
                    Some(level) => Rule::level(key, place, level),
                    None => self.opaque(key, scale.part, Opacity::NotUnderstood, levels),
                }
            }
            (Reading::Allow(usage), Tree::Array(items))
                if items.is_empty() && usage.unset != Unset::Nothing =>
            {
                // An empty list counts as no list, unless we cannot tell what no list allows. It
                // may then admit nobody, or everybody.
                if usage.unset != Unset::Unknown {
                    return None;
                }
                self.opaque(key, usage.part, Opacity::Plain, levels)
            }
            (Reading::Allow(usage) | Reading::Deny(usage), _) => {
                match (self.list(usage, node), reading) {
                    (Some(list), Reading::Allow(_)) => {
                        Rule::names(key, place, Names::new(usage, NameSet::only(list)))
                    }
                    (Some(list), _) => Rule::names(
                        key,
                        place,
                        Names::new(usage, NameSet::all_but(list)).into_filter(),
                    ),
                    (None, _) => self.opaque(key, usage.part, Opacity::NotUnderstood, levels),
                }
            }
            (Reading::Keys(_), Tree::Object(_)) => {
                return plain(key, place, self.keys(reading, levels));
            }
            (Reading::Items { by, item }, Tree::Array(_)) => {
                return plain(key, place, self.items(by, item, levels));
            }
            (Reading::Keys(_) | Reading::Items { .. }, _) => {
                self.opaque(key, Part::Other, Opacity::NotUnderstood, levels)
            }
            (Reading::Whole { part, presence, switch, inside }, tree) => {
                if switch.is_some_and(|switch| tree.get(switch) == Some(&Tree::Bool(false))) {
                    return None;
                }
                let rules = self.overlay("", inside, levels).into_iter().collect();
                Rule::group(key, *part, place, *presence, rules)
            }
            (Reading::Unless(default, _), tree)
                if tree.scalar_text().as_deref() == Some(default) =>
            {
                return None;
            }
            (Reading::Unless(_, inside) | Reading::Embedded(inside), _) => {
                return self.rule(key, inside, levels);
            }
            (Reading::By(read, _), _) => return read(self, key, node),
        };
        Some(rule)
    }

    /// An object is taken apart, so that a finding can name the key that changed.
    fn opaque(&mut self, key: &str, part: Part, kind: Opacity, levels: &[PlacedValue<'_>]) -> Rule {
        let (node, farther) = (&levels[0], &levels[1..]);
        let kind =
            if kind == Opacity::Plain && is_secret_name(key) { Opacity::Secret } else { kind };
        let Tree::Object(entries) = node.tree else {
            let kind = if node.tree == node.written { kind } else { Opacity::Secret };
            self.work += node.tree.items().len();
            return Rule::of_tree(key, part, node.place.clone(), kind, node.tree);
        };
        self.work += entries.len();
        let mut rules = Rules::new();
        for (key, inner) in node.entries() {
            rules.push(self.opaque(key, part, kind, &[inner]).shared());
        }
        if entries.is_empty() {
            rules.push(Rule::of_tree("", part, node.place.clone(), kind, node.tree).shared());
        }
        // We do not know whether it replaces the farther one, or is merged with it.
        if !farther.is_empty() {
            rules.push(self.opaque("\0farther", part, kind, farther).titled("").shared());
        }
        Rule::group(key, part, node.place.clone(), Presence::Plain, rules)
    }

    /// `None` unless the value is a list of names.
    pub(crate) fn list(&mut self, usage: &Use, node: &PlacedValue<'_>) -> Option<Arc<EntryList>> {
        let Tree::Array(items) = node.tree else { return None };
        self.work += items.len();
        let mut entries = Vec::new();
        for item in node.items() {
            let text = item.tree.scalar_text()?;
            let meaning = if (self.is_unfilled)(&text) {
                Meaning::unknown(&text)
            } else {
                (usage.read)(&text)
            };
            entries.push(Entry::new(meaning, &*item.written.scalar_text()?, item.place));
        }
        Some(EntryList::new(node.place.clone(), entries))
    }

    fn items(&mut self, by: &str, reading: &'static Reading, levels: &[PlacedValue<'_>]) -> Rules {
        let (mut rules, mut seen) = (Rules::new(), HashMap::new());
        for item in levels.iter().flat_map(PlacedValue::items) {
            self.work += 1;
            let name = if by.is_empty() { Some(item.clone()) } else { item.get(by) };
            let mut key = name.as_ref().map(|name| name.tree.spelling()).unwrap_or_default();
            let earlier: &mut usize = seen.entry(key.clone()).or_default();
            *earlier += 1;
            match *earlier {
                1 => {}
                _ if by.is_empty() => continue,
                count => key += &format!(" {count}"),
            }
            let shown = match name {
                Some(name) if reading.content() == Sensitivity::Text => name.written.scalar_text(),
                _ => None,
            };
            let Some(rule) = self.rule(&key, reading, &[item]) else { continue };
            rules.push(rule.titled(shown.as_deref().unwrap_or("…")).shared());
        }
        rules
    }
}

/// The value of the environment variable that its key names.
pub(crate) const VARIABLE: Reading =
    Reading::By(|_, name, node| Some(variable(name, node)), &Reading::Secret(Part::Credentials));
pub(crate) const VARIABLES: Reading = Reading::Keys(&[("*", VARIABLE)]);

pub(crate) fn variable(name: &str, value: &PlacedValue<'_>) -> Rule {
    Rule::of_tree(name, Part::Credentials, value.place.clone(), Opacity::Variable, value.tree)
}

/// Stands for the reading of a key that has no class.
static UNCLASSED: Reading = Reading::Secret(Part::Other);

fn plain(key: &str, place: Place, rules: Rules) -> Option<Rule> {
    let part = rules.first()?.part;
    Some(Rule::group(key, part, place, Presence::Plain, rules))
}
