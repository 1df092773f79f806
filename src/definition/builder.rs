use indexmap::IndexMap;
use semver::Version;
use serde_json::Value;

use super::input::Convert;
use super::{
    AgentDefinition, DefaultRuntime, EnvValue, Input, McpServersConfig, MethodList, NonBlank,
    PricingCoefficient, ResourceKey, RuntimeMethod, RuntimeMethodScope, SkillRef, SubAgentRef,
    TimeoutSeconds,
};
use crate::problem::{Context, Error};
use crate::secret::masked_debug;
use crate::value::{Field, JsonObject, Secret};

/// A value, or why the input did not make one.
type Unchecked<T> = Result<T, Error>;

/// Builds an [`AgentDefinition`] from plain strings and numbers, and reports all faults at the end.
///
/// Setters take whatever [`Input`] lists. A nullable field also takes [`Field::Null`], and
/// [`Field::Absent`] to unset it. Setting a field again replaces its value, and its faults with it.
/// A setter named in the singular, such as [`skill`](Self::skill), adds one item.
///
/// ```
/// use agent_definition::{AgentDefinition, Field};
///
/// let agent = AgentDefinition::builder("support")
///     .model_name("qwen-max")
///     .description(Field::Null)
///     .skill("search", "1.2.0")
///     .runtime_method("crm", "lookup")
///     .env("RETRIES", 3)
///     .build()?;
/// assert!(!agent.runtime_methods().allows("crm", "delete"));
///
/// let error = agent.into_builder().timeout_seconds(0).skill("mail", "v2").build().unwrap_err();
/// let pointers: Vec<_> = error.problems().iter().map(|problem| problem.pointer()).collect();
/// assert_eq!(pointers, ["/timeoutSeconds", "/skills/1/semanticVersion"]);
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Builder {
    /// Holds every field that is set by one call.
    agent: AgentDefinition,
    /// The faults of those fields, by JSON key.
    faults: IndexMap<&'static str, Error>,
    skills: Option<Vec<Unchecked<SkillRef>>>,
    sub_agents: Option<Vec<Unchecked<SubAgentRef>>>,
    variables: Option<IndexMap<String, Unchecked<EnvValue>>>,
    methods: Option<Vec<Unchecked<RuntimeMethod>>>,
}

masked_debug!(Builder { agent, faults, skills, sub_agents, variables, methods });

impl AgentDefinition {
    /// Starts a definition with its one required field, `configName`.
    pub fn builder(config_name: impl Input<NonBlank>) -> Builder {
        Self::new(NonBlank::stand_in()).into_builder().config_name(config_name)
    }

    /// Turns the definition back into a builder.
    pub fn into_builder(mut self) -> Builder {
        let methods = match self.runtime_methods.value() {
            Some(RuntimeMethodScope::Selected(methods)) => Some(drafts(methods)),
            _ => None,
        };
        let variables = self.environment_variables.take();
        Builder {
            skills: self.skills.take().map(drafts),
            sub_agents: self.sub_agents.take().map(drafts),
            variables: variables.map(|all| all.into_iter().map(|(k, v)| (k, Ok(v))).collect()),
            methods,
            faults: IndexMap::new(),
            agent: self,
        }
    }
}

/// Setters of the fields that one input replaces.
macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident($type:ty) = $key:literal;)+) => {$(
        #[doc = concat!("Sets `", $key, "`.")]
        $(#[$doc])*
        pub fn $field(mut self, value: impl Input<$type>) -> Self {
            if let Some(value) = self.checked($key, value) {
                self.agent.$field = value.into();
            }
            self
        }
    )+};
}

impl Builder {
    setters! {
        config_name(NonBlank) = "configName";
        description(Field<String>) = "description";
        model_name(Field<String>) = "modelName";
        timeout_seconds(Field<TimeoutSeconds>) = "timeoutSeconds";
        claude_json_config(Field<Secret>) = "claudeJsonConfig";
        system_prompt(Field<String>) = "systemPrompt";
        inherit_system_prompt(bool) = "inheritSystemPrompt";
        mcp_servers_config(Field<McpServersConfig>) = "mcpServersConfig";
        tool_prompt_overrides(Field<JsonObject>) = "toolPromptOverrides";
        container_user_home_path(Field<String>) = "containerUserHomePath";
        global_mount(Field<String>) = "globalMount";
        pricing_coefficient(PricingCoefficient) = "pricingCoefficient";
        /// It takes a key, a pair of key and version, or a [`DefaultRuntime`].
        default_runtime(Field<DefaultRuntime>) = "defaultRuntime";
        parent_agent_key(Field<ResourceKey>) = "parentAgentKey";
        /// It takes an array, a `Vec` or an iterator of names. An empty list is kept, and is not the same as none.
        enabled_tools(Field<Vec<String>>) = "enabledTools";
    }

    /// Adds a name to `enabledTools`.
    pub fn enabled_tool(mut self, name: impl Into<String>) -> Self {
        let mut tools =
            std::mem::take(&mut self.agent.enabled_tools).into_value().unwrap_or_default();
        tools.push(name.into());
        self.enabled_tools(Field::Value(tools))
    }

    /// Sets `skills`, from [`SkillRef`]s or pairs of key and version.
    pub fn skills(mut self, skills: impl IntoIterator<Item: Input<SkillRef>>) -> Self {
        self.skills = Some(drafts(skills));
        self
    }

