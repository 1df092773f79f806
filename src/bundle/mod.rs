#![doc = include_str!("../../docs/bundles.md")]

mod check;
mod codes;
mod diff;
#[cfg(feature = "digest")]
mod digest;
mod edit;
mod folder;
mod graph;
mod inherit;
mod layout;
mod lint;
mod mcp;
mod pairing;
mod set;

pub use diff::{Change, ChangeKind, Diff};
#[cfg(feature = "digest")]
pub use digest::Digest;
pub use folder::{AgentFile, Folder};
pub use inherit::Resolved;
#[cfg(any(feature = "agentcore", feature = "openclaw"))]
pub(crate) use mcp::Untyped as UntypedServers;
pub use mcp::{LocalServer, McpServer, McpServers, McpTransport, RemoteServer};
pub use set::Bundle;
