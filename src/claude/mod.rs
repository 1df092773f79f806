#![doc = include_str!("../../docs/claude.md")]

pub(crate) mod access;
pub(crate) mod adapter;
mod codes;

mod file;
mod frontmatter;
mod hooks;
mod keys;
mod list;
pub(crate) mod places;
mod servers;
mod subagent;
mod text;
pub(crate) mod tools;
mod values;
mod workspace;

pub use frontmatter::Frontmatter;
pub use list::NameList;
pub use subagent::Subagent;
pub use values::{
    Color, Count, Description, Effort, EffortLevel, Isolation, McpEntry, MemoryScope, Name,
};
pub use workspace::Workspace;

pub(crate) use frontmatter::misspelt_key;
pub(crate) use list::split;

pub use crate::tooling::{LocalServer, McpServer, McpTransport, PermissionMode, RemoteServer};