    /// Adds to `skills`.
    pub fn skill(mut self, key: impl Input<ResourceKey>, version: impl Input<Version>) -> Self {
        self.skills.get_or_insert_default().push((key, version).convert());
        self
    }

    /// Sets `subAgents`, from [`SubAgentRef`]s, keys, or pairs of key and call name.
    pub fn sub_agents(mut self, agents: impl IntoIterator<Item: Input<SubAgentRef>>) -> Self {
        self.sub_agents = Some(drafts(agents));
        self
    }

    /// Adds to `subAgents`: a [`SubAgentRef`], a key, or a pair of key and call name.
    pub fn sub_agent(mut self, agent: impl Input<SubAgentRef>) -> Self {
        self.sub_agents.get_or_insert_default().push(agent.convert());
        self
    }

    /// Sets `containerPorts`.
    pub fn container_ports(mut self, ports: impl IntoIterator<Item: Into<Value>>) -> Self {
        self.agent.container_ports = Some(ports.into_iter().map(Into::into).collect());
        self
    }

    /// Sets `localStorageDirs`.
    pub fn local_storage_dirs(mut self, dirs: impl IntoIterator<Item: Into<Value>>) -> Self {
        self.agent.local_storage_dirs = Some(dirs.into_iter().map(Into::into).collect());
        self
    }

    /// Sets `environmentVariables`, from pairs of name and value.
    pub fn environment_variables<N: Into<String>, V: Input<EnvValue>>(
        mut self,
        variables: impl IntoIterator<Item = (N, V)>,
    ) -> Self {
        self.variables = Some(IndexMap::new());
        variables.into_iter().fold(self, |builder, (name, value)| builder.env(name, value))
    }

    /// Adds or replaces one of `environmentVariables`. For null, pass [`EnvValue::Null`].
    pub fn env(mut self, name: impl Into<String>, value: impl Input<EnvValue>) -> Self {
        self.variables.get_or_insert_default().insert(name.into(), value.convert());
        self
    }

    /// Sets `runtimeMethods`. Left out or null, it means **all** methods.
    pub fn runtime_methods(mut self, scope: impl Input<Field<RuntimeMethodScope>>) -> Self {
        self.methods = None;
        if let Some(scope) = self.checked("runtimeMethods", scope) {
            if let Field::Value(RuntimeMethodScope::Selected(methods)) = &scope {
                self.methods = Some(drafts(methods));
            }
            self.agent.runtime_methods = scope;
        }
        self
    }

    /// Adds a method to the selection in `runtimeMethods`. Any other scope is replaced by a
    /// selection of this method alone.
    pub fn runtime_method(
        mut self,
        service: impl Input<NonBlank>,
        method: impl Input<NonBlank>,
    ) -> Self {
        self.methods.get_or_insert_default().push((service, method).convert());
        self
    }

    /// Makes the definition.
    ///
    /// # Errors
    ///
    /// Every fault, with the code and pointer that reading the same values as JSON would give.
    pub fn build(self) -> Result<AgentDefinition, Error> {
        let mut agent = self.agent;
        let mut cx = Context::default();
        for (key, faults) in self.faults {
            cx.within(key, |cx| cx.absorb(faults.into()));
        }
        agent.skills = self.skills.map(|list| cx.within("skills", |cx| settle(list, cx)));
        agent.sub_agents =
            self.sub_agents.map(|list| cx.within("subAgents", |cx| settle(list, cx)));
        agent.environment_variables =
            self.variables.map(|map| cx.within("environmentVariables", |cx| settle_map(map, cx)));
        if let Some(methods) = self.methods
            && let Some(scope) = cx.within("runtimeMethods", |cx| select(methods, cx))
        {
            agent.runtime_methods = scope.into();
        }
        let agent = cx.into_result(Some(agent))?;
        agent.validate()?;
        Ok(agent)
    }

    /// Checks the new value of a field, whose old faults no longer count.
    fn checked<T>(&mut self, key: &'static str, input: impl Input<T>) -> Option<T> {
        self.faults.swap_remove(key);
        match input.convert() {
            Ok(value) => Some(value),
            Err(faults) => {
                self.faults.insert(key, faults);
                None
            }
        }
    }
}

impl From<AgentDefinition> for Builder {
    fn from(agent: AgentDefinition) -> Self {
        agent.into_builder()
    }
}

fn drafts<T>(inputs: impl IntoIterator<Item: Input<T>>) -> Vec<Unchecked<T>> {
    inputs.into_iter().map(Convert::convert).collect()
}

fn settle<T>(list: Vec<Unchecked<T>>, cx: &mut Context) -> Vec<T> {
    let items = list.into_iter().enumerate();
    items.filter_map(|(index, item)| cx.within(index, |cx| cx.take(item))).collect()
}

fn settle_map<T>(map: IndexMap<String, Unchecked<T>>, cx: &mut Context) -> IndexMap<String, T> {
    let settle = |(key, item)| cx.within(&key, |cx| cx.take(item)).map(|value| (key, value));
    map.into_iter().filter_map(settle).collect()
}

fn select(methods: Vec<Unchecked<RuntimeMethod>>, cx: &mut Context) -> Option<RuntimeMethodScope> {
    cx.within("methods", |cx| MethodList::settle(methods, cx)).map(RuntimeMethodScope::Selected)
}
