//! The schema's eight defaults, and editing the fields that have one.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde_json::Value;

use super::{
    AgentDefinition, EnvValue, PricingCoefficient, RuntimeMethodScope, SkillRef, SubAgentRef,
};
use crate::problem::{Code, Error, Problem, words};

impl AgentDefinition {
    /// Whether the agent takes its parent's system prompt; by default, no.
    pub fn inherit_system_prompt(&self) -> bool {
        self.inherit_system_prompt.unwrap_or(false)
    }

    /// The skills; by default, none.
    pub fn skills(&self) -> &[SkillRef] {
        self.skills.as_deref().unwrap_or_default()
    }

    /// The sub-agents; by default, none.
    pub fn sub_agents(&self) -> &[SubAgentRef] {
        self.sub_agents.as_deref().unwrap_or_default()
    }

    /// The container's ports; by default, none.
    pub fn container_ports(&self) -> &[Value] {
        self.container_ports.as_deref().unwrap_or_default()
    }

    /// The local storage folders; by default, none.
    pub fn local_storage_dirs(&self) -> &[Value] {
        self.local_storage_dirs.as_deref().unwrap_or_default()
    }

    /// The environment variables; by default, none.
    pub fn environment_variables(&self) -> &IndexMap<String, EnvValue> {
        static NONE: LazyLock<IndexMap<String, EnvValue>> = LazyLock::new(IndexMap::new);
        self.environment_variables.as_ref().unwrap_or_else(|| &NONE)
    }

    /// The pricing coefficient; by default, 1.
    pub fn pricing_coefficient(&self) -> &PricingCoefficient {
        static ONE: LazyLock<PricingCoefficient> = LazyLock::new(PricingCoefficient::default);
        self.pricing_coefficient.as_ref().unwrap_or_else(|| &ONE)
    }

    /// The runtime methods that the agent may be granted. Absent or null means **all**.
    pub fn runtime_methods(&self) -> &RuntimeMethodScope {
        self.runtime_methods.value().unwrap_or(&RuntimeMethodScope::All)
    }

    /// A copy with the schema's defaults written out, as the accessors give them.
    ///
    /// A null `runtimeMethods` becomes `{"mode": "all"}`, which is what it means. Every other
    /// null stays.
    ///
    /// ```
    /// use agent_definition::AgentDefinition;
    ///
    /// let agent = AgentDefinition::from_json(r#"{"configName": "a"}"#)?.with_defaults();
    /// assert_eq!(agent.to_value()["runtimeMethods"]["mode"], "all");
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    #[must_use]
    pub fn with_defaults(&self) -> Self {
        let mut agent = self.clone();
        agent.inherit_system_prompt.get_or_insert_default();
        agent.skills.get_or_insert_default();
        agent.sub_agents.get_or_insert_default();
        agent.container_ports.get_or_insert_default();
        agent.local_storage_dirs.get_or_insert_default();
        agent.environment_variables.get_or_insert_default();
        agent.pricing_coefficient.get_or_insert_default();
        if agent.runtime_methods.value().is_none() {
            agent.runtime_methods = RuntimeMethodScope::All.into();
        }
        agent
    }

    /// The first skill with this key.
    pub fn skill(&self, key: &str) -> Option<&SkillRef> {
        self.skills().iter().find(|skill| skill.skill_key == key)
    }

    /// The first skill with this key, to edit.
    pub fn skill_mut(&mut self, key: &str) -> Option<&mut SkillRef> {
        self.skills.iter_mut().flatten().find(|skill| skill.skill_key == key)
    }

    /// The skills, to edit. An absent list becomes an empty one.
    pub fn skills_mut(&mut self) -> &mut Vec<SkillRef> {
        self.skills.get_or_insert_default()
    }

    /// The sub-agents, to edit. An absent list becomes an empty one.
    pub fn sub_agents_mut(&mut self) -> &mut Vec<SubAgentRef> {
        self.sub_agents.get_or_insert_default()
    }

    /// The environment variables, to edit. An absent map becomes an empty one.
    pub fn environment_variables_mut(&mut self) -> &mut IndexMap<String, EnvValue> {
        self.environment_variables.get_or_insert_default()
    }
}

impl AgentDefinition {
    /// Adds a tool to `enabledTools`, and says whether that changed. An agent without a list has every tool, and stays so.
    ///
    /// # Errors
    ///
    /// If it inherits its list, `name` is not one tool, or its own `claudeJsonConfig` denies the whole tool.
    pub fn allow_tool(&mut self, name: &str) -> Result<bool, Error> {
        let tool = name.split('(').next().unwrap_or(name);
        if tool.is_empty() || tool.contains([',', ' ']) {
            let message = format!("{} is not one tool", words::quote(name));
            return Err(Problem::new(Code::INVALID_FORMAT, message).at("enabledTools").into());
        }
        let permissions = self.claude_settings().ok().and_then(|it| it.permissions);
        let denials = permissions.and_then(|it| it.deny).unwrap_or_default();
        if denials.iter().any(|rule| [name, tool].contains(&rule.as_str())) {
            let message =
                format!("{} is denied, which outranks `enabledTools`", words::quote(name));
            return Err(Problem::new(Code::CONFLICT, message).at("claudeJsonConfig").into());
        }
        if self.enabled_tools.is_absent() && self.parent_agent_key.value().is_some() {
            let problem =
                Problem::new(Code::CONFLICT, "the agent inherits its tools").at("enabledTools");
            return Err(problem
                .with_help("add it to the parent, or give this agent a list of its own")
                .into());
        }
        let Some(list) =
            self.enabled_tools.value_mut().filter(|list| list.iter().all(|it| it != name))
        else {
            return Ok(false);
        };
        list.push(name.to_owned());
        Ok(true)
    }
}
