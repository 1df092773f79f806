//! `claudeJsonConfig`, read as Claude Code's settings, by this crate's convention.

use std::sync::Arc;

use crate::access::Part::{Sandbox, Tools};
use crate::access::{NameSet, Opacity, Place, PlacedValue, Presence, Rule, Rules, Use, Walker};
use crate::definition::AgentDefinition;
use crate::read::json;
use crate::tooling::access::{Permissions, SETTINGS};
use crate::tooling::meaning;
use crate::tooling::rule::RuleList;
use crate::value::Tree;

static TOOLS: Use = Use::tools(meaning);

pub(super) fn rules(agent: &AgentDefinition, key: &str, top: &Place) -> Rules {
    let Some(text) = agent.claude_text() else { return Rules::new() };
    let place = top.at(key);
    let Ok(tree @ Tree::Object(_)) = json::from_str(text) else {
        return vec![
            Rule::opaque(key, Tools, place, Opacity::NotUnderstood, text.to_owned()).shared(),
        ];
    };
    let node = PlacedValue::new(&tree, place);
    let mut rules = Rules::new();
    if let Some(written) = node.get("permissions") {
        let permissions = Permissions::of(std::slice::from_ref(&written));
        rules.extend(permissions.filter("denied tools", &TOOLS));
        rules.extend(permissions.unasked("unasked tools", &NameSet::default()));
        rules.extend(malformed_lists(&written));
        rules.extend(approvals(&written));
    }
    rules.extend(Walker::default().read(key, &SETTINGS, &node));
    rules
}

/// Without `permissions`, a definition's tools run unasked. With them, those that no rule allows need approval.
fn approvals(permissions: &PlacedValue<'_>) -> Option<Arc<Rule>> {
    if permissions.tree.get("defaultMode").and_then(Tree::as_str) == Some("bypassPermissions") {
        return None;
    }
    let rule =
        Rule::group("approvals", Sandbox, permissions.place.clone(), Presence::Asks, Rules::new());
    Some(rule.titled("claudeJsonConfig.permissions").shared())
}

/// We do not know what a definition's platform does with a list that is not one of strings.
fn malformed_lists(permissions: &PlacedValue<'_>) -> Rules {
    if !matches!(permissions.tree, Tree::Object(_)) {
        let (key, place) = ("claudeJsonConfig.permissions", permissions.place.clone());
        return vec![
            Rule::of_tree(key, Tools, place, Opacity::NotUnderstood, permissions.tree).shared(),
        ];
    }
    let mut rules = Rules::new();
    for key in RuleList::ALL.map(RuleList::key) {
        let Some(list) = permissions.get(key) else { continue };
        if !matches!(list.tree, Tree::Array(items) if items.iter().all(|it| it.as_str().is_some()))
        {
            let rule = Rule::of_tree(key, Tools, list.place, Opacity::NotUnderstood, list.tree);
            rules.push(rule.titled(format!("claudeJsonConfig.permissions.{key}")).shared());
        }
    }
    rules
}
