//! What the agents of a bundle may do, with what they inherit.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::graph::Graph;
use super::{Bundle, Folder};
use crate::access::{Member, Review, Team};
use crate::definition::AgentDefinition;
use crate::definition::access::Heritage;
use crate::problem::{Code, Error, Order, Pointer};

type Twins<'a> = Vec<Option<&'a AgentDefinition>>;

impl Bundle {
    /// What each agent may do, once it has [inherited](Self::resolve).
    ///
    /// # Errors
    ///
    /// If a parent or sub-agent is not in the bundle, or an agent is its own ancestor.
    pub fn access(&self) -> Result<Team, Error> {
        self.whole_team(&[])
    }

    fn whole_team(&self, twins: &[Option<&AgentDefinition>]) -> Result<Team, Error> {
        let team = self.team(&[], twins)?;
        if self.is_whole(&team) { Ok(team) } else { Err(Error::new(self.check())) }
    }

    /// What each agent gains and loses from this bundle to `new`: [`Team::review`] of the access of
    /// both, and quicker, as it passes over what has not changed.
    ///
    /// # Errors
    ///
    /// If [`access`](Self::access) fails for either.
    pub fn review(&self, new: &Self) -> Result<Review, Error> {
        let (old_twins, new_twins) = self.twins(new);
        Ok(self.whole_team(&old_twins)?.review(&new.whole_team(&new_twins)?))
    }

    /// For each agent of each side, the other side's, unless the agent must be read whole. So must
    /// one that inherits otherwise than before, and all that it inherits from on either side.
    fn twins<'a>(&'a self, new: &'a Self) -> (Twins<'a>, Twins<'a>) {
        let graphs = [Graph::of(self), Graph::of(new)];
        let mut whole = HashSet::new();
        for (side, bundle) in [self, new].into_iter().enumerate() {
            let mut seen = HashSet::new();
            for (key, agent) in bundle {
                if graphs[1 - side].get(key).is_some_and(|twin| !twin.inherits_like(agent)) {
                    whole.extend(
                        bundle.lineage(key).map(|(key, _)| key).take_while(|key| seen.insert(*key)),
                    );
                }
            }
        }
        let twins = |bundle: &Self, other: &Graph<'a>| {
            bundle.iter().map(|(key, _)| other.get(key).filter(|_| !whole.contains(key))).collect()
        };
        (twins(self, &graphs[1]), twins(new, &graphs[0]))
    }

    /// Whether no parent or sub-agent is out of reach.
    fn is_whole(&self, team: &Team) -> bool {
        let members = team.units.iter().flat_map(|unit| &unit.members);
        members.zip(self).all(|(member, (_, agent))| {
            member.out_of_reach.is_empty()
                && member.parent.is_some() == agent.parent_agent_key.value().is_some()
        })
    }

    /// `files` and `twins` are those of the agents, in their order, or none. What is not in the bundle is out
    /// of reach.
    fn team(&self, files: &[Arc<Path>], twins: &[Option<&AgentDefinition>]) -> Result<Team, Error> {
        let graph = Graph::of(self);
        let parent_of = |node: usize| graph.index(graph.agent(node).parent_agent_key.value()?);
        let parents: Vec<_> = (0..self.len()).map(parent_of).collect();
        let mut done: Vec<Option<(Member, Heritage)>> = parents.iter().map(|_| None).collect();
        let mut line = Vec::new();
        for start in 0..self.len() {
            let ancestors = std::iter::successors(Some(start), |&node| parents[node]);
            line.extend(ancestors.take_while(|&node| done[node].is_none()).take(self.len() + 1));
            if line.len() > self.len() {
                self.creation_order()?;
            }
            while let Some(node) = line.pop() {
                let heritage = parents[node].and_then(|parent| Some(&done[parent].as_ref()?.1));
                let (key, file) = (graph.key(node), files.get(node).cloned());
                let at_key = |error: Error| {
                    error.prefixed(&Pointer::root().join(Pointer::bounded_segment(key)))
                };
                let (access, heritage) = graph
                    .agent(node)
                    .access_as(
                        key.as_str().into(),
                        file,
                        heritage,
                        twins.get(node).copied().flatten(),
                    )
                    .map_err(at_key)?;
                let member = Member { parent: parents[node], ..Member::new(access) };
                done[node] = Some((with_sub_agents(member, &graph, node), heritage));
            }
        }
        Ok(Team::of(done.into_iter().flatten().map(|(member, _)| member).collect()))
    }
}

fn with_sub_agents(mut member: Member, graph: &Graph<'_>, node: usize) -> Member {
    let mut calls = Vec::new();
    for sub_agent in graph.agent(node).sub_agents() {
        match graph.index(&sub_agent.agent_key) {
            Some(called) => calls.push(called),
            None => member.out_of_reach.push(sub_agent.agent_key.as_str().into()),
        }
    }
    member.calls = (!calls.is_empty()).then(|| calls.into());
    member
}

impl Folder {
    /// [`Bundle::access`], with the file of each grant.
    ///
    /// # Errors
    ///
    /// Those of [`check`](Self::check), and if a file was passed over.
    pub fn access(&self) -> Result<Team, Error> {
        match self.partial_access() {
            Ok(team) if self.bundle().is_whole(&team) => Ok(team),
            Ok(_) => Err(Error::new(self.check())),
            Err(error) => Err(error),
        }
    }

    /// The same, where a parent or sub-agent that is not in the folder is out of reach.
    pub(crate) fn partial_access(&self) -> Result<Team, Error> {
        self.faults().denying(Code::SKIPPED).ensure_valid()?;
        let mut files: Vec<_> =
            self.files().iter().filter_map(|it| Some((it.key()?, it.path()))).collect();
        files.order_by_key(|(key, _)| *key);
        let team = self
            .bundle()
            .team(&files.into_iter().map(|(_, path)| path.into()).collect::<Vec<_>>(), &[]);
        // The check says the same, and where.
        team.map_err(|error| self.check().into_result().err().unwrap_or(error))
    }
}
