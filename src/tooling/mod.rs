//! Claude Code's notation for permission rules, settings, MCP servers and their environments. Its own
//! files have them, and a definition's free-form fields are read so.

#[cfg(feature = "toolkit")]
pub(crate) mod access;
#[cfg(feature = "toolkit")]
pub(crate) mod decide;
mod env;
mod mcp;
mod permission;
pub(crate) mod rule;
pub(crate) mod rule_lint;
pub(crate) mod secrets;
pub(crate) mod tools;

pub use env::EnvValue;
pub use mcp::{LocalServer, McpServer, McpTransport, RemoteServer};
pub use permission::{ClaudePermissions, Disable, PermissionMode, PermissionRule};

#[cfg(feature = "toolkit")]
pub(crate) use access::{SERVER, SERVERS, meaning};
pub(crate) use mcp::read_server;
#[cfg(feature = "toolkit")]
pub(crate) use mcp::turned_off_servers;
pub(crate) use permission::split_rule;
