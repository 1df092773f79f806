//! The typed views of the MCP and Claude settings.

pub use super::claude::ClaudeSettings;
pub use super::mcp::McpServers;
pub use crate::tooling::{
    ClaudePermissions, Disable, LocalServer, McpServer, McpTransport, PermissionMode,
    PermissionRule, RemoteServer,
};
