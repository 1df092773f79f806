//! Warning of credentials that are written out.

use serde_json::Value;

use crate::problem::typed_value::{MASK, TypedValue, is_secret_name, name_ends_with};
use crate::problem::{Anchor, Code, Context, Problem, words};
use crate::value::JsonObject;

/// One name with its value, where the context is at that value.
pub(crate) fn entry(name: &str, value: &str, cx: &mut Context) {
    if value.starts_with(MASK) {
        cx.warn(|| {
            Problem::new(Code::UNRESTORED_MASK, "this is the mask of a redacted document")
                .with_help("put the real value in its place")
        });
    } else if holds_name_and_secret(name) {
        cx.warn(|| {
            let message = format!("the key {} looks as if it holds a secret", words::key(name));
            literal_secret(message).anchored(Anchor::Key)
        });
    } else if is_secret_name(name) && is_written_out(name, value) {
        cx.warn(|| {
            let name = words::key(name);
            literal_secret(format!("{name} looks like a secret, and its value is written out"))
        });
    }
}

/// Settings of any shape, at any depth.
pub(crate) fn in_object(object: &JsonObject, cx: &mut Context) {
    for (name, value) in object.iter() {
        in_entry(name, value, cx);
    }
}

/// Settings as JSON text. Most hold nothing like a secret, and those are not parsed.
pub(crate) fn in_json(text: &str, cx: &mut Context) {
    let is_suspect =
        |piece: &str| piece.len() > 4 && (is_secret_name(piece) || holds_name_and_secret(piece));
    if (text.split('"').any(is_suspect) || text.contains("\\u"))
        && let Ok(value) = serde_json::from_str(text)
    {
        inside(&value, cx);
    }
}

fn in_entry(name: &str, value: &Value, cx: &mut Context) {
    cx.within(name, |cx| {
        entry(name, value.as_str().unwrap_or_default(), cx);
        inside(value, cx);
    });
}

pub(crate) fn inside(value: &Value, cx: &mut Context) {
    match value {
        Value::Object(entries) => {
            for (name, value) in entries {
                in_entry(name, value, cx);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let previous = index.checked_sub(1).and_then(|index| items[index].as_str());
                cx.within(index, |cx| in_item(item, previous.unwrap_or_default(), cx));
            }
        }
        _ => {}
    }
}

/// An argument, or an `env` written as a list, has `NAME=value` in one string. An argument may also
/// be the value of the flag before it.
fn in_item(item: &Value, previous: &str, cx: &mut Context) {
    let text = item.as_str().unwrap_or_default();
    let is_value_of_flag = previous.starts_with("--")
        && !previous.starts_with("--no-")
        && !previous.contains('=')
        && is_secret_name(previous)
        && !text.starts_with('-')
        && is_written_out(previous, text);
    if is_value_of_flag {
        cx.warn(|| {
            literal_secret("the flag before this names a secret, which is written out".into())
        });
    } else if text.contains(['=', ':']) && holds_name_and_secret(text) {
        cx.warn(|| literal_secret("the item names a secret, and its value is written out".into()));
    }
    inside(item, cx);
}

fn holds_name_and_secret(text: &str) -> bool {
    TypedValue::of(text).is_some_and(|it| it.is_secret() && is_written_out(it.name(), it.value))
}

fn is_written_out(name: &str, value: &str) -> bool {
    let value = value.trim();
    let is_reference = value.starts_with('$') || value.contains("${") || value.contains("{{");
    let is_path = name_ends_with(name, "CREDENTIALS") && value.starts_with(['/', '.', '~']);
    !(value.is_empty() || is_reference || is_path)
}

fn literal_secret(message: String) -> Problem {
    Problem::new(Code::LITERAL_SECRET, message)
        .with_help("whoever can read the definition can read it; supply it at deployment instead")
}
