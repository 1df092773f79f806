use std::fmt;
use std::ops::{Deref, DerefMut};

use indexmap::IndexMap;

use super::Secret;
use crate::secret::masked_key;

/// A free-form JSON object that keeps the order of its keys.
///
/// Objects nested inside it keep theirs under the `preserve_order` feature, and are otherwise
/// sorted.
pub type JsonObject = IndexMap<String, serde_json::Value>;

/// The keys of a record that this crate has no field for, kept so that nothing is lost.
///
/// It dereferences to a [`JsonObject`]. `Debug` shows the keys alone, as the values may be tokens.
#[derive(Clone, Default, PartialEq, Eq, serde::Serialize)]
#[serde(transparent)]
pub struct Extra(JsonObject);

impl Deref for Extra {
    type Target = JsonObject;

    fn deref(&self) -> &JsonObject {
        &self.0
    }
}

impl DerefMut for Extra {
    fn deref_mut(&mut self) -> &mut JsonObject {
        &mut self.0
    }
}

impl From<JsonObject> for Extra {
    fn from(object: JsonObject) -> Self {
        Self(object)
    }
}

impl fmt::Debug for Extra {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.0.keys().map(|key| (masked_key(key), Secret::new(())))).finish()
    }
}
