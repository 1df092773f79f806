use indexmap::IndexMap;
use schemars::Schema;
use serde_json::Value;

use super::{
    DefaultRuntime, EnvValue, McpServersConfig, NonBlank, PricingCoefficient, ResourceKey,
    RuntimeMethodScope, SkillRef, SubAgentRef, TimeoutSeconds,
};
use crate::declare::{self, has_secret, json_readers, json_writers, record};
use crate::read::Advice;
use crate::value::{Field, JsonObject, Secret};

record! { in "AgentDefinition";
    /// An agent, as Baijimu's Agent Definition 2.0.0 contract describes it.
    ///
    /// Every field guards itself, so a value of this type always satisfies the schema and its
    /// fields can be edited freely. Fields hold what was written; the methods of the same names
    /// apply the schema's defaults. Upstream gives null a meaning only in `runtimeMethods`.
    ///
    /// ```
    /// use agent_definition::{AgentDefinition, SkillRef};
    ///
    /// let mut agent = AgentDefinition::from_json(r#"{"configName": "support"}"#)?;
    /// assert_eq!(agent.skills, None);
    /// assert!(agent.skills().is_empty());
    ///
    /// agent.skills_mut().push(SkillRef::new("search".parse()?, "1.2.0".parse()?));
    /// assert_eq!(
    ///     agent.to_json(),
    ///     r#"{"configName":"support","skills":[{"skillKey":"search","semanticVersion":"1.2.0"}]}"#
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct AgentDefinition {
        /// The name of this configuration. It is not the agent's key, which a definition never holds.
        config_name: NonBlank = "configName" required,
        /// What the agent is for.
        description: Field<String> = "description",
        /// The model that the agent runs on.
        model_name: Field<String> = "modelName",
        /// The agent's time limit, in seconds.
        timeout_seconds: Field<TimeoutSeconds> = "timeoutSeconds",
        /// Claude settings, as one string. The contract leaves its content open.
        claude_json_config: Field<Secret> = "claudeJsonConfig",
        /// The system prompt.
        system_prompt: Field<String> = "systemPrompt",
        /// Whether the agent takes its parent's system prompt.
        inherit_system_prompt: Option<bool> = "inheritSystemPrompt" default(false),
        /// MCP server settings, as an object or a string. The contract leaves their content open.
        mcp_servers_config: Field<McpServersConfig> = "mcpServersConfig",
        /// The agent's skills, each at an exact version.
        skills: Option<Vec<SkillRef>> = "skills" default([]),
        /// The names of the tools that are turned on.
        enabled_tools: Field<Vec<String>> = "enabledTools",
        /// Overrides of the tools' prompts. The contract leaves their content open.
        tool_prompt_overrides: Field<JsonObject> = "toolPromptOverrides" hidden if has_secret,
        /// The agents that this one can call.
        sub_agents: Option<Vec<SubAgentRef>> = "subAgents" default([]),
        /// The container's ports. The contract leaves the items open.
        container_ports: Option<Vec<Value>> = "containerPorts" default([]) hidden if has_secret,
        /// Local storage folders. The contract leaves the items open.
        local_storage_dirs: Option<Vec<Value>> = "localStorageDirs" default([]) hidden if has_secret,
        /// The home folder of the container's user.
        container_user_home_path: Field<String> = "containerUserHomePath",
        /// Environment variables, by name.
        environment_variables: Option<IndexMap<String, EnvValue>> = "environmentVariables" default({}),
        /// The global mount.
        global_mount: Field<String> = "globalMount",
        /// The factor applied to the price.
        pricing_coefficient: Option<PricingCoefficient> = "pricingCoefficient" default(1),
        /// The runtime methods that the agent may be granted. Absent or null means all of them; a
        /// grant and the user's permissions still bound what it can call.
        runtime_methods: Field<RuntimeMethodScope> = "runtimeMethods" default({"mode": "all"}),
        /// The runtime that the agent uses by default.
        default_runtime: Field<DefaultRuntime> = "defaultRuntime",
        /// The key of the parent agent.
        parent_agent_key: Field<ResourceKey> = "parentAgentKey",
    }
    schema "AgentDefinition";
    advice advise;
    write unrolled;
}

json_readers!(AgentDefinition, judge_fixes);
json_writers!(AgentDefinition);

#[cfg(feature = "toolkit")]
pub(super) use super::access::judge_fixes;

/// Without the classes of a review, no fix of a value is known to be safe.
#[cfg(not(feature = "toolkit"))]
pub(super) fn judge_fixes(report: crate::problem::Report, _text: &str) -> crate::problem::Report {
    report
}

impl AgentDefinition {
    /// The same as [`schema()`], spelled as it is on the documents of the other formats.
    pub fn schema() -> Schema {
        schema()
    }
}

/// The JSON Schema (draft 2020-12) of a definition, generated from the types.
///
/// It has upstream's constraints, defaults and `$id`. To embed a definition in a schema of your
/// own, derive `JsonSchema` on a type that holds an [`AgentDefinition`]; that adds no `$id`.
///
/// ```
/// let schema = agent_definition::schema();
/// assert_eq!(schema.pointer("/properties/timeoutSeconds/maximum").unwrap(), 86400);
/// ```
pub fn schema() -> Schema {
    let mut schema = declare::schema::root::<AgentDefinition>();
    let id = "https://docs.baijimu.com/contracts/agent-definition/2.0.0/schema.json";
    schema.insert("$id".into(), id.into());
    schema.insert("title".into(), "Agent Definition 2.0.0".into());
    schema
}

fn advise(key: &str) -> Option<Advice> {
    let advice = match key.replace(['_', '-'], "").to_ascii_lowercase().as_str() {
        "$schema" => {
            "the contract allows no `$schema` key in a definition; remove it, and give your \
             editor the schema in its settings"
        }
        "resourcekey" | "agentkey" | "key" | "id" | "resourceid" | "agentid" | "resourcetype"
        | "bundleid" | "environmentkey" | "owner" | "bundleowner" => {
            "identity is not allowed in a definition: it comes from the Baijimu command's \
             arguments and the bundle's owner; remove the key"
        }
        "name" => return Some(Advice::Key("configName")),
        "env" | "envvars" => return Some(Advice::Key("environmentVariables")),
        _ => return None,
    };
    Some(Advice::Removal(advice))
}
