//! The agents that an `allowAgents` names.

use std::borrow::Cow;

use indexmap::IndexSet;

use crate::openclaw::variables::Marks;
use crate::openclaw::{AgentId, Defaults};
use crate::value::js;

const ALLOW_AGENTS: &[&str] = &["subagents", "allowAgents"];

/// The lists that many agents share, as places on the roster in the order of their ids.
#[derive(PartialEq, Eq)]
pub(super) struct SpawnTargets {
    everyone: Vec<usize>,
    pub(super) by_default: Option<Vec<usize>>,
}

impl SpawnTargets {
    pub(super) fn new(ids: &IndexSet<AgentId>, defaults: &Defaults, marks: &Marks) -> Self {
        let mut targets = Self { everyone: (0..ids.len()).collect(), by_default: None };
        targets.everyone.sort_by_key(|&place| &ids[place]);
        if let Some(names) = defaults.subagents.as_ref().and_then(|it| it.allow_agents.as_ref()) {
            let marks = marks.at_path(&["agents", "defaults"]);
            targets.by_default = Some(targets.named(names, marks, ids).into_owned());
        }
        targets
    }

    pub(super) fn named(
        &self,
        names: &[String],
        marks: &Marks,
        ids: &IndexSet<AgentId>,
    ) -> Cow<'_, [usize]> {
        let marks = marks.at_path(ALLOW_AGENTS);
        let mut places = Vec::new();
        for (index, name) in names.iter().enumerate() {
            match js::trim(name) {
                "*" => return Cow::Borrowed(&self.everyone),
                "" => {}
                // In normal form, `${OPS}` would pass for the agent `ops`.
                _ if marks.at(&index.to_string()).is_unfilled() => {}
                name => places.extend(ids.get_index_of(&AgentId::normalize(name))),
            }
        }
        places.sort_by_key(|&place| &ids[place]);
        places.dedup();
        Cow::Owned(places)
    }
}
