//! Spelling two schemas alike, so that `==` compares what they mean.
//!
//! 1. A `$ref` is replaced by its target, and `$defs` is dropped.
//! 2. `description` is dropped, and a `title` below the root. So is `"additionalProperties": true`, which
//!    says nothing.
//! 3. An `allOf` of parts that state the same `type`, and share no other keyword, is merged.
//! 4. `"type": [T, "null"]` becomes an `anyOf`, and so does a `oneOf` whose alternatives cannot
//!    overlap because their types differ. Nested `anyOf`s are flattened and sorted.

use serde_json::{Map, Value, json};

pub(crate) fn normalise(root: &Value) -> Value {
    schema(root, root)
}

fn schema(node: &Value, root: &Value) -> Value {
    let is_root = std::ptr::eq(node, root);
    let Some(node) = node.as_object() else { return node.clone() };
    let mut out = Map::new();
    for (keyword, value) in node {
        let each = || value.as_array().into_iter().flatten().map(|part| schema(part, root));
        let value = match keyword.as_str() {
            "description" | "$defs" => continue,
            "title" if !is_root => continue,
            "additionalProperties" if value == true => continue,
            "$ref" => match value.as_str().and_then(|to| root.pointer(to.strip_prefix('#')?)) {
                Some(target) => {
                    out.extend(schema(target, root).as_object().cloned().unwrap_or_default());
                    continue;
                }
                None => value.clone(),
            },
            "properties" => {
                let properties = value.as_object().into_iter().flatten();
                properties.map(|(key, value)| (key.clone(), schema(value, root))).collect()
            }
            "items" | "additionalProperties" => schema(value, root),
            "allOf" | "anyOf" | "oneOf" => each().collect(),
            _ => value.clone(),
        };
        out.insert(keyword.clone(), value);
    }
    merge_all_of(&mut out);
    split_nullable(&mut out);
    flatten_alternatives(&mut out);
    out.into()
}

fn merge_all_of(node: &mut Map<String, Value>) {
    let Some([Value::Object(a), Value::Object(b)]) =
        node.get("allOf").and_then(Value::as_array).map(Vec::as_slice)
    else {
        return;
    };
    let shared: Vec<_> = a.keys().filter(|key| b.contains_key(*key)).collect();
    if shared == ["type"] && a["type"] == b["type"] {
        let merged: Vec<_> = a.clone().into_iter().chain(b.clone()).collect();
        node.remove("allOf");
        node.extend(merged);
    }
}

fn split_nullable(node: &mut Map<String, Value>) {
    let Some([kind, null]) = node.get("type").and_then(Value::as_array).map(Vec::as_slice) else {
        return;
    };
    if null == "null" && !node.contains_key("enum") && !node.contains_key("const") {
        let kind = kind.clone();
        let mut value = std::mem::take(node);
        node.extend(value.remove("default").map(|default| ("default".to_owned(), default)));
        value.insert("type".into(), kind);
        node.insert("anyOf".into(), json!([value, {"type": "null"}]));
    }
}

fn flatten_alternatives(node: &mut Map<String, Value>) {
    if let Some(Value::Array(alternatives)) = node.get("oneOf") {
        let mut kinds: Vec<_> = alternatives.iter().filter_map(kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.len() == alternatives.len() && !kinds.contains(&"integer") {
            let alternatives = node.remove("oneOf").unwrap();
            node.insert("anyOf".into(), alternatives);
        }
    }
    if let Some(Value::Array(alternatives)) = node.get_mut("anyOf") {
        let flat = alternatives.iter().flat_map(|part| match (&part["anyOf"], part.as_object()) {
            (Value::Array(inner), Some(only)) if only.len() == 1 => inner.clone(),
            _ => vec![part.clone()],
        });
        *alternatives = flat.collect();
        alternatives.sort_by_key(|part| kind(part).map(str::to_owned));
    }
}

/// The one JSON type that a schema admits, if it is plain to see.
fn kind(schema: &Value) -> Option<&str> {
    let Some(parts) = schema["oneOf"].as_array() else { return schema["type"].as_str() };
    kind(parts.first()?).filter(|first| parts.iter().all(|part| kind(part) == Some(first)))
}
