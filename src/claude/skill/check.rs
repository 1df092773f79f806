//! What Claude Code ignores in a skill's frontmatter.

use crate::claude::json::ignored;
use crate::claude::{NameList, hooks};
use crate::problem::{Anchor, Context, Fix, words};
use crate::tooling::rule::RuleList;
use crate::tooling::{rule_lint, secrets};
use crate::value::Tree;

/// The keys whose loss matters. Skills have many keys of other programs, so no other gets a warning.
const IN_FORCE: [&str; 4] =
    ["allowed-tools", "disallowed-tools", "disable-model-invocation", "user-invocable"];

pub(in crate::claude) fn check(frontmatter: &Tree, body: &str, cx: &mut Context) {
    let ((), faults) = cx.aside(|cx| hooks::check_frontmatter(frontmatter, cx));
    for fault in faults {
        cx.warn(|| fault);
    }
    for (key, value) in frontmatter.entries() {
        match key {
            "hooks" => cx.within(key, |cx| secrets::inside(value, cx)),
            "allowed-tools" => cx.within(key, |cx| check_rules(value, RuleList::Allow, cx)),
            "disallowed-tools" | "disallowedTools" => {
                cx.within(key, |cx| check_rules(value, RuleList::Deny, cx))
            }
            _ => check_key(key, cx),
        }
    }
    if is_meant_as_limit(frontmatter, body) {
        let problem = ignored(
            "`allowed-tools` grants, and limits nothing, so this skill may still write and run commands",
        );
        cx.warn(|| {
            problem
                .with_help("to take tools away, name them in `disallowed-tools`")
                .at("allowed-tools")
        });
    }
}

fn check_key(key: &str, cx: &mut Context) {
    let problem = ignored(format!("Claude Code ignores {} in a skill", words::key(key)));
    let problem =
        match IN_FORCE.iter().find(|meant| key != **meant && words::is_slip_of(key, meant)) {
            Some(meant) => problem
                .with_help(format!("it is called `{meant}`"))
                .with_fix(Fix::rename(key, meant)),
            None if key == "tools" => problem.with_help(
                "`allowed-tools` spares approval, and `disallowed-tools` takes tools away",
            ),
            None if key == "permissionMode" => problem.with_help("only a subagent has a mode"),
            None => return,
        };
    cx.warn(|| problem.at(key).anchored(Anchor::Key));
}

fn check_rules(rules: &Tree, list: RuleList, cx: &mut Context) {
    for (index, rule) in NameList(rules.clone()).listed() {
        let Some(problem) = rule_lint::check(rule, list) else { continue };
        // One string holds several rules, so the message must say which.
        let (code, message) =
            (problem.code(), format!("{}: {}", words::quote(rule), problem.message()));
        let problem = problem.reworded(code, message).with_optional_fix(None);
        cx.warn(|| match index {
            Some(index) => problem.at(index),
            None => problem,
        });
    }
}

/// Whether it says that it changes nothing, and has only a list of tools that read to make that so.
fn is_meant_as_limit(frontmatter: &Tree, body: &str) -> bool {
    const CLAIMS: [&str; 4] =
        ["read-only", "read only", "without making changes", "changes nothing"];
    let Some(allowed) = frontmatter.get("allowed-tools") else { return false };
    let has_limit = ["disallowed-tools", "disallowedTools", "agent", "hooks"]
        .iter()
        .any(|key| frontmatter.get(key).is_some());
    if has_limit
        || !NameList(allowed.clone()).iter().all(|tool| matches!(tool, "Read" | "Grep" | "Glob"))
    {
        return false;
    }
    let description = frontmatter.get("description").and_then(Tree::as_str).unwrap_or_default();
    [description, body]
        .map(str::to_lowercase)
        .iter()
        .any(|text| CLAIMS.iter().any(|claim| text.contains(claim)))
}
