//! Permission rules, MCP servers and their environments, in Claude Code's notation. Its subagents
//! have them, and a definition's free-form fields are read so.

mod env;
mod mcp;
mod permission;
mod rule_access;
pub(crate) mod secrets;
mod server_access;

pub use env::EnvValue;
pub use mcp::{LocalServer, McpServer, McpTransport, RemoteServer};
pub use permission::{PermissionMode, PermissionRule};

pub(crate) use mcp::read_server;
pub(crate) use permission::split_rule;
pub(crate) use rule_access::{MODES, meaning};
pub(crate) use server_access::{SERVER, SERVERS};
