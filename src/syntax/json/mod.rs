//! JSON text: writing it, finding places in it, and explaining why it is broken.

pub(crate) mod explain;
mod outline;
pub(crate) mod rounding;
pub(crate) mod scan;
mod spelling;
mod tree;

use serde::Serialize;
use serde_json::ser::PrettyFormatter;
use serde_json::{Serializer, Value};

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
    indented(value, b"  ")
}

/// Text for our own reader. It shares the serializer of [`to_string_pretty`], because each
/// further serializer compiles the writing of every record again.
pub(crate) fn to_lines(value: &impl Serialize) -> String {
    indented(value, b"")
}

/// How long the text of [`to_lines`] would be on one line.
pub(crate) fn compact_len(lines: &str) -> usize {
    // A line has a space to spare if it starts with a key, which is a string and then a colon.
    let len = |line: &str| {
        let mut scanner = scan::Scanner::new(line);
        let has_key = scanner.peek() == Some(b'"') && line[scanner.skip().end..].starts_with(':');
        line.len() - usize::from(has_key)
    };
    lines.split('\n').map(len).sum()
}

fn indented(value: &impl Serialize, indent: &[u8]) -> String {
    let mut serializer =
        Serializer::with_formatter(Vec::new(), PrettyFormatter::with_indent(indent));
    value.serialize(&mut serializer).expect(ALWAYS_JSON);
    String::from_utf8(serializer.into_inner()).expect(ALWAYS_JSON)
}

/// The keys that a record is written with, in their order.
pub(crate) fn keys_of(record: &impl Serialize) -> Vec<String> {
    let (text, mut keys) = (to_lines(record), Vec::new());
    scan::Scanner::new(&text).walk(|scanner, key| {
        keys.extend(key.map(|key| scanner.key(key).into_owned()));
        scanner.skip();
    });
    keys
}

pub(crate) fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect(ALWAYS_JSON)
}
