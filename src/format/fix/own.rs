//! The fixes that users give to problems of their own.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::format::Format;
use crate::problem::fix::{Action, TextChange, Way};
use crate::problem::{Pointer, Problem};
use crate::read::json;
use crate::syntax::edit::{Grammar, PlannedFix};
use crate::value::Tree;

/// The new text, and the problems whose fixes fit. Every pointer is one into the old text.
pub(super) fn apply<'a>(
    format: Format,
    text: &str,
    problems: impl Iterator<Item = &'a Problem>,
) -> Option<(String, Vec<Problem>)> {
    let grammar_of = |text: &str| format.adapter().grammar(text);
    let grammar = grammar_of(text)?;
    let old = grammar.parse(text).ok().filter(|root| !root.repeats_a_key())?.to_tree();
    let (mut new, mut mended, mut removals) = (old.clone(), Vec::new(), Vec::new());
    let mut seen = HashSet::new();
    for problem in problems {
        let Some(TextChange::Value(value)) = problem.fix().map(|fix| &fix.change) else { continue };
        // Of several fixes for one place, only the first counts.
        if !seen.insert(problem.pointer()) {
            continue;
        }
        let Some(json) = value else {
            removals.push(problem);
            continue;
        };
        if set(&mut new, problem.pointer(), json).is_some() {
            mended.push(problem.clone());
        }
    }
    let text = grammar.rewrite(text, &old, &new).ok()?;

    // The innermost first, and a list's items from its end, so that no pointer moves before its use.
    removals.sort_by_cached_key(|problem| {
        let segments: Vec<_> = problem.pointer().segments().collect();
        Reverse((segments.len(), segments.last().and_then(|last| last.parse::<usize>().ok())))
    });
    let mut rest = new.clone();
    removals.retain(|problem| remove(&mut rest, problem.pointer()).is_some());
    let text = without(&removals, &grammar_of(&text)?, &text, [&new, &rest])?;
    mended.extend(removals.into_iter().cloned());
    Some((text, mended))
}

/// A rewrite tells items apart by their values, so of two equal ones it might keep the other, with
/// its spelling and its comments. In JSON the values are therefore taken out by their places.
fn without(
    removals: &[&Problem],
    grammar: &Grammar,
    text: &str,
    [old, new]: [&Tree; 2],
) -> Option<String> {
    if grammar.is_yaml() {
        return grammar.rewrite(text, old, new).ok();
    }
    let steps = [Way::default().with(Action::Remove)];
    let start = |problem: &&Problem| problem.pointer().segments().map(Into::into).collect();
    let plans: Vec<_> =
        removals.iter().map(|it| PlannedFix { start: start(it), steps: &steps }).collect();
    Some(grammar.apply(text, &grammar.parse(text).ok()?, &plans).0)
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
