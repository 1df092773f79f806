//! The fixes that users give to problems of their own.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::problem::fix::Change;
use crate::problem::{Pointer, Problem};
use crate::read::json;
use crate::syntax::edit::Grammar;
use crate::value::Tree;

/// The new text, and the problems whose fixes fit.
pub(super) fn apply<'a>(
    grammar: &Grammar,
    text: &str,
    problems: impl Iterator<Item = &'a Problem>,
) -> Option<(String, Vec<Problem>)> {
    let old = grammar.parse(text).ok().filter(|root| !root.repeats_a_key())?.to_tree();
    let (mut new, mut mended, mut removals) = (old.clone(), Vec::new(), Vec::new());
    let mut seen = HashSet::new();
    for problem in problems {
        let Some(Change::Value(value)) = problem.fix().map(|fix| &fix.change) else { continue };
        match value {
            _ if !seen.insert(problem.pointer()) => {}
            Some(value) if set(&mut new, problem.pointer(), value).is_some() => {
                mended.push(problem.clone())
            }
            Some(_) => {}
            None => removals.push(problem),
        }
    }
    // The innermost first, and a list's items from its end, so that no pointer moves before its use.
    removals.sort_by_cached_key(|problem| {
        let segments: Vec<_> = problem.pointer().segments().collect();
        Reverse((segments.len(), segments.last().and_then(|last| last.parse::<usize>().ok())))
    });
    for problem in removals {
        if remove(&mut new, problem.pointer()).is_some() {
            mended.push(problem.clone());
        }
    }
    Some((grammar.rewrite(text, &old, &new).ok()?, mended))
}

fn set(mut tree: &mut Tree, pointer: &Pointer, json: &str) -> Option<()> {
    let value: Tree = json::from_str(json).ok()?;
    for segment in pointer.segments() {
        if let Tree::Object(entries) = tree {
            entries.entry(segment.to_string()).or_insert_with(|| Tree::Object(Default::default()));
        }
        tree = tree.child_mut(&segment)?;
    }
    *tree = value;
    Some(())
}

fn remove(tree: &mut Tree, pointer: &Pointer) -> Option<Tree> {
    let segments: Vec<_> = pointer.segments().collect();
    let (last, outer) = segments.split_last()?;
    match outer.iter().try_fold(tree, |tree, segment| tree.child_mut(segment))? {
        Tree::Object(entries) => entries.shift_remove(&**last),
        Tree::Array(items) => Some(items.remove(last.parse().ok().filter(|at| *at < items.len())?)),
        _ => None,
    }
}
