//! Carrying a sub-agent's differences to the agents that can start it, and naming the way there.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use indexmap::IndexMap;

use super::Member;
use super::difference::{Difference, Differences};
use super::finding::GAP;

/// How many differences an agent is told of through others. The worst come first, so this never
/// changes a verdict, and it keeps the work linear.
const MAX_CARRIED: usize = 5;
/// How many agents of a way are named before its last.
const MAX_STEPS: usize = 6;

/// A difference that reaches an agent through others.
#[derive(Clone, Copy)]
pub(super) struct Carried<'a> {
    pub(super) difference: &'a Arc<Difference>,
    /// The member that has it.
    pub(super) source: usize,
    /// The next member on a shortest way there.
    pub(super) next: usize,
}

/// Members that are called together, and by whom.
struct Group<'a> {
    callers: Vec<usize>,
    carried: Vec<&'a Arc<Difference>>,
}

/// For each member, what reaches it and is not among its `own`.
pub(super) fn carry<'a>(members: &[Member], own: &'a [Differences]) -> Vec<Vec<Carried<'a>>> {
    let mut carried = vec![Vec::<Carried<'_>>::new(); members.len()];
    let mut sources = IndexMap::new();
    for (member, differences) in own.iter().enumerate() {
        for difference in &differences.listed {
            sources
                .entry(Arc::as_ptr(difference))
                .or_insert((difference, Vec::new()))
                .1
                .push(member);
        }
    }
    if sources.is_empty() {
        return carried;
    }
    sources.sort_by_cached_key(|_, (difference, _)| Reverse(difference.verdict));
    let (mut groups, groups_of) = groups(members);
    for (difference, sources) in sources.into_values() {
        let is_it = |other: &Arc<Difference>| Arc::ptr_eq(other, difference);
        let mut queue: VecDeque<_> = sources.into_iter().map(|member| (member, member)).collect();
        while let Some((next, source)) = queue.pop_front() {
            for &group in &groups_of[next] {
                let group = &mut groups[group];
                if group.carried.len() == MAX_CARRIED || group.carried.iter().copied().any(is_it) {
                    continue;
                }
                group.carried.push(difference);
                for &caller in &group.callers {
                    let has_it = own[caller].listed.iter().any(is_it)
                        || carried[caller].iter().any(|it| is_it(it.difference));
                    if !has_it {
                        carried[caller].push(Carried { difference, source, next });
                        queue.push_back((caller, source));
                    }
                }
            }
        }
    }
    carried
}

/// The lists of `calls`, and for each member those that it is on.
fn groups<'a>(members: &[Member]) -> (Vec<Group<'a>>, Vec<Vec<usize>>) {
    let (mut groups, mut groups_of) = (Vec::new(), vec![Vec::new(); members.len()]);
    let mut numbers = HashMap::new();
    for (caller, member) in members.iter().enumerate() {
        let Some(calls) = &member.calls else { continue };
        let number = if Arc::strong_count(calls) == 1 {
            groups.len()
        } else {
            *numbers.entry(calls.as_ptr()).or_insert(groups.len())
        };
        if number == groups.len() {
            groups.push(Group { callers: Vec::new(), carried: Vec::new() });
            for &called in calls.iter() {
                groups_of[called].push(number);
            }
        }
        groups[number].callers.push(caller);
    }
    (groups, groups_of)
}

/// The parents of a member, up to `owner`.
pub(super) fn ancestry(members: &[Member], heir: usize, owner: &Arc<str>) -> Vec<Arc<str>> {
    let parents = std::iter::successors(members[heir].parent, |&parent| members[parent].parent);
    way(parents.map(|parent| &members[parent].access.name), owner)
}

/// The sub-agents on the way to the one that has a difference.
pub(super) fn calls(
    members: &[Member],
    carried: &[Vec<Carried<'_>>],
    start: &Carried<'_>,
) -> Vec<Arc<str>> {
    let onward = |&member: &usize| {
        Some(carried[member].iter().find(|it| Arc::ptr_eq(it.difference, start.difference))?.next)
    };
    let steps = std::iter::successors(Some(start.next), onward);
    way(steps.map(|member| &members[member].access.name), &members[start.source].access.name)
}

fn way<'a>(steps: impl Iterator<Item = &'a Arc<str>>, last: &Arc<str>) -> Vec<Arc<str>> {
    let mut way: Vec<_> =
        steps.take_while(|step| *step != last).take(MAX_STEPS + 1).cloned().collect();
    if way.len() > MAX_STEPS {
        way[MAX_STEPS] = GAP.into();
    }
    way.push(last.clone());
    way
}
