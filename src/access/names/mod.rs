//! The names that an agent may use: of tools, methods, skills, hosts or callers.

mod entry;
mod list;
mod lookup;
mod pattern;
mod set;

use std::borrow::Cow;
use std::collections::HashMap;

pub(crate) use entry::{Entry, Meaning, literal};
pub(crate) use list::EntryList;
pub(crate) use lookup::Listing;
pub(crate) use pattern::matches;
pub(crate) use set::NameSet;
pub(super) use set::{Refusal, Surplus};

use super::{Part, Place};

/// What a list's names are for. It completes "may …".
pub(crate) struct Use {
    pub(crate) part: Part,
    /// Before a name: "call the runtime method".
    pub(crate) verb: &'static str,
    /// For every name: "call any runtime method".
    pub(crate) anything: &'static str,
    /// What holds where nothing is written.
    pub(crate) unset: Unset,
    /// Reads a name or pattern as the format writes it.
    pub(crate) read: fn(&str) -> Meaning,
}

impl Use {
    pub(crate) const SKILLS: Self = Self {
        part: Part::Skills,
        verb: "load the skill",
        anything: "load any skill",
        unset: Unset::Everything,
        read: Meaning::name,
    };

    pub(crate) const SUB_AGENTS: Self = Self {
        part: Part::SubAgents,
        verb: "start",
        anything: "start any sub-agent",
        unset: Unset::Nothing,
        read: Meaning::name,
    };

    pub(crate) const fn tools(read: fn(&str) -> Meaning) -> Self {
        Self {
            part: Part::Tools,
            verb: "use",
            anything: "use any tool",
            unset: Unset::Everything,
            read,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unset {
    Everything,
    Nothing,
    Unknown,
}

/// A set of names, which may differ from case to case.
pub(crate) struct Names {
    pub(super) usage: &'static Use,
    /// The usual one first.
    pub(super) cases: Vec<Case>,
    /// Whether it only takes names away from those that another rule grants.
    pub(super) is_filter: bool,
}

/// The set that holds in some circumstance.
pub(crate) struct Case {
    /// From the general to the particular. Where a case is missing, the one with the longest start
    /// of its path holds.
    pub(crate) path: Vec<String>,
    /// Follows the names in a message: " as a sub-agent".
    pub(crate) condition: Cow<'static, str>,
    pub(crate) set: NameSet,
    pub(super) role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Circumstance,
    /// Those of the usual names that are known to exist.
    Inventory,
    /// What would hold, were it not for some setting. Only a comparison looks at it.
    Latent,
}

impl Case {
    pub(crate) fn always(set: NameSet) -> Self {
        Self::when(Vec::new(), "", set)
    }

    pub(crate) fn when(
        path: Vec<String>,
        condition: impl Into<Cow<'static, str>>,
        set: NameSet,
    ) -> Self {
        Self { path, condition: condition.into(), set, role: Role::Circumstance }
    }

    pub(crate) fn latent(path: Vec<String>, set: NameSet) -> Self {
        Self { role: Role::Latent, ..Self::when(path, ", but for a setting that removes it", set) }
    }

    /// Under an open set, a new tool on disk is a gain that only this shows.
    pub(crate) fn inventory(name: &str, set: NameSet) -> Self {
        Self { role: Role::Inventory, ..Self::when(vec![name.to_owned()], "", set) }
    }
}

impl Names {
    pub(crate) fn new(usage: &'static Use, set: NameSet) -> Self {
        Self::by_case(usage, vec![Case::always(set)])
    }

    pub(crate) fn by_case(usage: &'static Use, cases: Vec<Case>) -> Self {
        Self { usage, cases, is_filter: false }
    }

    pub(crate) fn into_filter(self) -> Self {
        Self { is_filter: true, ..self }
    }

    /// What holds at `place` if nothing is written there.
    pub(super) fn unset(&self, place: &Place) -> Option<Self> {
        let set = match self.usage.unset {
            Unset::Everything => NameSet::default(),
            Unset::Nothing => NameSet::only(EntryList::new(place.clone(), Vec::new())),
            Unset::Unknown => return None,
        };
        Some(Self::new(self.usage, set))
    }

    /// Each case of either, with the set that holds then in this one and in `new`.
    pub(super) fn paired<'a>(&'a self, new: &'a Self) -> Vec<(&'a str, &'a NameSet, &'a NameSet)> {
        if let ([old], [new]) = (&self.cases[..], &new.cases[..]) {
            return vec![(&new.condition, &old.set, &new.set)];
        }
        let index = |names: &'a Self| -> HashMap<&'a [String], &'a NameSet> {
            names.cases.iter().map(|case| (&case.path[..], &case.set)).collect()
        };
        let (before, after) = (index(self), index(new));
        let find = |sets: &HashMap<&[String], &'a NameSet>, names: &'a Self, path: &[String]| {
            let nearest = (0..=path.len()).rev().find_map(|end| sets.get(&path[..end]).copied());
            nearest.or(names.cases.first().map(|usual| &usual.set))
        };
        let gone = self.cases.iter().filter(|case| !after.contains_key(&case.path[..]));
        let pair = |case: &'a Case| {
            Some((
                &*case.condition,
                find(&before, self, &case.path)?,
                find(&after, new, &case.path)?,
            ))
        };
        new.cases.iter().chain(gone).filter_map(pair).collect()
    }

    /// Whether some case has some of what `name` stands for, if that can be told.
    pub(crate) fn has(&self, name: &str, place: &Place) -> Option<bool> {
        self.has_in(&self.cases, name, place)
    }

    pub(super) fn has_in(&self, cases: &[Case], name: &str, place: &Place) -> Option<bool> {
        let asked = Entry::new((self.usage.read)(name), name, place.clone());
        let (asked, nothing) =
            (EntryList::new(place.clone(), vec![asked]), EntryList::new(place.clone(), Vec::new()));
        let mut answer = Some(false);
        for Case { set, .. } in cases.iter().filter(|case| case.role != Role::Latent) {
            let mut both = set.clone();
            both.allow.insert(0, asked.clone());
            match both.beyond(&NameSet::only(nothing.clone())) {
                Ok(found) if found.iter().any(|surplus| surplus.is_sure) => return Some(true),
                Ok(found) if found.is_empty() => {}
                _ => answer = None,
            }
        }
        answer
    }
}
