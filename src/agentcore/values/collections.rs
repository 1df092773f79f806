//! Arrays and objects whose size has bounds.

use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use indexmap::{Equivalent, IndexMap};
use schemars::{JsonSchema, json_schema};
use serde::de::{self};
use serde::{Deserialize, Deserializer, Serialize};

use super::text::bounded;
use crate::declare::{inline_schema, list_traits};
use crate::problem::{Code, Context, Error, Expected, Problem};
use crate::read::{Incoming, Key, Read};

/// An array of `MIN` to `MAX` items. It dereferences to a slice.
///
/// ```
/// use agent_definition::agentcore::List;
///
/// let mut list = List::<&str, 1, 2>::new(["a"])?;
/// list.push("b")?;
/// assert!(list.push("c").is_err());
/// assert_eq!(*list, ["a", "b"]);
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct List<T, const MIN: usize, const MAX: usize = { usize::MAX }>(Vec<T>);

impl<T, const MIN: usize, const MAX: usize> List<T, MIN, MAX> {
    /// Gathers `items`.
    ///
    /// # Errors
    ///
    /// If there are too few or too many.
    pub fn new(items: impl IntoIterator<Item = T>) -> Result<Self, Error> {
        Vec::from_iter(items).try_into()
    }

    /// Adds an item at the end.
    ///
    /// # Errors
    ///
    /// If the list is full.
    pub fn push(&mut self, item: T) -> Result<(), Error> {
        count(self.len() + 1, MIN, MAX)?;
        self.0.push(item);
        Ok(())
    }

    /// Takes out the item at `index`, if there is one.
    ///
    /// # Errors
    ///
    /// If that would leave too few.
    pub fn remove(&mut self, index: usize) -> Result<Option<T>, Error> {
        if index >= self.len() {
            return Ok(None);
        }
        count(self.len() - 1, MIN, MAX)?;
        Ok(Some(self.0.remove(index)))
    }
}

fn count(found: usize, min: usize, max: usize) -> Result<(), Problem> {
    let (relation, bound) = match found {
        _ if (min..=max).contains(&found) => return Ok(()),
        _ if min == max => ("exactly", min),
        _ if found < min => ("at least", min),
        _ => ("at most", max),
    };
    let items = if bound == 1 { "item" } else { "items" };
    let message = format!("must have {relation} {bound} {items}, not {found}");
    Err(Problem::new(Code::WRONG_LENGTH, message))
}

impl<T, const MAX: usize> Default for List<T, 0, MAX> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MIN: usize, const MAX: usize> TryFrom<Vec<T>> for List<T, MIN, MAX> {
    type Error = Error;

    fn try_from(items: Vec<T>) -> Result<Self, Error> {
        count(items.len(), MIN, MAX)?;
        Ok(Self(items))
    }
}

impl<T, const MIN: usize, const MAX: usize> From<List<T, MIN, MAX>> for Vec<T> {
    fn from(list: List<T, MIN, MAX>) -> Self {
        list.0
    }
}

list_traits!([T, const MIN: usize, const MAX: usize] List<T, MIN, MAX>, T);

impl<T, const MIN: usize, const MAX: usize> DerefMut for List<T, MIN, MAX> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Read, const MIN: usize, const MAX: usize> Read for List<T, MIN, MAX> {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        if MIN > 0 && matches!(value, Incoming::Null) {
            return value.refuse(Expected::ARRAY, &|_| None, cx);
        }
        let items = Vec::read(value, cx)?;
        cx.accept(count(items.len(), MIN, MAX))?;
        Some(Self(items))
    }
}

impl<'de, T: Deserialize<'de>, const MIN: usize, const MAX: usize> Deserialize<'de>
    for List<T, MIN, MAX>
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Vec::deserialize(input)?.try_into().map_err(de::Error::custom)
    }
}

