//! Titles for the types that stand in place in a schema. A code generator would otherwise number them.

use serde_json::{Map, Value};

/// The keywords for which a generator gives a list's item or a variant a type of its own.
const CONSTRAINTS: [&str; 9] = [
    "pattern",
    "minLength",
    "maxLength",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "minItems",
    "maxItems",
    "propertyNames",
];

/// Titles each type inside the schema `name` by the way to it, as in `AgentCoreRuntimeNetworkMode`.
pub(crate) fn add(schema: &mut Map<String, Value>, name: &str) {
    for (key, property) in
        schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten()
    {
        title(property, format!("{name}{}", capitalized(key)), false);
    }
    for (keyword, word) in
        [("items", "Item"), ("additionalProperties", "Value"), ("propertyNames", "Key")]
    {
        if let Some(inner) = schema.get_mut(keyword) {
            title(inner, format!("{name}{word}"), true);
        }
    }
    for keyword in ["oneOf", "anyOf"] {
        let mut taken = Vec::new();
        for variant in schema.get_mut(keyword).and_then(Value::as_array_mut).into_iter().flatten() {
            let mut word = word_for(variant);
            while taken.contains(&word) {
                word.insert_str(0, "Other");
            }
            title(variant, format!("{name}{word}"), true);
            taken.push(word);
        }
    }
}

/// `is_nameless` is whether it has no key that a generator could name it by.
fn title(schema: &mut Value, name: String, is_nameless: bool) {
    let Some(schema) = schema.as_object_mut().filter(|it| !it.contains_key("title")) else {
        return;
    };
    let has = |keywords: &[&str]| keywords.iter().any(|keyword| schema.contains_key(*keyword));
    let is_type = has(&["enum", "properties"]) || is_nameless && has(&CONSTRAINTS);
    add(schema, &name);
    if is_type {
        schema.insert("title".to_owned(), name.into());
    }
}

/// What tells a variant from the others: the constant by which it is chosen, or else its type.
fn word_for(variant: &Value) -> String {
    let mut properties = variant["properties"].as_object().into_iter().flatten();
    let word = match properties.find_map(|(_, property)| property["const"].as_str()) {
        Some(tag) => tag,
        None if variant.get("enum").is_some() => "keyword",
        None => variant["type"].as_str().unwrap_or("form"),
    };
    capitalized(word)
}

fn capitalized(key: &str) -> String {
    let mut name = String::new();
    for word in key.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()) {
        name += &word[..1].to_ascii_uppercase();
        name += &word[1..];
    }
    name
}
