//! The calls that a permission rule stands for.
//!
//! Every call is spelled `Tool(specifier)`, so that `Tool` is the pattern `Tool(*)`.

use compact_str::{CompactString, format_compact};

use super::paths::PathPattern;
use crate::access::{Meaning, literal};
use crate::tooling::rule::{CommandPattern, ParsedRule, RuleList, RuleScope};
use crate::tooling::split_rule;

/// An item of a list of tools, or a question about one.
pub(crate) fn meaning(rule: &str) -> Meaning {
    let (tool, specifier) = split_rule(rule);
    let is_server = tool
        .strip_prefix("mcp__")
        .and_then(|it| it.strip_suffix("__*"))
        .is_some_and(|it| !it.contains('*'));
    // Whether this is a pattern depends on the program that reads the list.
    if tool.contains('*') && !is_server {
        let start = tool.split('*').next().unwrap_or_default();
        return Meaning::within(&format!("{}*", literal(start)), rule);
    }
    match ParsedRule::of(rule, RuleList::Allow) {
        Ok(ParsedRule { tool, scope: RuleScope::InProject }) => {
            of_scope(tool, RuleScope::Whole, RuleList::Allow)
        }
        Ok(ParsedRule { tool, scope: RuleScope::Command(pattern) })
            if has_shell_syntax(pattern.text()) =>
        {
            exact_line(tool, specifier.unwrap_or_default())
        }
        // A program that resolves it would let the call out of the folder that the path starts in.
        Ok(ParsedRule { tool, scope: RuleScope::Path(path) | RuleScope::UnheededPath(path) })
            if leads_up(path) =>
        {
            Meaning::within(&format!("{tool}(*)"), rule)
        }
        Ok(ParsedRule { tool, scope }) => of_scope(tool, scope, RuleList::Allow),
        // Another platform's tool may have any name.
        Err(_) => match split_rule(rule) {
            (tool, None | Some("*")) => of_scope(tool, RuleScope::Whole, RuleList::Allow),
            (tool, Some(specifier)) => of_scope(tool, RuleScope::Other(specifier), RuleList::Allow),
        },
    }
}

/// An item of a definition's list. Claude Code's rules ignore the case of a path, and so would reach a second folder
/// on Linux.
pub(crate) fn listed_meaning(rule: &str) -> Meaning {
    match ParsedRule::of(rule, RuleList::Allow) {
        Ok(ParsedRule { tool, scope: RuleScope::Path(path) | RuleScope::UnheededPath(path) })
            if !leads_up(path) =>
        {
            of_path(&format!("{tool}("), path, RuleList::Allow)
        }
        _ => meaning(rule),
    }
}

fn leads_up(path: &str) -> bool {
    path.split('/').any(|name| name == "..")
}

/// All that a rule of the settings bears on. One for a path reaches beyond its own tool.
pub(super) fn meanings(ParsedRule { tool, scope }: ParsedRule<'_>, list: RuleList) -> Vec<Meaning> {
    if let (RuleList::Allow, RuleScope::Command(CommandPattern::Exact(command))) = (list, scope)
        && is_beyond_patterns(command)
    {
        return vec![exact_line(tool, command)];
    }
    let RuleScope::Path(path) = scope else { return vec![of_scope(tool, scope, list)] };
    // A command that reads or writes the path is spelled as no real command can be.
    let calls: &[&str] = match (tool, list) {
        ("Read", RuleList::Allow) => &["Read("],
        ("Read", _) => &["Read(", "Grep(", "Bash(%read "],
        (_, RuleList::Allow) => &["Edit(", "Write(", "Read("],
        _ => &["Edit(", "Write(", "Bash(%write "],
    };
    calls.iter().map(|call| of_path(call, &path.to_lowercase(), list)).collect()
}

/// A rule for exactly one command spares it checks that Claude Code makes under a pattern.
fn is_beyond_patterns(command: &str) -> bool {
    let program = command.split(' ').next().unwrap_or(command);
    has_shell_syntax(command)
        || ["find", "sed", "awk", "jq", "xargs", "cp", "mv", "eval", "source"].contains(&program)
}

/// Whether a line may be more than one plain command.
pub(crate) fn has_shell_syntax(line: &str) -> bool {
    line.contains(['$', '`', '>', '<', '&', '|', ';', '#']) || line.contains(char::is_control)
}

