//! The kinds of rule across fields, each worded once.

use std::collections::HashSet;

use crate::problem::{Anchor, Code, Context, Problem, words};

/// Ends the warning for a key that upstream's schema strips.
pub(super) const DROPPED: &str = ", which the AgentCore CLI ignores, and erases when it saves";

/// Up to this many items, comparing names is faster than hashing them.
pub(super) const FEW: usize = 16;

/// `who` completes "which … needs".
pub(super) fn missing(key: &str, who: &str) -> Problem {
    Problem::new(Code::MISSING_KEY, format!("missing key `{key}`, which {who} needs")).with_key(key)
}

/// `reason` follows the key's name.
pub(super) fn misplaced(key: &str, reason: &str) -> Problem {
    Problem::new(Code::CONFLICT, format!("`{key}` {reason}")).at(key).anchored(Anchor::Key)
}

/// A key that is set exactly when `condition` holds.
pub(super) fn exactly_when(
    key: &str,
    is_set: bool,
    condition: &str,
    holds: bool,
    cx: &mut Context,
) {
    if holds && !is_set {
        cx.error(|| missing(key, condition));
    }
    only_when(key, is_set, condition, holds, cx);
}

/// A key that may be set only when `condition` holds.
pub(super) fn only_when(key: &str, is_set: bool, condition: &str, holds: bool, cx: &mut Context) {
    if is_set && !holds {
        cx.error(|| misplaced(key, &format!("is allowed only with {condition}")));
    }
}

pub(super) fn none_of(keys: &[&str]) -> Problem {
    Problem::new(Code::MISSING_KEY, format!("missing key {}", words::alternatives(keys)))
}

pub(super) fn both(first: &str, second: &str) -> Problem {
    misplaced(second, &format!("cannot be used together with `{first}`")).with_help("keep one")
}

/// Two keys, with whether each is set, of which one must be.
pub(super) fn exactly_one(first: (&str, bool), second: (&str, bool), cx: &mut Context) {
    match (first.1, second.1) {
        (false, false) => cx.error(|| none_of(&[first.0, second.0])),
        (true, true) => cx.error(|| both(first.0, second.0)),
        _ => {}
    }
}

pub(super) fn has_items<T>(list: Option<&[T]>) -> bool {
    list.is_some_and(|list| !list.is_empty())
}

/// Each item whose name an earlier item has, with its index.
pub(super) fn repeats<T>(items: &[T], name: fn(&T) -> &str) -> Vec<(usize, &str)> {
    repeats_among(items.len(), &|index| name(&items[index]))
}

fn repeats_among<'a>(len: usize, name_at: &dyn Fn(usize) -> &'a str) -> Vec<(usize, &'a str)> {
    let (mut seen, mut repeats) = (if len > FEW { Some(HashSet::new()) } else { None }, Vec::new());
    for index in 0..len {
        let name = name_at(index);
        let is_repeat = match &mut seen {
            Some(seen) => !seen.insert(name),
            None => (0..index).any(|earlier| name_at(earlier) == name),
        };
        if is_repeat {
            repeats.push((index, name));
        }
    }
    repeats
}

pub(super) fn repeated(what: &str, name: &str) -> Problem {
    Problem::new(Code::DUPLICATE_ITEM, format!("duplicate {what} {}", words::quote(name)))
}

/// Refuses repeats in the list at `key`. `field` is the key that holds an item's name.
pub(super) fn unique<T>(
    key: &str,
    items: &[T],
    field: &str,
    name: fn(&T) -> &str,
    cx: &mut Context,
) {
    refuse_repeats(key, field, &repeats(items, name), cx);
}

fn refuse_repeats(key: &str, field: &str, repeats: &[(usize, &str)], cx: &mut Context) {
    for &(index, name) in repeats {
        cx.error(|| repeated(field, name).at(key).at(index).at(field));
    }
}

/// [`unique`] names that upstream's schema does not insist on.
pub(super) fn warn_of_repeats<T>(key: &str, items: &[T], name: fn(&T) -> &str, cx: &mut Context) {
    if cx.wants_warnings() {
        for (index, name) in repeats(items, name) {
            cx.warn(|| repeated("name", name).at(key).at(index).at("name"));
        }
    }
}
