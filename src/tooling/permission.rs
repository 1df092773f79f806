//! Claude Code's permission modes and rules.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::declare::{deserialize, inline_schema, keyword, record};
use crate::problem::Context;
use crate::read::{Incoming, Read};
use crate::secret;
use crate::value::Secret;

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

    /// The one value of a key that turns a mode off.
    pub enum Disable {
        Disable = "disable",
    }
}

record! { in "AgentDefinition";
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
        /// Keeps a session out of the mode `bypassPermissions`.
        disable_bypass_permissions_mode: Option<Disable> = "disableBypassPermissionsMode",
        /// Keeps a session out of the mode `auto`.
        disable_auto_mode: Option<Disable> = "disableAutoMode",
        /// Whether to refuse a read outside the working folders, whatever `allow` says.
        block_reads_outside_working_directories: Option<bool> = "blockReadsOutsideWorkingDirectories",
        /// The same for a write.
        block_writes_outside_working_directories: Option<bool> = "blockWritesOutsideWorkingDirectories",
    }
    schema "AgentDefinitionClaudePermissions";
}

/// A permission rule: `Tool` or `Tool(specifier)`. `Debug` masks any secret in it.
///
/// Any text can be held, as Claude Code skips an invalid rule and loads the rest. A check warns of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PermissionRule(String);

impl PermissionRule {
    /// The rule as it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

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
pub(crate) fn split_rule(rule: &str) -> (&str, Option<&str>) {
    match rule.strip_suffix(')').and_then(|rule| rule.split_once('(')) {
        Some((tool, specifier)) => (tool, Some(specifier)),
        None => (rule, None),
    }
}

impl From<&str> for PermissionRule {
    fn from(rule: &str) -> Self {
        Self(rule.to_owned())
    }
}

impl From<String> for PermissionRule {
    fn from(rule: String) -> Self {
        Self(rule)
    }
}

impl fmt::Debug for PermissionRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&secret::masked(&self.0), f)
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
