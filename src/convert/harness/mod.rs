//! To and from an AgentCore harness.

mod export;
mod import;

/// Whether a name is that of a harness's own tool, or of one that it declares.
fn has_tool(name: &str) -> bool {
    matches!(name, "shell" | "file_operations") || name.starts_with('@')
}
