//! A format's schema, in the dialect that a tool takes.

use schemars::transform::{RemoveRefSiblings, Transform, transform_subschemas};
use schemars::{Schema, consts};
use serde_json::{Value, json};

use super::{Format, Options};
use crate::declare::{keyword, openapi};
use crate::definition::strict;
use crate::problem::{Code, Error, Problem};

keyword! {
    /// A language for schemas.
    ///
    /// # What only the reader knows
    ///
    /// No schema has the limits. Otherwise a validator gives the verdicts of our reader, but for
    /// these faults.
    ///
    /// | Of | The schema passes |
    /// |---|---|
    /// | All but the definition | Faults across fields: a conflict, a repeated name, a reference to nothing |
    /// | AgentCore, harness | A missing key that another value needs, or that is one of two; a reserved name; a bad URL; a length counted in UTF-16; a connector's parameters; a path as a prompt |
    /// | OpenClaw | A bad id, duration, time, size, URL or avatar; a browser profile with no port; a roster with no default agent |
    /// | `openapi-3.0` | A bad key in a map, and a bad character in an AgentCore tag |
    ///
    /// Some refuse what the reader takes: a subagent's schema the values that Claude Code ignores,
    /// Zhin's a scope with spaces around it, and OpenAPI 3.0 a `30.0` for an integer. Patterns are
    /// ECMAScript's, and Python's own `re` cannot compile that of an AgentCore tag.
    pub enum Dialect {
        /// JSON Schema 2020-12, which OpenAPI 3.1 has too.
        Draft2020_12 = "2020-12",
        /// JSON Schema draft-07.
        Draft07 = "draft-07",
        /// OpenAPI 3.0's Schema Object. The schemas that it refers to are beside it, in `components`.
        OpenApi3_0 = "openapi-3.0",
        /// What a language model's structured output takes, for a definition alone. Read the answer
        /// with [`from_strict_json`](crate::AgentDefinition::from_strict_json).
        Strict = "strict",
    }
}

impl Dialect {
    /// Every dialect.
    pub const ALL: &'static [Self] =
        &[Self::Draft2020_12, Self::Draft07, Self::OpenApi3_0, Self::Strict];
}

impl Format {
    /// [`schema`](Self::schema), in any dialect and for the release that `options` name.
    ///
    /// # Errors
    ///
    /// For [`Dialect::Strict`], unless this is the definition.
    pub fn schema_in(self, dialect: Dialect, options: &Options) -> Result<Schema, Error> {
        let mut schema = self.adapter().schema(options);
        match dialect {
            Dialect::Draft2020_12 => {}
            Dialect::Draft07 => {
                RemoveRefSiblings::default().transform(&mut schema);
                schema.insert("$schema".into(), consts::meta_schemas::DRAFT07.into());
                if let Some(named) = take_named(&mut schema, "#/definitions/") {
                    schema.insert("definitions".into(), named);
                }
            }
            Dialect::OpenApi3_0 => {
                schema.remove("$schema");
                openapi::translate(&mut schema);
                if let Some(named) = take_named(&mut schema, "#/components/schemas/") {
                    schema.insert("components".into(), json!({ "schemas": named }));
                }
            }
            Dialect::Strict if self == Self::Definition => return Ok(strict::schema()),
            Dialect::Strict => {
                let problem = Problem::new(Code::CONFLICT, "only a definition has a strict schema");
                return Err(problem
                    .with_help("have the model write a definition, and convert that")
                    .into());
            }
        }
        Ok(schema)
    }
}

/// Takes out `$defs`, and points each reference into `folder`. The `$id` is another text's now.
fn take_named(schema: &mut Schema, folder: &str) -> Option<Value> {
    redirect(schema, folder);
    schema.remove("$id");
    schema.remove("$defs")
}

fn redirect(schema: &mut Schema, folder: &str) {
    if let Some(Value::String(reference)) = schema.get_mut("$ref") {
        *reference = reference.replace("#/$defs/", folder);
    }
    transform_subschemas(&mut |inner: &mut Schema| redirect(inner, folder), schema);
}
