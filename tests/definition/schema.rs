//! The generated schema against upstream's.

use agent_definition::AgentDefinition;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::common::{read, repository};
use crate::generate::pointers;
use crate::normalise::normalise;

/// The constraints and defaults of the schema whose `$id` is in the file, or of the copy that
/// `AGENT_DEFINITION_SCHEMA` names.
pub(crate) fn upstream() -> Value {
    let fixture = repository("tests/data/definition/upstream-schema.json");
    let path = std::env::var_os("AGENT_DEFINITION_SCHEMA").map_or(fixture, Into::into);
    serde_json::from_str(&read(path)).unwrap()
}

fn generated() -> Value {
    agent_definition::schema().to_value()
}

#[test]
fn equals_upstream() {
    let (ours, theirs) = (normalise(&generated()), normalise(&upstream()));
    for (key, property) in theirs["properties"].as_object().unwrap() {
        assert_eq!(&ours["properties"][key], property, "{key}");
    }
    assert_eq!(ours, theirs);
}

#[test]
fn is_the_same_for_reading_writing_and_schema_for() {
    let mut expected = generated();
    expected.as_object_mut().unwrap().remove("$id");
    expected["title"] = "AgentDefinition".into();
    assert_eq!(schemars::schema_for!(AgentDefinition).to_value(), expected);
    let settings = SchemaSettings::draft2020_12;
    for settings in [settings().for_serialize(), settings().for_deserialize()] {
        let schema = settings.into_generator().into_root_schema_for::<AgentDefinition>();
        assert_eq!(schema.to_value(), expected);
    }
}

#[test]
fn the_comparison_notices_any_one_change() {
    let (ours, upstream) = (normalise(&generated()), upstream());
    assert_eq!(normalise(&upstream), ours);
    let mut tried = 0;
    for pointer in pointers(&upstream).into_iter().skip(1) {
        let (parent, last) = pointer.rsplit_once('/').unwrap();
        if last == "description" && upstream.pointer(&pointer).unwrap().is_string() {
            continue;
        }
        let mut removed = upstream.clone();
        match removed.pointer_mut(parent).unwrap() {
            Value::Array(items) => drop(items.remove(last.parse().unwrap())),
            object => drop(object.as_object_mut().unwrap().remove(last)),
        }
        let mut changed = upstream.clone();
        let value = changed.pointer_mut(&pointer).unwrap();
        *value = match &*value {
            Value::Bool(value) => json!(!value),
            Value::Number(value) => json!(value.as_u64().unwrap() + 1),
            Value::String(value) => json!(format!("{value}x")),
            _ => json!(false),
        };
        assert_ne!(normalise(&removed), ours, "removed {pointer}");
        assert_ne!(normalise(&changed), ours, "changed {pointer}");
        tried += 1;
    }
    assert!(tried > 200, "{tried}");
}

#[test]
fn every_property_is_described() {
    let schema = generated();
    let records = schema["$defs"].as_object().unwrap().values().chain([&schema]);
    for (key, property) in records.filter_map(|record| record["properties"].as_object()).flatten() {
        assert!(property["description"].is_string(), "{key}");
    }
}

#[test]
fn the_committed_schema_is_current() {
    let committed = read(repository("docs/agent-definition.schema.json"));
    assert_eq!(
        serde_json::from_str::<Value>(&committed).unwrap(),
        generated(),
        "run: cargo run --example schema > docs/agent-definition.schema.json"
    );
}

#[test]
fn embeds_without_taking_names_or_an_id() {
    #[derive(schemars::JsonSchema)]
    #[allow(dead_code)]
    struct SkillRef(bool);

    #[derive(schemars::JsonSchema)]
    #[allow(dead_code)]
    struct Request {
        ours: SkillRef,
        definition: agent_definition::Checked<AgentDefinition>,
    }

    let schema = schemars::schema_for!(Request).to_value();
    assert_eq!(schema["$defs"]["SkillRef"]["type"], "boolean");
    let mut names = schema["$defs"].as_object().unwrap().keys();
    assert!(names.all(|name| name == "SkillRef" || name.starts_with("AgentDefinition")));
    assert!(!schema.to_string().contains("$id"));
    let validator = jsonschema::validator_for(&schema).unwrap();
    assert!(validator.is_valid(&json!({"ours": true, "definition": {"configName": "a"}})));
    assert!(!validator.is_valid(&json!({"ours": true, "definition": {"configName": " "}})));
}

#[test]
fn openapi_3_0_gets_neither_a_null_type_nor_const() {
    let mut generator = SchemaSettings::openapi3().into_generator();
    generator.subschema_for::<AgentDefinition>();
    let schema = Value::Object(generator.take_definitions(true));
    assert_eq!(schema["AgentDefinition"]["properties"]["modelName"]["nullable"], true);
    assert_eq!(
        schema["AgentDefinition"]["properties"]["pricingCoefficient"]["exclusiveMinimum"],
        true
    );
    for pointer in pointers(&schema) {
        assert!(!pointer.ends_with("/const"), "{pointer}");
        if pointer.ends_with("/type") {
            let kind = schema.pointer(&pointer).unwrap();
            assert!(kind.is_string() && kind != "null", "{pointer}: {kind}");
        }
    }
}
