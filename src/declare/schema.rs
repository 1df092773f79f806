//! The parts of a schema that the macros share.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value};

use crate::read::Checked;
use crate::value::{Field, Secret};

/// One key of a record.
pub(crate) struct Property {
    pub(crate) key: &'static str,
    pub(crate) docs: &'static [&'static str],
    pub(crate) required: bool,
    pub(crate) default: Option<Value>,
    pub(crate) schema: Schema,
}

/// The type of a key that may be left out.
pub(crate) trait Optional {
    /// The schema of the value where the key is there.
    fn present_schema(generator: &mut SchemaGenerator) -> Schema;
}

/// schemars would let null in.
impl<T: JsonSchema> Optional for Option<T> {
    fn present_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

impl<T: JsonSchema> Optional for Field<T> {
    fn present_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<Self>()
    }
}

/// The schema of a whole document, in draft 2020-12 whatever schemars' default becomes.
pub(crate) fn root<T: JsonSchema>() -> Schema {
    SchemaSettings::draft2020_12().into_generator().into_root_schema_for::<T>()
}

/// A number greater than 0. OpenAPI 3.0 spells that otherwise, and schemars does not translate it.
pub(crate) fn above_zero(generator: &SchemaGenerator) -> Schema {
    match generator.settings().meta_schema.as_deref() {
        Some(schemars::consts::meta_schemas::OPENAPI3) => {
            json_schema!({ "type": "number", "minimum": 0, "exclusiveMinimum": true })
        }
        _ => json_schema!({ "type": "number", "exclusiveMinimum": 0 }),
    }
}

pub(crate) fn object(docs: &[&str], properties: Vec<Property>, is_open: bool) -> Schema {
    let mut schema = described(json_schema!({ "type": "object" }), docs);
    if !is_open {
        schema.insert("additionalProperties".into(), false.into());
    }
    let required: Vec<_> = properties.iter().filter(|p| p.required).map(|p| p.key).collect();
    if !required.is_empty() {
        schema.insert("required".into(), required.into());
    }
    let entries = properties.into_iter().map(|property| {
        let mut schema = described(property.schema, property.docs);
        if let Some(default) = property.default {
            schema.insert("default".into(), default);
        }
        (property.key.to_owned(), schema.to_value())
    });
    schema.insert("properties".into(), entries.collect::<Map<_, _>>().into());
    schema
}

/// Describes a schema by the first paragraph of a doc comment. The rest is about Rust.
pub(crate) fn described(mut schema: Schema, docs: &[&str]) -> Schema {
    let lines: Vec<_> = docs.iter().map(|line| line.trim()).take_while(|l| !l.is_empty()).collect();
    if !lines.is_empty() {
        let description = lines.join(" ").replace("[`", "`").replace("`]", "`");
        schema.insert("description".into(), description.into());
    }
    schema
}

/// Gives a small type a schema that stands in place, so that it takes no name in `$defs`.
macro_rules! inline_schema {
    ($name:ident, $schema:tt) => {
        $crate::declare::inline_schema!($name, |_| ::schemars::json_schema!($schema));
    };
    ($name:ident, |$generator:pat_param| $schema:expr) => {
        impl ::schemars::JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                concat!(module_path!(), "::", stringify!($name)).into()
            }

            fn json_schema($generator: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema {
                $schema
            }
        }
    };
}
pub(crate) use inline_schema;

/// Gives a wrapper the schema of what it wraps.
macro_rules! schema_as {
    ($name:ident<T>) => {
        impl<T: ::schemars::JsonSchema> ::schemars::JsonSchema for $name<T> {
            fn inline_schema() -> bool {
                T::inline_schema()
            }

            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                T::schema_name()
            }

            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                T::schema_id()
            }

            fn json_schema(generator: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema {
                T::json_schema(generator)
            }
        }
    };
}
schema_as!(Checked<T>);
schema_as!(Secret<T>);
