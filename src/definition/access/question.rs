//! Questions to `Access::allows` that are more than a name in a list.

use serde_json::json;

use super::lists;
use crate::access::{Access, Answer, Call, Part, Rule};
use crate::tooling::access::has_shell_syntax;
use crate::tooling::rule::{CommandPattern, ParsedRule, RuleList, RuleScope};

pub(super) fn tool(access: &Access, name: &str) -> Option<bool> {
    match ParsedRule::of(name, RuleList::Allow) {
        // Every command of a line must be allowed, and not only the first.
        Ok(ParsedRule { tool, scope: RuleScope::Command(CommandPattern::Exact(line)) })
            if has_shell_syntax(line) =>
        {
            match access.decide(Call::tool(tool, &json!({ "command": line }))).answer() {
                Answer::Allow | Answer::Ask => Some(true),
                Answer::Deny => Some(false),
                Answer::Unknown => None,
            }
        }
        Ok(ParsedRule { tool, scope: RuleScope::Path(path) | RuleScope::UnheededPath(path) })
            if !path.contains(['*', '?', '[']) =>
        {
            match one_path(path) {
                Some(path) => access.lists_have(Part::Tools, &format!("{tool}({path})")),
                None => access.lists_have(Part::Tools, tool).filter(|has_tool| !has_tool),
            }
        }
        _ => access.lists_have(Part::Tools, name),
    }
}

/// A rule's way to write exactly this path, without dots. `None` if it leads out of where it starts.
fn one_path(path: &str) -> Option<String> {
    let anchor = ["//", "~/"].into_iter().find(|anchor| path.starts_with(anchor));
    let mut names = Vec::new();
    for name in path[anchor.map_or(0, str::len)..].split('/') {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()?),
            _ => names.push(name),
        }
    }
    Some(format!("{}{}", anchor.unwrap_or("/"), names.join("/")))
}

/// A service and a method may each hold a `/`, so any may be the one between them.
pub(super) fn runtime_method(access: &Access, name: &str) -> Option<bool> {
    let methods = access.rule("runtimeMethods").and_then(Rule::as_names)?;
    let is_allowed = |(slash, _): (usize, &str)| {
        methods.decide(&lists::method(&name[..slash], &name[slash + 1..]), |_| true).is_allowed()
    };
    // No real name has so many, and each costs a copy of it.
    if name.match_indices('/').take(64).any(is_allowed) {
        return Some(true);
    }
    access.lists_have(Part::RuntimeMethods, name)
}