inline_schema!(
    [T: JsonSchema, const MIN: usize, const MAX: usize]
    List<T, MIN, MAX> as format!("AgentCoreList_{MIN}_{MAX}_of_{}", T::schema_name()),
    |generator| bounded(Vec::<T>::json_schema(generator), "Items", MIN, MAX)
);

/// An object of at most `MAX` entries, in their order. It dereferences to an [`IndexMap`].
///
/// ```
/// use agent_definition::agentcore::Tags;
///
/// let mut tags = Tags::default();
/// tags.insert("team".parse()?, "客服".parse()?)?;
/// assert_eq!(tags["team"], "客服");
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Map<K: Hash + Eq, V, const MAX: usize>(IndexMap<K, V>);

impl<K: Hash + Eq, V, const MAX: usize> Map<K, V, MAX> {
    /// Gathers `entries`. Of two with one key, the later value counts.
    ///
    /// # Errors
    ///
    /// If there are too many.
    pub fn new(entries: impl IntoIterator<Item = (K, V)>) -> Result<Self, Error> {
        IndexMap::from_iter(entries).try_into()
    }

    /// Sets an entry, and returns the value that it had.
    ///
    /// # Errors
    ///
    /// If the key is new and the map is full.
    pub fn insert(&mut self, key: K, value: V) -> Result<Option<V>, Error> {
        count(self.len() + usize::from(!self.contains_key(&key)), 0, MAX)?;
        Ok(self.0.insert(key, value))
    }

    /// Takes out an entry, keeping the order of the others.
    pub fn remove(&mut self, key: &(impl Hash + Equivalent<K> + ?Sized)) -> Option<V> {
        self.0.shift_remove(key)
    }
}

impl<K: Hash + Eq, V, const MAX: usize> Default for Map<K, V, MAX> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<K: Hash + Eq, V, const MAX: usize> TryFrom<IndexMap<K, V>> for Map<K, V, MAX> {
    type Error = Error;

    fn try_from(entries: IndexMap<K, V>) -> Result<Self, Error> {
        count(entries.len(), 0, MAX)?;
        Ok(Self(entries))
    }
}

impl<K: Hash + Eq, V, const MAX: usize> From<Map<K, V, MAX>> for IndexMap<K, V> {
    fn from(map: Map<K, V, MAX>) -> Self {
        map.0
    }
}

impl<K: Hash + Eq, V, const MAX: usize> Deref for Map<K, V, MAX> {
    type Target = IndexMap<K, V>;

    fn deref(&self) -> &IndexMap<K, V> {
        &self.0
    }
}

impl<'a, K: Hash + Eq, V, const MAX: usize> IntoIterator for &'a Map<K, V, MAX> {
    type Item = (&'a K, &'a V);
    type IntoIter = indexmap::map::Iter<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<K: Key, V: Read, const MAX: usize> Read for Map<K, V, MAX> {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        if let Incoming::Array(_) = value {
            return value.refuse(
                Expected::OBJECT,
                &|_| Some(r#"write `{"NAME": "value"}`"#.into()),
                cx,
            );
        }
        let entries = IndexMap::read(value, cx)?;
        cx.accept(count(entries.len(), 0, MAX))?;
        Some(Self(entries))
    }
}

impl<'de, K, V, const MAX: usize> Deserialize<'de> for Map<K, V, MAX>
where
    K: Deserialize<'de> + Hash + Eq,
    V: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        IndexMap::deserialize(input)?.try_into().map_err(de::Error::custom)
    }
}

inline_schema!(
    [K: JsonSchema + Hash + Eq, V: JsonSchema, const MAX: usize]
    Map<K, V, MAX> as format!("AgentCoreMap_{MAX}_of_{}_to_{}", K::schema_name(), V::schema_name()),
    |generator| {
        let (keys, values) = (generator.subschema_for::<K>(), generator.subschema_for::<V>());
        let schema = json_schema!({ "type": "object", "propertyNames": keys, "additionalProperties": values });
        bounded(schema, "Properties", 0, MAX)
    }
);
