//! The agents' keys, adapted to a target.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

/// The vendor's limit on a key, which is also within that on a file's name.
pub(in crate::convert) const MAX_KEY_BYTES: usize = 191;

/// What a target takes for a key.
pub(in crate::convert) struct KeyRule {
    pub(in crate::convert) is_valid: fn(&str) -> bool,
    pub(in crate::convert) is_lower_case: bool,
    /// Stands for each run of characters that are no ASCII letter or digit.
    pub(in crate::convert) separator: char,
    pub(in crate::convert) max_len: usize,
}

impl KeyRule {
    /// The new key of each. One that the target takes stays, unless an earlier one differs from it
    /// only in case: keys become the names of files.
    pub(super) fn adapt<'a>(
        &self,
        keys: impl Iterator<Item = &'a str> + Clone,
    ) -> IndexMap<String, String> {
        let mut taken = HashSet::new();
        let fits = |key: &&str| (self.is_valid)(key) && key.len() <= self.max_len;
        let kept: HashSet<_> = keys
            .clone()
            .filter(fits)
            .filter(|key| taken.insert(key.to_ascii_lowercase()))
            .collect();
        let mut counts = HashMap::new();
        let adapt = |key: &str| {
            if kept.contains(key) {
                return (key.to_owned(), key.to_owned());
            }
            let plain = self.plain(key);
            let count = counts.entry(plain.to_ascii_lowercase()).or_insert(0);
            loop {
                *count += 1;
                let end =
                    if *count == 1 { String::new() } else { format!("{}{count}", self.separator) };
                let new = format!("{}{end}", &plain[..plain.len().min(self.max_len - end.len())]);
                if taken.insert(new.to_ascii_lowercase()) {
                    return (key.to_owned(), new);
                }
            }
        };
        keys.map(adapt).collect()
    }

    fn plain(&self, key: &str) -> String {
        let separator = self.separator.to_string();
        let words: Vec<_> =
            key.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let mut plain = words.join(&separator);
        if self.is_lower_case {
            plain.make_ascii_lowercase();
        }
        plain.truncate(self.max_len);
        if !(self.is_valid)(&plain) {
            plain = [&["agent"], &words[..]].concat().join(&separator).to_ascii_lowercase();
            plain.truncate(self.max_len);
        }
        plain
    }
}
