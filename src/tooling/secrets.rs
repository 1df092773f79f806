//! Warning of credentials that are written out in an environment, or in the settings of a server.

use serde::Serialize;

use crate::problem::{Anchor, Code, Context, Problem, words};
use crate::read::{from_deserializer, json};
use crate::secret::{self, Sensitivity};
use crate::value::Tree;

/// One name with its value, where the context is at that value.
pub(crate) fn entry(name: &str, value: &str, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    if value.contains(secret::REDACTED) {
        cx.warn(unrestored_mask);
    } else if secret::has_credential(name) {
        cx.warn(|| {
            let message = format!("the key {} looks as if it holds a secret", words::key(name));
            literal_secret(message).anchored(Anchor::Key)
        });
    } else if secret::is_written_out(name, value) {
        cx.warn(|| {
            let name = words::key(name);
            literal_secret(format!("{name} looks like a secret, and its value is written out"))
        });
    } else if secret::has_credential(value) {
        cx.warn(|| literal_secret(format!("{} has a secret in its value", words::key(name))));
    }
}

/// Settings of any shape, at any depth.
pub(crate) fn inside(settings: &Tree, cx: &mut Context) {
    for (name, value) in settings.entries() {
        cx.within(name, |cx| {
            entry(name, value.as_str().unwrap_or_default(), cx);
            inside(value, cx);
        });
    }
    let mut previous = "";
    for (index, item) in settings.items().iter().enumerate() {
        let text = item.as_str().unwrap_or_default();
        cx.within(index, |cx| {
            argument(previous, text, cx);
            inside(item, cx);
        });
        previous = text;
    }
}

/// [`inside`] for a typed value.
pub(crate) fn in_value(settings: &impl Serialize, cx: &mut Context) {
    if cx.wants_warnings()
        && let Ok(tree) = json::tree_of(settings)
    {
        inside(&tree, cx);
    }
}

/// [`inside`] for JSON text, in which the last of two equal keys counts.
pub(crate) fn in_json(text: &str, cx: &mut Context) {
    if let Ok(value) = serde_json::from_str::<serde_json::Value>(text)
        && let Ok(tree) = from_deserializer(&value)
    {
        inside(&tree, cx);
    }
}

/// An argument, or an `env` written as a list, has `NAME=value` in one string. An argument may also
/// be the value of the flag before it.
fn argument(previous: &str, text: &str, cx: &mut Context) {
    if text.contains(secret::REDACTED) {
        cx.warn(unrestored_mask);
    } else if secret::is_value_of_flag(previous, text, Sensitivity::Text) && !text.contains("${") {
        cx.warn(|| {
            literal_secret("the flag before this names a secret, which is written out".into())
        });
    } else if secret::has_credential(text) {
        cx.warn(|| literal_secret("the item has a secret, which is written out".into()));
    }
}

fn unrestored_mask() -> Problem {
    Problem::new(Code::UNRESTORED_MASK, "this is the mask of a redacted document")
        .with_help("put the real value in its place")
}

fn literal_secret(message: String) -> Problem {
    Problem::new(Code::LITERAL_SECRET, message)
        .with_help("whoever can read the file can read it; supply it at deployment instead")
}
