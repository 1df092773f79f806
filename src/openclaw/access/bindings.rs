//! Which agent gets which messages.

use std::collections::HashMap;

use super::gateway::BINDING;
use crate::access::Part::Callers;
use crate::access::{Opacity, PlacedValue, Presence, Rule, Rules, Walker};
use crate::openclaw::AgentId;
use crate::openclaw::variables::holds_variable;
use crate::value::Tree;

/// The bindings of each agent. One whose agent is a variable without a value goes to `shared`.
pub(super) fn rules(
    config: &PlacedValue<'_>,
    shared: &mut Rules,
    walker: &mut Walker,
) -> HashMap<AgentId, Rules> {
    let mut by_agent = HashMap::<_, Rules>::new();
    let (mut order, mut repeats) = (Order::default(), HashMap::<_, usize>::new());
    for binding in config.get("bindings").iter().flat_map(PlacedValue::items) {
        let (tree, place) = (binding.tree, binding.place.clone());
        let key = tree.get("match").map(Tree::spelling).unwrap_or_default();
        let agent = tree.get("agentId").and_then(Tree::as_str).unwrap_or_default();
        if holds_variable(agent) {
            let rule = Rule::of_tree(&key, Callers, place.clone(), Opacity::Unread, tree);
            shared.push(rule.titled("bindings").shared());
        }
        let agent = AgentId::normalize(agent);
        let mut details = walker.keys(&BINDING, std::slice::from_ref(&binding));
        let rivals = order.add(tree, &agent);
        if rivals > 0 {
            let rank = rivals.to_string();
            let title = "(its place among the bindings)";
            details
                .push(Rule::opaque(title, Callers, place.clone(), Opacity::Plain, rank).shared());
        }
        let count = repeats.entry((key.clone(), agent.clone())).or_default();
        *count += 1;
        let key = format!("{key} {count}");
        let rule = Rule::group(&key, Callers, place, Presence::Claims("binding to"), details);
        let channel = binding.written.at(&["match", "channel"]).and_then(Tree::as_str);
        by_agent.entry(agent).or_default().push(rule.titled(channel.unwrap_or_default()).shared());
    }
    by_agent
}

/// Of the bindings that match a message at one tier, the first counts.
#[derive(Default)]
struct Order {
    /// How many there have been at a tier, for an account or any, and to an agent or any.
    counts: HashMap<(String, Option<String>, Option<AgentId>), usize>,
}

impl Order {
    /// Gives the number of earlier bindings, to other agents, that may match the same message.
    fn add(&mut self, binding: &Tree, agent: &AgentId) -> usize {
        let text = |path: &[&str]| {
            let value = binding.get("match")?.at(path)?.scalar_text()?;
            Some(value.trim().to_lowercase()).filter(|it| !it.is_empty())
        };
        let account = text(&["accountId"]).unwrap_or_else(|| "default".to_owned());
        let subject = text(&["peer", "id"]).or_else(|| text(&["guildId"]));
        let subject = match subject.or_else(|| text(&["teamId"])) {
            Some(id) => format!("id {id:?}"),
            None if account == "*" => "any account".to_owned(),
            None => "one account".to_owned(),
        };
        let has_roles = binding.at(&["match", "roles"]).is_some_and(|it| !it.items().is_empty());
        let by_roles = has_roles && text(&["peer", "id"]).is_none();
        let tier = format!("{:?} {subject} {by_roles}", text(&["channel"]));

        let of_others = |account: Option<&str>| {
            let count = |agent| {
                let key = (tier.clone(), account.map(str::to_owned), agent);
                self.counts.get(&key).copied().unwrap_or_default()
            };
            count(None) - count(Some(agent.clone()))
        };
        let rivals = match account.as_str() {
            "*" => of_others(None),
            own => of_others(Some(own)) + of_others(Some("*")),
        };
        for account in [None, Some(account)] {
            for agent in [None, Some(agent.clone())] {
                *self.counts.entry((tier.clone(), account.clone(), agent)).or_default() += 1;
            }
        }
        rivals
    }
}
