//! Telling which item of an old list became which item of a new one.

use std::collections::{HashMap, VecDeque};

use super::Tree;

/// For each new item, the index of the old item that it is: an equal one, or else one with the
/// same `identity`.
pub(crate) fn pair(
    old: &[Tree],
    new: &[Tree],
    identity: impl Fn(&Tree) -> Option<String>,
) -> Vec<Option<usize>> {
    let mut pairs = vec![None; new.len()];
    let mut taken = vec![false; old.len()];
    for is_exact in [true, false] {
        let name = |item| if is_exact { Some(spelling(item)) } else { identity(item) };
        let mut free = HashMap::<_, VecDeque<_>>::new();
        for (index, item) in old.iter().enumerate().filter(|(index, _)| !taken[*index]) {
            free.entry(name(item)).or_default().push_back(index);
        }
        free.remove(&None);
        for (item, pair) in new.iter().zip(&mut pairs).filter(|(_, pair)| pair.is_none()) {
            *pair = free.get_mut(&name(item)).and_then(VecDeque::pop_front);
            pair.iter().for_each(|&index| taken[index] = true);
        }
    }
    pairs
}

/// The key of a skill or sub-agent.
pub(crate) fn reference_key(item: &Tree) -> Option<String> {
    item.get("skillKey").or_else(|| item.get("agentKey"))?.as_str().map(str::to_owned)
}

/// The same text for equal values, whatever the order of their keys.
fn spelling(item: &Tree) -> String {
    let mut value = serde_json::Value::from(item.clone());
    value.sort_all_objects();
    value.to_string()
}
