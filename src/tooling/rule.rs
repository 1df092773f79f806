//! What Claude Code 2.1.358 makes of a permission rule.

use super::split_rule;
use super::tools::tool_of;

/// The list that a rule is in. Some rules work in one and not in another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RuleList {
    Deny,
    Ask,
    Allow,
}

impl RuleList {
    /// In the order in which they are tried.
    pub(crate) const ALL: [Self; 3] = [Self::Deny, Self::Ask, Self::Allow];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Deny => "deny",
            Self::Ask => "ask",
            Self::Allow => "allow",
        }
    }
}

/// A rule that Claude Code loads.
#[derive(Clone, Copy)]
pub(crate) struct ParsedRule<'a> {
    /// By its present name. It may have a `*`.
    pub(crate) tool: &'a str,
    pub(crate) scope: RuleScope<'a>,
}

/// Which calls of its tool a rule is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RuleScope<'a> {
    Whole,
    Command(CommandPattern<'a>),
    /// A line of a .gitignore, for `Read` or `Edit`.
    Path(&'a str),
    /// `Read(*)`, `Edit(*)` or `Write(*)` in `allow`: that tool alone, within the project.
    InProject,
    /// A path for a tool whose paths Claude Code never looks at, such as `Write`.
    UnheededPath(&'a str),
    Domain(&'a str),
    /// An agent or a skill.
    Name(&'a str),
    /// The start of a skill's name.
    NameStart(&'a str),
    /// A key of the call's input, and a pattern for its value.
    Input(&'a str, &'a str),
    /// A specifier that no call of this tool has.
    Other(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CommandPattern<'a> {
    Exact(&'a str),
    /// Written with a final `:*`. It is whole words, and a `*` in it is no wildcard.
    Prefix(&'a str),
    Wildcard(&'a str),
}

/// Why Claude Code skips a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Invalid {
    Blank,
    Unclosed,
    EmptyParentheses,
    LowerCase,
    EmptyPrefix,
    PrefixOfPath,
    NoDomain,
    SearchPattern,
    ServerSpecifier,
    AllowedGlob,
}

/// The inputs of `Bash` that a rule may name. Its `command` is not one.
const BASH_INPUTS: [&str; 4] =
    ["timeout", "description", "run_in_background", "dangerouslyDisableSandbox"];
const UNHEEDED_PATH_TOOLS: [&str; 6] =
    ["Write", "MultiEdit", "NotebookEdit", "NotebookRead", "Glob", "Grep"];

impl<'a> ParsedRule<'a> {
    pub(crate) fn of(rule: &'a str, list: RuleList) -> Result<Self, Invalid> {
        let (written, specifier) = split_rule(rule);
        if rule.trim().is_empty() {
            return Err(Invalid::Blank);
        }
        if specifier.is_none() && rule.contains(['(', ')']) {
            return Err(Invalid::Unclosed);
        }
        if specifier == Some("") {
            return Err(Invalid::EmptyParentheses);
        }
        // A name with `_` may be a server's tool, and those start in lower case.
        if written.starts_with(char::is_lowercase) && !written.contains('_') {
            return Err(Invalid::LowerCase);
        }
        if list == RuleList::Allow && written.contains('*') && !is_glob_within_server(written) {
            return Err(Invalid::AllowedGlob);
        }
        let tool = tool_of(rule);
        let scope = match specifier {
            None => RuleScope::Whole,
            Some(specifier) => scope(tool, specifier, list)?,
        };
        Ok(Self { tool, scope })
    }
}

fn is_glob_within_server(name: &str) -> bool {
    let server = name.strip_prefix("mcp__").and_then(|rest| rest.split_once("__"));
    server.is_some_and(|(server, _)| !server.contains('*'))
}

fn scope<'a>(tool: &str, specifier: &'a str, list: RuleList) -> Result<RuleScope<'a>, Invalid> {
    let is_allow = list == RuleList::Allow;
    let input = match specifier.split_once(':') {
        Some((key, value)) if !is_allow && is_key(key) => Some((key, value)),
        _ => None,
    };
    if tool.starts_with("mcp__") {
        let (key, value) = input.ok_or(Invalid::ServerSpecifier)?;
        return Ok(RuleScope::Input(key, value));
    }
    let takes_path = matches!(tool, "Read" | "Edit") || UNHEEDED_PATH_TOOLS.contains(&tool);
    Ok(match (tool, input) {
        ("Read" | "Edit" | "Write", _) if specifier == "*" && is_allow => RuleScope::InProject,
        _ if specifier == "*" => RuleScope::Whole,
        ("Bash", Some((key, value))) if BASH_INPUTS.contains(&key) => RuleScope::Input(key, value),
        ("Bash", _) if specifier == ":*" => return Err(Invalid::EmptyPrefix),
        ("Bash" | "PowerShell", _) => RuleScope::Command(CommandPattern::of(specifier)),
        _ if takes_path && specifier.contains(":*") => return Err(Invalid::PrefixOfPath),
        ("Read" | "Edit", _) => RuleScope::Path(specifier),
        _ if takes_path => RuleScope::UnheededPath(specifier),
        ("WebFetch", _) => match specifier.strip_prefix("domain:") {
            Some("*") => RuleScope::Whole,
            Some(domain) if !domain.contains("://") => RuleScope::Domain(domain),
            _ => return Err(Invalid::NoDomain),
        },
        ("WebSearch", _) if specifier.contains(['*', '?']) => return Err(Invalid::SearchPattern),
        ("Skill", _) => {
            let name = specifier.strip_prefix('/').unwrap_or(specifier);
            match name.strip_suffix(":*").or(name.strip_suffix(" *")) {
                Some(start) => RuleScope::NameStart(start),
                None => RuleScope::Name(name),
            }
        }
        // A plugin's agent is `plugin:name`, which looks like an input.
        ("Agent", Some((key @ ("model" | "isolation" | "run_in_background"), value))) => {
            RuleScope::Input(key, value)
        }
        ("Agent", _) => RuleScope::Name(specifier),
        (_, Some((key, value))) => RuleScope::Input(key, value),
        (_, None) => RuleScope::Other(specifier),
    })
}

fn is_key(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

impl<'a> CommandPattern<'a> {
    #[cfg(feature = "toolkit")]
    pub(crate) fn text(self) -> &'a str {
        let (Self::Exact(text) | Self::Prefix(text) | Self::Wildcard(text)) = self;
        text
    }

    fn of(specifier: &'a str) -> Self {
        if let Some(prefix) = specifier.strip_suffix(":*") {
            return Self::Prefix(prefix);
        }
        if specifier.replace(r"\*", "").contains('*') {
            return Self::Wildcard(specifier.trim());
        }
        Self::Exact(specifier)
    }
}
