//! Tool names and permission rules, read as Claude Code reads them, by this crate's convention.

use std::sync::Arc;

use compact_str::format_compact;

use crate::access::{Entry, List, Meaning, Names, Place, Rule, Set, Use, literal};
use crate::definition::AgentDefinition;
use crate::definition::claude::split_rule;

pub(super) static TOOLS: Use = Use::tools(meaning);

pub(super) fn enabled(agent: &AgentDefinition, place: Place) -> Arc<Rule> {
    let Some(tools) = agent.enabled_tools.value() else { return rule(Set::default(), place) };
    let entries = tools
        .iter()
        .enumerate()
        .map(|(index, tool)| Entry::new(meaning(tool), tool.as_str(), place.at(index)));
    rule(Set::only(List::new(place.clone(), entries.collect())), place)
}

/// The tools of a parent that is out of reach.
pub(super) fn inherited(place: Place) -> Arc<Rule> {
    let entry = Entry::new(Meaning::unknown("\0parent"), "(its parent's tools)", place.clone());
    rule(Set::only(List::new(place.clone(), vec![entry])), place)
}

fn rule(set: Set, place: Place) -> Arc<Rule> {
    Rule::names("tools", place, Names::new(&TOOLS, set)).shared()
}

/// Every call of a tool is spelled `Tool(specifier)`, so that `Tool` is the pattern `Tool(*)`.
pub(super) fn meaning(rule: &str) -> Meaning {
    let (tool, specifier) = split_rule(rule);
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
