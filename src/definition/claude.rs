//! A typed view of `claudeJsonConfig`.

use std::fmt;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::{AgentDefinition, EnvValue, McpServer};
use crate::declare::{deserialize, inline_schema, keyword, record};
use crate::problem::{Context, Error, Report};
use crate::read::{Incoming, Read, json};
use crate::value::{JsonObject, Secret, js};

record! { in "AgentDefinition";
    /// The Claude settings of a definition.
    ///
    /// The contract leaves `claudeJsonConfig` open. Reading it as Claude Code's settings is this
    /// crate's convention.
    pub struct ClaudeSettings + extra(Keep) {
        /// Which tools run, and which of those unasked.
        permissions: Option<ClaudePermissions> = "permissions",
        /// Environment variables, by name.
        env: Option<IndexMap<String, EnvValue>> = "env",
        /// MCP servers, by name.
        mcp_servers: Option<IndexMap<String, McpServer>> = "mcpServers",
        /// The commands that run on events, by event.
        hooks: Option<Secret<JsonObject>> = "hooks",
    }
    schema "AgentDefinitionClaudeSettings";

    /// Claude Code's permission rules. `deny` is tried first, then `ask`, then `allow`.
    pub struct ClaudePermissions + extra(Keep) {
        /// What runs unasked.
        allow: Option<Vec<PermissionRule>> = "allow",
        /// What needs approval.
        ask: Option<Vec<PermissionRule>> = "ask",
        /// What is refused.
        deny: Option<Vec<PermissionRule>> = "deny",
        /// What happens to a call that no rule covers.
        default_mode: Option<PermissionMode> = "defaultMode" default("default"),
        /// The folders that tools may work in, besides the working one.
        additional_directories: Option<Vec<Secret>> = "additionalDirectories",
    }
    schema "AgentDefinitionClaudePermissions";
}

keyword! {
    /// How much Claude Code does unasked.
    pub enum PermissionMode {
        Plan = "plan",
        DontAsk = "dontAsk",
        Default = "default",
        /// Another name for `default`.
        Manual = "manual",
        AcceptEdits = "acceptEdits",
        Auto = "auto",
        BypassPermissions = "bypassPermissions",
    }
}

/// A permission rule: `Tool` or `Tool(specifier)`. `Debug` hides the specifier, which may be a
/// command with a token in it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PermissionRule(String);

impl PermissionRule {
    /// The tool, such as `Bash` or `mcp__github`.
    pub fn tool(&self) -> &str {
        split_rule(&self.0).0
    }

    /// What is between the parentheses, if there are any.
    pub fn specifier(&self) -> Option<&str> {
        split_rule(&self.0).1
    }
}

/// A rule's tool and specifier.
pub(super) fn split_rule(rule: &str) -> (&str, Option<&str>) {
    match rule.strip_suffix(')').and_then(|rule| rule.split_once('(')) {
        Some((tool, specifier)) => (tool, Some(specifier)),
        None => (rule, None),
    }
}

/// A rule without its specifier, nor whatever else follows the tool's name.
pub(super) fn masked_rule(rule: &str) -> String {
    let end = rule.find(|c: char| !c.is_alphanumeric() && !"_-.*".contains(c));
    match rule.split_at(end.unwrap_or(rule.len())) {
        (tool, "" | "(*)") => tool.to_owned(),
        (tool, _) => format!("{tool}(…)"),
    }
}

impl fmt::Debug for PermissionRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&masked_rule(&self.0), f)
    }
}

impl Read for PermissionRule {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        String::read(value, cx).map(Self)
    }
}

impl Serialize for PermissionRule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

deserialize!(PermissionRule);
inline_schema!(PermissionRule, { "type": "string" });

impl AgentDefinition {
    /// Reads `claudeJsonConfig` as Claude Code's settings. Absent, null or a blank string is no
    /// setting.
    ///
    /// # Errors
    ///
    /// If the string does not hold such settings. The definition is valid all the same. Pointers
    /// go on into the JSON that it holds.
    ///
    /// ```
    /// use agent_definition::AgentDefinition;
    ///
    /// let agent = AgentDefinition::builder("a")
    ///     .claude_json_config(r#"{"permissions": {"deny": ["Bash(rm:*)"]}}"#)
    ///     .build()?;
    /// let denied = agent.claude_settings()?.permissions.and_then(|it| it.deny).unwrap();
    /// assert_eq!((denied[0].tool(), denied[0].specifier()), ("Bash", Some("rm:*")));
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub fn claude_settings(&self) -> Result<ClaudeSettings, Error> {
        let Some(text) = self.claude_text() else { return Ok(ClaudeSettings::new()) };
        let at = crate::problem::Pointer::root().join("claudeJsonConfig");
        json::from_str(text).map_err(|error| error.map(Report::without_locations).prefixed(&at))
    }

    pub(super) fn claude_text(&self) -> Option<&str> {
        let text = self.claude_json_config.value()?.expose();
        (!js::is_blank(text)).then_some(text)
    }
}
