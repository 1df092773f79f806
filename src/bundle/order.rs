//! Which agents need which, and so come after them.

use super::Bundle;
use super::check::parent_cycle;
use super::graph::{Graph, Links};
use crate::definition::ResourceKey;
use crate::problem::{Error, Pointer};

impl Bundle {
    /// The agents that need this one as a parent or sub-agent, directly or through others,
    /// nearest first.
    pub fn dependants(&self, key: &str) -> Vec<&ResourceKey> {
        let graph = Graph::of(self);
        let Some(start) = graph.index(key) else { return Vec::new() };
        graph
            .links(Links::All)
            .reversed()
            .reachable(start)
            .into_iter()
            .map(|n| graph.key(n))
            .collect()
    }

    /// An order in which to create the agents: each after its parent and, unless they need each
    /// other, after its sub-agents. Keys that are not in the bundle are taken to exist.
    ///
    /// # Errors
    ///
    /// If an agent is its own ancestor.
    pub fn creation_order(&self) -> Result<Vec<&ResourceKey>, Error> {
        let graph = Graph::of(self);
        let parents = graph.links(Links::Parent);
        if let Some(cycle) = parents.cycles().first() {
            let path: Vec<_> = cycle.iter().map(|&node| graph.key(node)).collect();
            return Err(parent_cycle(&path).prefixed(&Pointer::root().join(path[0])).into());
        }
        // Agents that need each other form one group, in which parents must still come first.
        let mut rank = vec![0; self.len()];
        for (position, node) in parents.components().concat().into_iter().enumerate() {
            rank[node] = position;
        }
        let mut groups = graph.links(Links::All).components();
        for group in &mut groups {
            group.sort_by_key(|&node| rank[node]);
        }
        Ok(groups.concat().into_iter().map(|node| graph.key(node)).collect())
    }
}
