//! The names of Claude Code's tools.

use super::split_rule;
use crate::problem::words;

#[rustfmt::skip]
const BUILT_IN: [&str; 44] = [
    "Agent", "Artifact", "AskUserQuestion", "Bash", "CronCreate", "CronDelete", "CronList", "Edit",
    "EndConversation", "EnterPlanMode", "EnterWorktree", "ExitPlanMode", "ExitWorktree", "Glob",
    "Grep", "ListAgents", "ListMcpResourcesTool", "LSP", "Monitor", "NotebookEdit", "PowerShell",
    "PushNotification", "Read", "ReadMcpResourceTool", "RemoteTrigger", "ReportFindings",
    "ScheduleWakeup", "SendMessage", "SendUserFile", "ShareOnboardingGuide", "Skill", "TaskCreate",
    "TaskGet", "TaskList", "TaskOutput", "TaskStop", "TaskUpdate", "TodoWrite", "ToolSearch",
    "WaitForMcpServers", "WebFetch", "WebSearch", "Workflow", "Write",
];

/// The tools of earlier releases. None is a slip for a tool of today.
const RETIRED: [&str; 6] =
    ["LS", "MultiEdit", "NotebookRead", "TodoRead", "BashOutput", "SlashCommand"];

/// The tool that an entry gives or takes, whole and by its present name.
pub(crate) fn tool_of(entry: &str) -> &str {
    match split_rule(entry).0 {
        "Task" => "Agent",
        "KillShell" | "KillBash" => "TaskStop",
        tool => tool,
    }
}

/// Whether an entry may name some tool. `*` is a wildcard only for all of an MCP server.
pub(crate) fn is_known(entry: &str) -> bool {
    match tool_of(entry).strip_prefix("mcp__") {
        Some(rest) => !rest.strip_suffix("__*").unwrap_or(rest).contains('*'),
        None => BUILT_IN.contains(&tool_of(entry)),
    }
}

pub(crate) fn is_retired(tool: &str) -> bool {
    RETIRED.iter().any(|retired| words::is_respelling(tool, retired))
}

/// The tool that a name is a slip for.
pub(crate) fn meant_by(tool: &str) -> Option<&'static str> {
    if is_retired(tool) || tool.contains('*') {
        return None;
    }
    BUILT_IN.into_iter().find(|known| words::is_slip_of(tool, known))
}

/// The names of all tools, those of earlier releases too.
#[cfg(feature = "claude")]
pub(crate) fn all_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.into_iter().chain(RETIRED).chain(["Task"])
}

/// The entry that stands for all the tools of a server.
#[cfg(feature = "toolkit")]
pub(crate) fn server_tools(server: &str) -> String {
    format!(
        "mcp__{}",
        server.replace(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c), "_")
    )
}
