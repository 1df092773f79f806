//! Which tools of one platform do the job of another's. This is this crate's convention.

use super::target::Target;

/// A definition's (Claude Code's), OpenClaw's, Zhin's and a harness's name. An empty one is missing.
const TOOLS: [[&str; 4]; 10] = [
    ["Read", "read", "read_file", "file_operations"],
    ["Write", "write", "write_file", "file_operations"],
    ["Edit", "edit", "edit_file", "file_operations"],
    ["Bash", "exec", "bash", "shell"],
    ["Glob", "", "glob", ""],
    ["Grep", "", "grep", ""],
    ["", "ls", "list_dir", ""],
    ["WebSearch", "web_search", "web_search", ""],
    ["WebFetch", "web_fetch", "web_fetch", ""],
    ["", "image_generate", "generate_image", ""],
];

/// What else a target must deny, for the denial of a tool of another platform to hold.
#[rustfmt::skip]
const OTHER_WAYS: [(&str, [&[&str]; 4]); 11] = [
    ("Write", [&["NotebookEdit"], &["skill_workshop", "openclaw", "plugins"], &[], &[]]),
    ("Edit", [&["NotebookEdit"], &["skill_workshop", "openclaw", "plugins"], &[], &[]]),
    ("Read", [
        &["Grep", "Glob"],
        &["ls", "memory_get", "memory_search", "view_image", "pdf"],
        &["grep", "glob", "list_dir"],
        &[],
    ]),
    // These run code on some machine, or install or schedule what does.
    ("Bash", [
        &["PowerShell", "Monitor"],
        &["process", "terminal", "code_execution", "computer", "mobile_ui", "nodes", "gateway",
          "openclaw", "plugins", "automations"],
        &[],
        &[],
    ]),
    // OpenClaw's tools for images and PDFs take an address as well as a file.
    ("WebFetch", [&[], &["browser", "computer", "mobile_ui", "view_image", "pdf"], &[], &[]]),
    ("WebSearch", [&[], &["x_search", "browser", "computer", "mobile_ui"], &[], &[]]),
    ("Agent", [&[], &["sessions_spawn"], &[], &[]]),
    ("Task", [&[], &["sessions_spawn"], &[], &[]]),
    ("CronCreate", [&[], &["automations"], &[], &[]]),
    ("automations", [&["CronCreate"], &[], &[], &[]]),
    ("cron", [&["CronCreate"], &[], &[], &[]]),
];

impl Target {
    fn column(self) -> usize {
        match self {
            Self::Definition => 0,
            #[cfg(feature = "claude")]
            Self::Claude => 0,
            #[cfg(feature = "openclaw")]
            Self::OpenClaw => 1,
            #[cfg(feature = "zhin")]
            Self::Zhin => 2,
            #[cfg(feature = "agentcore")]
            Self::Harness => 3,
        }
    }

    /// This target's tools that do some of the job of `tool`, which may be any platform's.
    pub(super) fn equivalents(self, tool: &str) -> impl Iterator<Item = &'static str> {
        jobs(tool).map(move |job| TOOLS[job][self.column()]).filter(|name| !name.is_empty())
    }

    /// Every tool of this target's that the table has.
    #[cfg(feature = "openclaw")]
    pub(super) fn usual_tools(self) -> impl Iterator<Item = &'static str> {
        TOOLS.iter().map(move |job| job[self.column()]).filter(|name| !name.is_empty())
    }

    pub(super) fn other_ways(self, denied: &str) -> impl Iterator<Item = &'static str> {
        let is_it =
            move |tool: &str| tool == denied || jobs(denied).any(|job| TOOLS[job][0] == tool);
        let rows = OTHER_WAYS.iter().filter(move |(tool, _)| is_it(tool));
        rows.flat_map(move |(_, ways)| ways[self.column()]).copied()
    }

    /// The names to deny here in place of `denied`, or `None` if none would do: for a part of a
    /// tool, a variable, and an MCP server's tool or a pattern where the target has none.
    pub(super) fn refusals(self, denied: &str) -> Option<Vec<String>> {
        let is_name =
            |c: char| c.is_alphanumeric() || "_-.".contains(c) || c == '*' && self.has_patterns();
        if denied.starts_with("mcp__") {
            let name = denied.strip_suffix("__*").unwrap_or(denied);
            let is_kept = self.has_server_tools() && name.chars().all(is_name);
            return if is_kept { Some(vec![denied.to_owned()]) } else { None };
        }
        if denied.is_empty() || !denied.chars().all(is_name) {
            return None;
        }
        // These only lead to skills or to other agents, whose lists are compared by themselves.
        if let Some((_, owner)) =
            [("Skill", "claude"), ("load_skill", "zhin"), ("sessions_send", "openclaw")]
                .iter()
                .find(|(tool, _)| *tool == denied)
            && *owner != self.format()
        {
            return Some(Vec::new());
        }
        let mut names: Vec<_> = self.equivalents(denied).collect();
        // OpenClaw, which alone has tools of these names, has a second way to do each.
        if names.iter().any(|name| matches!(*name, "write" | "edit")) {
            names.push("apply_patch");
        }
        if names.is_empty() {
            names.push(denied);
        }
        Some(names.into_iter().map(str::to_owned).collect())
    }

    /// Whether a denial may have a `*`.
    fn has_patterns(self) -> bool {
        match self {
            #[cfg(feature = "openclaw")]
            Self::OpenClaw => true,
            _ => false,
        }
    }

    /// Whether it names the tools of an MCP server as `mcp__SERVER__TOOL`.
    fn has_server_tools(self) -> bool {
        match self {
            #[cfg(feature = "claude")]
            Self::Claude => true,
            _ => false,
        }
    }
}

/// The rows that name `tool`.
pub(super) fn jobs(tool: &str) -> impl Iterator<Item = usize> {
    let is_it = move |name: &&str| !name.is_empty() && name.eq_ignore_ascii_case(tool);
    (0..TOOLS.len()).filter(move |&job| TOOLS[job].iter().any(is_it))
}
