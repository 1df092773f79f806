//! Inheritance, by this crate's convention. Upstream does not say how a child inherits.

use indexmap::IndexMap;

use super::Bundle;
use super::check::{no_such_agent, parent_cycle};
use crate::definition::{AgentDefinition, ResourceKey};
use crate::problem::{Error, Pointer};
use crate::read::json;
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

type Lineage<'a> = [(&'a ResourceKey, &'a AgentDefinition)];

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
        let lineage = self.whole_lineage(key)?;
        let (own_key, own) = lineage[0];
        let mut definition = own.clone();
        let mut inherited = IndexMap::new();
        macro_rules! inherit {
            ($($field:ident = $key:literal),+) => {$(
                if let Some((key, agent)) = lineage.iter().find(|(_, agent)| !agent.$field.is_absent()) {
                    definition.$field = agent.$field.clone();
                    inherited.insert($key, vec![(*key).clone()]);
                }
            )+};
        }
        inherit!(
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
        let (authors, parts) = prompt_parts(&lineage);
        if !parts.is_empty() {
            definition.system_prompt = Field::Value(parts.join("\n\n"));
            inherited.insert("systemPrompt", authors);
        }
        let fields = json::entries_of(&definition)?.into_keys();
        let sources = fields.map(|field| {
            let keys = inherited.swap_remove(field.as_str());
            (field, keys.unwrap_or_else(|| vec![own_key.clone()]))
        });
        Ok(Resolved { sources: sources.collect(), definition })
    }

    /// The agent and all its ancestors, so never empty.
    fn whole_lineage(&self, key: &str) -> Result<Vec<(&ResourceKey, &AgentDefinition)>, Error> {
        let lineage: Vec<_> = self.lineage(key).collect();
        let &(last_key, last) = lineage.last().ok_or_else(|| no_such_agent(key, self))?;
        let Some(parent) = last.parent_agent_key.value() else { return Ok(lineage) };
        let keys: Vec<_> = lineage.iter().map(|(key, _)| *key).collect();
        let (key, problem) = match keys.iter().position(|key| *key == parent) {
            Some(start) => (parent, parent_cycle(&keys[start..])),
            None => (last_key, no_such_agent(parent, self).at("parentAgentKey")),
        };
        Err(problem.prefixed(&Pointer::root().join(Pointer::bounded_segment(key))).into())
    }
}

/// The prompts that are not empty, and their authors, from the farthest ancestor that counts.
fn prompt_parts<'a>(lineage: &Lineage<'a>) -> (Vec<ResourceKey>, Vec<&'a str>) {
    let heirs = lineage.iter().take_while(|(_, agent)| agent.inherit_system_prompt()).count();
    let prompts = lineage.iter().take(heirs + 1).rev().filter_map(|&(key, agent)| {
        Some((key.clone(), agent.system_prompt.as_deref().filter(|text| !text.is_empty())?))
    });
    prompts.unzip()
}
