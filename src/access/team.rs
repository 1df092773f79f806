use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Access, Unread};
use crate::problem::{Code, Error, Problem, words};

/// The [`Access`] of several agents, and who starts whom: a bundle, a project, a workspace, a
/// roster, or a tree of those.
///
/// It displays as each agent's access, and serializes as `{"agents": [...]}`.
#[derive(Clone, Default)]
pub struct Team {
    pub(crate) units: Vec<Unit>,
    pub(crate) unread: Vec<Unread>,
    /// The units as a release would have them that loaded the faulty files, if there are any such.
    pub(crate) as_written: Option<Vec<Unit>>,
    /// The first agent of each name. It is made on the first search, by when the team is complete.
    by_name: OnceLock<HashMap<Arc<str>, (usize, usize)>>,
}

/// Agents that can refer to one another.
#[derive(Clone, Default)]
pub(crate) struct Unit {
    /// Where it is, from the folder that was searched.
    pub(crate) home: PathBuf,
    pub(crate) members: Vec<Member>,
    /// Whether the first member was asked for alone. It is then compared with the other side's,
    /// whatever their names.
    pub(crate) has_lead: bool,
    /// Whether its place decides which sessions have its agents.
    pub(crate) is_bound: bool,
    /// Whether it lies where its program does not look. To bring it to where it does is a gain.
    pub(crate) is_stray: bool,
    /// Patterns for the environment variables that bear on nothing.
    pub(crate) neutral_variables: Arc<[String]>,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) access: Access,
    /// Tells it from the others of its unit and format. Mostly its name.
    pub(crate) key: Arc<str>,
    /// The member that it inherits from.
    pub(crate) parent: Option<usize>,
    /// The members through which it can act. Many agents may share one list.
    pub(crate) calls: Option<Arc<[usize]>>,
    /// The sub-agents that it names, and that are not in the unit.
    pub(crate) out_of_reach: Vec<Arc<str>>,
    /// Whether another agent of its name would take its place, were it gone.
    pub(crate) overrides: bool,
    /// What it may do with no file at all, for an agent that its program brings. A side that lacks the
    /// agent has this.
    pub(crate) built_in: Option<Access>,
    /// Whether it would be another agent under another key, as when a denial names it.
    pub(crate) is_tied_to_key: bool,
    /// The start of its description and prompt, by which it is known once it has been renamed.
    pub(crate) prose: String,
    /// A name for people that stays when its key changes, if its format has one.
    pub(crate) title: String,
}

impl Member {
    pub(crate) fn new(access: Access) -> Self {
        Self {
            key: access.name.clone(),
            access,
            parent: None,
            calls: None,
            out_of_reach: Vec::new(),
            overrides: false,
            built_in: None,
            is_tied_to_key: false,
            prose: String::new(),
            title: String::new(),
        }
    }

    pub(crate) fn with_prose<'a>(mut self, texts: impl IntoIterator<Item = &'a str>) -> Self {
        const MAX_BYTES: usize = 1_000;
        for text in texts.into_iter().take(2) {
            let end = (0..=text.len().min(MAX_BYTES)).rfind(|&end| text.is_char_boundary(end));
            self.prose += &text[..end.unwrap_or(0)];
        }
        self
    }

    /// Whether its name means no more than to tell it from others.
    pub(super) fn may_be_renamed(&self) -> bool {
        self.built_in.is_none() && !self.overrides && !self.is_tied_to_key
    }
}

impl Team {
    pub(crate) fn of(members: Vec<Member>) -> Self {
        Self { units: vec![Unit { members, ..Unit::default() }], ..Self::default() }
    }

    pub(crate) fn bound_to_its_folder(mut self) -> Self {
        for unit in &mut self.units {
            unit.is_bound = true;
        }
        self
    }

    /// Adds the agents of another team, which lie in `folder`.
    #[cfg(feature = "claude")]
    pub(crate) fn add(&mut self, other: Self, folder: &std::path::Path) {
        let moved = |units: Vec<Unit>| {
            let with_agents = units.into_iter().filter(|unit| !unit.members.is_empty());
            with_agents.map(|unit| Unit { home: folder.iter().chain(&unit.home).collect(), ..unit })
        };
        if other.as_written.is_some() || self.as_written.is_some() {
            let own = self.as_written.get_or_insert_with(|| self.units.clone());
            own.extend(moved(other.as_written.unwrap_or_else(|| other.units.clone())));
        }
        self.units.extend(moved(other.units));
        self.unread.extend(
            other.unread.into_iter().map(|it| Unread { path: folder.join(&it.path), ..it }),
        );
    }

    /// About how much memory it takes.
    #[cfg(feature = "search")]
    pub(crate) fn bytes(&self) -> usize {
        let mut scales = super::spelling::Scales::default();
        let members =
            self.units.iter().chain(self.as_written.iter().flatten()).flat_map(|it| &it.members);
        members
            .map(|it| size_of::<Member>() + it.prose.len() + scales.weigh(&it.access.rules))
            .sum()
    }

