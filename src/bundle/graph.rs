//! The references among a bundle's agents. Every walk is linear, and none recurses.

use std::collections::VecDeque;

use indexmap::IndexMap;

use super::Bundle;
use crate::definition::{AgentDefinition, ResourceKey};

/// A bundle's agents, numbered in the order of their keys.
pub(super) struct Graph<'a> {
    agents: IndexMap<&'a str, (&'a ResourceKey, &'a AgentDefinition)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Links {
    Parent,
    SubAgents,
    All,
}

impl<'a> Graph<'a> {
    pub(super) fn of(bundle: &'a Bundle) -> Self {
        Self::of_agents(bundle.iter())
    }

    pub(super) fn of_agents(
        agents: impl Iterator<Item = (&'a ResourceKey, &'a AgentDefinition)>,
    ) -> Self {
        Self { agents: agents.map(|entry| (entry.0.as_str(), entry)).collect() }
    }

    pub(super) fn index(&self, key: &str) -> Option<usize> {
        self.agents.get_index_of(key)
    }

    pub(super) fn key(&self, node: usize) -> &'a ResourceKey {
        self.agents[node].0
    }

    pub(super) fn agent(&self, node: usize) -> &'a AgentDefinition {
        self.agents[node].1
    }

    /// The edges from each agent to those that it needs.
    pub(super) fn links(&self, links: Links) -> Edges {
        let edges = self.agents.values().map(|(_, agent)| {
            let parent =
                if links == Links::SubAgents { None } else { agent.parent_agent_key.value() };
            let sub_agents = if links == Links::Parent { &[] } else { agent.sub_agents() };
            let keys = parent.into_iter().chain(sub_agents.iter().map(|sub| &sub.agent_key));
            keys.filter_map(|key| self.index(key)).collect()
        });
        Edges(edges.collect())
    }
}

pub(super) struct Edges(Vec<Vec<usize>>);

impl Edges {
    pub(super) fn reversed(&self) -> Self {
        let mut reversed = vec![Vec::new(); self.0.len()];
        for (from, targets) in self.0.iter().enumerate() {
            for &to in targets {
                reversed[to].push(from);
            }
        }
        Self(reversed)
    }

    /// The nodes that `start` leads to, nearest first, without `start` itself.
    pub(super) fn reachable(&self, start: usize) -> Vec<usize> {
        self.search(start, |_| true).into_keys().filter(|&node| node != start).collect()
    }

    /// One shortest cycle from each group of nodes that lead to one another.
    pub(super) fn cycles(&self) -> Vec<Vec<usize>> {
        let components = self.components();
        let mut group = vec![0; self.0.len()];
        for (number, nodes) in components.iter().enumerate() {
            for &node in nodes {
                group[node] = number;
            }
        }
        let cycle = |nodes: &Vec<usize>| {
            let start = *nodes.iter().min()?;
            self.cycle_among(start, |node| group[node] == group[start])
        };
        components.iter().filter_map(cycle).collect()
    }

    /// The shortest way from `start` back to itself, if there is one.
    pub(super) fn cycle_from(&self, start: usize) -> Option<Vec<usize>> {
        self.cycle_among(start, |_| true)
    }

    fn cycle_among(&self, start: usize, allowed: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        let came_from = self.search(start, allowed);
        // The search reaches `start` only by way of a cycle, which is followed back from its end.
        let mut node = *came_from.get(&start)?;
        let mut cycle = vec![node];
        while node != start {
            node = came_from[&node];
            cycle.push(node);
        }
        cycle.reverse();
        Some(cycle)
    }

    /// Breadth first: each node reached, with the node that it was reached from.
    fn search(&self, start: usize, allowed: impl Fn(usize) -> bool) -> IndexMap<usize, usize> {
        let mut came_from = IndexMap::new();
        let mut queue = VecDeque::from([start]);
        while let Some(node) = queue.pop_front() {
            for &next in self.0[node].iter().filter(|&&next| allowed(next)) {
                came_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    node
                });
            }
        }
        came_from
    }

    /// The strongly connected components, each after those that it leads to (Tarjan's algorithm).
    pub(super) fn components(&self) -> Vec<Vec<usize>> {
        const DONE: usize = usize::MAX;
        // For an open node, the lowest place on `open` that it is known to reach.
        let mut low: Vec<Option<usize>> = vec![None; self.0.len()];
        let (mut open, mut components) = (Vec::new(), Vec::new());
        // This stack stands in for recursion. A call has its node, the node's place on `open`, and
        // the edges that are left.
        let mut calls = Vec::new();
        for root in 0..self.0.len() {
            let mut entering = if low[root].is_none() { Some(root) } else { None };
            loop {
                if let Some(node) = entering.take() {
                    low[node] = Some(open.len());
                    calls.push((node, open.len(), self.0[node].iter().peekable()));
                    open.push(node);
                }
                let Some((node, place, edges)) = calls.last_mut() else { break };
                match edges.peek() {
                    // The edge is not consumed, so the next arm takes it once `next` has returned.
                    Some(&&next) if low[next].is_none() => entering = Some(next),
                    Some(&&next) => {
                        low[*node] = low[*node].min(low[next]);
                        edges.next();
                    }
                    None => {
                        if low[*node] == Some(*place) {
                            let component = open.split_off(*place);
                            for &member in &component {
                                low[member] = Some(DONE);
                            }
                            components.push(component);
                        }
                        calls.pop();
                    }
                }
            }
        }
        components
    }
}
