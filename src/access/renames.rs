//! Which of the agents that seem new is one that seems gone, under another name or in another folder.

use std::collections::{HashMap, HashSet};

use super::{Member, spelling};

/// With more pairs than this, prose is only compared for being equal.
const MAX_PAIRS: usize = 50_000;

/// An agent that the other side does not have under its key.
#[derive(Clone, Copy)]
pub(super) struct Leftover<'a> {
    pub(super) member: &'a Member,
    /// The index of its unit on the new side, unless that is gone too.
    pub(super) unit: Option<usize>,
}

/// For each of `new`, the index of the one of `gone` that it was.
pub(super) fn find(gone: &[Leftover<'_>], new: &[Leftover<'_>]) -> Vec<Option<usize>> {
    let mut search =
        RenameSearch { gone, new, pairs: vec![None; new.len()], taken: HashSet::new() };
    if gone.is_empty() || new.is_empty() {
        return search.pairs;
    }
    search.pair_equal(|it| Some(it.member.key.to_string()));
    search.pair_equal(|it| {
        if it.member.prose.is_empty() { None } else { Some(it.member.prose.clone()) }
    });
    search.pair_similar();
    // An agent without prose is known by its access, or by being the only one of its title that is left in its unit.
    let without_prose = |it: &Leftover<'_>| if it.member.prose.is_empty() { it.unit } else { None };
    search.pair_equal(|it| {
        Some(format!("{} {}", without_prose(it)?, spelling::of(&it.member.access.rules)))
    });
    search.pair_equal(|it| Some(format!("{} {}", without_prose(it)?, it.member.title)));
    search.pairs
}

struct RenameSearch<'a, 'b> {
    gone: &'b [Leftover<'a>],
    new: &'b [Leftover<'a>],
    pairs: Vec<Option<usize>>,
    taken: HashSet<usize>,
}

impl RenameSearch<'_, '_> {
    /// Pairs those that have one mark, if each side has as many with it.
    fn pair_equal(&mut self, mark: impl Fn(&Leftover<'_>) -> Option<String>) {
        let mut groups = HashMap::<_, [Vec<usize>; 2]>::new();
        for (side, (all, free)) in [self.gone, self.new].into_iter().zip(self.free()).enumerate() {
            for index in free {
                if let Some(mark) = mark(&all[index]) {
                    groups.entry((all[index].member.access.format, mark)).or_default()[side]
                        .push(index);
                }
            }
        }
        for [gone, new] in groups.into_values().filter(|[gone, new]| gone.len() == new.len()) {
            for (gone, new) in gone.into_iter().zip(new) {
                self.pair(gone, new);
            }
        }
    }

    /// As git does for files, this pairs those that have half of their text in common, the most alike first.
    fn pair_similar(&mut self) {
        let [gone, new] = self.free();
        if gone.len() * new.len() > MAX_PAIRS {
            return;
        }
        let old_phrases: Vec<_> =
            gone.iter().map(|&it| phrases(&self.gone[it].member.prose)).collect();
        let mut alike = Vec::new();
        for new in new {
            let (member, own) = (self.new[new].member, phrases(&self.new[new].member.prose));
            for (&gone, other) in gone.iter().zip(&old_phrases) {
                let percent =
                    100 * own.intersection(other).count() / own.len().max(other.len()).max(1);
                if percent >= 50 && self.gone[gone].member.access.format == member.access.format {
                    alike.push((std::cmp::Reverse(percent), gone, new));
                }
            }
        }
        alike.sort_unstable();
        for (_, gone, new) in alike {
            if self.pairs[new].is_none() && !self.taken.contains(&gone) {
                self.pair(gone, new);
            }
        }
    }

    /// The indexes that have no pair yet, of the gone and of the new.
    fn free(&self) -> [Vec<usize>; 2] {
        [
            (0..self.gone.len()).filter(|index| !self.taken.contains(index)).collect(),
            (0..self.new.len()).filter(|&index| self.pairs[index].is_none()).collect(),
        ]
    }

    fn pair(&mut self, gone: usize, new: usize) {
        self.pairs[new] = Some(gone);
        self.taken.insert(gone);
    }
}

/// Each word with the next.
fn phrases(prose: &str) -> HashSet<(&str, &str)> {
    prose.split_whitespace().zip(prose.split_whitespace().skip(1)).collect()
}
