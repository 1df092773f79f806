//! Claude Code's permission modes and rules.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::declare::{deserialize, inline_schema, keyword};
use crate::problem::Context;
use crate::read::{Incoming, Read};
use crate::secret;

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

/// A permission rule: `Tool` or `Tool(specifier)`. `Debug` masks any secret in it.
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
pub(crate) fn split_rule(rule: &str) -> (&str, Option<&str>) {
    match rule.strip_suffix(')').and_then(|rule| rule.split_once('(')) {
        Some((tool, specifier)) => (tool, Some(specifier)),
        None => (rule, None),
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
