//! Which tools a hook's `matcher` is for.

use regex::bytes::{Regex, RegexBuilder};

use crate::claude::json::ignored;
use crate::problem::{Problem, words};
use crate::tooling::decide::hooks::listed_tools;
use crate::tooling::tools::{all_names, is_known, meant_by, tool_of};

/// No tool's name is anywhere near so long, and a longer expression is not compiled.
const MAX_BYTES: usize = 2_000;

const ABOUT_TOOLS: [&str; 5] =
    ["PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionRequest", "PermissionDenied"];

#[rustfmt::skip]
const WITHOUT_MATCHER: [&str; 9] = [
    "Stop", "UserPromptSubmit", "PostToolBatch", "TeammateIdle", "TaskCreated", "TaskCompleted",
    "WorktreeCreate", "WorktreeRemove", "CwdChanged",
];

enum Matcher<'a> {
    All,
    Names(Vec<&'a str>),
    Expression(Regex),
    /// JavaScript refuses it too.
    Invalid,
    /// JavaScript may take it, as with a look-ahead.
    Unread,
}

impl<'a> Matcher<'a> {
    fn of(text: &'a str) -> Self {
        if matches!(text, "" | "*" | ".*") {
            return Self::All;
        }
        if let Some(names) = listed_tools(text) {
            return Self::Names(names);
        }
        if text.len() <= MAX_BYTES
            && let Ok(expression) =
                RegexBuilder::new(text).unicode(false).size_limit(1 << 18).build()
        {
            return Self::Expression(expression);
        }
        let is_unbalanced =
            !text.contains(['\\', '[']) && text.matches('(').count() != text.matches(')').count();
        if is_unbalanced
            || text.starts_with(['*', '+', '?'])
            || text.contains("(*")
            || text.contains("|*")
        {
            return Self::Invalid;
        }
        Self::Unread
    }
}

pub(super) fn is_about_tools(event: &str) -> bool {
    ABOUT_TOOLS.contains(&event)
}

pub(in crate::claude) fn may_match(matcher: &str, tool: &str) -> bool {
    match Matcher::of(matcher) {
        Matcher::All | Matcher::Unread => true,
        Matcher::Names(names) => names.iter().any(|name| tool_of(name) == tool),
        // An expression is also tried on a tool's former name.
        Matcher::Expression(expression) => {
            expression.is_match(tool.as_bytes()) || tool == "Agent" && expression.is_match(b"Task")
        }
        Matcher::Invalid => false,
    }
}

pub(super) fn flaw(event: &str, text: &str) -> Option<Problem> {
    let never = |cause: &str| ignored(format!("{cause}, so these hooks never run for it"));
    match Matcher::of(text) {
        Matcher::All => None,
        _ if WITHOUT_MATCHER.contains(&event) => Some(
            ignored(format!("`{event}` has no matcher, so these hooks run every time"))
                .with_help("remove it"),
        ),
        _ if !is_about_tools(event) => None,
        Matcher::Unread => None,
        Matcher::Invalid => Some(
            never("this is no valid regular expression")
                .with_help("write tools' names with `|` between them"),
        ),
        Matcher::Expression(expression) => {
            if text.contains("mcp") || all_names().any(|tool| expression.is_match(tool.as_bytes()))
            {
                return None;
            }
            let help =
                "write the tool's name here, and a rule such as `Bash(git *)` in the hook's `if`";
            Some(
                never("a matcher is tried on the tool's name alone, and this matches none")
                    .with_help(help),
            )
        }
        Matcher::Names(names) => names.into_iter().find_map(|name| {
            let problem = never(&format!("{} is no tool's name", words::quote(name)));
            match name.strip_prefix("mcp__") {
                Some(server) if !server.contains("__") => {
                    Some(problem.with_help("for all its tools, add `__.*`"))
                }
                _ if is_known(name) => None,
                _ if name.contains(' ') => Some(problem.with_help("write `|` between names")),
                _ => Some(problem.with_help(format!("did you mean `{}`?", meant_by(name)?))),
            }
        }),
    }
}
