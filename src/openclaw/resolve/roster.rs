//! Who is on the roster, and the roles that depend on the others: default, and heartbeat.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::scope::Beat;
use super::shared::Shared;
use super::{Environment, Scope};
use crate::openclaw::model::filled;
use crate::openclaw::variables::Marks;
use crate::openclaw::{Agent, AgentId, Agents, Config, Defaults, Release};
use crate::problem::{Context, Pointer};
use crate::read;
use crate::value::Tree;

/// The agents of a config, as one release runs them on one machine.
///
/// It serializes as `release`, `defaultAgent`, `agents`, each a [`Scope`], and
/// `dependsOnVariables`, which lists `defaultAgent` if a `${NAME}` without a value may change it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster {
    pub(super) shared: Arc<Shared>,
    default_agent: Option<usize>,
    agents: Vec<Scope>,
}

impl Roster {
    /// The release whose rules were followed.
    pub fn release(&self) -> Release {
        self.shared.release
    }

    /// The agents, in OpenClaw's order. Of two entries with one id, the first counts.
    pub fn agents(&self) -> &[Scope] {
        &self.agents
    }

    /// The agent with this id, which is [normalised](AgentId::normalize) first.
    pub fn agent(&self, id: &str) -> Option<&Scope> {
        self.agents.get(self.shared.ids.get_index_of(&AgentId::normalize(id))?)
    }

    /// The agent that takes a message which names none. Since 2026.8 there may be none.
    pub fn default_agent(&self) -> Option<&Scope> {
        self.agents.get(self.default_agent?)
    }
}

impl Config {
    /// Resolves the roster as the newest release does.
    pub fn resolve(&self, environment: &Environment) -> Roster {
        self.resolve_for(environment, Release::NEWEST)
    }

    /// Resolves the roster as `release` does.
    ///
    /// Each `${NAME}` that the config's own `env` sets is filled in, so the roster may hold
    /// secrets. For the variables of a process, which win in OpenClaw, resolve the result of
    /// [`with_variables`](Self::with_variables).
    ///
    /// It does not check. In a config that the release refuses, a value which does not fit its
    /// type counts as unset, and the other release's roster is read if the config has only that.
    pub fn resolve_for(&self, environment: &Environment, release: Release) -> Roster {
        let (config, marks) = self.filled();
        config.resolve_filled(Arc::new(marks), &environment.with_variables_of(self), release)
    }

    /// For a config whose own variables are filled in, and stood at `marks`.
    pub(crate) fn resolve_filled(
        &self,
        marks: Arc<Marks>,
        environment: &Environment,
        release: Release,
    ) -> Roster {
        let none = Agents::new();
        let agents = self.agents.as_ref().unwrap_or(&none);
        let is_explicit = agents.ownership.is_some() && release.has_keyed_roster();
        let written = written_agents(agents, release);
        let defaults = agents.defaults.clone().unwrap_or_default();
        let roles = Roles::of(&written, &defaults, is_explicit, release);

        let mut entries = IndexMap::new();
        for entry in written {
            entries.entry(entry.id).or_insert((Some(entry.pointer), entry.agent));
        }
        if entries.is_empty() && !is_explicit {
            entries.insert(AgentId::main(), (None, Cow::Owned(Agent::new())));
        }
        if release.has_keyed_roster() {
            // The roster is a JavaScript object by then, and those put numeric keys first.
            entries.sort_by_cached_key(|id, _| array_index(id).unwrap_or(u32::MAX));
        }
        let ids: IndexSet<_> = entries.keys().cloned().collect();
        let default_agent = roles.default.as_ref().and_then(|id| ids.get_index_of(id));
        let shared = Arc::new(Shared::new(self, marks, defaults, ids, release, environment));
        let scopes = entries.into_iter().map(|(id, (pointer, entry))| Scope {
            has_base_workspace: roles.base_workspace.as_ref() == Some(&id),
            beat: roles.beat(&id),
            id,
            pointer,
            entry: entry.into_owned(),
            shared: shared.clone(),
        });
        Roster { agents: scopes.collect(), shared, default_agent }
    }
}

fn array_index(id: &str) -> Option<u32> {
    id.parse().ok().filter(|index: &u32| index.to_string() == id)
}

/// One entry of the roster, where it is written.
pub(crate) struct RosterEntry<'a> {
    pub(crate) id: AgentId,
    pub(crate) pointer: Pointer,
    pub(crate) agent: Cow<'a, Agent>,
    pub(crate) is_listed: bool,
}

impl RosterEntry<'_> {
    pub(crate) fn is_marked(&self) -> bool {
        self.agent.default == Some(true)
    }
}

