//! Baijimu's Agent Definition 2.0.0 contract.

mod accessors;
mod agent;
mod builder;
mod env;
mod input;
mod mcp_config;
mod methods;
mod references;
mod scope;
mod values;
mod version;

pub use agent::{AgentDefinition, schema};
pub use builder::Builder;
pub use env::EnvValue;
pub use input::Input;
pub use mcp_config::McpServersConfig;
pub use methods::{MethodList, RuntimeMethod};
pub use references::{DefaultRuntime, SkillRef, SubAgentRef};
pub use scope::RuntimeMethodScope;
pub use values::{CallName, NonBlank, PricingCoefficient, ResourceKey, RuntimeKey, TimeoutSeconds};
