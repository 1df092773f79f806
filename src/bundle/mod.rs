#![doc = include_str!("../../docs/bundles.md")]

mod check;
pub(crate) mod codes;
mod draft;
mod folder;
mod graph;
mod inherit;
mod set;

pub(crate) use draft::{Draft, Neighbours, stem};
pub use folder::{AgentFile, Folder};
pub use inherit::Resolved;
pub use set::Bundle;

#[cfg(feature = "digest")]
pub use crate::definition::Digest;
pub use crate::definition::{
    Change, ChangeKind, Diff, LocalServer, McpServer, McpServers, McpTransport, RemoteServer,
};
