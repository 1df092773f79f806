//! What the agents of a bundle may do, with what they inherit.

use std::path::Path;
use std::sync::Arc;

use super::graph::Graph;
use super::{Bundle, Folder};
use crate::access::{Member, Review, Team};
use crate::definition::access::Heritage;
use crate::problem::{Code, Error, Pointer};

impl Bundle {
    /// What each agent may do, once it has [inherited](Self::resolve).
    ///
    /// # Errors
    ///
    /// If a parent or sub-agent is not in the bundle, or an agent is its own ancestor.
    pub fn access(&self) -> Result<Team, Error> {
        let team = self.team(&[])?;
        if self.is_whole(&team) { Ok(team) } else { Err(Error::new(self.check())) }
    }

    /// What each agent gains and loses from this bundle to `new`: [`Team::review`] of the access of
    /// both.
    ///
    /// # Errors
    ///
    /// If [`access`](Self::access) fails for either.
    pub fn review(&self, new: &Self) -> Result<Review, Error> {
        Ok(self.access()?.review(&new.access()?))
    }

    /// Whether no parent or sub-agent is out of reach.
    fn is_whole(&self, team: &Team) -> bool {
        let members = team.units.iter().flat_map(|unit| &unit.members);
        members.zip(self).all(|(member, (_, agent))| {
            member.out_of_reach.is_empty()
                && member.parent.is_some() == agent.parent_agent_key.value().is_some()
        })
    }

    /// `files` are those of the agents, in their order, or none. What is not in the bundle is out of
    /// reach.
    pub(super) fn team(&self, files: &[Arc<Path>]) -> Result<Team, Error> {
        let graph = Graph::of(self);
        let parent_of = |node: usize| graph.index(graph.agent(node).parent_agent_key.value()?);
        let parents: Vec<_> = (0..self.len()).map(parent_of).collect();
        let mut done: Vec<Option<(Member, Heritage)>> = parents.iter().map(|_| None).collect();
        // An agent needs its parent's heritage, so its ancestors are stacked and done from the top.
        let mut line = Vec::new();
        for start in 0..self.len() {
            let ancestors = std::iter::successors(Some(start), |&node| parents[node]);
            line.extend(ancestors.take_while(|&node| done[node].is_none()).take(self.len() + 1));
            // Only a cycle gives more ancestors than there are agents. `creation_order` then fails
            // with the error that names it.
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
                    .access_as(key.as_str().into(), file, heritage)
                    .map_err(at_key)?;
                let prose = [&graph.agent(node).description, &graph.agent(node).system_prompt];
                let title = graph.agent(node).config_name.to_string();
                let member = Member { parent: parents[node], title, ..Member::new(access) }
                    .with_prose(prose.into_iter().filter_map(|it| Some(it.value()?.as_str())));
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
    member.calls = if calls.is_empty() { None } else { Some(calls.into()) };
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
        self.loaded_access()
    }

    /// The same, where one whose file has faults is out of reach too.
    pub(crate) fn loaded_access(&self) -> Result<Team, Error> {
        let mut files: Vec<_> =
            self.files().iter().filter_map(|it| Some((it.key()?, it.path()))).collect();
        files.retain(|(key, _)| self.bundle().get(key).is_some());
        files.sort_by_key(|(key, _)| *key);
        let team =
            self.bundle().team(&files.into_iter().map(|(_, path)| path.into()).collect::<Vec<_>>());
        // `check` finds the same fault and places it in its file, so its error is preferred.
        team.map_err(|error| self.check().into_result().err().unwrap_or(error))
    }
}
