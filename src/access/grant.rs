//! An access, put into words.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::names::{Case, Role, Surplus};
use super::rule::Value;
use super::{EntryList, NameSet, Names, Opacity, Part, Place, Presence, Rule, wording};
use crate::problem::{Pointer, words};

/// One thing that an agent is granted or refused, and where that is written.
///
/// It displays as one line, and serializes as `part`, `text`, `file` and `pointer`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    part: Part,
    text: String,
    file: Option<Arc<Path>>,
    pointer: Pointer,
}

impl Grant {
    /// The kind of access.
    pub fn part(&self) -> Part {
        self.part
    }

    /// What it says, for people: "may use `Read`". The words may change between releases.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file that says so, which may be a parent's or an included one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The value that says so or, for a default, where it would stand.
    pub fn pointer(&self) -> &Pointer {
        &self.pointer
    }
}

/// `own` is the agent's document, where a default would be overridden.
pub(super) fn of(rules: &[Arc<Rule>], own: &Place) -> Vec<Grant> {
    let mut writer = GrantWriter::default();
    writer.rules(rules);
    for grant in writer.grants.iter_mut().filter(|grant| grant.file.is_none()) {
        grant.file = own.origin().file_of(&grant.pointer);
    }
    writer.grants.sort_by_key(Grant::part);
    writer.grants
}

#[derive(Default)]
struct GrantWriter<'a> {
    grants: Vec<Grant>,
    titles: Vec<&'a str>,
}

impl<'a> GrantWriter<'a> {
    fn rules(&mut self, rules: &'a [Arc<Rule>]) {
        for rule in rules {
            self.titles.push(&rule.title);
            self.rule(rule);
            self.titles.pop();
        }
    }

    fn rule(&mut self, rule: &'a Rule) {
        let path = wording::path(&self.titles);
        let text = match &rule.value {
            Value::Names(names) => return self.names(rule, names),
            Value::Level(level) => match level.word {
                Some(word) => format!("{path} is `{word}`"),
                None => return,
            },
            Value::Opaque(opaque) => match opaque.kind {
                // An item that is named by its value.
                Opacity::Plain
                    if self.titles.ends_with(&[opaque.spelling.expose().trim_matches('"'), ""]) =>
                {
                    return;
                }
                Opacity::Plain => format!("{path} is {}", wording::quote(opaque.spelling.expose())),
                Opacity::Secret | Opacity::Variable => format!("{path} is set"),
                Opacity::NotUnderstood => format!("{path} is not understood"),
                Opacity::Unread => format!("{path} could not be read"),
            },
            Value::Group(presence, rules) => {
                match presence {
                    Presence::Grants(noun) | Presence::Brings(noun) | Presence::Claims(noun) => {
                        self.add(
                            rule,
                            &rule.place,
                            format!("has {}", wording::thing(noun, &self.titles)),
                        )
                    }
                    Presence::Limits | Presence::Asks => {
                        self.add(rule, &rule.place, format!("is bound by {path}"))
                    }
                    _ => {}
                }
                return self.rules(rules);
            }
        };
        self.add(rule, &rule.place, text);
    }

    /// The usual case in full, and of the others what they add or take away.
    fn names(&mut self, rule: &Rule, names: &Names) {
        let Some((usual, others)) = names.cases.split_first() else { return };
        let nothing = NameSet::only(EntryList::new(rule.place.clone(), Vec::new()));
        let Ok(all) = usual.set.beyond(&nothing) else {
            return self.add(
                rule,
                &rule.place,
                "has patterns that are too intricate to list".to_owned(),
            );
        };
        if all.is_empty() {
            return self.add(
                rule,
                &rule.place,
                format!("may not {}{}", names.usage.anything, self.ending("")),
            );
        }
        let is_open = all.iter().any(|surplus| surplus.identity.contains('*'));
        // Of its lists, the last is the nearest to the agent.
        let place = usual.set.allow.last().map_or(&rule.place, |list| &list.place);
        if !names.is_filter {
            self.say(
                rule,
                names,
                ("may", ""),
                all.into_iter().map(|surplus| (place.clone(), surplus)),
            );
        }
        if is_open {
            let undenied = NameSet { deny: Vec::new(), ..usual.set.clone() };
            self.say(
                rule,
                names,
                ("may not", ""),
                placed(undenied.beyond(&usual.set).unwrap_or_default()),
            );
        }
        let mut seen = HashSet::new();
        for Case { condition, set, role, .. } in others {
            if *role == Role::Inventory && is_open {
                self.say(
                    rule,
                    names,
                    ("may", ""),
                    placed(set.beyond(&nothing).unwrap_or_default()),
                );
            }
            if *role != Role::Circumstance || set.is_same(&usual.set) {
                continue;
            }
            for (modal, surplus) in
                [("may", set.beyond(&usual.set)), ("may not", usual.set.beyond(set))]
            {
                let mut surplus = surplus.unwrap_or_default();
                surplus.retain(|it| seen.insert((modal, it.identity.clone())));
                self.say(rule, names, (modal, condition), placed(surplus));
            }
        }
    }

    fn say(
        &mut self,
        rule: &Rule,
        names: &Names,
        (modal, condition): (&str, &str),
        all: impl Iterator<Item = (Place, Surplus)>,
    ) {
        let mut groups = IndexMap::new();
        for (place, surplus) in all {
            groups.entry(place.pointer()).or_insert((place, Vec::new())).1.push(surplus.shown);
        }
        for (place, shown) in groups.into_values() {
            let doing = wording::doing(names.usage, &shown, Some(usize::MAX));
            self.add(rule, &place, format!("{modal} {doing}{}", self.ending(condition)));
        }
    }

    fn ending(&self, condition: &str) -> String {
        match self.titles.len() {
            1 => condition.to_owned(),
            _ => format!("{condition} under {}", wording::path(&self.titles)),
        }
    }

    fn add(&mut self, rule: &Rule, place: &Place, text: String) {
        let pointer = place.pointer();
        self.grants.push(Grant {
            part: rule.part,
            text,
            file: place.origin().file_of(&pointer),
            pointer,
        });
    }
}

fn placed(all: Vec<Surplus>) -> impl Iterator<Item = (Place, Surplus)> {
    all.into_iter().map(|surplus| (surplus.place().clone(), surplus))
}

/// A file and a pointer, as they end a line.
pub(super) fn place_text(file: Option<&Path>, pointer: &Pointer) -> String {
    let pointer = words::escape(pointer.as_str());
    match file.map(words::path) {
        Some(file) if pointer.is_empty() => file,
        Some(file) => format!("{file}: {pointer}"),
        None => pointer.into_owned(),
    }
}

impl fmt::Display for Grant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(None, f)
    }
}

impl Grant {
    /// Leaves out the file if it is `own`.
    pub(super) fn write(&self, own: Option<&Path>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.part, self.text)?;
        match place_text(self.file().filter(|&file| Some(file) != own), &self.pointer) {
            place if place.is_empty() => Ok(()),
            place => write!(f, " ({place})"),
        }
    }
}

impl Serialize for Grant {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut grant = serializer.serialize_struct("Grant", 4)?;
        grant.serialize_field("part", &self.part)?;
        grant.serialize_field("text", &self.text)?;
        grant.serialize_field("file", &self.file().map(Path::to_string_lossy))?;
        grant.serialize_field("pointer", &self.pointer)?;
        grant.end()
    }
}
