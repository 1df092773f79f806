//! `claudeJsonConfig`, read as Claude Code's settings, by this crate's convention.

use std::sync::Arc;

use super::tools::TOOLS;
use crate::access::Part::{Credentials, Files, Sandbox, Tools};
use crate::access::Reading::{By, Command, Keys, Level, Neutral, Opaque, Secret, Unless};
use crate::access::{
    Case, Entry, EntryList, NameSet, Names, Opacity, Place, PlacedValue, Reading, Rule, Rules,
    Scale, Unset, Use, Walker,
};
use crate::definition::AgentDefinition;
use crate::read::json;
use crate::tooling::{MODES, SERVERS, meaning};
use crate::value::Tree;

#[rustfmt::skip]
pub(super) const CLASSES: Reading = Keys(&[
    ("$schema model effortLevel alwaysThinkingEnabled outputStyle language theme verbose
      cleanupPeriodDays includeCoAuthoredBy attribution spinnerTipsEnabled", Neutral),
    ("permissions", Keys(&[
        ("allow ask deny", By(unless_a_list, &Reading::Own)),
        ("defaultMode", Unless("manual", &Level(Scale::new(
            Sandbox,
            MODES,
            Some("default"),
        )))),
        ("additionalDirectories", Reading::items("", &Reading::grant(Files, "folder", &Opaque(Files)))),
    ])),
    ("env", Keys(&[("*", Secret(Credentials))])),
    ("mcpServers", SERVERS),
    ("hooks", Keys(&[("*", Command(Sandbox))])),
]);

static UNASKED: Use = Use {
    part: Sandbox,
    verb: "skip approval for",
    anything: "skip approval for any tool",
    unset: Unset::Nothing,
    read: meaning,
};

pub(super) fn rules(agent: &AgentDefinition, key: &str, top: &Place) -> Rules {
    let Some(text) = agent.claude_text() else { return Rules::new() };
    let place = top.at(key);
    let Ok(tree @ Tree::Object(_)) = json::from_str(text) else {
        return vec![
            Rule::opaque(key, Tools, place, Opacity::NotUnderstood, text.to_owned()).shared(),
        ];
    };
    let node = PlacedValue::new(&tree, place);
    let mut rules = node.get("permissions").map(|it| permissions(&it)).unwrap_or_default();
    rules.extend(Walker::default().read(key, &CLASSES, &node));
    rules
}

/// Each list is judged by itself, less what an earlier one takes, as we cannot tell whether two
/// spellings of a path are the same.
fn permissions(permissions: &PlacedValue<'_>) -> Rules {
    let [deny, ask, allow] = ["deny", "ask", "allow"].map(|key| list(&permissions.get(key)?));
    let held: Vec<_> = deny.iter().chain(&ask).cloned().collect();
    let mut rules = Rules::new();
    if let Some(first) = held.first() {
        let undenied =
            Case::always(NameSet { allow: Vec::new(), deny: deny.into_iter().collect() });
        let set = NameSet { allow: Vec::new(), deny: held.clone() };
        let unasked = Case::when(vec!["ask".to_owned()], " without a rule to ask first", set);
        let names = Names::by_case(&TOOLS, vec![undenied, unasked]).into_filter();
        rules.push(Rule::names("denied tools", first.place.clone(), names).shared());
    }
    if let Some(allow) = allow {
        let (place, set) = (allow.place.clone(), NameSet { allow: vec![allow], deny: held });
        rules.push(Rule::names("unasked tools", place, Names::new(&UNASKED, set)).shared());
    }
    rules
}

fn list(node: &PlacedValue<'_>) -> Option<Arc<EntryList>> {
    let Tree::Array(_) = node.tree else { return None };
    let entry = |item: PlacedValue<'_>| {
        let rule = item.tree.as_str()?;
        Some(Entry::new(meaning(rule), rule, item.place))
    };
    Some(EntryList::new(node.place.clone(), node.items().map(entry).collect::<Option<_>>()?))
}

/// [`permissions`] reads a list of rules, and leaves anything else to this.
fn unless_a_list(_: &mut Walker, key: &str, node: &PlacedValue<'_>) -> Option<Rule> {
    let is_list =
        matches!(node.tree, Tree::Array(items) if items.iter().all(|it| it.as_str().is_some()));
    if is_list {
        return None;
    }
    Some(Rule::of_tree(key, Tools, node.place.clone(), Opacity::NotUnderstood, node.tree))
}
