//! Tool names and permission rules, read as Claude Code reads them, by this crate's convention.

use std::sync::Arc;

use crate::access::{Entry, EntryList, Meaning, NameSet, Names, Place, Rule, Use};
use crate::definition::AgentDefinition;
use crate::tooling::access::listed_meaning;

static TOOLS: Use = Use::tools(listed_meaning);

pub(super) fn enabled(agent: &AgentDefinition, place: Place) -> Arc<Rule> {
    let Some(tools) = agent.enabled_tools.value() else { return rule(NameSet::default(), place) };
    let entries = tools
        .iter()
        .enumerate()
        .map(|(index, tool)| Entry::new(listed_meaning(tool), tool, place.at(index)));
    rule(NameSet::only(EntryList::new(place.clone(), entries.collect())), place)
}

/// The tools of a parent that is out of reach.
pub(super) fn inherited(place: Place) -> Arc<Rule> {
    let entry = Entry::new(Meaning::unknown("\0parent"), "(its parent's tools)", place.clone());
    rule(NameSet::only(EntryList::new(place.clone(), vec![entry])), place)
}

fn rule(set: NameSet, place: Place) -> Arc<Rule> {
    Rule::names("tools", place, Names::new(&TOOLS, set)).shared()
}
