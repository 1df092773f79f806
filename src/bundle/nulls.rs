//! A null that lifts an inherited limit. Generated clients write one for every field that is unset.

use std::collections::HashMap;

use super::graph::Graph;
use crate::definition::AgentDefinition;
use crate::problem::{Code, Context, Problem, words};
use crate::value::Field;

/// An inherited field that holds an agent back.
struct Limit {
    key: &'static str,
    /// Whether it sets a limit, unless it is absent or null.
    state: fn(&AgentDefinition) -> Field<bool>,
    /// What null does, before the ancestor's key.
    effect: &'static str,
    /// What to write if that is meant.
    if_meant: &'static str,
}

const LIMITS: [Limit; 2] = [
    Limit {
        key: "enabledTools",
        state: |agent| state(&agent.enabled_tools, |_| true),
        effect: "null gives this agent every tool, in the place of the list of",
        if_meant: "list its tools",
    },
    Limit {
        key: "claudeJsonConfig",
        state: |agent| {
            state(&agent.claude_json_config, |text| {
                ["permissions", "hooks", "sandbox"].iter().any(|key| text.expose().contains(key))
            })
        },
        effect: "null frees this agent from the permission rules, hooks and sandbox of",
        if_meant: r#"write `"{}"`"#,
    },
];

fn state<T>(field: &Field<T>, limits: impl FnOnce(&T) -> bool) -> Field<bool> {
    match field {
        Field::Absent => Field::Absent,
        Field::Null => Field::Null,
        Field::Value(value) => Field::Value(limits(value)),
    }
}

pub(super) struct InheritedLimits<'a> {
    graph: &'a Graph<'a>,
    /// For a field and an agent, the one whose limit it has. Each chain of parents is followed once.
    known: HashMap<(&'static str, usize), Option<usize>>,
}

impl<'a> InheritedLimits<'a> {
    pub(super) fn new(graph: &'a Graph<'a>) -> Self {
        Self { graph, known: HashMap::new() }
    }

    pub(super) fn check_nulls(&mut self, agent: &AgentDefinition, parent: &str, cx: &mut Context) {
        for limit in LIMITS.iter().filter(|limit| (limit.state)(agent) == Field::Null) {
            let Some(source) = self.source(limit, parent) else { continue };
            cx.warn(|| {
                let message = format!("{} {}", limit.effect, words::quote(self.graph.key(source)));
                Problem::new(Code::WIDER_THAN_PARENT, message)
                    .with_help(format!("leave the key out to inherit, or {}", limit.if_meant))
                    .at(limit.key)
            });
        }
    }

    fn source(&mut self, limit: &Limit, parent: &str) -> Option<usize> {
        let (mut next, mut passed) = (self.graph.index(parent), Vec::new());
        let source = loop {
            let Some(node) = next else { break None };
            if let Some(&known) = self.known.get(&(limit.key, node)) {
                break known;
            }
            // A cycle ends at this entry.
            self.known.insert((limit.key, node), None);
            passed.push(node);
            let agent = self.graph.agent(node);
            match (limit.state)(agent) {
                Field::Value(true) => break Some(node),
                Field::Absent => {
                    next = agent.parent_agent_key.value().and_then(|key| self.graph.index(key))
                }
                _ => break None,
            }
        };
        self.known.extend(passed.into_iter().map(|node| ((limit.key, node), source)));
        source
    }
}
