//! What a release refuses, and what it takes but does not mean as one would think.

mod advice;
mod folders;
mod keys;
mod profiles;
mod restrictions;
mod roster;
mod rules;
mod schema;
mod shape;
mod surprises;
mod walk;

pub(super) use schema::{config_schema, root_schema};

use super::text::INCLUDE;
use super::variables::with_own_variables;
use super::{Config, Environment, Release};
use crate::problem::{Anchor, Code, Context, Pointer, Problem, Report};
use crate::value::Tree;

/// Adds the problems of a whole config.
pub(super) fn check(tree: &Tree, release: Release, cx: &mut Context) {
    let Some(tree) = cx.take(with_own_variables(tree)) else { return };
    let tree = &*tree;
    let Some(config) = Config::from_tree(tree, cx) else { return };
    for (key, shape) in keys::SECTIONS {
        if let Some(section) = tree.get(key) {
            cx.within(key, |cx| walk::check(section, shape, key, release, cx));
        }
    }
    restrictions::check(tree, release, cx);
    note_includes(tree, cx);
    // Rules across agents would be guesses about a roster that is partly elsewhere.
    if tree.get(INCLUDE).is_some() || tree.get("agents").is_some_and(has_include) {
        return;
    }
    let resolved = config.resolve_for(&Environment::placeholder(), release);
    roster::check(&config, &resolved, cx);
    folders::check(&resolved, cx);
    surprises::check(&config, &resolved, cx);
    profiles::check(&config, &resolved, cx);
}

/// Moves a problem into an agent's entry. Unlike `Problem::prefixed`, it bounds a long key.
fn in_entry(entry: Option<&Pointer>, mut problem: Problem) -> Problem {
    let steps: Vec<_> = entry.into_iter().flat_map(Pointer::segments).collect();
    for step in steps.iter().rev() {
        problem.nest(step);
    }
    problem
}

fn has_include(tree: &Tree) -> bool {
    match tree {
        Tree::Array(items) => items.iter().any(has_include),
        Tree::Object(entries) => entries.contains_key(INCLUDE) || entries.values().any(has_include),
        _ => false,
    }
}

fn note_includes(tree: &Tree, cx: &mut Context) {
    match tree {
        Tree::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                cx.within(index, |cx| note_includes(item, cx));
            }
        }
        Tree::Object(entries) => {
            for (key, value) in entries {
                cx.within(key, |cx| match key.as_str() {
                    INCLUDE => cx.warn(|| {
                        Problem::new(Code::SKIPPED, "what this includes was not checked")
                            .with_help("includes are followed when JSON5 is read from a path")
                            .anchored(Anchor::Key)
                    }),
                    _ => note_includes(value, cx),
                });
            }
        }
        _ => {}
    }
}

/// The problems of a config in memory.
pub(super) fn check_value(config: &Config, release: Release, mut cx: Context) -> Report {
    if let Some(tree) = cx.take(config.to_tree()) {
        check(&tree, release, &mut cx);
    }
    cx.finish()
}
