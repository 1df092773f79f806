//! Walking a document's lists, and finding their items by name.

use std::collections::HashMap;

use super::rules::FEW;
use crate::problem::{Code, Context, Problem, words};

/// Runs `check` on each item of the list at `key`, placing what it reports at the item.
pub(super) fn each<'a, T>(
    key: &str,
    items: &'a [T],
    cx: &mut Context,
    mut check: impl FnMut(&'a T, &mut Context),
) {
    cx.within(key, |cx| {
        for (index, item) in items.iter().enumerate() {
            cx.within(index, |cx| check(item, cx));
        }
    });
}

/// One of the project's lists by name. It is indexed at the first look-up, if there is one.
pub(super) struct Index<'a, T> {
    key: &'static str,
    items: &'a [T],
    name: fn(&T) -> &str,
    by_name: Option<HashMap<&'a str, &'a T>>,
}

impl<'a, T> Index<'a, T> {
    pub(super) fn new(key: &'static str, items: &'a [T], name: fn(&T) -> &str) -> Self {
        Self { key, items, name, by_name: None }
    }

    pub(super) fn get(&mut self, wanted: &str) -> Option<&'a T> {
        let Self { items, name, .. } = *self;
        if items.len() <= FEW {
            return items.iter().find(|item| name(item) == wanted);
        }
        // Reversed, so that the first of a repeated name counts.
        let index = || items.iter().rev().map(|item| (name(item), item)).collect();
        self.by_name.get_or_insert_with(index).get(wanted).copied()
    }

    pub(super) fn lacks(&self, wanted: &str) -> Problem {
        dangling(wanted, &format!("`{}`", self.key), self.items.iter().map(self.name))
    }
}

/// `place` completes "names nothing in …".
pub(super) fn dangling<'a>(
    name: &str,
    place: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Problem {
    // Sorted, so that a tie does not depend on the order of a hash set.
    let mut candidates: Vec<_> = candidates.into_iter().take(MAX_CANDIDATES + 1).collect();
    candidates.sort_unstable();
    let help = (candidates.len() <= MAX_CANDIDATES).then(|| words::did_you_mean(name, candidates));
    Problem::new(
        Code::UNKNOWN_REFERENCE,
        format!("{} names nothing in {place}", words::quote(name)),
    )
    .with_optional_help(help.flatten())
}

/// Among more names than this, no suggestion is looked for.
const MAX_CANDIDATES: usize = 200;
