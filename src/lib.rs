//! Read, build, check and write AI agent definitions.

#![cfg_attr(docsrs, feature(doc_cfg))]

// Each format uses its own part of these two, so only the full build can tell what is unused.
#[allow(dead_code, unused_imports)]
mod problem;
#[allow(dead_code, unused_imports, unused_macros)]
mod read;

mod definition;
#[cfg(feature = "snippets")]
mod snippet;

pub mod bundle;

#[cfg(any(feature = "agentcore", feature = "zhin", feature = "openclaw"))]
pub mod convert;

#[cfg(feature = "agentcore")]
pub mod agentcore;

#[cfg(feature = "openclaw")]
pub mod openclaw;

#[cfg(feature = "zhin")]
pub mod zhin;

pub use definition::{
    AgentDefinition, Builder, CallName, DefaultRuntime, EnvValue, Input, McpServersConfig,
    MethodList, NonBlank, PricingCoefficient, ResourceKey, RuntimeKey, RuntimeMethod,
    RuntimeMethodScope, SkillRef, SubAgentRef, TimeoutSeconds, schema,
};
pub use problem::{Code, Error, Location, Pointer, Problem, Report, Severity};
pub use read::{Checked, Extra, Field, JsonObject, Secret, Source};
#[cfg(feature = "snippets")]
pub use snippet::Snippet;
pub use {indexmap, schemars, semver, serde_json};
