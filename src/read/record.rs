//! Reading an object with fixed keys. All records share this code, and bring only a [`Layout`].

use std::borrow::Cow;

use super::advice::{Advice, removal};
use super::{Entries, Incoming, Slot};
use crate::problem::{Anchor, Code, Context, Problem, words};
use crate::value::Extra;

/// What is fixed about a record's keys, of which there are at most 64.
pub(crate) struct Layout {
    pub(crate) keys: &'static [&'static str],
    pub(crate) required: &'static [&'static str],
    pub(crate) unknown: Unknown,
    /// The remedy for an unknown key, where the nearest real key is not the best one.
    pub(crate) advice: fn(&str) -> Option<Advice>,
}

/// What a record does with a key that it does not have.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(
    not(feature = "toolkit"),
    expect(dead_code, reason = "a definition needs only some of these")
)]
pub(crate) enum Unknown {
    /// An error.
    Refuse,
    /// Kept in `extra`.
    Keep,
    /// Kept in `extra`, with a warning that ends in these words.
    Warn(&'static str),
    /// Kept in `extra`, as is a value that does not fit its field. This is for formats that load
    /// what upstream refuses, and judge it in a check of their own.
    Salvage,
    /// The same, with a warning for each that ends in these words.
    Tolerate(&'static str),
}

/// The keys whose values could not be read, or that are missing: a bit for each, in their order.
#[derive(Clone, Copy)]
pub(crate) struct Faults(u64);

impl Faults {
    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Steps to the next key, and gives its `value` unless it has a fault.
    #[inline]
    pub(crate) fn unless_next<T>(&mut self, value: Option<T>) -> Option<T> {
        let is_faulty = self.0 & 1 == 1;
        self.0 >>= 1;
        if is_faulty { None } else { value }
    }
}

impl Layout {
    /// The layout of an object that takes no other keys.
    pub(crate) const fn closed(
        keys: &'static [&'static str],
        required: &'static [&'static str],
    ) -> Self {
        Self { keys, required, unknown: Unknown::Refuse, advice: |_| None }
    }

    /// Fills `slots`, which run parallel to the keys.
    pub(crate) fn read(
        &self,
        value: Incoming<'_>,
        slots: &mut [&mut dyn Slot],
        extra: &mut Option<Extra>,
        cx: &mut Context,
    ) -> Faults {
        let Some(entries) = value.object(&|found| self.remedy(found), cx) else {
            return Faults(u64::MAX);
        };
        let (mut seen, mut faults) = (0u64, 0u64);
        while let Some(key) = entries.next_key() {
            let Some(index) = self.index_of(key) else {
                self.read_unknown(entries, extra, cx);
                continue;
            };
            if seen & 1 << index != 0 {
                repeated_key(key, cx);
                continue;
            }
            seen |= 1 << index;
            let is_read = match self.unknown {
                Unknown::Salvage => salvage(entries, slots[index], extra, None, cx),
                Unknown::Tolerate(end) if !self.required.contains(&self.keys[index]) => {
                    salvage(entries, slots[index], extra, Some(end), cx)
                }
                _ => entries.value_into(slots[index], cx),
            };
            faults |= u64::from(!is_read) << index;
        }
        // The usual case, and the quickest to tell.
        if seen.count_ones() as usize == self.keys.len() {
            return Faults(faults);
        }
        for key in self.required {
            if let Some(index) = self.index_of(key).filter(|index| seen & 1 << index == 0) {
                missing_key(key, cx);
                faults |= 1 << index;
            }
        }
        Faults(faults)
    }

    fn index_of(&self, key: &str) -> Option<usize> {
        // Keys are short, so a loop is quicker than the call to `memcmp` that `==` makes.
        let is_it = |known: &&str| {
            known.len() == key.len() && known.bytes().zip(key.bytes()).all(|(a, b)| a == b)
        };
        self.keys.iter().position(is_it)
    }

    #[cold]
    fn read_unknown(&self, entries: &mut dyn Entries, extra: &mut Option<Extra>, cx: &mut Context) {
        let key = entries.key().to_owned();
        if extra.as_ref().is_some_and(|extra| extra.contains_key(&key)) {
            return repeated_key(&key, cx);
        }
        match self.unknown {
            Unknown::Refuse => return cx.error(|| self.unknown_key(&key, "")),
            Unknown::Warn(consequence) | Unknown::Tolerate(consequence) => {
                cx.warn(|| self.unknown_key(&key, consequence))
            }
            Unknown::Keep | Unknown::Salvage => {}
        }
        extra.get_or_insert_default().insert(key, entries.value(cx).unwrap_or_default());
    }

    fn remedy(&self, found: &Incoming<'_>) -> Option<String> {
        let few = (1..=4).contains(&self.keys.len()) && !matches!(found, Incoming::Null);
        if few {
            Some(format!("write `{{\"{}\": ...}}`", self.keys.join("\": ..., \"")))
        } else {
            None
        }
    }

    pub(crate) fn unknown_key(&self, key: &str, consequence: &str) -> Problem {
        let nearest = || words::nearest(key, self.keys.iter().copied()).map(Advice::Key);
        let (help, fix) = match (self.advice)(key).or_else(nearest) {
            Some(advice) => advice.help_and_fix(key),
            None => {
                let few = (1..=6).contains(&self.keys.len());
                (
                    if few {
                        Some(format!("this object takes {}", words::alternatives(self.keys)))
                    } else {
                        None
                    },
                    removal(key),
                )
            }
        };
        Problem::new(Code::UNKNOWN_KEY, format!("unknown key {}{consequence}", words::key(key)))
            .with_optional_help(help)
            .at(key)
            .anchored(Anchor::Key)
            .with_optional_fix(fix)
    }
}

fn salvage(
    entries: &mut dyn Entries,
    slot: &mut dyn Slot,
    extra: &mut Option<Extra>,
    consequence: Option<&str>,
    cx: &mut Context,
) -> bool {
    let tree = match entries.held() {
        Some(tree) => Cow::Borrowed(tree),
        None => match entries.value(cx) {
            Some(tree) => Cow::Owned(tree),
            None => return false,
        },
    };
    let mut trial = Context::default();
    if tree.read_into(slot, &mut trial) {
        return true;
    }
    extra.get_or_insert_default().insert(entries.key().to_owned(), tree.into_owned().into());
    if let Some(consequence) = consequence {
        for fault in trial.finish() {
            let (code, message) = (fault.code(), format!("{}{consequence}", fault.message()));
            cx.warn(|| fault.reworded(code, message).under(entries.key()));
        }
    }
    true
}

/// The constant by which a union chose a record.
#[cfg(feature = "toolkit")]
pub(crate) struct Tag(pub(crate) &'static str);

#[cfg(feature = "toolkit")]
impl Slot for Tag {
    fn fill(&mut self, value: Incoming<'_>, cx: &mut Context) -> bool {
        if let Some(tag) = value.string(cx).filter(|tag| *tag != self.0) {
            cx.error(|| super::unknown_value(tag, &[self.0]));
        }
        true
    }
}

#[cold]
pub(crate) fn repeated_key(key: &str, cx: &mut Context) {
    cx.error(|| {
        Problem::new(Code::DUPLICATE_KEY, format!("duplicate key {}", words::key(key)))
            .with_help("keep one; programs disagree on which of the two counts")
            .at(key)
            .anchored(Anchor::RepeatedKey)
    });
}

#[cold]
pub(crate) fn missing_key(key: &str, cx: &mut Context) {
    cx.error(|| Problem::new(Code::MISSING_KEY, format!("missing key `{key}`")).with_key(key));
}
