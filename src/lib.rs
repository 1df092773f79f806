//! Read, build, check, review and mend AI agent definitions.
//!
//! The core is [`AgentDefinition`], Baijimu's Agent Definition 2.0.0 contract. A value of that type
//! always satisfies the schema, a round trip loses nothing, and all faults are reported at once.
//! This crate is unofficial: none of the projects whose formats it reads made or endorses it.
//!
//! # Read a definition
//!
//! Fields hold what was written. Methods of the same names apply the schema's defaults.
//!
//! ```
//! use agent_definition::{AgentDefinition, Field};
//!
//! let agent = AgentDefinition::from_json(r#"{"configName": "support", "modelName": null}"#)?;
//! assert_eq!(agent.model_name, Field::Null);
//! assert_eq!(agent.pricing_coefficient().get(), 1.0);
//! // Left out, `runtimeMethods` means all of them.
//! assert!(agent.runtime_methods().allows("crm", "delete"));
//! # Ok::<(), agent_definition::Error>(())
//! ```
//!
//! # Build one
//!
//! ```
//! use agent_definition::AgentDefinition;
//!
//! let agent = AgentDefinition::builder("support").timeout_seconds(600).env("RETRIES", 3).build()?;
//! assert_eq!(
//!     agent.to_json(),
//!     r#"{"configName":"support","timeoutSeconds":600,"environmentVariables":{"RETRIES":3}}"#
//! );
//! # Ok::<(), agent_definition::Error>(())
//! ```
//!
//! # Tell a user what is wrong
//!
//! Each [`Problem`] has a stable [`Code`], a [`Pointer`], a [`Location`] and, where one exists, the
//! remedy.
//!
//! ```
//! use agent_definition::AgentDefinition;
//!
//! let error = AgentDefinition::builder("a").skill("search", "v1.2.0").build().unwrap_err();
//! assert_eq!(error.problems()[0].pointer(), "/skills/0/semanticVersion");
//! assert_eq!(error.problems()[0].help(), Some("write `1.2.0`"));
//! ```
//!
//! # Embed it in your own types
//!
//! A definition is `Serialize`, `Deserialize` and `JsonSchema`. `Deserialize` needs a format that
//! describes itself, such as JSON, YAML or MessagePack; postcard does not. For a service, see
//! [`Checked`], [`ProblemDetails`], [`format::Redacted`] and [`format::MergePatch`]. For the schema
//! alone, see [`schema()`] and [`format::Dialect`].
//!
//! # Go further
//!
//! The default feature, `toolkit`, has [`bundle`], which checks, compares and edits many definitions;
//! [`access`], which says what an agent may do and whether a change lets it do more;
//! [`mod@format`], which detects, checks and fixes any format that is on; and all that reads bytes
//! or files. Without it, the core reads, builds, checks and writes a definition as text.
//!
//! | Feature | Adds |
//! |---|---|
//! | `agentcore`, `zhin`, `openclaw`, `claude` | The module of that name, and its part of `convert` |
//! | `search` | The module of that name, which finds and checks the agents of a repository, and all four formats |
//! | `calls` | Deciding calls that have shell syntax, or hang on rules for paths and sites |
//! | `digest` | `AgentDefinition::digest` |
//! | `snippets` | `Snippet`, which shows a problem as a compiler does |
//! | `preserve_order` | Key order inside nested free-form objects, through serde_json's feature |
//! | `cli` | The `agentdef` command |
//!
//! Every format's document has the verbs of [`format::Document`]: `parse` or `from_path` to read;
//! `check_text`, `check_path` and `check` for all of its problems; `to_text` or `write_path` to write.
//! Reading checks, except in OpenClaw's config, which loads as it is so that it can be mended.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod declare;
mod definition;

mod secret;
mod tooling;

// Parts of these serve only some formats. Dead code is an error in the core alone, and in a build with
// every format.
#[cfg(feature = "toolkit")]
#[cfg_attr(not(feature = "search"), allow(dead_code, unused_imports))]
mod adapter;
#[cfg(feature = "toolkit")]
#[cfg_attr(not(feature = "search"), allow(dead_code, unused_imports))]
mod fs;
#[cfg_attr(all(feature = "toolkit", not(feature = "search")), allow(dead_code, unused_imports))]
mod problem;
#[cfg_attr(all(feature = "toolkit", not(feature = "search")), allow(dead_code, unused_imports))]
mod read;
#[cfg_attr(all(feature = "toolkit", not(feature = "search")), allow(dead_code, unused_imports))]
mod syntax;
#[cfg_attr(all(feature = "toolkit", not(feature = "search")), allow(dead_code, unused_imports))]
mod value;

#[cfg(feature = "snippets")]
mod snippet;

#[cfg(feature = "toolkit")]
#[cfg_attr(not(feature = "search"), allow(dead_code, unused_imports))]
pub mod access;
#[cfg(feature = "agentcore")]
pub mod agentcore;
#[cfg(feature = "toolkit")]
pub mod bundle;

#[cfg(feature = "claude")]
pub mod claude;
#[cfg(any(feature = "agentcore", feature = "zhin", feature = "openclaw", feature = "claude"))]
#[cfg_attr(not(feature = "search"), allow(dead_code, unused_imports))]
pub mod convert;
#[cfg(feature = "toolkit")]
pub mod diff;
#[cfg(feature = "toolkit")]
#[cfg_attr(not(feature = "search"), allow(dead_code, unused_imports))]
pub mod format;
#[cfg(feature = "openclaw")]
pub mod openclaw;
#[cfg(feature = "search")]
pub mod search;
#[cfg(feature = "zhin")]
pub mod zhin;

#[cfg(feature = "toolkit")]
pub use definition::Launch;
/// MCP servers, as [`AgentDefinition::mcp_servers`] reads them.
pub mod mcp {
    pub use crate::definition::mcp::McpServers;
    pub use crate::tooling::{LocalServer, McpServer, McpTransport, RemoteServer};
}

/// Permission rules and the other Claude settings, as [`AgentDefinition::claude_settings`] reads them.
pub mod settings {
    pub use crate::definition::ClaudeSettings;
    pub use crate::tooling::{ClaudePermissions, Disable, PermissionMode, PermissionRule};
}

#[cfg(feature = "digest")]
pub use definition::Digest;
pub use definition::{
    AgentDefinition, Builder, CallName, DefaultRuntime, EnvValue, Input, McpServersConfig,
    MethodList, NonBlank, PricingCoefficient, ResourceKey, RuntimeKey, RuntimeMethod,
    RuntimeMethodScope, SkillRef, SubAgentRef, TimeoutSeconds, schema,
};
#[cfg(feature = "toolkit")]
pub use fs::{MemoryFiles, Source};
pub use problem::{
    Code, Error, Fix, JsonType, Limits, Location, Pointer, Problem, ProblemDetails, Report,
    Severity,
};
pub use read::Checked;
#[cfg(feature = "snippets")]
pub use snippet::{Snippet, Snippets};
pub use value::{Extra, Field, JsonObject, Secret};
pub use {indexmap, schemars, semver, serde_json};

/// Runs the code on the pages that are not a module's docs.
#[cfg(all(doctest, feature = "toolkit"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/bundle-tool.md")]
#[doc = include_str!("../docs/calls.md")]
#[doc = include_str!("../docs/definitions.md")]
#[doc = include_str!("../docs/editing.md")]
#[doc = include_str!("../docs/problems.md")]
#[doc = include_str!("../docs/schemas.md")]
#[doc = include_str!("../docs/secrets.md")]
#[doc = include_str!("../docs/services.md")]
struct Pages;
