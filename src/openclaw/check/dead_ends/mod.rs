//! Configs that load and then do not work. Where a variable without a value decides, nothing is said.

mod accounts;
mod direct_messages;
mod mounts;
mod no_sandbox;
mod no_tool;

use std::collections::HashSet;

use super::in_entry;
use crate::access::{Place, PlacedValue, inner};
use crate::openclaw::variables::holds_variable;
use crate::openclaw::{Roster, Scope};
use crate::problem::{Code, Context, Pointer, Problem};
use crate::value::Tree;

/// Each agent is held against this many of the lists or mounts that all share, so that the cost of
/// a check stays linear.
const MAX_SHARED: usize = 100;

pub(super) fn check(tree: &Tree, roster: &Roster, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    let config = PlacedValue::new(tree, Place::of_file(None));
    let mut warnings = Warnings { cx, given: HashSet::new() };
    accounts::check(&config, &mut warnings);
    direct_messages::check(&config, &mut warnings);
    let defaults = config.get("agents").and_then(|agents| agents.get("defaults"));
    let shared_lists = no_tool::SharedLists::of(&config, roster.release());
    for scope in roster.agents() {
        let follow =
            |at: &Pointer| at.segments().try_fold(config.clone(), |node, key| node.child(&key));
        let agent = AgentSettings {
            scope,
            config: &config,
            entry: scope.pointer().and_then(follow),
            defaults: defaults.clone(),
        };
        shared_lists.check(&agent, &mut warnings);
        mounts::check(&agent, &mut warnings);
        no_sandbox::check(&agent, &mut warnings);
    }
}

struct AgentSettings<'a> {
    scope: &'a Scope,
    config: &'a PlacedValue<'a>,
    entry: Option<PlacedValue<'a>>,
    defaults: Option<PlacedValue<'a>>,
}

impl<'a> AgentSettings<'a> {
    /// The agent's entry, and then `agents.defaults`.
    fn levels(&self) -> Vec<PlacedValue<'a>> {
        self.entry.iter().chain(&self.defaults).cloned().collect()
    }

    /// The agent's `tools`, and then the top-level one.
    fn tools(&self) -> Vec<PlacedValue<'a>> {
        let levels: Vec<_> = self.entry.iter().chain([self.config]).cloned().collect();
        inner(&levels, "tools")
    }
}

/// Warns once of a value that several agents share.
struct Warnings<'a> {
    cx: &'a mut Context,
    given: HashSet<(Code, Pointer)>,
}

impl Warnings<'_> {
    fn add(&mut self, place: &Place, problem: Problem) {
        let pointer = place.pointer();
        if self.given.insert((problem.code(), pointer.clone())) {
            self.cx.warn(|| in_entry(Some(&pointer), problem));
        }
    }
}

/// A string, trimmed, unless a variable in it has no value.
fn known_text<'a>(node: &PlacedValue<'a>) -> Option<&'a str> {
    let text = node.tree.as_str()?;
    if holds_variable(text) { None } else { Some(text.trim()) }
}

/// Whether some of an object is in a file that was not read.
fn has_include(node: &PlacedValue<'_>) -> bool {
    node.tree.get(crate::openclaw::text::INCLUDE).is_some()
}
