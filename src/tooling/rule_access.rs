//! What a permission rule or mode stands for in a review.

use compact_str::format_compact;

use super::split_rule;
use crate::access::{Meaning, literal};

/// The permission modes, from the least that is done unasked to the most.
pub(crate) const MODES: &[&str] =
    &["plan dontAsk", "default", "acceptEdits auto", "bypassPermissions"];

/// Every call of a tool is spelled `Tool(specifier)`, so that `Tool` is the pattern `Tool(*)`.
pub(crate) fn meaning(rule: &str) -> Meaning {
    let (tool, specifier) = split_rule(rule);
    // `Task` is the former name of Claude Code's `Agent` tool.
    let tool = if tool == "Task" && matches!(specifier, None | Some("*")) { "Agent" } else { tool };
    let server = tool.strip_prefix("mcp__").map(|rest| rest.strip_suffix("__*").unwrap_or(rest));
    match (server, specifier) {
        (Some(server), None) if !server.contains("__") && !server.contains('*') => {
            Meaning::pattern(format_compact!("mcp__{}__*", literal(server)))
        }
        // Whether this is a pattern depends on the list that it is in.
        _ if tool.contains('*') => within(tool.split('*').next().unwrap_or_default(), rule),
        _ if tool.contains('(') => Meaning::name(rule),
        (_, None | Some("*")) => Meaning::pattern(format_compact!("{}(*)", literal(tool))),
        (_, Some(command)) if tool == "Bash" => {
            let command =
                command.strip_suffix(":*").map_or(command.to_owned(), |start| format!("{start} *"));
            // With this space, `git *` covers `git` alone too.
            let end = if command.ends_with('*') { "" } else { " " };
            Meaning::pattern(format_compact!("Bash({}{end})", command.replace('%', "%25")))
        }
        // The globs of paths and hosts have rules of their own.
        (_, Some(specifier)) => match specifier.find(['*', '?', '[', '{']) {
            Some(wildcard) => {
                let start = literal(&rule[..=tool.len() + wildcard]);
                Meaning::within(&format!("{start}*)"), rule)
            }
            None => Meaning::name(rule),
        },
    }
}

fn within(start: &str, rule: &str) -> Meaning {
    Meaning::within(&format!("{}*", literal(start)), rule)
}
