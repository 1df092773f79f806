//! Telling which item of an old list became which item of a new one.

use std::collections::{HashMap, VecDeque};

use super::Tree;

/// For each new item, the index of the old item that it is, if any.
pub(crate) type Pairs = Vec<Option<usize>>;

/// Gives each new item that has no pair yet an equal old one, or else one of the same `identity`.
pub(crate) fn pair(
    old: &[Tree],
    new: &[Tree],
    mut pairs: Pairs,
    identity: impl Fn(&Tree) -> Option<String>,
) -> Pairs {
    pair_by_name(old, new, &mut pairs, &|item| Some(item.spelling()));
    pair_by_name(old, new, &mut pairs, &identity);
    pairs
}

fn pair_by_name(
    old: &[Tree],
    new: &[Tree],
    pairs: &mut Pairs,
    name: &dyn Fn(&Tree) -> Option<String>,
) {
    let mut free = HashMap::<String, VecDeque<usize>>::new();
    for (index, is_taken) in taken(pairs, old.len()).into_iter().enumerate() {
        if !is_taken && let Some(name) = name(&old[index]) {
            free.entry(name).or_default().push_back(index);
        }
    }
    for (item, pair) in new.iter().zip(pairs) {
        if pair.is_none()
            && let Some(name) = name(item)
        {
            *pair = free.get_mut(&name).and_then(VecDeque::pop_front);
        }
    }
}

/// For each of `count` old items, whether it has a pair.
pub(crate) fn taken(pairs: &Pairs, count: usize) -> Vec<bool> {
    let mut taken = vec![false; count];
    for &index in pairs.iter().flatten() {
        taken[index] = true;
    }
    taken
}

/// The key of a skill or sub-agent.
pub(crate) fn reference_key(item: &Tree) -> Option<String> {
    item.get("skillKey").or_else(|| item.get("agentKey"))?.as_str().map(str::to_owned)
}
