//! Finding one name in a set, which a service does for every call.

use super::list::Cover;
use super::pattern::StepBudget;
use super::{Case, Entry, EntryList, Meaning, NameSet, Names, Role};
use crate::access::{Answer, Decision, quote};

/// Whether a set has a name, and why.
#[derive(Clone, Copy)]
pub(crate) enum Listing<'a> {
    /// By this entry, unless there is no list at all.
    Listed(Option<&'a Entry>),
    Denied(&'a Entry),
    Unlisted(&'a EntryList),
    /// This entry stands for names that we cannot list.
    Doubtful(&'a Entry),
}

impl Listing<'_> {
    pub(crate) fn decision(self) -> Decision {
        let by = |entry: &Entry, decision: Decision| decision.by_rule(&entry.shown, &entry.place);
        match self {
            Self::Listed(None) => Decision::new(Answer::Allow, "no list limits this"),
            Self::Listed(Some(entry)) => {
                by(entry, Decision::new(Answer::Allow, "the agent's list has it"))
            }
            Self::Denied(entry) => by(entry, Decision::new(Answer::Deny, "a list denies it")),
            Self::Unlisted(list) => {
                Decision::new(Answer::Deny, "the agent's list does not have it").at(&list.place)
            }
            Self::Doubtful(entry) => {
                let reason = format!("we cannot tell whether {} covers it", quote(&entry.shown));
                by(entry, Decision::new(Answer::Unknown, reason))
            }
        }
    }

    fn answer(self) -> Answer {
        match self {
            Self::Listed(_) => Answer::Allow,
            Self::Denied(_) | Self::Unlisted(_) => Answer::Deny,
            Self::Doubtful(_) => Answer::Unknown,
        }
    }
}

impl NameSet {
    /// A `*` in `name` is matched only by a pattern that covers all it could be.
    pub(crate) fn listing(&self, name: &Meaning) -> Listing<'_> {
        let (mut listed, mut doubtful) = (None, None);
        for list in &self.deny {
            match cover(list, name) {
                Cover::Sure(entry) => return Listing::Denied(entry),
                Cover::Perhaps(entries) => doubtful = entries.first().copied(),
                Cover::Nothing => {}
            }
        }
        for list in &self.allow {
            match cover(list, name) {
                Cover::Sure(entry) => listed = Some(entry),
                Cover::Perhaps(entries) => doubtful = entries.first().copied(),
                Cover::Nothing => return Listing::Unlisted(list),
            }
        }
        doubtful.map_or(Listing::Listed(listed), Listing::Doubtful)
    }

    /// An entry of an allow list that is only for names with this start.
    pub(crate) fn entry_within(&self, start: &str) -> Option<&Entry> {
        let mut entries = self.allow.iter().flat_map(|list| list.overlapping(&format!("{start}*")));
        entries.find(|entry| entry.meaning.pattern.starts_with(start))
    }
}

/// One name costs a step for each entry at most, and so needs no budget.
fn cover<'a>(list: &'a EntryList, name: &Meaning) -> Cover<'a> {
    list.covering(&name.pattern, &mut StepBudget(usize::MAX)).unwrap_or(Cover::Nothing)
}

impl Names {
    pub(crate) fn read(&self, name: &str) -> Meaning {
        (self.usage.read)(name)
    }

    pub(crate) fn usual(&self) -> Option<&NameSet> {
        Some(&self.cases.first()?.set)
    }

    /// It is unknown unless the answer is the same in each circumstance that `may_hold`.
    pub(crate) fn decide(&self, name: &Meaning, may_hold: impl Fn(&Case) -> bool) -> Decision {
        let mut cases =
            self.cases.iter().filter(|case| case.role == Role::Circumstance && may_hold(case));
        let usual = cases.next().map_or(Listing::Listed(None), |case| case.set.listing(name));
        for case in cases {
            let other = case.set.listing(name);
            if other.answer() != usual.answer() && usual.answer() != Answer::Unknown {
                let reason = format!(
                    "the answer is `{}`, but `{}`{}",
                    usual.answer(),
                    other.answer(),
                    case.condition
                );
                let cause = if usual.answer() == Answer::Allow { other } else { usual };
                return cause.decision().reworded(Answer::Unknown, reason);
            }
        }
        usual.decision()
    }
}
