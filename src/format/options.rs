use crate::definition::SkillRef;
#[cfg(feature = "openclaw")]
use crate::openclaw::Release;

/// Settings for checking, fixing and formatting. A format ignores those that are not its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) skills: Option<Vec<SkillRef>>,
    pub(super) writes_defaults: bool,
    pub(super) fixes_unsafely: bool,
    #[cfg(feature = "zhin")]
    pub(crate) gives_advice: bool,
    #[cfg(feature = "openclaw")]
    pub(crate) release: Option<Release>,
}

impl Options {
    /// Any skill, no defaults written out, only safe fixes, no advice, and the newest release.
    pub fn new() -> Self {
        Self::default()
    }

    /// The only skills that a folder of definitions may use.
    pub fn skills(mut self, available: impl IntoIterator<Item = SkillRef>) -> Self {
        self.skills = Some(available.into_iter().collect());
        self
    }

    /// Whether reformatting a definition writes out its defaults.
    pub fn with_defaults(mut self, writes: bool) -> Self {
        self.writes_defaults = writes;
        self
    }

    /// Whether fixing also applies the fixes that are not [safe](crate::Fix::is_safe).
    pub fn unsafe_fixes(mut self, applies: bool) -> Self {
        self.fixes_unsafely = applies;
        self
    }

    /// Whether checking a skill also gives advice on how it is written.
    #[cfg(feature = "zhin")]
    pub fn advice(mut self, gives: bool) -> Self {
        self.gives_advice = gives;
        self
    }

    /// The OpenClaw release whose rules apply.
    #[cfg(feature = "openclaw")]
    pub fn release(mut self, release: Release) -> Self {
        self.release = Some(release);
        self
    }

    pub(super) fn wants_fix_of(&self, problem: &crate::problem::Problem) -> bool {
        problem.fix().is_some_and(|fix| fix.is_safe() || self.fixes_unsafely)
    }

    #[cfg(feature = "openclaw")]
    pub(super) fn release_or_newest(&self) -> Release {
        self.release.unwrap_or_default()
    }
}
