//! The generated schemas, and what they show about the full documents.

use std::collections::BTreeSet;

use agent_definition::Code;
use serde_json::{Value, json};

use crate::documents::{Kind, cases, places, set};

/// Names each field of an object's schema, by the object's description or else its keys.
fn fields(schema: &Value) -> impl Iterator<Item = (String, &String, &Value)> {
    let properties = schema["properties"].as_object().filter(|_| schema["type"] == "object");
    let keys: Vec<_> = properties.iter().flat_map(|all| all.keys()).collect();
    let is_record = schema.get("maxProperties").is_none();
    let owner =
        format!("{} {keys:?}", if is_record { &schema["description"] } else { &Value::Null });
    properties
        .into_iter()
        .flatten()
        .map(move |(key, field)| (format!("{owner}: {key}"), key, field))
}

/// Whether an object has the required keys and the constants of one form of a union.
fn selects(form: &Value, value: &Value) -> bool {
    let mut required = form["required"].as_array().into_iter().flatten();
    required.all(|key| value.get(key.as_str().unwrap()).is_some())
        && fields(form)
            .all(|(_, key, field)| field.get("const").is_none_or(|tag| *tag == value[key]))
}

fn note_used(root: &Value, schema: &Value, value: &Value, used: &mut BTreeSet<String>) {
    if let Some(reference) = schema["$ref"].as_str() {
        return note_used(root, root.pointer(&reference[1..]).unwrap(), value, used);
    }
    if !selects(schema, value) {
        return;
    }
    for form in schema["anyOf"].as_array().into_iter().flatten() {
        note_used(root, form, value, used);
    }
    for (name, key, field) in fields(schema) {
        if let Some(inner) = value.get(key) {
            used.insert(name);
            note_used(root, field, inner, used);
        }
    }
    for item in value.as_array().into_iter().flatten() {
        note_used(root, &schema["items"], item, used);
    }
    let patterned =
        schema["patternProperties"].as_object().into_iter().flat_map(|all| all.values());
    for entry in patterned.chain([&schema["additionalProperties"]]).filter(|it| it.is_object()) {
        for inner in value.as_object().into_iter().flat_map(|entries| entries.values()) {
            note_used(root, entry, inner, used);
        }
    }
}

#[test]
fn the_full_documents_use_every_field() {
    for (kind, count) in [(Kind::Project, 401), (Kind::Harness, 147)] {
        let schema = kind.schema();
        let nodes = places(&schema);
        let all: BTreeSet<_> =
            nodes.iter().flat_map(|(_, node)| fields(node)).map(|it| it.0).collect();
        let mut used = BTreeSet::new();
        kind.full().iter().for_each(|document| note_used(&schema, &schema, document, &mut used));
        assert_eq!(all.difference(&used).collect::<Vec<_>>(), [""; 0]);
        assert_eq!(all.len(), count, "{kind:?}");
    }
}

#[test]
fn schemas_keep_patterns_bounds_and_defaults() {
    let project = Kind::Project.schema();
    let field = |record: &str, key: &str| &project["$defs"][record]["properties"][key];
    assert_eq!(field("AgentCoreRuntime", "name")["pattern"], "^[a-zA-Z][a-zA-Z0-9_]{0,47}$");
    assert_eq!(field("AgentCoreRuntime", "name")["maxLength"], 48);
    assert_eq!(field("AgentCoreMemory", "eventExpiryDuration")["maximum"], 365);
    assert_eq!(field("AgentCorePolicy", "enforcementMode")["default"], "ACTIVE");
    assert_eq!(project["properties"]["tags"]["maxProperties"], 50);
    for kind in Kind::ALL {
        let schema = kind.schema();
        assert!(jsonschema::meta::is_valid(&schema));
        assert!(
            schema["$defs"].as_object().unwrap().keys().all(|name| name.starts_with("AgentCore"))
        );
    }
}

#[test]
fn schemas_accept_the_valid_cases() {
    for kind in Kind::ALL {
        let validator = jsonschema::validator_for(&kind.schema()).unwrap();
        for case in cases().iter().filter(|case| case["valid"] == true) {
            let name = case["name"].as_str().unwrap();
            assert!(Kind::of(name) != kind || validator.is_valid(&case["document"]), "{name}");
        }
    }
}

#[test]
fn schemas_and_the_reader_agree_on_single_values() {
    let values = [
        json!(0),
        json!(1.5),
        json!(86401),
        json!(""),
        json!("a-b"),
        json!("9 x"),
        json!("x".repeat(300)),
        json!([]),
    ];
    let mut random = fastrand::Rng::with_seed(4);
    for kind in Kind::ALL {
        let validator = jsonschema::validator_for(&kind.schema()).unwrap();
        let original = kind.full().swap_remove(0);
        for (pointer, _) in &places(&original)[1..] {
            let mut document = original.clone();
            let value = random.choice(&values).unwrap();
            set(&mut document, pointer, value.clone());
            let report = kind.check(&document);
            // A schema has no rules across fields, and only notes that a string is a URL.
            let is_beyond_a_schema = |problem: &agent_definition::Problem| {
                [Code::CONFLICT, Code::UNKNOWN_REFERENCE, Code::MISSING_KEY]
                    .contains(&problem.code())
                    || problem.message() == "must be an absolute URL"
                    || pointer.ends_with("knowledgeBaseId")
            };
            if !report.errors().any(is_beyond_a_schema) {
                assert_eq!(validator.is_valid(&document), report.is_valid(), "{pointer} = {value}");
            }
        }
    }
}
