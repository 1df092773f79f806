//! JSON text: writing it, finding places in it, and explaining why it is broken.

#[cfg(feature = "toolkit")]
mod count;
pub(crate) mod explain;
mod outline;
#[cfg(feature = "toolkit")]
pub(crate) mod rounding;
pub(crate) mod scan;
#[cfg(feature = "toolkit")]
mod spelling;
#[cfg(feature = "toolkit")]
mod tree;

use serde::Serialize;
use serde_json::Value;

#[cfg(feature = "toolkit")]
pub(crate) use count::{count_values, count_values_and_keys};
pub(crate) use outline::locate;
#[cfg(feature = "toolkit")]
pub(crate) use spelling::respell;
#[cfg(feature = "toolkit")]
pub(crate) use tree::{parse, parse_without_spans, to_tree};

const ALWAYS_JSON: &str = "documents have string keys and write to memory";

#[inline]
pub(crate) fn to_string(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect(ALWAYS_JSON)
}

pub(crate) fn to_string_pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect(ALWAYS_JSON)
}

/// The keys that a record is written with, in their order.
#[cfg(feature = "toolkit")]
pub(crate) fn keys_of(record: &impl Serialize) -> Vec<String> {
    let (text, mut keys) = (to_string(record), Vec::new());
    scan::Scanner::new(&text).walk(|scanner, key| {
        keys.extend(key.map(|key| scanner.key(key).into_owned()));
        scanner.skip();
    });
    keys
}

pub(crate) fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect(ALWAYS_JSON)
}
