//! Baijimu's Agent Definition 2.0.0 contract.

#[cfg(feature = "toolkit")]
pub(crate) mod access;
mod accessors;
mod agent;
mod builder;
mod claude;
pub(crate) mod codes;
#[cfg(feature = "toolkit")]
pub(crate) mod diff;
#[cfg(feature = "digest")]
mod digest;
#[cfg(feature = "toolkit")]
mod edit;
mod input;
#[cfg(feature = "toolkit")]
mod launch;
pub(crate) mod lint;
pub(crate) mod mcp;
mod mcp_config;
mod mcp_lint;
mod methods;
mod references;
mod scope;
#[cfg(feature = "toolkit")]
pub(crate) mod strict;
mod values;
#[cfg(feature = "toolkit")]
mod variables;
mod version;

pub use agent::{AgentDefinition, schema};
pub use builder::Builder;
pub use claude::ClaudeSettings;
pub use input::Input;
#[cfg(feature = "toolkit")]
pub use launch::Launch;
pub use mcp_config::McpServersConfig;
pub use methods::{MethodList, RuntimeMethod};
pub use references::{DefaultRuntime, SkillRef, SubAgentRef};
pub use scope::RuntimeMethodScope;
pub use values::{CallName, NonBlank, PricingCoefficient, ResourceKey, RuntimeKey, TimeoutSeconds};

#[cfg(feature = "digest")]
pub use digest::Digest;

pub use crate::tooling::EnvValue;
