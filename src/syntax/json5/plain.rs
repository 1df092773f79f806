//! JSON5 as plain JSON.

use serde::de::IgnoredAny;

use crate::syntax::{Content, Node, Place, json};

/// `root` was parsed from `text`, whose literals stay as they are written wherever JSON allows.
pub(crate) fn to_json(root: &Node, text: &str) -> String {
    let mut json = String::new();
    write(root, text, &mut json);
    json
}

fn write(node: &Node, text: &str, json: &mut String) {
    match &node.content {
        Content::Scalar(value) => {
            *json += &literal(&node.place, text).unwrap_or_else(|| json::to_string(value));
        }
        Content::Array(items) => {
            json.push('[');
            for (index, item) in items.iter().enumerate() {
                *json += if index == 0 { "" } else { "," };
                write(item, text, json);
            }
            json.push(']');
        }
        Content::Object(entries) => {
            json.push('{');
            for (index, (key, value)) in entries.iter().enumerate() {
                *json += if index == 0 { "" } else { "," };
                let written = value.key.as_ref().and_then(|place| literal(place, text));
                let written = written.filter(|written| written.starts_with('"'));
                *json += &written.unwrap_or_else(|| json::to_string(key));
                json.push(':');
                write(value, text, json);
            }
            json.push('}');
        }
    }
}

fn literal(place: &Place, text: &str) -> Option<String> {
    let written = text.get(place.span.clone())?;
    let literal = match written.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(inside) => format!("\"{inside}\""),
        None => written.to_owned(),
    };
    serde_json::from_str::<IgnoredAny>(&literal).is_ok().then_some(literal)
}
