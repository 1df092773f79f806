//! What one item of a list stands for.

use compact_str::CompactString;

use super::pattern::matches;
use crate::access::Place;

/// The names that an item stands for, in a spelling that compares as text.
#[derive(Clone)]
pub(crate) struct Meaning {
    pub(in crate::access) pattern: CompactString,
    /// Set if it stands for only some of the names that the pattern matches.
    pub(super) vague: Option<Box<Vague>>,
}

/// Names that we cannot list: a variable's value, a plugin's tools, the files of a glob.
#[derive(Clone)]
pub(super) struct Vague {
    /// Two items with one token stand for the same names.
    pub(super) token: CompactString,
    /// The names that it is known not to stand for.
    pub(super) is_never: fn(&str) -> bool,
    /// Whether allowing it surely allows something of its own.
    pub(super) is_distinct: bool,
}

impl Meaning {
    /// One name, in which `*` is a character like any other.
    pub(crate) fn name(name: &str) -> Self {
        Self::pattern(literal(name))
    }

    pub(crate) fn pattern(pattern: impl Into<CompactString>) -> Self {
        Self { pattern: pattern.into(), vague: None }
    }

    /// Some of the names that `pattern` matches.
    pub(crate) fn within(pattern: &str, token: &str) -> Self {
        Self::within_but(pattern, token, |_| false)
    }

    pub(crate) fn within_but(pattern: &str, token: &str, is_never: fn(&str) -> bool) -> Self {
        let vague = Vague { token: token.into(), is_never, is_distinct: true };
        Self { pattern: pattern.into(), vague: Some(Box::new(vague)) }
    }

    /// Any names, or none.
    pub(crate) fn unknown(token: &str) -> Self {
        let vague = Vague { token: token.into(), is_never: |_| false, is_distinct: false };
        Self { pattern: "*".into(), vague: Some(Box::new(vague)) }
    }

    /// One name, or none.
    pub(crate) fn perhaps(name: &str) -> Self {
        Self { pattern: name.into(), ..Self::unknown(name) }
    }

    /// These names, less some that `what` describes.
    pub(crate) fn except(&self, what: &str) -> Self {
        Self::within(&self.pattern, &format!("{}\n{what}", self.token().unwrap_or(&self.pattern)))
    }

    /// Whether it surely has all the names of `other`.
    pub(crate) fn includes(&self, other: &Self) -> bool {
        self.surely_covers(&other.pattern)
    }

    pub(crate) fn exact_name(&self) -> Option<&str> {
        if self.vague.is_none() && !self.pattern.contains('*') { Some(&self.pattern) } else { None }
    }

    /// Whether its names may be any, and we cannot list them.
    pub(crate) fn is_unlisted(&self) -> bool {
        self.vague.is_some() && self.pattern == "*"
    }

    pub(crate) fn surely_covers(&self, name: &str) -> bool {
        self.vague.is_none() && matches(&self.pattern, name)
    }

    pub(in crate::access) fn token(&self) -> Option<&str> {
        Some(&self.vague.as_ref()?.token)
    }

    pub(super) fn rules_out(&self, name: &str) -> bool {
        self.vague.as_ref().is_some_and(|vague| (vague.is_never)(name))
    }

    pub(super) fn may_cover(&self, pattern: &str) -> bool {
        matches(&self.pattern, pattern) && !self.rules_out(pattern)
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.pattern == other.pattern && self.token() == other.token()
    }
}

/// `text` as part of a pattern that matches only it.
pub(crate) fn literal(text: &str) -> CompactString {
    if text.contains(['*', '%']) {
        text.replace('%', "%25").replace('*', "%2A").into()
    } else {
        text.into()
    }
}

/// An item of a list.
#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) meaning: Meaning,
    /// As it is written. A message masks it.
    pub(crate) shown: CompactString,
    pub(crate) place: Place,
}

impl Entry {
    pub(crate) fn new(meaning: Meaning, shown: impl Into<CompactString>, place: Place) -> Self {
        Self { meaning, shown: shown.into(), place }
    }
}
