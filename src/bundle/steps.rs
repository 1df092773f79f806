//! An order of writes and deletions in which no reference ever dangles.

use std::borrow::Cow;
use std::collections::HashSet;

use super::Bundle;
use crate::definition::{AgentDefinition, ResourceKey};
use crate::problem::Error;

/// An agent and what it becomes. `None` deletes it, and an owned definition is only for the time being.
pub(super) type Write<'a> = (&'a ResourceKey, Option<Cow<'a, AgentDefinition>>);

pub(super) fn order<'a>(old: &'a Bundle, new: &'a Bundle) -> Result<Vec<Write<'a>>, Error> {
    let mut writes = creations_and_updates(old, new)?;
    writes.extend(deletions(old, new)?);
    Ok(writes)
}

/// Parents come first, so each agent's ancestors are final by its turn, and no cycle of parents can arise.
fn creations_and_updates<'a>(old: &Bundle, new: &'a Bundle) -> Result<Vec<Write<'a>>, Error> {
    let (mut writes, mut completions, mut created) = (Vec::new(), Vec::new(), HashSet::new());
    for key in new.creation_order()? {
        let Some(agent) = new.get(key).filter(|&agent| old.get(key) != Some(agent)) else {
            continue;
        };
        // Agents that start each other cannot all come after their sub-agents.
        match without_sub_agents(agent, |key| old.get(key).is_none() && !created.contains(key)) {
            Some(for_now) => {
                // An absent list of sub-agents is no other than an empty one.
                if old
                    .get(key)
                    .is_none_or(|it| it.clone().with_defaults() != for_now.clone().with_defaults())
                {
                    writes.push((key, Some(Cow::Owned(for_now))));
                }
                completions.push((key, Some(Cow::Borrowed(agent))));
            }
            None => writes.push((key, Some(Cow::Borrowed(agent)))),
        }
        created.insert(key);
    }
    writes.extend(completions);
    Ok(writes)
}

/// By now only agents that go refer to agents that go.
fn deletions<'a>(old: &'a Bundle, new: &Bundle) -> Result<Vec<Write<'a>>, Error> {
    let (mut releases, mut deletions, mut deleted) = (Vec::new(), Vec::new(), HashSet::new());
    for key in old.creation_order()?.into_iter().rev().filter(|key| new.get(key).is_none()) {
        let for_now =
            old.get(key).and_then(|agent| without_sub_agents(agent, |key| deleted.contains(key)));
        releases.extend(for_now.map(|agent| (key, Some(Cow::Owned(agent)))));
        deletions.push((key, None));
        deleted.insert(key);
    }
    releases.extend(deletions);
    Ok(releases)
}

/// `None` if it has no such sub-agent.
fn without_sub_agents(
    agent: &AgentDefinition,
    is_missing: impl Fn(&ResourceKey) -> bool,
) -> Option<AgentDefinition> {
    if !agent.sub_agents().iter().any(|it| is_missing(&it.agent_key)) {
        return None;
    }
    let mut agent = agent.clone();
    agent.sub_agents_mut().retain(|it| !is_missing(&it.agent_key));
    Some(agent)
}
