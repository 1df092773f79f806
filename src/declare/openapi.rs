//! From JSON Schema to the older and smaller Schema Object of OpenAPI 3.0.

use schemars::transform::transform_subschemas;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

pub(crate) fn is_wanted(generator: &SchemaGenerator) -> bool {
    generator.settings().meta_schema.as_deref() == Some(schemars::consts::meta_schemas::OPENAPI3)
}

/// `schema`, as the generator's dialect has it. schemars' own translation leaves some keywords.
pub(crate) fn fitted(mut schema: Schema, generator: &SchemaGenerator) -> Schema {
    if is_wanted(generator) {
        translate(&mut schema);
    }
    schema
}

/// It takes the same values, but for what OpenAPI 3.0 cannot state: rules on an object's keys, and
/// Unicode classes in a pattern.
pub(crate) fn translate(schema: &mut Schema) {
    let keywords = schema.ensure_object();
    drop_key_rules(keywords);
    if keywords.get("pattern").and_then(Value::as_str).is_some_and(|it| it.contains(r"\p{")) {
        keywords.remove("pattern");
    }
    if let Some(item) = keywords.remove("contains") {
        keywords.insert("not".into(), json!({ "items": { "not": item } }));
    }
    if let Some(value) = keywords.remove("const") {
        keywords.insert("enum".into(), json!([value]));
    }
    if keywords.get("exclusiveMinimum").is_some_and(Value::is_number) {
        let bound = keywords.insert("exclusiveMinimum".into(), true.into());
        keywords.extend(bound.map(|bound| ("minimum".into(), bound)));
    }
    mark_nullable(keywords);
    // OpenAPI 3.0 ignores the keywords beside a `$ref`, so the reference moves into an `allOf`.
    if keywords.len() > 1
        && let Some(reference) = keywords.remove("$ref")
    {
        keywords.insert("allOf".into(), json!([{ "$ref": reference }]));
    }
    // `additionalProperties` is the one place where a schema may be a boolean. Translation would
    // make it an object, so it is set aside until the subschemas are done.
    let is_flag = keywords.get("additionalProperties").is_some_and(Value::is_boolean);
    let flag =
        if is_flag { keywords.insert("additionalProperties".into(), json!({})) } else { None };
    transform_subschemas(&mut translate, schema);
    if let Some(flag) = flag {
        schema.insert("additionalProperties".into(), flag);
    }
}

fn drop_key_rules(keywords: &mut Map<String, Value>) {
    keywords.remove("propertyNames");
    let Some(Value::Object(patterned)) = keywords.remove("patternProperties") else { return };
    if keywords.get("additionalProperties") == Some(&Value::Bool(false)) {
        let mut forms: Vec<_> = patterned.into_values().collect();
        let values = if forms.len() == 1 { forms.remove(0) } else { json!({ "anyOf": forms }) };
        keywords.insert("additionalProperties".into(), values);
    } else {
        keywords.remove("additionalProperties");
    }
}

/// `nullable` counts only beside a `type`.
fn mark_nullable(keywords: &mut Map<String, Value>) {
    let kinds = match keywords.get("type") {
        Some(Value::Array(kinds)) => kinds.clone(),
        Some(kind) if kind == "null" => vec![kind.clone()],
        _ => return,
    };
    let is_nullable = kinds.iter().any(|kind| kind == "null");
    let form = |kind: &Value| {
        if is_nullable {
            json!({ "type": kind, "nullable": true })
        } else {
            json!({ "type": kind })
        }
    };
    let mut forms: Vec<_> = kinds.iter().filter(|kind| *kind != "null").map(form).collect();
    let replacement = match forms.len() {
        0 => json!({ "type": "object", "nullable": true, "enum": [null] }),
        1 => forms.remove(0),
        _ => json!({ "anyOf": forms }),
    };
    keywords.remove("type");
    if let Value::Object(replacement) = replacement {
        keywords.extend(replacement);
    }
}
