//! A release's shapes, as a JSON Schema.

mod descriptions;

use std::collections::HashMap;

use schemars::generate::SchemaSettings;
use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use crate::declare::{openapi, titles};
use crate::openclaw::Release;
use crate::openclaw::check::shape::{Form, ObjectShape, Shape, Shapes};
use descriptions::Section;

pub(crate) fn root_schema(release: Release) -> Schema {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    let mut schema = config_schema(release, &mut generator);
    schema.insert("$schema".into(), generator.settings().meta_schema.as_deref().into());
    schema.insert("title".into(), "OpenClawConfig".into());
    schema.insert("$defs".into(), generator.take_definitions(true).into());
    schema
}

pub(crate) fn config_schema(release: Release, generator: &mut SchemaGenerator) -> Schema {
    let shapes = Shapes::of(release);
    let mut writer = SchemaWriter { shapes, generator, release, sections: HashMap::new() };
    writer.note_sections(&shapes.root, &descriptions::CONFIG);
    let mut schema = json_schema!({ "description": format!("An OpenClaw {release} config.") });
    for root in shapes.forms(&shapes.root) {
        if let Value::Object(keywords) = writer.shape(root) {
            schema.ensure_object().extend(keywords);
        }
    }
    titles::add(schema.ensure_object(), "OpenClawConfig");
    schema
}

struct SchemaWriter<'a> {
    shapes: &'static Shapes,
    generator: &'a mut SchemaGenerator,
    release: Release,
    /// The words for each object that has any, by its address.
    sections: HashMap<*const ObjectShape, &'static Section>,
}

impl SchemaWriter<'_> {
    /// `section` is for the objects of `shape`, or those in its list or map.
    fn note_sections(&mut self, shape: &'static Shape, section: &'static Section) {
        for form in self.shapes.forms(shape) {
            match form {
                Shape::List(list) => self.note_sections(&list.of, section),
                Shape::Object(object) if object.keys.is_empty() => {
                    if let Some(others) = &object.others {
                        self.note_sections(others, section);
                    }
                }
                Shape::Object(object) => {
                    self.sections.entry(&raw const **object).or_insert(section);
                    for (key, inner) in section.inner {
                        if let Some(shape) = object.keys.get(*key) {
                            self.note_sections(shape, inner);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn property(&mut self, key: &str, shape: &Shape, section: Option<&Section>) -> Value {
        let mut schema = match section {
            // Any string is taken, as plugins add tools. The names are for an editor to offer.
            Some(section) if section.has_tool_lists && descriptions::TOOL_LISTS.contains(&key) => {
                let names = json!({ "type": "string", "enum": self.release.listed_names() });
                let name =
                    self.define("ToolName", |_| json!({ "anyOf": [names, { "type": "string" }] }));
                json!({ "type": "array", "items": name })
            }
            _ => self.shape(shape),
        };
        if let Some(words) = section.and_then(|section| section.describe(key)) {
            schema["description"] = words.into();
        }
        schema
    }

    fn shape(&mut self, shape: &Shape) -> Value {
        let mut schema = match shape {
            Shape::Any => json!({}),
            Shape::Null => json!({ "type": "null" }),
            Shape::Flag => json!({ "type": "boolean" }),
            Shape::Only(flag) => json!({ "const": flag }),
            Shape::Text => json!({ "type": "string" }),
            Shape::Form(form) => text(form),
            Shape::Words(words) => json!({ "type": "string", "enum": words }),
            Shape::Whole(it) => json!({ "type": "integer", "minimum": it.min, "maximum": it.max }),
            Shape::Number(it) => json!({
                "type": "number", "minimum": it.min, "exclusiveMinimum": it.above, "maximum": it.max,
            }),
            Shape::List(list) => json!({
                "type": "array",
                "items": self.shape(&list.of),
                "minItems": Some(list.min).filter(|&min| min > 0),
                "maxItems": list.max,
            }),
            Shape::Object(object) => self.object(object),
            Shape::Either(shapes) => {
                json!({ "anyOf": shapes.iter().map(|it| self.shape(it)).collect::<Vec<_>>() })
            }
            Shape::Named(name) => {
                self.define(name, |writer| writer.shape(&writer.shapes.named[name]))
            }
            Shape::Ruled(_, shape) => self.shape(shape),
        };
        if let Value::Object(keywords) = &mut schema {
            keywords.retain(|_, value| !value.is_null());
        }
        schema
    }

    /// A reference to the schema of that name, which is written at its first use.
    fn define(&mut self, name: &str, write: impl FnOnce(&mut Self) -> Value) -> Value {
        let full_name = format!("OpenClawConfig{name}");
        if !self.generator.definitions().contains_key(&full_name) {
            let mut schema: Schema = write(self).try_into().unwrap_or_default();
            titles::add(schema.ensure_object(), &full_name);
            let schema = openapi::fitted(schema, self.generator).to_value();
            self.generator.definitions_mut().insert(full_name.clone(), schema);
        }
        let folder = &self.generator.settings().definitions_path;
        let folder = folder.trim_start_matches('#').trim_end_matches('/');
        json!({ "$ref": format!("#{folder}/{full_name}") })
    }

    fn object(&mut self, object: &ObjectShape) -> Value {
        let (mut properties, section) =
            (Map::new(), self.sections.get(&&raw const *object).copied());
        for (key, shape) in &object.keys {
            properties.insert(key.clone(), self.property(key, shape, section));
        }
        for key in &object.refused {
            properties.insert(key.clone(), json!({ "not": {} }));
        }
        json!({
            "type": "object",
            "additionalProperties": object.others.as_ref().map_or(false.into(), |it| self.shape(it)),
            "propertyNames": object.names.as_ref().map(|names| self.shape(names)),
            "properties": Some(properties).filter(|properties| !properties.is_empty()),
            "required": Some(&object.required).filter(|required| !required.is_empty()),
        })
    }
}

/// A schema cannot trim, so of such a string it says only whether it may be blank.
fn text(form: &Form) -> Value {
    if form.trims {
        let pattern = if form.min > 0 { Some("\\S") } else { None };
        return json!({ "type": "string", "pattern": pattern });
    }
    json!({
        "type": "string",
        "minLength": Some(form.min).filter(|&min| min > 0),
        "maxLength": form.max,
        "pattern": form.matches,
        "not": form.avoids.as_ref().map(|avoided| json!({ "pattern": avoided })),
    })
}
