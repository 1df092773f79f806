//! What changed between two bundles, agent by agent.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Bundle;
use crate::access::{Review, Team};
use crate::definition::{self, AgentDefinition, ResourceKey};
use crate::diff::{ChangeKind, Diff};
use crate::problem::{Error, Pointer};

/// The agents that differ between two bundles. It serializes as `{"agents": [...]}`, and displays as a heading
/// for each agent with its changes below. Neither shows a secret.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BundleDiff {
    agents: Vec<AgentDiff>,
}

/// One agent of a [`BundleDiff`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgentDiff {
    /// Its key in the new bundle or, if it was removed, in the old one.
    pub key: ResourceKey,
    /// What happened to it.
    #[serde(flatten)]
    pub change: AgentChange,
    /// The changes to its own definition. Of an agent that was added or removed, that is each of its fields.
    pub diff: Diff,
}

/// What happened to an agent. It serializes as `change` and, for a rename, `from`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "lowercase")]
#[non_exhaustive]
pub enum AgentChange {
    /// It is only in the new bundle.
    Added,
    /// It is only in the old bundle.
    Removed,
    /// It has another key, and may have changed too.
    Renamed {
        /// Its key in the old bundle.
        from: ResourceKey,
    },
    /// Its definition differs.
    Changed,
}

impl Bundle {
    /// The agents that were added, removed, renamed and changed from this bundle to `new`, in the order of their keys.
    ///
    /// A new key is a rename if an agent that has gone had the same `configName`, and no other did, or had
    /// half of its description and prompt. An agent that only inherits a change is not listed: the
    /// [`review`](Self::review) says whom a change reaches.
    ///
    /// # Errors
    ///
    /// If an agent is its own ancestor, or is past one of the [`Limits`](crate::Limits).
    pub fn diff(&self, new: &Self) -> Result<BundleDiff, Error> {
        let comparison = BundleComparison::of(self, new, &new.team(&[])?)?;
        let mut agents = Vec::new();
        for (key, agent) in new {
            let change = match comparison.former_keys.get(key.as_str()) {
                Some(&from) => AgentChange::Renamed { from: from.clone() },
                None if self.get(key).is_none() => AgentChange::Added,
                None => AgentChange::Changed,
            };
            let diff = comparison.diff_to(key, agent)?;
            if change != AgentChange::Changed || !diff.is_empty() {
                agents.push(AgentDiff { key: key.clone(), change, diff });
            }
        }
        let renamed: HashSet<_> = comparison.former_keys.values().collect();
        for (key, agent) in
            self.iter().filter(|(key, _)| new.get(key).is_none() && !renamed.contains(key))
        {
            let diff = definition::diff::whole(agent, ChangeKind::Removed)?;
            agents.push(AgentDiff { key: key.clone(), change: AgentChange::Removed, diff });
        }
        agents.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(BundleDiff { agents })
    }
}

/// What a diff and a plan both need to know.
pub(super) struct BundleComparison<'a> {
    old: &'a Bundle,
    pub(super) review: Review,
    /// By the new key.
    pub(super) former_keys: HashMap<&'a str, &'a ResourceKey>,
    gaining: HashSet<String>,
}

impl<'a> BundleComparison<'a> {
    pub(super) fn of(old: &'a Bundle, new: &'a Bundle, new_team: &Team) -> Result<Self, Error> {
        let old_team = old.team(&[])?;
        let review = old_team.review(new_team);
        let mut former_keys = HashMap::new();
        let mut taken = HashSet::new();
        for (from, to) in same_names(old, new).into_iter().chain(old_team.renames(new_team)) {
            if let (Some(from), Some(to)) = (old.key(from), new.key(to))
                && !former_keys.contains_key(to.as_str())
                && taken.insert(from)
            {
                former_keys.insert(to.as_str(), from);
            }
        }
        let gaining = review.gaining_agents().into_iter().map(str::to_owned).collect();
        Ok(Self { old, review, former_keys, gaining })
    }

    /// From what the agent was, under this key or its former one.
    pub(super) fn diff_to(
        &self,
        key: &ResourceKey,
        agent: &AgentDefinition,
    ) -> Result<Diff, Error> {
        let former = self.former_keys.get(key.as_str()).copied().unwrap_or(key);
        let diff = match self.old.get(former) {
            Some(old) if old == agent => Ok(Diff::default()),
            Some(old) => old.diff(agent),
            None => definition::diff::whole(agent, ChangeKind::Added),
        };
        let diff = diff.map_err(|error| {
            error.prefixed(&Pointer::root().join(Pointer::bounded_segment(key)))
        })?;
        // Two definitions alone cannot tell that a new parent is the old one renamed. The review can.
        let may_gain = self.gaining.contains(key.as_str()) || self.review.omitted() > 0;
        Ok(if may_gain { diff } else { diff.unmarked() })
    }
}

/// The old and the new key, where just one that has gone and one that is new have a `configName`.
fn same_names<'a>(old: &'a Bundle, new: &'a Bundle) -> Vec<(&'a str, &'a str)> {
    let mut by_name = HashMap::<_, [Vec<&str>; 2]>::new();
    for (side, (own, other)) in [(old, new), (new, old)].into_iter().enumerate() {
        for (key, agent) in own.iter().filter(|(key, _)| other.get(key).is_none()) {
            by_name.entry(&agent.config_name).or_default()[side].push(key);
        }
    }
    let unique = by_name.into_values().filter(|[gone, new]| gone.len() == 1 && new.len() == 1);
    unique.map(|[gone, new]| (gone[0], new[0])).collect()
}

impl BundleDiff {
    /// The agents that differ.
    pub fn agents(&self) -> &[AgentDiff] {
        &self.agents
    }

    /// Whether the two bundles say the same.
    pub fn is_empty(&self) -> bool {
        self.agents.is_empty()
    }
}

impl fmt::Display for AgentDiff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = &self.key;
        match &self.change {
            AgentChange::Added => write!(f, "added `{key}`"),
            AgentChange::Removed => return write!(f, "removed `{key}`"),
            AgentChange::Renamed { from } => write!(f, "renamed `{from}` to `{key}`"),
            AgentChange::Changed => write!(f, "changed `{key}`"),
        }?;
        self.diff.changes().iter().try_for_each(|change| write!(f, "\n  {change}"))
    }
}

impl fmt::Display for BundleDiff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.agents.iter().map(AgentDiff::to_string)).join("\n"))
    }
}
