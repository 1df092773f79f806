//! One way in which two accesses differ, whomever it reaches.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::{Part, Place, Rules, Verdict};
use crate::problem::Pointer;
use crate::value::Secret;

/// How many differences of one agent are listed.
const MAX_LISTED: usize = 100;

#[derive(Clone)]
pub(crate) struct Difference {
    pub(crate) verdict: Verdict,
    pub(crate) part: Part,
    /// Follows the agent's name.
    pub(crate) text: String,
    /// `None` for the file of the agent that it reaches.
    pub(crate) file: Option<Arc<Path>>,
    pub(crate) pointer: Pointer,
    /// The values of the old side that made it so.
    pub(crate) old: Vec<Place>,
    /// And those of the new.
    pub(crate) new: Vec<Place>,
    /// The agent whose document had the setting, and the one whose has it now.
    pub(super) owners: [Option<Arc<str>>; 2],
    /// Exactly what is gained, in a form that is only ever hashed. It is empty for what passes.
    pub(super) detail: Secret,
    /// The rules that are gained whole, which count with `detail`.
    pub(super) gained: Rules,
    /// Whether it is about an error in a file, whose effect is not known.
    pub(super) is_error: bool,
}

impl Difference {
    /// One that is about all that is at `place`.
    pub(super) fn about(verdict: Verdict, text: impl Into<String>, place: &Place) -> Self {
        let pointer = place.pointer();
        let (old, new, owners, detail, gained, is_error) = Default::default();
        let file = place.origin().file_of(&pointer);
        Self {
            verdict,
            part: Part::Other,
            text: text.into(),
            file,
            pointer,
            old,
            new,
            owners,
            detail,
            gained,
            is_error,
        }
    }

    /// The same text for the same gain, whatever its words and its place.
    #[cfg(feature = "search")]
    pub(crate) fn spelling(&self) -> String {
        format!(
            "{} {} {:?} {}",
            self.verdict,
            self.part,
            self.detail.expose(),
            super::spelling::of(&self.gained)
        )
    }
}

/// Some differences. Of many, the worst are kept.
#[derive(Clone, Default)]
pub(super) struct Differences {
    pub(super) listed: Vec<Arc<Difference>>,
    pub(super) omitted: usize,
}

impl Differences {
    pub(super) fn extend(&mut self, more: &Self) {
        self.listed.extend(more.listed.iter().cloned());
        self.omitted += more.omitted;
    }

    pub(super) fn trimmed(mut self) -> Self {
        let mut seen = HashSet::new();
        self.listed.retain(|difference| seen.insert(Arc::as_ptr(difference)));
        self.listed.sort_by_key(|difference| Reverse(difference.verdict));
        self.omitted += self.listed.len().saturating_sub(MAX_LISTED);
        self.listed.truncate(MAX_LISTED);
        self
    }
}
