//! Baijimu's Agent Definition 2.0.0 contract.

pub(crate) mod access;
mod accessors;
mod agent;
mod builder;
mod claude;
pub(crate) mod codes;
pub(crate) mod diff;
#[cfg(feature = "digest")]
mod digest;
mod edit;
mod input;
pub(crate) mod lint;
mod mcp;
mod mcp_config;
mod mcp_lint;
mod methods;
mod references;
mod scope;
pub(crate) mod strict;
mod values;
mod version;

pub use agent::{AgentDefinition, schema};
pub use builder::Builder;
pub use input::Input;
pub use mcp_config::McpServersConfig;
pub use methods::{MethodList, RuntimeMethod};
pub use references::{DefaultRuntime, SkillRef, SubAgentRef};
pub use scope::RuntimeMethodScope;
pub use values::{CallName, NonBlank, PricingCoefficient, ResourceKey, RuntimeKey, TimeoutSeconds};

pub use claude::{ClaudePermissions, ClaudeSettings};
#[cfg(feature = "digest")]
pub use digest::Digest;
pub use mcp::McpServers;
pub(crate) use mcp::Untyped as UntypedServers;

pub use crate::tooling::{
    EnvValue, LocalServer, McpServer, McpTransport, PermissionMode, PermissionRule, RemoteServer,
};
