//! A release's table of keys, as a JSON Schema.

use schemars::generate::SchemaSettings;
use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::keys::SECTIONS;
use super::shape::{Object, Shape};
use crate::openclaw::Release;

pub(crate) fn root_schema(release: Release) -> Schema {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    let mut schema = config_schema(release, &mut generator);
    schema.insert("$schema".into(), generator.settings().meta_schema.as_deref().into());
    schema.insert("title".into(), "OpenClawConfig".into());
    schema.insert("$defs".into(), generator.take_definitions(true).into());
    schema
}

pub(crate) fn config_schema(release: Release, generator: &mut SchemaGenerator) -> Schema {
    let sections = SECTIONS.map(|(key, shape)| (key.to_owned(), of(shape, release, generator)));
    json_schema!({
        "description": format!("The `agents` and `tools` sections of an OpenClaw {release} config."),
        "type": "object",
        "properties": Map::from_iter(sections),
    })
}

fn of(shape: Shape, release: Release, generator: &mut SchemaGenerator) -> Value {
    let mut inner = |shape: &Shape| of(*shape, release, generator);
    match shape {
        Shape::Any => json!({}),
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Text => json!({ "type": "string" }),
        Shape::NonEmpty => json!({ "type": "string", "minLength": 1 }),
        Shape::NonBlank => json!({ "type": "string", "pattern": "\\S" }),
        Shape::Words(words) => json!({ "type": "string", "enum": words }),
        Shape::Whole(min, max) => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Shape::Number(f64::MIN, f64::MAX) => json!({ "type": "number" }),
        Shape::Number(min, max) => json!({ "type": "number", "minimum": min, "maximum": max }),
        Shape::AboveZero => crate::declare::schema::above_zero(generator).to_value(),
        Shape::List(item) => json!({ "type": "array", "items": inner(item) }),
        Shape::Map(value) => json!({ "type": "object", "additionalProperties": inner(value) }),
        Shape::Either(shapes) => json!({ "anyOf": shapes.iter().map(inner).collect::<Vec<_>>() }),
        Shape::Object(object) => match object.name {
            Some(name) => reference(name, object, release, generator),
            None => closed(object, release, generator),
        },
    }
}

fn reference(name: &str, object: &Object, release: Release, to: &mut SchemaGenerator) -> Value {
    let name = format!("OpenClawConfig{name}");
    if !to.definitions().contains_key(&name) {
        let schema = closed(object, release, to);
        to.definitions_mut().insert(name.clone(), schema);
    }
    let folder = to.settings().definitions_path.trim_start_matches('#').trim_end_matches('/');
    json!({ "$ref": format!("#{folder}/{name}") })
}

fn closed(object: &Object, release: Release, generator: &mut SchemaGenerator) -> Value {
    let keys = object.keys(release).map(|(key, it)| (key.to_owned(), of(it, release, generator)));
    let properties: Map<_, _> = keys.collect();
    let mut schema =
        json!({ "type": "object", "additionalProperties": false, "properties": properties });
    if !object.required.is_empty() {
        schema["required"] = object.required.into();
    }
    schema
}