    /// Gives every agent one more rule.
    pub(crate) fn add_to_all(&mut self, rule: Arc<super::Rule>) {
        for member in self.units.iter_mut().flat_map(|unit| &mut unit.members) {
            member.access.rules = member.access.rules.iter().chain([&rule]).cloned().collect();
        }
    }

    /// The agents, in the order of their folders and files.
    pub fn agents(&self) -> impl Iterator<Item = &Access> {
        self.units.iter().flat_map(|unit| &unit.members).map(|member| &member.access)
    }

    /// The first agent of this name. In a tree, several may have it.
    ///
    /// The first call builds an index. Later ones take no longer in a large team than in a small one.
    pub fn agent(&self, name: &str) -> Option<&Access> {
        let &(unit, member) = self.by_name.get_or_init(|| self.index()).get(name)?;
        Some(&self.units.get(unit)?.members.get(member)?.access)
    }

    fn index(&self) -> HashMap<Arc<str>, (usize, usize)> {
        let mut by_name = HashMap::new();
        for (unit, Unit { members, .. }) in self.units.iter().enumerate() {
            for (member, Member { access, .. }) in members.iter().enumerate() {
                by_name.entry(access.name.clone()).or_insert((unit, member));
            }
        }
        by_name
    }

    /// The agent of this name, and after it all that it can start, directly or through others. In
    /// a tree, several may have the name.
    ///
    /// # Errors
    ///
    /// If no agent has the name.
    pub fn reachable_from(&self, name: &str) -> Result<Self, Error> {
        let mut units = Vec::new();
        for unit in &self.units {
            let named = unit.members.iter().enumerate().filter(|(_, it)| it.access.agent() == name);
            units.extend(named.map(|(lead, _)| unit.around(lead)));
        }
        if units.is_empty() {
            let help = words::did_you_mean(name, self.agents().map(Access::agent));
            let message = format!("there is no agent {}", words::quote(name));
            return Err(Problem::new(Code::UNKNOWN_REFERENCE, message)
                .with_optional_help(help)
                .into());
        }
        Ok(Self { units, ..Self::default() })
    }

    /// The old and the new name of each agent that a review takes for renamed by its description and prompt.
    pub(crate) fn renames<'a>(&'a self, new: &'a Self) -> Vec<(&'a str, &'a str)> {
        let mut renames = Vec::new();
        for (paired, unit) in
            super::Pairing::of(&self.units, &new.units).units.iter().zip(&new.units)
        {
            for (was, member) in paired.earlier.iter().zip(&unit.members) {
                if let Some(was) =
                    was.filter(|it| it.member.key != member.key && !member.prose.is_empty())
                {
                    renames.push((was.member.access.agent(), member.access.agent()));
                }
            }
        }
        renames
    }

    /// The agent that stands for the team: that of a named file, or the only one.
    pub fn sole_agent(&self) -> Option<&Access> {
        let [unit] = &self.units[..] else { return None };
        if !unit.has_lead && unit.members.len() > 1 {
            return None;
        }
        let first = unit.members.first()?;
        Some(&first.access)
    }
}

impl Unit {
    /// A folder that was itself named has no home to compare.
    pub(super) fn serves_others_than(&self, old: &Self) -> bool {
        let has_home = |unit: &Self| !unit.home.as_os_str().is_empty();
        (self.is_bound || old.is_bound) && has_home(self) && has_home(old) && self.home != old.home
    }

    fn around(&self, lead: usize) -> Self {
        let (mut reached, mut lists, mut next) = (IndexSet::from([lead]), HashSet::new(), 0);
        while let Some(&member) = reached.get_index(next) {
            let calls = self.members[member].calls.iter();
            reached.extend(
                calls.filter(|calls| lists.insert(calls.as_ptr())).flat_map(|calls| calls.iter()),
            );
            next += 1;
        }
        let mut renumbered = HashMap::new();
        let mut members: Vec<_> =
            reached.iter().map(|&index| self.members[index].clone()).collect();
        for member in &mut members {
            member.parent = member.parent.and_then(|parent| reached.get_index_of(&parent));
            if let Some(calls) = &mut member.calls {
                let renumber = || calls.iter().filter_map(|it| reached.get_index_of(it)).collect();
                *calls = Arc::clone(renumbered.entry(calls.as_ptr()).or_insert_with(renumber));
            }
        }
        let (home, neutral_variables) = (self.home.clone(), self.neutral_variables.clone());
        Self {
            home,
            members,
            has_lead: true,
            is_bound: self.is_bound,
            is_stray: self.is_stray,
            neutral_variables,
        }
    }
}

impl From<Access> for Team {
    fn from(access: Access) -> Self {
        let mut team = Self::of(vec![Member::new(access)]);
        team.units[0].has_lead = true;
        team
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, access) in self.agents().enumerate() {
            write!(f, "{}{access}", if index == 0 { "" } else { "\n\n" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.agents()).finish()
    }
}

impl Serialize for Team {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut team = serializer.serialize_struct("Team", 1)?;
        team.serialize_field("agents", &self.agents().collect::<Vec<_>>())?;
        team.end()
    }
}
