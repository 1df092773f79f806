//! Reading arrays, and objects whose keys are data.

use std::collections::HashSet;
use std::hash::Hash;

use indexmap::IndexMap;
use indexmap::map::Entry;
use serde::de::{MapAccess, SeqAccess};

use super::object::{self, KeySeed};
use super::visitor::Seed;
use super::{Found, Outcome, Read, Shape};
use crate::problem::{Anchor, Context, Problem};

/// A type that can be the key of a map.
pub(crate) trait Key: AsRef<str> + Hash + Eq + Sized {
    /// Hands the text back with the problem.
    fn from_key(key: String) -> Result<Self, (String, Problem)>;
}

impl Key for String {
    fn from_key(key: String) -> Result<Self, (String, Problem)> {
        Ok(key)
    }
}

/// Reads every item, passing `None` for one that had a problem.
#[inline]
pub(crate) fn each_item<'de, T: Read, A: SeqAccess<'de>>(
    mut items: A,
    cx: &mut Context,
    mut take: impl FnMut(Option<T>),
) -> Result<(), A::Error> {
    let mut index = 0usize;
    while let Some(item) = cx.read_within(index, |cx| items.next_element_seed(Seed::new(cx)))? {
        take(item);
        index += 1;
    }
    Ok(())
}

/// Reads every entry, and says whether all values were read. `take` hands back a repeated key.
#[inline]
pub(super) fn each_entry<'de, T: Read, A: MapAccess<'de>>(
    mut entries: A,
    cx: &mut Context,
    mut take: impl FnMut(String, Option<T>, &mut Context) -> Result<(), String>,
) -> Result<bool, A::Error> {
    let mut whole = true;
    while let Some(key) = entries.next_key_seed(KeySeed(str::to_owned))? {
        let value = cx.read_within(&key, |cx| entries.next_value_seed(Seed::new(cx)))?;
        whole &= value.is_some();
        if let Err(key) = take(key, value, cx) {
            object::repeated_key(&key, cx);
        }
    }
    Ok(whole)
}

impl<T: Read> Shape for Vec<T> {
    const EXPECTED: &'static str = "an array";

    #[inline]
    fn array<'de, A: SeqAccess<'de>>(items: A, cx: &mut Context) -> Outcome<Self, A::Error> {
        let mut list = Some(Vec::new());
        each_item(items, cx, |item| match (&mut list, item) {
            (Some(list), Some(item)) => list.push(item),
            _ => list = None,
        })?;
        Ok(list)
    }

    fn remedy(found: Found<'_>) -> Option<String> {
        Some(match found {
            Found::Null => "write `[]`, or leave the key out".to_owned(),
            _ => "put the items between `[` and `]`, even if there is one".to_owned(),
        })
    }
}

impl<K: Key, V: Read> Shape for IndexMap<K, V> {
    const EXPECTED: &'static str = "an object";

    fn object<'de, A: MapAccess<'de>>(entries: A, cx: &mut Context) -> Outcome<Self, A::Error> {
        let mut map = Self::new();
        let mut refused: Option<HashSet<String>> = None;
        each_entry(entries, cx, |key, value, cx| {
            if refused.as_ref().is_some_and(|refused| refused.contains(&key)) {
                return Err(key);
            }
            let key = match K::from_key(key).map(|key| (map.entry(key), value)) {
                Ok((Entry::Occupied(entry), _)) => return Err(entry.key().as_ref().to_owned()),
                Ok((Entry::Vacant(entry), Some(value))) => {
                    entry.insert(value);
                    return Ok(());
                }
                Ok((Entry::Vacant(entry), None)) => entry.key().as_ref().to_owned(),
                Err((key, problem)) => {
                    cx.error(|| problem.at(&key).anchored(Anchor::Key));
                    key
                }
            };
            refused.get_or_insert_default().insert(key);
            Ok(())
        })?;
        Ok(refused.is_none().then_some(map))
    }

    fn remedy(found: Found<'_>) -> Option<String> {
        matches!(found, Found::Null).then(|| "write `{}`, or leave the key out".to_owned())
    }
}
