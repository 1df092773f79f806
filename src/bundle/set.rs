use std::collections::{BTreeMap, HashSet, btree_map};

use crate::declare::{deserialize, named_schema};
use crate::definition::{AgentDefinition, ResourceKey};
use crate::problem::Context;
use crate::read::{Incoming, Read};

/// Definitions by key, in the order of their keys.
///
/// It may be incomplete or have cycles: [`check`](Self::check) says so. With serde it is an object
/// of the definitions.
///
/// ```
/// use agent_definition::{AgentDefinition, bundle::Bundle};
///
/// let mut bundle = Bundle::new();
/// bundle.insert("a".parse()?, AgentDefinition::builder("A").parent_agent_key("b").build()?);
/// assert_eq!(bundle.check().problems()[0].pointer(), "/a/parentAgentKey");
///
/// bundle.insert("b".parse()?, AgentDefinition::builder("B").build()?);
/// assert!(bundle.check().is_empty());
/// assert_eq!(bundle.creation_order()?, ["b", "a"]);
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(transparent)]
pub struct Bundle {
    agents: BTreeMap<ResourceKey, AgentDefinition>,
}

impl Bundle {
    /// An empty bundle.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an agent, and gives back the one that had its key.
    pub fn insert(&mut self, key: ResourceKey, agent: AgentDefinition) -> Option<AgentDefinition> {
        self.agents.insert(key, agent)
    }

    /// Takes an agent out.
    pub fn remove(&mut self, key: &str) -> Option<AgentDefinition> {
        self.agents.remove(key)
    }

    /// The agent with this key.
    pub fn get(&self, key: &str) -> Option<&AgentDefinition> {
        self.agents.get(key)
    }

    pub(super) fn key(&self, key: &str) -> Option<&ResourceKey> {
        Some(self.agents.get_key_value(key)?.0)
    }

    /// The agent with this key, to edit.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut AgentDefinition> {
        self.agents.get_mut(key)
    }

    /// The agents, in the order of their keys.
    pub fn iter(&self) -> btree_map::Iter<'_, ResourceKey, AgentDefinition> {
        self.agents.iter()
    }

    /// The same, to edit.
    pub fn iter_mut(&mut self) -> btree_map::IterMut<'_, ResourceKey, AgentDefinition> {
        self.agents.iter_mut()
    }

    /// How many agents there are.
    pub fn len(&self) -> usize {
        self.agents.len()
    }

    /// Whether there is no agent.
    pub fn is_empty(&self) -> bool {
        self.agents.is_empty()
    }

    /// An agent's parent, its parent, and so on. The list stops before a key that is not in the
    /// bundle, or that closes a cycle.
    pub fn ancestors(&self, key: &str) -> Vec<&ResourceKey> {
        self.lineage(key).skip(1).map(|(key, _)| key).collect()
    }

    /// An agent, then its ancestors.
    pub(super) fn lineage<'a>(
        &'a self,
        key: &str,
    ) -> impl Iterator<Item = (&'a ResourceKey, &'a AgentDefinition)> + use<'a> {
        let mut seen = HashSet::new();
        std::iter::successors(self.agents.get_key_value(key), |(_, agent)| {
            self.agents.get_key_value(agent.parent_agent_key.value()?)
        })
        .take_while(move |(key, _)| seen.insert(*key))
    }
}

impl FromIterator<(ResourceKey, AgentDefinition)> for Bundle {
    fn from_iter<I: IntoIterator<Item = (ResourceKey, AgentDefinition)>>(agents: I) -> Self {
        Self { agents: agents.into_iter().collect() }
    }
}

impl Extend<(ResourceKey, AgentDefinition)> for Bundle {
    fn extend<I: IntoIterator<Item = (ResourceKey, AgentDefinition)>>(&mut self, agents: I) {
        self.agents.extend(agents);
    }
}

impl IntoIterator for Bundle {
    type Item = (ResourceKey, AgentDefinition);
    type IntoIter = btree_map::IntoIter<ResourceKey, AgentDefinition>;

    fn into_iter(self) -> Self::IntoIter {
        self.agents.into_iter()
    }
}

impl<'a> IntoIterator for &'a Bundle {
    type Item = (&'a ResourceKey, &'a AgentDefinition);
    type IntoIter = btree_map::Iter<'a, ResourceKey, AgentDefinition>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a> IntoIterator for &'a mut Bundle {
    type Item = (&'a ResourceKey, &'a mut AgentDefinition);
    type IntoIter = btree_map::IterMut<'a, ResourceKey, AgentDefinition>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl Read for Bundle {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        indexmap::IndexMap::read(value, cx).map(Self::from_iter)
    }
}

deserialize!(Bundle);
named_schema!(Bundle as "AgentDefinitionBundle", |generator| schemars::json_schema!({
    "description": "Definitions, by key.",
    "type": "object",
    "propertyNames": generator.subschema_for::<ResourceKey>(),
    "additionalProperties": generator.subschema_for::<AgentDefinition>(),
}));
