//! The runtime methods, skills and sub-agents, which are never inherited.

use std::sync::{Arc, LazyLock};

use compact_str::format_compact;

use crate::access::{
    Entry, EntryList, Meaning, NameSet, Names, Part, Place, Rule, Rules, Unset, Use, literal,
};
use crate::definition::{AgentDefinition, RuntimeMethodScope};

static METHODS: Use = Use {
    part: Part::RuntimeMethods,
    verb: "call the runtime method",
    anything: "call any runtime method",
    unset: Unset::Nothing,
    read: |name| {
        name.split_once('/').map_or(Meaning::name(name), |(service, name)| method(service, name))
    },
};

const KEYS: [&str; 3] = ["runtimeMethods", "skills", "subAgents"];

/// The rules of the three fields where they are left out, which most agents share.
static DEFAULTS: LazyLock<[Arc<Rule>; 3]> = LazyLock::new(|| {
    let [methods, skills, sub_agents] = KEYS.map(|key| Place::of_file(None).at(key));
    [
        Rule::names(KEYS[0], methods, Names::new(&METHODS, NameSet::default())).shared(),
        only(KEYS[1], &Use::SKILLS, skills, Vec::new()),
        only(KEYS[2], &Use::SUB_AGENTS, sub_agents, Vec::new()),
    ]
});

pub(super) fn rules(agent: &AgentDefinition, top: &Place) -> Rules {
    let skills = agent.skills().iter().map(|skill| skill.skill_key.as_str());
    let sub_agents = agent.sub_agents().iter().map(|sub_agent| sub_agent.agent_key.as_str());
    vec![
        methods(agent.runtime_methods(), top),
        keys(1, &Use::SKILLS, skills.collect(), top),
        keys(2, &Use::SUB_AGENTS, sub_agents.collect(), top),
    ]
}

fn methods(scope: &RuntimeMethodScope, top: &Place) -> Arc<Rule> {
    let methods = match scope {
        RuntimeMethodScope::All => return DEFAULTS[0].clone(),
        RuntimeMethodScope::None => return only(KEYS[0], &METHODS, top.at(KEYS[0]), Vec::new()),
        RuntimeMethodScope::Selected(methods) => methods,
    };
    let place = top.at(KEYS[0]);
    let list = place.at("methods");
    let entries = methods.iter().enumerate().map(|(index, it)| {
        let shown = format_compact!("{}/{}", it.service, it.method);
        Entry::new(method(&it.service, &it.method), shown, list.at(index))
    });
    only(KEYS[0], &METHODS, place, entries.collect())
}

/// A service's name may hold a `/` too.
pub(super) fn method(service: &str, method: &str) -> Meaning {
    Meaning::pattern(format_compact!("{}%/{}", literal(service), literal(method)))
}

fn keys(field: usize, usage: &'static Use, keys: Vec<&str>, top: &Place) -> Arc<Rule> {
    if keys.is_empty() {
        return DEFAULTS[field].clone();
    }
    let place = top.at(KEYS[field]);
    let entries = keys
        .into_iter()
        .enumerate()
        .map(|(index, key)| Entry::new(Meaning::name(key), key, place.at(index)));
    only(KEYS[field], usage, place.clone(), entries.collect())
}

fn only(key: &str, usage: &'static Use, place: Place, entries: Vec<Entry>) -> Arc<Rule> {
    let set = NameSet::only(EntryList::new(place.clone(), entries));
    Rule::names(key, place, Names::new(usage, set)).shared()
}