/// One whole line. It is spelled in digits, so that no pattern for a command matches a part of it.
pub(crate) fn exact_line(tool: &str, line: &str) -> Meaning {
    let digits: String = line.bytes().map(|byte| format_compact!("%{byte:03}")).collect();
    Meaning::pattern(format!("{tool}({digits})"))
}

fn of_scope(tool: &str, scope: RuleScope<'_>, list: RuleList) -> Meaning {
    let name = name_pattern(tool);
    let call = |specifier: &str| name.clone() + "(" + specifier + ")";
    match scope {
        RuleScope::Whole if name.ends_with('*') => Meaning::pattern(name),
        RuleScope::Whole => Meaning::pattern(call("*")),
        RuleScope::InProject => of_path(&format!("{tool}("), "/**", list),
        RuleScope::Path(path) | RuleScope::UnheededPath(path) => {
            of_path(&format!("{tool}("), &path.to_lowercase(), list)
        }
        // A pattern never allows a redirection or a substitution, as the bare name does.
        RuleScope::Command(CommandPattern::Wildcard(stars))
            if list == RuleList::Allow && stars.chars().all(|c| c == '*') =>
        {
            Meaning::within(&call("*"), &call("**"))
        }
        RuleScope::Command(pattern) => Meaning::pattern(call(&command_pattern(pattern))),
        RuleScope::Domain(domain) => {
            let domain = domain.to_lowercase().replace('%', "%25");
            // But for a leading `*.`, a `*` stays within one label.
            let pattern = call(&format!("domain:{domain}"));
            if domain.strip_prefix("*.").unwrap_or(&domain).contains('*') {
                return Meaning::within(&pattern, &pattern);
            }
            Meaning::pattern(pattern)
        }
        RuleScope::Name(name) => Meaning::pattern(call(&literal(name))),
        RuleScope::NameStart(start) => Meaning::pattern(call(&format!("{}*", literal(start)))),
        RuleScope::Input(key, value) => {
            Meaning::pattern(call(&format!("%input {key}:{}", value.replace('%', "%25"))))
        }
        RuleScope::Other(specifier) => match specifier.find(['*', '?', '[', '{']) {
            Some(wildcard) => Meaning::within(
                &call(&format!("{}*", literal(&specifier[..wildcard]))),
                &call(specifier),
            ),
            None => Meaning::pattern(call(&literal(specifier))),
        },
    }
}

fn of_path(call: &str, path: &str, list: RuleList) -> Meaning {
    let PathPattern { pattern, is_exact, spelling } = PathPattern::of(path, list);
    let pattern = format!("{call}{pattern})");
    if is_exact {
        Meaning::pattern(pattern)
    } else {
        Meaning::within(&pattern, &format!("{call}{spelling}"))
    }
}

/// A pattern for the names of the tools that a rule names. A server's name stands for all its tools.
pub(crate) fn name_pattern(tool: &str) -> CompactString {
    let is_server =
        tool.strip_prefix("mcp__").is_some_and(|rest| !rest.contains("__") && !rest.contains('*'));
    let mut pattern = CompactString::from(tool.replace('%', "%25"));
    if is_server {
        pattern.push_str("__*");
    }
    pattern
}

/// A command, as [`command_pattern`] matches it. With the final space, `git *` covers `git` too.
pub(crate) fn command_subject(command: &str) -> String {
    format!("{} ", literal(command))
}

pub(crate) fn command_pattern(pattern: CommandPattern<'_>) -> String {
    let unescaped = |text: &str| text.replace(r"\(", "(").replace(r"\)", ")");
    match pattern {
        CommandPattern::Exact(command) => command_subject(&unescaped(command)),
        CommandPattern::Prefix(start) => command_subject(&unescaped(start)) + "*",
        CommandPattern::Wildcard(text) => {
            let pattern = unescaped(text).replace('%', "%25").replace(r"\*", "%2A");
            // A final ` *` may match nothing only if it is the only wildcard.
            let needs_more = pattern.ends_with(" *") && pattern.matches('*').count() > 1;
            if pattern.ends_with('*') && !needs_more { pattern } else { pattern + " " }
        }
    }
}
