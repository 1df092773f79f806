//! Whom one agent may start.

use std::borrow::Cow;

use super::Scope;
use crate::openclaw::AgentId;

impl Scope {
    /// The agents that this one may start by name, sorted by id. Unless `allowAgents` is set, that
    /// is the agent itself. Ids that are not on the roster are dropped.
    pub fn allowed_subagents(&self) -> Vec<&AgentId> {
        self.targets().collect()
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = &AgentId> {
        let places = self.target_places();
        (0..places.len()).map(move |index| &self.shared.ids[places[index]])
    }

    /// Their places on the roster. A list that agents share is borrowed.
    pub(crate) fn target_places(&self) -> Cow<'_, [usize]> {
        let (ids, shared) = (&self.shared.ids, &self.shared.targets);
        let own = self.entry.subagents.as_ref().and_then(|it| it.allow_agents.as_ref());
        match (own, &shared.by_default) {
            (Some(names), _) => shared.named(names, self.marks(), ids),
            (None, Some(places)) => Cow::Borrowed(&places[..]),
            (None, None) => ids.get_index_of(&self.id).into_iter().collect(),
        }
    }
}
