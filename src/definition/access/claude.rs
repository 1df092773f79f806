//! `claudeJsonConfig`, read as Claude Code's settings, by this crate's convention.

use super::tools::TOOLS;
use crate::access::Part::Tools;
use crate::access::{NameSet, Opacity, Place, PlacedValue, Rule, Rules, Walker};
use crate::definition::AgentDefinition;
use crate::read::json;
use crate::tooling::access::{Permissions, SETTINGS};
use crate::tooling::rule::RuleList;
use crate::value::Tree;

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
    }
    rules.extend(Walker::default().read(key, &SETTINGS, &node));
    rules
}

/// We do not know what a definition's platform does with a list that is not one of strings.
fn malformed_lists(permissions: &PlacedValue<'_>) -> Rules {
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
