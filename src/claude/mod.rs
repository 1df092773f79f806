#![doc = include_str!("../../docs/claude.md")]

pub(crate) mod access;
pub(crate) mod adapter;
mod codes;

mod file;
mod frontmatter;
mod hooks;
mod json;
mod keys;
mod list;
mod mcp;
mod parts;
pub(crate) mod places;
mod plugin;
mod project;
mod reader;
mod role;
mod salvage;
mod scripts;
mod servers;
mod settings;
mod skill;
mod subagent;
mod text;
pub(crate) mod tools;
mod values;
mod workspace;

pub use frontmatter::Frontmatter;
pub use hooks::{Hook, HookEvent, HookGroup, HookKind, Hooks, HooksFile};
pub use list::NameList;
pub use mcp::McpConfig;
pub use plugin::{
    Marketplace, MarketplaceOwner, MarketplacePlugin, PluginManifest, PluginPath, PluginPaths,
    PluginSource,
};
pub use project::Project;
pub use settings::{
    PluginSwitch, Sandbox, SandboxFilesystem, SandboxNetwork, Settings, SkillOverride,
};
pub use skill::{Skill, SkillContext, SkillFrontmatter};
pub use subagent::Subagent;
pub use values::{
    Color, Count, Description, Effort, EffortLevel, Isolation, McpEntry, MemoryScope, Name,
};
pub use workspace::Workspace;

pub(crate) use frontmatter::misspelt_key;
pub(crate) use list::split;

pub use crate::tooling::{LocalServer, McpServer, McpTransport, PermissionMode, RemoteServer};
