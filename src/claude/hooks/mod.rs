//! What runs when something happens in a session.

mod check;
mod matcher;

use indexmap::IndexMap;
use serde_json::Number;

pub(super) use check::{check_events, check_file, check_frontmatter, check_strays};
pub(super) use matcher::may_match;

use super::json::{JsonFile, json_document};
use crate::declare::{keyword, record, text};
use crate::value::{Secret, js};

#[rustfmt::skip]
const EVENTS: [&str; 35] = [
    "PreToolUse", "PostToolUse", "PostToolUseFailure", "PostToolBatch", "Notification",
    "UserPromptSubmit", "UserPromptExpansion", "SessionStart", "SessionEnd", "Stop", "StopFailure",
    "Interrupt", "SubagentStart", "SubagentStop", "PreCompact", "PostCompact", "PreModelSwitch",
    "PostModelSwitch", "PermissionRequest", "PermissionDenied", "Setup", "TeammateIdle",
    "TaskCreated", "TaskCompleted", "Elicitation", "ElicitationResult", "ConfigChange",
    "WorktreeCreate", "WorktreeRemove", "InstructionsLoaded", "CwdChanged", "FileChanged",
    "DirectoryAdded", "MessageDisplay", "PreSkillShellCommand",
];

/// The hooks of each event.
pub type Hooks = IndexMap<HookEvent, Vec<HookGroup>>;

text! {
    /// When a hook runs, such as `PreToolUse`. Releases add events, so it may be any name that is not
    /// blank. A check warns of one that Claude Code 2.1.358 does not have.
    pub struct HookEvent;
    check js::not_blank;
    schema { "type": "string", "minLength": 1 }
}

keyword! {
    /// What a hook does.
    pub enum HookKind {
        /// It runs its `command`.
        Command = "command",
        /// It posts to its `url`.
        Http = "http",
        /// It has a model answer its `prompt`.
        Prompt = "prompt",
        /// It gives its `prompt` to a subagent.
        Agent = "agent",
        /// It calls the `tool` of a `server`.
        McpTool = "mcp_tool",
    }
}

record! { in "Claude";
    /// A plugin's `hooks/hooks.json`.
    pub struct HooksFile + extra(Keep) {
        /// The hooks of each event.
        hooks: Hooks = "hooks" required,
    }

    /// The hooks that run for some tools, or for some causes of an event.
    pub struct HookGroup + extra(Keep) {
        /// Names with `|` between them, or a regular expression. Without it, the hooks always run.
        matcher: Option<String> = "matcher",
        /// What runs.
        hooks: Vec<Hook> = "hooks" required,
    }

    /// One thing that runs. Which of its keys it needs depends on its kind.
    pub struct Hook + extra(Keep) {
        /// What it does.
        kind: HookKind = "type" required,
        /// The shell command. It stops a call by exiting with 2.
        command: Option<Secret> = "command",
        /// The address to post to.
        url: Option<Secret> = "url",
        /// What a model is asked.
        prompt: Option<String> = "prompt",
        /// The MCP server to call.
        server: Option<String> = "server",
        /// That server's tool.
        tool: Option<String> = "tool",
        /// A permission rule, which a call must match for the hook to run.
        condition: Option<crate::tooling::PermissionRule> = "if",
        /// After how many seconds it is given up.
        timeout: Option<Number> = "timeout",
        /// Whether it runs in the background, where it can stop nothing.
        is_async: Option<bool> = "async" default(false),
    }
}

json_document!(HooksFile, JsonFile::Hooks);

pub(super) fn is_event(name: &str) -> bool {
    EVENTS.contains(&name)
}

impl Hook {
    /// One that runs a shell command.
    pub fn command(command: &str) -> Self {
        Self { command: Some(command.into()), ..Self::new(HookKind::Command) }
    }
}
