//! What hooks stand for in a review. One runs a command, and may allow a call or stop it, so no change
//! to them can be ordered.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::access::Part::Sandbox;
use crate::access::Reading::{By, Command, Keys};
use crate::access::{Opacity, PlacedValue, Presence, Reading, Rule, Rules};
use crate::value::Tree;

pub(crate) const HOOKS: Reading =
    By(|_, key, node| hooks(key, std::slice::from_ref(node)), &Keys(&[("*", Command(Sandbox))]));

/// A rule for each event and matcher. The hooks of several files add up, and their order is of no account.
pub(crate) fn hooks(key: &str, files: &[PlacedValue<'_>]) -> Option<Rule> {
    let (mut handlers, mut rules) = (IndexMap::new(), Rules::new());
    for (index, file) in files.iter().enumerate() {
        if !matches!(file.tree, Tree::Object(_)) {
            let rule = Rule::of_tree(
                &index.to_string(),
                Sandbox,
                file.place.clone(),
                Opacity::NotUnderstood,
                file.tree,
            );
            rules.push(rule.titled("").shared());
        }
        for (event, groups) in file.entries() {
            let groups = if let Tree::Array(_) = groups.tree {
                groups.items().collect()
            } else {
                vec![groups]
            };
            for group in groups {
                let (matcher, spellings) = spelled(group.tree);
                if !spellings.is_empty() {
                    handlers
                        .entry((event, matcher))
                        .or_insert((group.place, BTreeSet::new()))
                        .1
                        .extend(spellings);
                }
            }
        }
    }
    for ((event, matcher), (place, spellings)) in handlers {
        let spelling = Vec::from_iter(spellings).join("\n");
        let rule =
            Rule::opaque(&format!("{event} {matcher}"), Sandbox, place, Opacity::Secret, spelling);
        rules.push(rule.titled(event).shared());
    }
    if rules.is_empty() {
        return None;
    }
    Some(Rule::group(key, Sandbox, files.first()?.place.clone(), Presence::Plain, rules))
}

/// A group's matcher and handlers, the same for any two ways to write them.
fn spelled(group: &Tree) -> (String, Vec<String>) {
    let Some(Tree::Array(handlers)) = group.get("hooks") else {
        return (String::new(), vec![group.spelling()]);
    };
    let matcher = match group.get("matcher") {
        None => String::new(),
        Some(Tree::String(text)) if matches!(text.as_str(), "*" | ".*") => String::new(),
        Some(Tree::String(text))
            if text.chars().all(|c| c.is_ascii_alphanumeric() || "_|".contains(c)) =>
        {
            Vec::from_iter(BTreeSet::from_iter(text.split('|'))).join("|")
        }
        Some(other) => other.spelling(),
    };
    let spelling = |handler: &Tree| {
        let mut handler = handler.clone();
        if let Tree::Object(entries) = &mut handler {
            entries.retain(|key, _| !matches!(key.as_str(), "statusMessage" | "description"));
        }
        handler.spelling()
    };
    (matcher, handlers.iter().map(spelling).collect())
}
