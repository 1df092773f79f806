//! The settings of a load.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::problem::Problem;

/// Settings for checking, fixing and formatting. A format ignores those that are not its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) writes_defaults: bool,
    pub(crate) fixes_unsafely: bool,
    pub(crate) gives_advice: bool,
    pub(crate) uses_this_machine: bool,
    /// Whether the problems are about to be fixed, so that what the fixes would change is one too.
    pub(crate) is_for_fixing: bool,
    /// Whether nothing but the report will be used, so that a large folder need not be held.
    pub(crate) wants_only_problems: bool,
    /// Whether a file's access is wanted without that of the agents beside it, as for trying a fix.
    pub(crate) wants_file_alone: bool,
    /// Whether a SKILL.md is judged by the program that loads it, as nobody has named its format.
    pub(crate) finds_hosts: bool,
    /// The real paths of the parts of a folder that a search has left out.
    pub(crate) left_out: Vec<std::path::PathBuf>,
    /// The settings whose types are a format's own. That format adds the method that sets one.
    of_formats: BTreeMap<TypeId, Arc<dyn FormatSetting>>,
}

impl Options {
    /// Any skill, no defaults written out, only safe fixes, no advice, and the newest release.
    pub fn new() -> Self {
        Self::default()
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

    /// Whether agents are loaded as they would run here, as `agentdef resolve` does. A Claude Code
    /// project then also has what the folders above it and the home folder give a session, and OpenClaw's
    /// folders are those of this process. At first only the files that were given count, and the
    /// home folder is taken to be `/home/user`.
    pub fn this_machine(mut self, counts: bool) -> Self {
        self.uses_this_machine = counts;
        self
    }

    pub(crate) fn with_setting<T: FormatSetting>(mut self, setting: T) -> Self {
        self.of_formats.insert(TypeId::of::<T>(), Arc::new(setting));
        self
    }

    pub(crate) fn setting<T: FormatSetting>(&self) -> Option<&T> {
        let setting: &dyn Any = &**self.of_formats.get(&TypeId::of::<T>())?;
        setting.downcast_ref()
    }

    pub(crate) fn wants_fix_of(&self, problem: &Problem) -> bool {
        problem.fix().is_some_and(|fix| fix.is_safe() || self.fixes_unsafely)
    }
}

pub(crate) trait FormatSetting: Any + Debug + Send + Sync + RefUnwindSafe {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Debug + Eq + Send + Sync + RefUnwindSafe> FormatSetting for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl PartialEq for dyn FormatSetting {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl Eq for dyn FormatSetting {}