/// The entries of the roster that `release` reads, or else of the other one.
pub(crate) fn written_agents(agents: &Agents, release: Release) -> Vec<RosterEntry<'_>> {
    let has = |key, is_typed: bool| is_typed || agents.extra.contains_key(key);
    let is_listed = if release.has_keyed_roster() {
        !has("entries", agents.entries.is_some())
    } else {
        has("list", agents.list.is_some())
    };
    let key = if is_listed { "list" } else { "entries" };
    let roster = Pointer::root().join("agents").join(key);
    let entries: Vec<(String, Option<Cow<'_, Agent>>)> =
        match (&agents.list, &agents.entries, agents.extra.get(key)) {
            (Some(list), _, _) if is_listed => numbered(list.iter().map(Cow::Borrowed).map(Some)),
            (_, Some(entries), _) if !is_listed => {
                entries.iter().map(|(key, it)| (key.clone(), Some(Cow::Borrowed(it)))).collect()
            }
            // One entry that is no object sends a whole roster to `extra`.
            (_, _, Some(Value::Array(items))) if is_listed => numbered(items.iter().map(salvage)),
            (_, _, Some(Value::Object(entries))) if !is_listed => {
                entries.iter().map(|(key, value)| (key.clone(), salvage(value))).collect()
            }
            _ => Vec::new(),
        };
    let written = entries.into_iter().filter_map(|(step, agent)| {
        let agent = agent?;
        let id = if is_listed { agent.id.as_deref().unwrap_or_default() } else { &step };
        Some(RosterEntry {
            id: AgentId::normalize(id),
            pointer: roster.join(step),
            agent,
            is_listed,
        })
    });
    written.collect()
}

fn numbered<T>(items: impl Iterator<Item = T>) -> Vec<(String, T)> {
    items.enumerate().map(|(index, item)| (index.to_string(), item)).collect()
}

fn salvage<'a>(value: &Value) -> Option<Cow<'a, Agent>> {
    let tree: Tree = read::from_deserializer(value).ok()?;
    tree.read_as(&mut Context::default()).map(Cow::Owned)
}

struct Roles {
    default: Option<AgentId>,
    /// The agent whose workspace is the default one itself, and not a folder of its own.
    base_workspace: Option<AgentId>,
    /// The agents with a heartbeat block of their own.
    beating: HashSet<AgentId>,
    /// Who has heartbeats if no agent has such a block.
    beating_by_default: BeatingByDefault,
}

enum BeatingByDefault {
    Everyone,
    Only(Option<AgentId>),
}

impl Roles {
    fn of(
        all: &[RosterEntry<'_>],
        defaults: &Defaults,
        is_explicit: bool,
        release: Release,
    ) -> Self {
        let id = |entry: &RosterEntry<'_>| entry.id.clone();
        let named =
            |id| if release.has_keyed_roster() { filled(id).map(AgentId::normalize) } else { None };
        let system = named(defaults.system_agent.as_ref().and_then(|it| it.agent_id.as_deref()));
        let marked: Vec<_> = all.iter().filter(|entry| entry.is_marked()).collect();
        let owner = marked_or_sole_agent(all, &marked, is_explicit, release);
        // In a list without a default, OpenClaw keeps the first agent where it was.
        let pinned = all.first().filter(|it| it.is_listed && marked.is_empty() && !is_explicit);
        let beating_by_default = match &defaults.heartbeat {
            Some(heartbeat) => match named(heartbeat.agent_id.as_deref()) {
                Some(id) => BeatingByDefault::Only(Some(id)),
                None => BeatingByDefault::Everyone,
            },
            None => BeatingByDefault::Only(owner.clone().or(system.clone())),
        };
        Self {
            default: if is_explicit { system } else { owner.clone() },
            base_workspace: owner.or(pinned.map(id)),
            beating: all.iter().filter(|entry| entry.agent.heartbeat.is_some()).map(id).collect(),
            beating_by_default,
        }
    }

    fn beat(&self, id: &AgentId) -> Beat {
        if self.beating.contains(id) {
            return Beat::On;
        }
        let beats_by_default = match &self.beating_by_default {
            BeatingByDefault::Everyone => true,
            BeatingByDefault::Only(only) => only.as_ref() == Some(id),
        };
        if !beats_by_default {
            return Beat::Off;
        }
        // Once any agent has a heartbeat block, OpenClaw runs heartbeats only for those with one.
        if self.beating.is_empty() { Beat::On } else { Beat::Silenced }
    }
}

fn marked_or_sole_agent(
    all: &[RosterEntry<'_>],
    marked: &[&RosterEntry<'_>],
    is_explicit: bool,
    release: Release,
) -> Option<AgentId> {
    let Some(first) = all.first() else { return Some(AgentId::main()) };
    // 2026.7 takes the first marked agent, or else the first of all. Later releases do not choose.
    if !release.has_keyed_roster() {
        return Some(marked.first().unwrap_or(&first).id.clone());
    }
    match marked {
        _ if all.len() == 1 => Some(first.id.clone()),
        [only] if !is_explicit => Some(only.id.clone()),
        _ => None,
    }
}
