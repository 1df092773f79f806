//! `toolsBySender`: a further policy, by who sent the message.

use std::sync::Arc;

use indexmap::IndexMap;

use super::tools::{Policies, with_patching};
use crate::access::{
    Case, Entry, EntryList, NameSet, Names, Opacity, Part, PlacedValue, Rule, Rules, quote,
};

/// `levels` are the agent's `toolsBySender` and the top-level one, of which the first that has an
/// entry for a sender decides.
pub(super) fn rules(levels: &[PlacedValue<'_>], policies: &mut Policies) -> Rules {
    let Some(nearest) = levels.first() else { return Rules::new() };
    let mut entries = IndexMap::new();
    for level in levels {
        for (key, policy) in level.entries() {
            entries.entry(normal_form(key)).or_insert(policy);
        }
        if entries.contains_key("*") {
            break;
        }
    }
    let others = entries.shift_remove("*").map(|policy| set(&policy, policies)).unwrap_or_default();
    let mut cases = vec![Case::when(Vec::new(), " for most senders", others)];
    for (key, policy) in &entries {
        let condition = format!(" for the sender {}", quote(key));
        cases.push(Case::when(vec![key.clone()], condition, set(policy, policies)));
    }
    let names = Names::by_case(policies.usage(), cases);
    let mut rules = vec![Rule::names("", nearest.place.clone(), names).shared()];

    // One person has an id, a name and a number, so one entry may take another's place.
    let mut keys: Vec<_> = entries.keys().map(String::as_str).collect();
    if keys.windows(2).any(|pair| kind(pair[0]) != kind(pair[1])) {
        keys.sort();
        rules.push(
            Rule::opaque(
                "senders",
                Part::Tools,
                nearest.place.clone(),
                Opacity::Secret,
                format!("{keys:?}"),
            )
            .shared(),
        );
    }
    rules
}

/// A key as OpenClaw compares it. One without a known prefix is an id.
fn normal_form(key: &str) -> String {
    let key = key.trim().to_lowercase();
    let unmarked = |name: &str| name.strip_prefix('@').unwrap_or(name).to_owned();
    match key.split_once(':').map(|(kind, value)| (kind, value.trim())) {
        None if key == "*" => key,
        Some(("username", name)) => format!("username:{}", unmarked(name)),
        Some(("channel", rest)) => {
            let (channel, id) = rest.split_once(':').unwrap_or((rest, ""));
            format!("channel:{}:{}", channel.trim(), id.trim())
        }
        Some((kind @ ("id" | "e164" | "name"), value)) => format!("{kind}:{value}"),
        _ => format!("id:{}", unmarked(&key)),
    }
}

/// Two keys of one kind never match one sender. A channel has aliases, and an id matches with
/// and without its `@`.
fn kind(key: &str) -> (Vec<&str>, bool) {
    let steps = if key.starts_with("channel:") { 2 } else { 1 };
    (key.split(':').take(steps).collect(), key.contains(":@"))
}

fn set(policy: &PlacedValue<'_>, policies: &mut Policies) -> NameSet {
    let mut entries = |key| {
        let mut entries = Vec::new();
        for item in policy.get(key).iter().flat_map(PlacedValue::items) {
            let [text, written] =
                [item.tree, item.written].map(|it| it.as_str().unwrap_or_default());
            entries.extend(policies.entries(text, written, item.place));
        }
        policies.work += entries.len();
        entries
    };
    let (mut allow, also_allow, deny) = (entries("allow"), entries("alsoAllow"), entries("deny"));
    let list = |key, entries: Vec<Entry>| -> Arc<EntryList> {
        EntryList::new(policy.place.at(key), entries)
    };
    let deny = vec![list("deny", deny)];
    // OpenClaw takes an empty or missing `allow` to permit everything.
    if allow.is_empty() {
        return NameSet { allow: Vec::new(), deny };
    }
    allow.extend(also_allow);
    NameSet { allow: vec![list("allow", with_patching(allow))], deny }
}
