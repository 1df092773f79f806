//! JSON text: writing it, finding places in it, and explaining why it is broken.

pub(crate) mod explain;
mod locate;
pub(crate) mod rounding;
pub(crate) mod scan;
mod writer;

use serde::Serialize;
use serde_json::Value;

const ALWAYS_JSON: &str = "documents have string keys and write to memory";

pub(crate) fn to_string(value: &impl Serialize) -> String {
    writer::to_string(value).or_else(|_| serde_json::to_string(value)).expect(ALWAYS_JSON)
}

pub(crate) fn to_string_pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect(ALWAYS_JSON)
}

pub(crate) fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect(ALWAYS_JSON)
}
