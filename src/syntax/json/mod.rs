//! JSON text: writing it, finding places in it, and explaining why it is broken.

pub(crate) mod explain;
mod outline;
pub(crate) mod rounding;
pub(crate) mod scan;

use serde::Serialize;
use serde_json::ser::PrettyFormatter;
use serde_json::{Serializer, Value};

pub(crate) use outline::locate;

const ALWAYS_JSON: &str = "documents have string keys and write to memory";

#[inline]
pub(crate) fn to_string(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect(ALWAYS_JSON)
}

pub(crate) fn to_string_pretty(value: &impl Serialize) -> String {
    indented(value, b"  ")
}

/// Text for our own reader. It shares the serializer of [`to_string_pretty`], because each
/// further serializer compiles the writing of every record again.
pub(crate) fn to_lines(value: &impl Serialize) -> String {
    indented(value, b"")
}

fn indented(value: &impl Serialize, indent: &[u8]) -> String {
    let mut serializer =
        Serializer::with_formatter(Vec::new(), PrettyFormatter::with_indent(indent));
    value.serialize(&mut serializer).expect(ALWAYS_JSON);
    String::from_utf8(serializer.into_inner()).expect(ALWAYS_JSON)
}

pub(crate) fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect(ALWAYS_JSON)
}
