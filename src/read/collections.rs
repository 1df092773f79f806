//! Reading arrays, and objects whose keys are data.

use std::collections::HashSet;
use std::hash::Hash;

use indexmap::IndexMap;
use indexmap::map::Entry;
use serde_json::Value;

use super::record::repeated_key;
use super::{Incoming, Read};
use crate::problem::{Anchor, Context, Problem};

/// A type that can be the key of a map.
pub(crate) trait Key: Hash + Eq + Sized {
    fn from_key(key: &str) -> Result<Self, Problem>;
}

impl Key for String {
    fn from_key(key: &str) -> Result<Self, Problem> {
        Ok(key.to_owned())
    }
}

/// The remedy for what stands where an array should.
pub(crate) fn bracket_items(found: &Incoming<'_>) -> Option<String> {
    Some(match found {
        Incoming::Null => "write `[]`, or leave the key out".to_owned(),
        _ => "put the items between `[` and `]`, even if there is one".to_owned(),
    })
}

impl<T: Read> Read for Vec<T> {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let items = value.array(&bracket_items, cx)?;
        let (mut list, mut count) = (Self::new(), 0);
        while items.push_next(&mut list, cx) {
            count += 1;
        }
        if list.len() == count { Some(list) } else { None }
    }
}

impl<K: Key, V: Read> Read for IndexMap<K, V> {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let entries = value.object(&write_braces, cx)?;
        let (mut map, mut refused) = (Self::new(), Refused::default());
        while entries.next_key().is_some() {
            let value = entries.value(cx);
            let text = entries.key();
            if refused.contains(text) {
                repeated_key(text, cx);
                continue;
            }
            match (K::from_key(text).map(|key| map.entry(key)), value) {
                (Ok(Entry::Occupied(_)), _) => repeated_key(text, cx),
                (Ok(Entry::Vacant(entry)), Some(value)) => {
                    entry.insert(value);
                }
                (entry, _) => refused.add(text, entry.err(), cx),
            }
        }
        if refused.0.is_none() { Some(map) } else { None }
    }
}

fn write_braces(found: &Incoming<'_>) -> Option<String> {
    if matches!(found, Incoming::Null) {
        Some("write `{}`, or leave the key out".to_owned())
    } else {
        None
    }
}

/// The keys of a map's faulty entries, kept so that their repeats are reported too.
#[derive(Default)]
struct Refused(Option<HashSet<String>>);

impl Refused {
    fn contains(&self, key: &str) -> bool {
        self.0.as_ref().is_some_and(|keys| keys.contains(key))
    }

    #[cold]
    fn add(&mut self, key: &str, fault_of_key: Option<Problem>, cx: &mut Context) {
        if let Some(problem) = fault_of_key {
            cx.error(|| problem.at(key).anchored(Anchor::Key));
        }
        self.0.get_or_insert_default().insert(key.to_owned());
    }
}

/// Not `Value::deserialize`, which hides repeated keys and misreads serde_json's private keys.
impl Read for Value {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        let entries = match value {
            Incoming::Null => return Some(Self::Null),
            Incoming::Bool(value) => return Some(Self::Bool(value)),
            Incoming::Number(number) => return Some(Self::Number(number.into())),
            Incoming::String(text) => return Some(Self::String(text.to_owned())),
            Incoming::Array(_) => return Vec::read(value, cx).map(Self::Array).map(compact),
            Incoming::Object(entries) => entries,
        };
        let (mut object, mut is_whole) = (serde_json::Map::new(), true);
        while entries.next_key().is_some() {
            let value: Option<Self> = entries.value(cx);
            is_whole &= value.is_some();
            match object.entry(entries.key()) {
                serde_json::map::Entry::Occupied(_) => repeated_key(entries.key(), cx),
                vacant => *vacant.or_insert(Self::Null) = value.unwrap_or_default(),
            }
        }
        if is_whole { Some(compact(Self::Object(object))) } else { None }
    }
}

/// The first item gets room for several, which in a text of lone items is most of the memory.
fn compact(value: Value) -> Value {
    match value {
        Value::Array(mut items) if items.len() == 1 => {
            items.shrink_to_fit();
            Value::Array(items)
        }
        Value::Object(object) if object.len() == 1 => object.into_iter().collect(),
        value => value,
    }
}
