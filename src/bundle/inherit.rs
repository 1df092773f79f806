//! Inheritance, by this crate's convention. Upstream does not say how a child inherits.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::Bundle;
use super::check::{no_such_agent, parent_cycle};
use crate::definition::{AgentDefinition, ResourceKey};
use crate::problem::{Error, Pointer, Problem};
use crate::syntax::json;
use crate::value::Field;

/// A definition with what it inherits, and where each field came from.
///
/// It serializes as `{"definition": {...}, "sources": {"modelName": ["base"], ...}}`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Resolved {
    definition: AgentDefinition,
    sources: IndexMap<String, Vec<ResourceKey>>,
}

impl Resolved {
    /// The definition. It keeps `parentAgentKey` and `inheritSystemPrompt` as they were written,
    /// so do not store it in place of the original: resolved again, it would repeat the prompt.
    pub fn definition(&self) -> &AgentDefinition {
        &self.definition
    }

    /// Takes the definition.
    pub fn into_definition(self) -> AgentDefinition {
        self.definition
    }

    /// The agents that supplied a field, given its JSON name: none if there is no such field, the
    /// author of each part in order for `systemPrompt`, and otherwise one.
    pub fn sources(&self, field: &str) -> &[ResourceKey] {
        self.sources.get(field).map_or(&[], Vec::as_slice)
    }
}

type KeyedAgent<'a> = (&'a ResourceKey, &'a AgentDefinition);

/// A field that is inherited.
struct Inherited {
    key: &'static str,
    is_set: fn(&AgentDefinition) -> bool,
    copy: fn(&AgentDefinition, &mut AgentDefinition),
}

macro_rules! inherited {
    ($($field:ident = $key:literal),+) => {[$(Inherited {
        key: $key,
        is_set: |agent| !agent.$field.is_absent(),
        copy: |from, to| to.$field = from.$field.clone(),
    }),+]};
}

const FIELDS: [Inherited; 10] = inherited!(
    description = "description",
    model_name = "modelName",
    timeout_seconds = "timeoutSeconds",
    claude_json_config = "claudeJsonConfig",
    mcp_servers_config = "mcpServersConfig",
    enabled_tools = "enabledTools",
    tool_prompt_overrides = "toolPromptOverrides",
    container_user_home_path = "containerUserHomePath",
    global_mount = "globalMount",
    default_runtime = "defaultRuntime"
);

impl Bundle {
    /// Applies inheritance to one agent, by this crate's convention.
    ///
    /// - An absent field that has no schema default takes the nearest ancestor's value. An
    ///   explicit null, in the agent or in an ancestor, stops the search.
    /// - A field with a schema default is never inherited. `runtimeMethods` is one of them.
    /// - The system prompt is inherited only under `inheritSystemPrompt`: the parent's, a blank
    ///   line, the child's.
    ///
    /// # Errors
    ///
    /// If the agent or one of its ancestors is not in the bundle, or they form a cycle.
    pub fn resolve(&self, key: &str) -> Result<Resolved, Error> {
        let mut heirs = Heirs::default();
        let index = heirs.add(self, key)?;
        Ok(heirs.resolve(index))
    }

    /// [`resolve`](Self::resolve) for each agent, in the order of their keys. However long the
    /// chains of parents, it takes time in proportion to the bundle and to what it gives.
    ///
    /// # Errors
    ///
    /// That of the first agent which cannot be resolved.
    pub fn resolve_all(
        &self,
    ) -> Result<impl Iterator<Item = (&ResourceKey, Resolved)> + Clone, Error> {
        let (mut heirs, mut places) = (Heirs::default(), Vec::new());
        for (key, _) in self {
            places.push((key, heirs.add(self, key)?));
        }
        Ok(places.into_iter().map(move |(key, place)| (key, heirs.resolve(place))))
    }
}

/// The agents whose ancestors have been followed, each after its parent.
#[derive(Clone, Default)]
struct Heirs<'a> {
    known: IndexMap<&'a str, Heir<'a>>,
}

/// Who supplies each part of an agent. A number is a place among the [`Heirs`].
#[derive(Clone)]
struct Heir<'a> {
    member: KeyedAgent<'a>,
    sources: [Option<usize>; FIELDS.len()],
    /// The nearest ancestor whose prompt stands before this agent's own.
    earlier_prompt: Option<usize>,
}

