//! Embeds the crate's types in an API's own, for JSON Schema and for OpenAPI 3.0 and 3.1.

use agent_definition::{AgentDefinition, Checked, Problem, ResourceKey, RuntimeMethodScope};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Exchange {
    key: ResourceKey,
    request: Checked<AgentDefinition>,
    stored: Option<AgentDefinition>,
    grant: RuntimeMethodScope,
    problems: Vec<Problem>,
}

/// The `components` of an OpenAPI document.
fn openapi(settings: SchemaSettings) -> Value {
    let settings = settings.with(|s| s.definitions_path = "/components/schemas".into());
    let mut generator = settings.into_generator();
    generator.subschema_for::<Exchange>();
    json!({ "components": { "schemas": generator.take_definitions(true) } })
}

/// The values of `key`, at any depth.
fn find<'a>(value: &'a Value, key: &str) -> Vec<&'a Value> {
    let inner: Vec<_> = match value {
        Value::Object(object) => object.values().collect(),
        Value::Array(array) => array.iter().collect(),
        _ => Vec::new(),
    };
    inner.into_iter().flat_map(|inner| find(inner, key)).chain(value.get(key)).collect()
}

fn main() {
    let plain = schemars::schema_for!(Exchange).to_value();
    let v3_0 = openapi(SchemaSettings::openapi3());
    let v3_1 = openapi(SchemaSettings::draft2020_12());

    let components = "/components/schemas";
    for (document, path) in [(&plain, "/$defs"), (&v3_0, components), (&v3_1, components)] {
        let schemas = document.pointer(path).unwrap();
        assert_eq!(schemas["AgentDefinition"]["required"], json!(["configName"]));
        assert_eq!(schemas["AgentDefinition"]["properties"]["timeoutSeconds"]["maximum"], 86_400);
        let mut names = schemas.as_object().unwrap().keys();
        assert!(names.all(|name| name == "Exchange" || name.starts_with("AgentDefinition")));
        assert!(find(document, "$id").is_empty());
        for reference in find(document, "$ref") {
            assert!(document.pointer(&reference.as_str().unwrap()[1..]).is_some(), "{reference}");
        }
    }

    // OpenAPI 3.0 says null in its own way, and has neither `const` nor lists of types.
    let model = "/components/schemas/AgentDefinition/properties/modelName";
    assert_eq!(v3_1.pointer(model).unwrap()["type"], json!(["string", "null"]));
    assert_eq!(v3_0.pointer(model).unwrap()["nullable"], true);
    assert!(find(&v3_0, "const").is_empty());
    assert!(find(&v3_0, "type").iter().all(|kind| kind.is_string() && *kind != "null"));
    assert!(find(&v3_0, "exclusiveMinimum").iter().all(|bound| bound.is_boolean()));

    assert!(agent_definition::schema().get("$id").is_some());
}
