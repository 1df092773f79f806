//! Every key has a class, and is treated as its class says.

use agent_definition::access::Class;
use agent_definition::format::Format;
use agent_definition::schemars::Schema;
use serde_json::Value;

use crate::common::{read, repository};

/// The pointer of each key of a schema. `0` stands for an item, and `x` for a map's key.
fn keys(schema: &Value, root: &Value, at: &str, open: &mut Vec<String>, found: &mut Vec<String>) {
    if let Some(name) = schema["$ref"].as_str().filter(|name| !open.iter().any(|it| it == name)) {
        open.push(name.to_owned());
        keys(root.pointer(&name[1..]).unwrap(), root, at, open, found);
        open.pop();
    }
    for form in
        ["anyOf", "oneOf", "allOf"].iter().filter_map(|key| schema[key].as_array()).flatten()
    {
        keys(form, root, at, open, found);
    }
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        found.push(format!("{at}/{key}"));
        keys(inner, root, &format!("{at}/{key}"), open, found);
    }
    let by_pattern = schema["patternProperties"].as_object().into_iter().flat_map(|it| it.values());
    let others = by_pattern.chain([&schema["additionalProperties"]]).map(|inner| (inner, "x"));
    for (inner, step) in others.chain([(&schema["items"], "0")]).filter(|(it, _)| it.is_object()) {
        keys(inner, root, &format!("{at}/{step}"), open, found);
    }
}

fn schemas() -> Vec<(Format, Schema)> {
    let newest = Format::ALL.iter().map(|format| (*format, format.schema()));
    #[cfg(feature = "openclaw")]
    let newest = newest.chain(agent_definition::openclaw::Release::ALL.iter().map(|release| {
        (Format::OpenClaw, agent_definition::openclaw::Config::schema_for(*release))
    }));
    newest.collect()
}

fn class(format: Format, pointer: &str) -> Option<Class> {
    format.class_of(&pointer.parse().unwrap())
}

#[test]
fn every_key_of_every_schema_has_a_class() {
    let mut unclassed = std::collections::BTreeSet::new();
    for (format, schema) in schemas() {
        let mut found = Vec::new();
        keys(schema.as_value(), schema.as_value(), "", &mut Vec::new(), &mut found);
        assert!(found.len() >= 9, "{format}");
        assert_eq!(class(format, "/noSuchKey"), None);
        found.retain(|pointer| class(format, pointer).is_none());
        unclassed.extend(found.into_iter().map(|pointer| format!("{format} {pointer}")));
    }
    assert!(unclassed.is_empty(), "{unclassed:#?}");
}

#[test]
fn the_page_lists_the_top_level_keys_by_class() {
    let page = read(repository("docs/access.md"));
    for &format in Format::ALL {
        let row = page.lines().find(|line| line.starts_with(&format!("| `{format}` |"))).unwrap();
        let schema = format.schema();
        let mut cells = vec![format!("`{format}`")];
        for wanted in [Class::Neutral, Class::Ordered, Class::Unordered, Class::Nested] {
            let keys = schema.get("properties").unwrap().as_object().unwrap().keys();
            let keys = keys.filter(|key| class(format, &format!("/{key}")) == Some(wanted));
            let mut keys: Vec<_> = keys.map(|key| format!("`{key}`")).collect();
            keys.sort();
            cells.push(keys.join(" "));
        }
        assert_eq!(row, format!("| {} |", cells.join(" | ")));
    }
}

/// Changes each scalar of documents that have nearly every key.
#[cfg(all(feature = "agentcore", feature = "openclaw"))]
#[test]
fn a_change_counts_as_its_class_says() {
    use agent_definition::access::Verdict;
    use serde_json::json;

    for (format, path) in [
        (Format::AgentCore, "agentcore/full/project.json"),
        (Format::Harness, "agentcore/full/harness-bedrock.json"),
        (Format::OpenClaw, "openclaw/whole-2026.9.6.json"),
    ] {
        let old: Value = serde_json::from_str(&read(repository("tests/data").join(path))).unwrap();
        let before = crate::of_text(format, &old).unwrap();
        let mut tried = 0;
        for pointer in crate::generate::pointers(&old) {
            let mut new = old.clone();
            let value = new.pointer_mut(&pointer).unwrap();
            *value = match &*value {
                Value::Bool(value) => json!(!value),
                Value::Number(number) => json!(number.as_i64().unwrap_or(0) + 1),
                Value::String(text) => {
                    json!(format!("{}1", text.trim_end_matches(char::is_numeric)))
                }
                _ => continue,
            };
            let class = class(format, &pointer);
            let is_name = pointer.ends_with("/name") || pointer.ends_with("/type");
            if new == old || is_name || !matches!(class, Some(Class::Neutral | Class::Unordered)) {
                continue;
            }
            let Ok(after) = crate::of_text(format, &new) else { continue };
            let review = before.review(&after);
            match class {
                Some(Class::Neutral) => {
                    assert_eq!(review.verdict(), Verdict::Same, "{pointer}: {review}")
                }
                _ => assert!(!review.passes(), "{format} {pointer}"),
            }
            tried += 1;
        }
        assert!(tried > 20, "{format}: {tried}");
    }
}
