//! The parts of a schema that the macros share.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Map;

use crate::read::Checked;
use crate::read::record::{Layout, Unknown};
use crate::value::Secret;

/// What the schema says of one key of a record.
pub(crate) struct Property {
    pub(crate) docs: &'static str,
    /// As JSON text.
    pub(crate) default: Option<&'static str>,
    pub(crate) schema: fn(&mut SchemaGenerator) -> Schema,
}

#[cfg(feature = "agentcore")]
pub(crate) fn constant(value: &str) -> Schema {
    json_schema!({ "const": value })
}

pub(crate) fn keywords(set: &[&str]) -> Schema {
    json_schema!({ "type": "string", "enum": set })
}

pub(crate) fn integer(min: i128, max: i128) -> Schema {
    json_schema!({ "type": "integer", "minimum": min, "maximum": max })
}

/// The schema of a whole document, in draft 2020-12 whatever schemars' default becomes.
pub(crate) fn root<T: JsonSchema>() -> Schema {
    SchemaSettings::draft2020_12().into_generator().into_root_schema_for::<T>()
}

pub(crate) fn above_zero(generator: &SchemaGenerator) -> Schema {
    super::openapi::fitted(json_schema!({ "type": "number", "exclusiveMinimum": 0 }), generator)
}

/// `properties` run parallel to the layout's keys.
pub(crate) fn record(
    docs: &str,
    layout: &Layout,
    properties: &[Property],
    generator: &mut SchemaGenerator,
) -> Schema {
    let mut schema = described(json_schema!({ "type": "object" }), docs);
    if layout.unknown == Unknown::Refuse {
        schema.insert("additionalProperties".into(), false.into());
    }
    if !layout.required.is_empty() {
        schema.insert("required".into(), layout.required.into());
    }
    let mut entries = Map::new();
    for (key, property) in layout.keys.iter().zip(properties) {
        let mut schema = described((property.schema)(generator), property.docs);
        if let Some(default) = property.default {
            let default = default.parse().expect("a declared default is JSON");
            schema.insert("default".into(), default);
        }
        entries.insert((*key).to_owned(), schema.to_value());
    }
    schema.insert("properties".into(), entries.into());
    schema
}

/// Describes a schema by the first paragraph of a doc comment. The rest is about Rust.
pub(crate) fn described(mut schema: Schema, docs: &str) -> Schema {
    let lines: Vec<_> = docs.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
    if !lines.is_empty() {
        let description = lines.join(" ").replace("[`", "`").replace("`]", "`");
        schema.insert("description".into(), description.into());
    }
    schema
}

/// Gives a type a schema under a name of its own in `$defs`.
macro_rules! named_schema {
    ($type:ident as $name:expr, |$generator:pat_param| $schema:expr) => {
        impl ::schemars::JsonSchema for $type {
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                $name.into()
            }

            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                concat!(module_path!(), "::", stringify!($type)).into()
            }

            fn json_schema(generator: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema {
                let $generator = &mut *generator;
                let mut schema: ::schemars::Schema = $schema;
                $crate::declare::titles::add(schema.ensure_object(), &Self::schema_name());
                $crate::declare::openapi::fitted(schema, generator)
            }
        }
    };
}
pub(crate) use named_schema;

/// Gives a small type a schema that stands in place, so that it takes no name in `$defs`. A generic
/// type brings its parameters in brackets and a name.
macro_rules! inline_schema {
    ([$($generics:tt)*] $type:ty as $name:expr, |$generator:pat_param| $schema:expr) => {
        impl<$($generics)*> ::schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            #[inline]
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                $name.into()
            }

            #[inline]
            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                format!("{}::{}", module_path!(), Self::schema_name()).into()
            }

            fn json_schema($generator: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema {
                $schema
            }
        }
    };
    ($name:ident, $schema:tt) => {
        $crate::declare::inline_schema!($name, |_| ::schemars::json_schema!($schema));
    };
    ($name:ident, |$generator:pat_param| $schema:expr) => {
        $crate::declare::inline_schema!([] $name as stringify!($name), |$generator| $schema);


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
#[cfg(feature = "toolkit")]
pub(crate) use schema_as;

schema_as!(Checked<T>);
schema_as!(Secret<T>);
