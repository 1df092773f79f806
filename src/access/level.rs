//! Settings whose values are in order, from the least access to the most.

use super::{Part, Verdict};

pub(crate) struct Scale {
    pub(crate) part: Part,
    /// The words of each step, with spaces between. Those of one step cannot be ordered.
    pub(crate) steps: &'static [&'static str],
    /// The word that holds if none is written. Without one, it may be any.
    pub(crate) unset: Option<&'static str>,
    /// Whether a lower step gives something of its own, so that to go down is not narrower.
    pub(crate) lower_steps_gain: bool,
}

impl Scale {
    pub(crate) const fn new(
        part: Part,
        steps: &'static [&'static str],
        unset: Option<&'static str>,
    ) -> Self {
        Self { part, steps, unset, lower_steps_gain: false }
    }

    /// A boolean that grants when it is true.
    pub(crate) const fn granting(part: Part, unset: Option<&'static str>) -> Self {
        Self::new(part, &["false", "true"], unset)
    }

    /// A boolean that restricts when it is true.
    pub(crate) const fn restricting(part: Part, unset: Option<&'static str>) -> Self {
        Self::new(part, &["true", "false"], unset)
    }

    pub(crate) fn level(&'static self, word: &str) -> Option<Level> {
        let word = self.steps.iter().flat_map(|step| step.split(' ')).find(|it| *it == word)?;
        Some(Level { scale: self, word: Some(word) })
    }

    pub(crate) fn unset(&'static self) -> Level {
        Level { scale: self, word: self.unset }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub(super) scale: &'static Scale,
    pub(super) word: Option<&'static str>,
}

impl Level {
    /// How `new` stands to this.
    pub(super) fn judge(self, new: Self) -> Verdict {
        let top = self.scale.steps.len().saturating_sub(1);
        // Only an end of the scale can be ordered against a value that may be any.
        let is_end = |word| self.step_of(word).is_some_and(|step| step == 0 || step == top);
        let is_wider = match (self.word, new.word) {
            (old, new) if old == new => return Verdict::Same,
            (Some(old), Some(new)) => match (self.step_of(old), self.step_of(new)) {
                (Some(old), Some(new)) if old != new => new > old,
                _ => return Verdict::Unknown,
            },
            (Some(old), None) if is_end(old) => self.step_of(old) == Some(0),
            (None, Some(new)) if is_end(new) => self.step_of(new) == Some(top),
            _ => return Verdict::Unknown,
        };
        if is_wider {
            Verdict::Wider
        } else if self.scale.lower_steps_gain {
            Verdict::Unknown
        } else {
            Verdict::Narrower
        }
    }

    pub(super) fn is_above_least(self) -> bool {
        self.word.and_then(|word| self.step_of(word)).is_some_and(|step| step > 0)
    }

    pub(super) fn is_top(self) -> bool {
        self.word
            .and_then(|word| self.step_of(word))
            .is_some_and(|step| step + 1 == self.scale.steps.len())
    }

    pub(super) fn is_default(self) -> bool {
        self.word == self.scale.unset
    }

    fn step_of(self, word: &str) -> Option<usize> {
        self.scale.steps.iter().position(|step| step.split(' ').any(|it| it == word))
    }
}
