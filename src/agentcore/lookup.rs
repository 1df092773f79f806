//! Walking a document's lists, and finding their items by name.

use std::collections::HashMap;

use super::rules::FEW;
use crate::problem::{Code, Context, Problem, words};

/// What one of the project's lists holds.
pub(super) trait Resource {
    /// The list's key.
    const KEY: &str;

    fn name(&self) -> &str;
}

/// The items of a list that may be left out.
pub(super) fn items<T>(list: &Option<Vec<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}

/// [`each`] for one of the project's lists.
pub(super) fn each_of<'a, T: Resource>(
    list: &'a Option<Vec<T>>,
    cx: &mut Context,
    check: impl FnMut(&'a T, &mut Context),
) {
    each(T::KEY, items(list), cx, check);
}

/// Runs `check` on each item of the list at `key`, placing what it reports at the item.
pub(super) fn each<'a, T>(
    key: &str,
    items: &'a [T],
    cx: &mut Context,
    mut check: impl FnMut(&'a T, &mut Context),
) {
    each_index(key, items.len(), cx, &mut |index, cx| check(&items[index], cx));
}

fn each_index(key: &str, len: usize, cx: &mut Context, check: &mut dyn FnMut(usize, &mut Context)) {
    cx.within(key, |cx| {
        for index in 0..len {
            cx.within(index, |cx| check(index, cx));
        }
    });
}

/// One of the project's lists by name. It is indexed at the first look-up, if there is one.
pub(super) struct Index<'a, T> {
    items: &'a [T],
    by_name: Option<HashMap<&'a str, usize>>,
}

impl<'a, T: Resource> Index<'a, T> {
    pub(super) fn of(list: &'a Option<Vec<T>>) -> Self {
        Self::new(items(list))
    }

    pub(super) fn new(items: &'a [T]) -> Self {
        Self { items, by_name: None }
    }

    pub(super) fn get(&mut self, wanted: &str) -> Option<&'a T> {
        let items = self.items;
        if items.len() <= FEW {
            return items.iter().find(|item| item.name() == wanted);
        }
        let by_name = self.by_name.get_or_insert_with(|| positions(&mut items.iter().map(T::name)));
        items.get(*by_name.get(wanted)?)
    }

    /// `keys` lead to the place that names `wanted`.
    pub(super) fn warn_unless_has(&mut self, wanted: &str, keys: &[&str], cx: &mut Context) {
        if cx.wants_warnings() && self.get(wanted).is_none() {
            cx.warn(|| keys.iter().fold(self.lacks(wanted), Problem::at));
        }
    }

    pub(super) fn lacks(&self, wanted: &str) -> Problem {
        dangling(wanted, &format!("`{}`", T::KEY), self.items.iter().map(T::name))
    }
}

/// Where each name first stands.
fn positions<'a>(names: &mut dyn Iterator<Item = &'a str>) -> HashMap<&'a str, usize> {
    let mut positions = HashMap::new();
    for (position, name) in names.enumerate() {
        positions.entry(name).or_insert(position);
    }
    positions
}

/// `place` completes "names nothing in …".
pub(super) fn dangling<'a>(
    name: &str,
    place: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Problem {
    dangling_among(name, place, &mut candidates.into_iter())
}

fn dangling_among(name: &str, place: &str, candidates: &mut dyn Iterator<Item = &str>) -> Problem {
    // Sorted, so that a tie does not depend on the order of a hash set.
    let mut candidates: Vec<_> = candidates.take(MAX_CANDIDATES + 1).collect();
    candidates.sort();
    let meant =
        if candidates.len() <= MAX_CANDIDATES { words::nearest(name, candidates) } else { None };
    Problem::new(
        Code::UNKNOWN_REFERENCE,
        format!("{} names nothing in {place}", words::quote(name)),
    )
    .suggesting(name, meant)
}

/// Among more names than this, no suggestion is looked for.
const MAX_CANDIDATES: usize = 200;
