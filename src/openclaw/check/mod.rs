//! What a release refuses, and what it takes but does not mean as one would think.

mod advice;
mod aging;
mod dead_ends;
mod fixes;
mod folders;
mod notation;
mod profiles;
mod provider_keys;
mod references;
mod restrictions;
mod roster;
mod rules;
mod scalars;
mod schema;
mod secrets;
mod shape;
mod size;
mod surprises;
mod unjudged;
mod walk;

use std::sync::Arc;

pub(super) use schema::{config_schema, root_schema};

use super::access::CONFIG;
use super::text::INCLUDE;
use super::variables::{Marks, fill_own_variables};
use super::{Config, Environment, Release};
use crate::access::judge_fixes;
use crate::problem::{Context, Pointer, Problem, Report};
use crate::read::json;
use crate::value::Tree;

/// Adds the problems of a whole config.
pub(super) fn check(mut tree: Tree, release: Release, cx: &mut Context) {
    if cx.accept(size::check_keys(&tree)).is_none() {
        return;
    }
    // Secrets are looked for before variables are filled in. Afterwards, a secret that came from
    // a variable would look as if it were written out.
    let ((), literals) = cx.aside(|cx| {
        if cx.wants_warnings() {
            secrets::warn(&tree, cx);
        }
    });
    let Some(marks) = cx.take(fill_own_variables(&mut tree)).map(Arc::new) else { return };
    roster::replace_null_bindings(&mut tree, release);
    let ((), report) = cx.aside(|cx| check_filled(&tree, &marks, release, cx));
    let mut report = report.map(|problem| fixes::with_value_fix(problem, &tree));
    report.merge(cx.aside(|cx| aging::check(&tree, &report, release, cx)).1);
    let report = judge_fixes(report, &CONFIG, &tree);
    cx.absorb(report.map(|problem| secrets::conceal(problem, &marks)));
    cx.absorb(literals);
}

fn check_filled(tree: &Tree, marks: &Arc<Marks>, release: Release, cx: &mut Context) {
    let Some(config) = Config::from_tree(tree, cx) else { return };
    walk::check(tree, release, cx);
    restrictions::check(tree, release, cx);
    unjudged::includes(tree, cx);
    // Rules across agents would be guesses about a roster that is partly elsewhere.
    if tree.get(INCLUDE).is_some() || tree.get("agents").is_some_and(unjudged::has_include) {
        return;
    }
    let resolved = config.resolve_filled(marks.clone(), &Environment::placeholder(), release);
    roster::check(&config, &resolved, cx);
    references::check(tree, &config, &resolved, cx);
    folders::check(&resolved, cx);
    surprises::check(&config, &resolved, cx);
    profiles::check(&config, &resolved, cx);
    provider_keys::check(&config, &resolved, cx);
    dead_ends::check(tree, &resolved, cx);
}

/// Moves a problem into an agent's entry. Unlike `Problem::prefixed`, it bounds a long key.
fn in_entry(entry: Option<&Pointer>, mut problem: Problem) -> Problem {
    let steps: Vec<_> = entry.into_iter().flat_map(Pointer::segments).collect();
    for step in steps.iter().rev() {
        problem.nest(step);
    }
    problem
}

/// The problems of a config in memory.
pub(super) fn check_value(config: &Config, release: Release, mut cx: Context) -> Report {
    if cx.accept(json::own_text(config)).is_some()
        && let Some(tree) = cx.take(config.to_tree())
    {
        check(tree, release, &mut cx);
    }
    cx.finish()
}