impl<'a> Heirs<'a> {
    /// Adds an agent and its ancestors, and gives its place.
    fn add(&mut self, bundle: &'a Bundle, key: &str) -> Result<usize, Problem> {
        let is_new = |(key, _): &KeyedAgent<'_>| !self.known.contains_key(key.as_str());
        let new: Vec<_> = bundle.lineage(key).take_while(is_new).collect();
        if let Some(problem) = self.fault_above(&new, bundle) {
            return Err(problem);
        }
        for member in new.into_iter().rev() {
            self.known.insert(member.0, self.heir(member));
        }
        self.known.get_index_of(key).ok_or_else(|| no_such_agent(key, bundle))
    }

    /// `new` is an agent, then its ancestors as far as they could be followed. This gives the fault
    /// that stopped that, if any: a parent that closes a cycle, or is not in the bundle.
    fn fault_above(&self, new: &[KeyedAgent<'_>], bundle: &Bundle) -> Option<Problem> {
        let &(last_key, last) = new.last()?;
        let parent = last.parent_agent_key.value()?;
        if self.known.contains_key(parent.as_str()) {
            return None;
        }
        let keys: Vec<_> = new.iter().map(|(key, _)| *key).collect();
        let (key, problem) = match keys.iter().position(|key| *key == parent) {
            Some(start) => (parent, parent_cycle(&keys[start..])),
            None => (last_key, no_such_agent(parent, bundle).at("parentAgentKey")),
        };
        Some(problem.prefixed(&Pointer::root().join(Pointer::bounded_segment(key))))
    }

    /// The heir that takes the next place. Its parent is known.
    fn heir(&self, member @ (_, agent): KeyedAgent<'a>) -> Heir<'a> {
        let parent =
            agent.parent_agent_key.value().and_then(|key| self.known.get_full(key.as_str()));
        let mut sources = parent.map(|(_, _, parent)| parent.sources).unwrap_or_default();
        for (source, field) in sources.iter_mut().zip(&FIELDS) {
            if (field.is_set)(agent) {
                *source = Some(self.known.len());
            }
        }
        let earlier_prompt = match parent {
            _ if !agent.inherit_system_prompt() => None,
            Some((place, _, parent)) if parent.prompt().is_some() => Some(place),
            Some((_, _, parent)) => parent.earlier_prompt,
            None => None,
        };
        Heir { member, sources, earlier_prompt }
    }

    fn resolve(&self, place: usize) -> Resolved {
        let heir = &self.known[place];
        let (own_key, own) = heir.member;
        let (mut definition, mut inherited) = (own.clone(), HashMap::new());
        for (source, field) in heir.sources.iter().zip(&FIELDS) {
            if let Some((key, agent)) = source.map(|source| self.known[source].member) {
                (field.copy)(agent, &mut definition);
                inherited.insert(field.key, vec![key.clone()]);
            }
        }
        let (authors, parts) = self.prompt_parts(heir);
        if !parts.is_empty() {
            definition.system_prompt = Field::Value(parts.join("\n\n"));
            inherited.insert("systemPrompt", authors);
        }
        let fields = json::keys_of(&definition).into_iter();
        let sources = fields.map(|field| {
            let keys = inherited.remove(field.as_str());
            (field, keys.unwrap_or_else(|| vec![own_key.clone()]))
        });
        Resolved { sources: sources.collect(), definition }
    }

    /// The prompts that are not empty, and their authors, from the farthest ancestor that counts.
    fn prompt_parts(&self, heir: &Heir<'a>) -> (Vec<ResourceKey>, Vec<&'a str>) {
        let earlier = |heir: &&Heir<'a>| heir.earlier_prompt.map(|place| &self.known[place]);
        let line: Vec<_> = std::iter::successors(Some(heir), earlier).collect();
        line.iter().rev().filter_map(|heir| Some((heir.member.0.clone(), heir.prompt()?))).unzip()
    }
}

impl<'a> Heir<'a> {
    fn prompt(&self) -> Option<&'a str> {
        self.member.1.system_prompt.as_deref().filter(|text| !text.is_empty())
    }
}
