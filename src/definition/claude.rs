//! A typed view of `claudeJsonConfig`.

use indexmap::IndexMap;

use super::AgentDefinition;
use crate::declare::record;
use crate::problem::{Code, Context, Error, Problem, Report, words};
use crate::read::json;
use crate::tooling::{ClaudePermissions, EnvValue, McpServer, rule_lint};
use crate::value::{JsonObject, Secret, Tree, js};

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

}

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
        settings_in(text).map_err(|error| error.prefixed(&at))
    }

    pub(super) fn claude_text(&self) -> Option<&str> {
        let text = self.claude_json_config.value()?.expose();
        if js::is_blank(text) { None } else { Some(text) }
    }
}

pub(super) fn settings_in(text: &str) -> Result<ClaudeSettings, Error> {
    json::from_str(text).map_err(|error| error.map(Report::without_locations))
}

pub(super) fn check_rules(text: &str, cx: &mut Context) {
    let Ok(settings) = json::from_str::<Tree>(text) else { return };
    if let Some(permissions) = settings.get("permissions") {
        cx.within("permissions", |cx| rule_lint::check_lists(permissions, cx));
    }
    for key in misplaced_rules(&settings) {
        cx.warn(|| {
            let message = format!(
                "Claude Code does not read {} here, so its rules do nothing",
                words::quote(key)
            );
            Problem::new(Code::UNKNOWN_KEY, message).with_help("rules go in `permissions`").at(key)
        });
    }
}

/// The keys that are meant to hold permission rules, and are not where those go.
pub(super) fn misplaced_rules(settings: &Tree) -> impl Iterator<Item = &str> {
    let is_misplaced = |key: &&str| {
        matches!(*key, "allow" | "ask" | "deny")
            || *key != "permissions" && words::is_slip_of(key, "permissions")
    };
    settings.entries().map(|(key, _)| key).filter(is_misplaced)
}
