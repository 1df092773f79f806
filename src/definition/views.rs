//! The typed views of the MCP and Claude settings.

pub use super::claude::{ClaudePermissions, ClaudeSettings};
pub use super::mcp::McpServers;
pub use crate::tooling::{
    LocalServer, McpServer, McpTransport, PermissionMode, PermissionRule, RemoteServer,
};
