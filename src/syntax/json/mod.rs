//! JSON text: writing it, finding places in it, and explaining why it is broken.

pub(crate) mod explain;
mod outline;
pub(crate) mod rounding;
pub(crate) mod scan;
mod spelling;
mod tree;

use serde::Serialize;
use serde_json::Value;

pub(crate) use outline::locate;
pub(crate) use scan::{count_values, count_values_and_keys};
pub(crate) use spelling::respell;
pub(crate) use tree::{parse, to_tree};

const ALWAYS_JSON: &str = "documents have string keys and write to memory";

#[inline]
pub(crate) fn to_string(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect(ALWAYS_JSON)
}

pub(crate) fn to_string_pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect(ALWAYS_JSON)
}

/// The keys that a record is written with, in their order.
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
