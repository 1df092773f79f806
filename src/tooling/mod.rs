//! Permission rules, MCP servers and their environments, in Claude Code's notation. Its subagents
//! have them, and a definition's free-form fields are read so.

mod env;
mod mcp;
mod permission;
#[cfg(feature = "toolkit")]
mod rule_access;
pub(crate) mod secrets;
#[cfg(feature = "toolkit")]
mod server_access;

pub use env::EnvValue;
pub use mcp::{LocalServer, McpServer, McpTransport, RemoteServer};
pub use permission::{PermissionMode, PermissionRule};

pub(crate) use mcp::read_server;
#[cfg(feature = "toolkit")]
pub(crate) use permission::split_rule;
#[cfg(feature = "toolkit")]
pub(crate) use rule_access::{MODES, meaning};
#[cfg(feature = "toolkit")]
pub(crate) use server_access::{SERVER, SERVERS};
