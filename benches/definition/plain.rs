//! The baselines: what a user would derive. They check nothing but the shapes of values.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A struct of a few required fields and some that are left out when `None`.
macro_rules! plain {
    ($name:ident $(<$($parameter:ident),+>)? { $($required:ident: $required_type:ty,)* } { $($field:ident: $type:ty,)* }) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        pub(crate) struct $name $(<$($parameter),+>)? {
            $($required: $required_type,)*
            $(#[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }
    };
}

/// The same model as ours: free-form objects keep their order, and unions are enums.
pub(crate) type Definition = Fields<Mcp, IndexMap<String, Value>, Env>;
/// The cheapest derive, which leaves all of those as `Value`.
pub(crate) type Loose = Fields<Value, Value, Value>;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Mcp {
    Object(IndexMap<String, Value>),
    String(String),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Env {
    String(String),
    Number(serde_json::Number),
    Bool(bool),
    Null,
}

plain!(Fields<M, O, E> { config_name: String, } {
    description: String,
    model_name: String,
    timeout_seconds: u32,
    claude_json_config: String,
    system_prompt: String,
    inherit_system_prompt: bool,
    mcp_servers_config: M,
    skills: Vec<Skill>,
    enabled_tools: Vec<String>,
    tool_prompt_overrides: O,
    sub_agents: Vec<SubAgent>,
    container_ports: Vec<Value>,
    local_storage_dirs: Vec<Value>,
    container_user_home_path: String,
    environment_variables: IndexMap<String, E>,
    global_mount: String,
    pricing_coefficient: f64,
    runtime_methods: Scope,
    default_runtime: Runtime,
    parent_agent_key: String,
});
plain!(Skill { skill_key: String, semantic_version: String, } {});
plain!(SubAgent { agent_key: String, } { description: String, call_name: String, name: String, });
plain!(Scope { mode: String, } { methods: Vec<Method>, });
plain!(Method { service: String, method: String, } {});
plain!(Runtime { runtime_key: String, } { semantic_version: String, });
