//! Problems as JSON: written, read back, and described.

use std::borrow::Cow;
use std::path::PathBuf;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserializer};
use serde::ser::{SerializeMap, Serializer};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Anchor, Code, Error, Fix, Location, Pointer, Problem, Report, Severity};

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(
            7 + usize::from(self.file().is_some()) + usize::from(self.fix().is_some()),
        ))?;
        map.serialize_entry("severity", &self.severity())?;
        map.serialize_entry("code", &self.code())?;
        map.serialize_entry("pointer", self.pointer())?;
        map.serialize_entry("message", self.message())?;
        map.serialize_entry("help", &self.help())?;
        map.serialize_entry("line", &self.location().map(|at| at.line()))?;
        map.serialize_entry("column", &self.location().map(|at| at.column()))?;
        if let Some(file) = self.file() {
            map.serialize_entry("file", &file.to_string_lossy())?;
        }
        if let Some(fix) = self.fix() {
            map.serialize_entry("fix", fix)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for Problem {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Problem")]
        struct Written {
            severity: Severity,
            code: Code,
            pointer: Pointer,
            message: String,
            help: Option<String>,
            line: Option<usize>,
            column: Option<usize>,
            file: Option<PathBuf>,
            fix: Option<Fix>,
        }

        let Written { severity, code, pointer, message, help, line, column, file, fix } =
            Written::deserialize(input)?;
        let mut problem = Self::new(code, message).with_optional_help(help).with_optional_fix(fix);
        (problem.0.severity, problem.0.pointer) = (severity, pointer);
        problem.0.location = line.zip(column).map(Location::without_span);
        problem.0.file = file.map(Into::into);
        if code == Code::UNKNOWN_KEY {
            problem.0.anchor = Anchor::Key;
        }
        Ok(problem)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2 + usize::from(self.omitted_errors > 0)))?;
        map.serialize_entry("problems", &self.problems)?;
        map.serialize_entry("omitted", &self.omitted)?;
        if self.omitted_errors > 0 {
            map.serialize_entry("omittedErrors", &self.omitted_errors)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for Report {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Report", rename_all = "camelCase")]
        struct Written {
            problems: Vec<Problem>,
            #[serde(default)]
            omitted: u32,
            #[serde(default)]
            omitted_errors: u32,
        }

        let Written { problems, omitted, omitted_errors } = Written::deserialize(input)?;
        if omitted_errors > omitted || omitted_errors > 0 && !problems.iter().any(Problem::is_error)
        {
            return Err(de::Error::custom("the counts of a report do not fit its problems"));
        }
        Ok(Self { problems, omitted: omitted as usize, omitted_errors: omitted_errors as usize })
    }
}

impl<'de> Deserialize<'de> for Error {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let error = Report::deserialize(input)?.into_result().err();
        error.ok_or_else(|| de::Error::custom("the report holds no error"))
    }
}

/// For a sentence that is read back, and may then be printed.
#[cfg(feature = "toolkit")]
pub(crate) fn escaped<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Ok(super::words::escape(&String::deserialize(input)?).into_owned())
}

/// The schema of an object that we serialize, which later releases may add keys to. All of
/// `properties` are required but those in `optional`.
pub(crate) fn object_schema(description: &str, optional: &[&str], properties: Value) -> Schema {
    let keys = properties.as_object().into_iter().flat_map(|all| all.keys());
    let mut required: Vec<_> = keys.filter(|key| !optional.contains(&key.as_str())).collect();
    required.sort();
    json_schema!({
        "description": description, "type": "object", "required": required, "properties": properties,
    })
}

/// Gives a type that we serialize a schema, under a name that no user's type will have.
macro_rules! wire_schema {
    ($type:ident, |$generator:pat_param| $schema:expr) => {
        impl ::schemars::JsonSchema for $type {
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                concat!("AgentDefinition", stringify!($type)).into()
            }

            #[inline]
            fn json_schema($generator: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema {
                $schema
            }
        }
    };
}
pub(crate) use wire_schema;

wire_schema!(Problem, |_| {
    let properties = serde_json::json!({
        "severity": { "description": "`error` or `warning`.", "type": "string" },
        "code": { "description": "The stable name of its kind.", "type": "string" },
        "pointer": { "description": "Its place, as a JSON Pointer.", "type": "string" },
        "message": { "description": "What is wrong.", "type": "string" },
        "help": { "description": "How to mend it.", "type": ["string", "null"] },
        "line": { "description": "From 1.", "type": ["integer", "null"], "minimum": 1 },
        "column": { "description": "From 1, in characters.", "type": ["integer", "null"], "minimum": 1 },
        "file": { "description": "The file that it is in.", "type": "string" },
        "fix": object_schema(
            "What would mend it, and whether that has only one reading.",
            &[],
            serde_json::json!({ "description": { "type": "string" }, "safe": { "type": "boolean" } }),
        ),
    });
    object_schema("One fault or warning in a document.", &["file", "fix"], properties)
});

wire_schema!(Report, |generator| {
    let description = "The errors and warnings that a check found.";
    object_schema(description, &["omittedErrors"], report_properties(generator))
});

#[inline]
pub(super) fn report_properties(generator: &mut SchemaGenerator) -> Value {
    serde_json::json!({
        "problems": generator.subschema_for::<Vec<Problem>>(),
        "omitted": { "description": "How many more there are.", "type": "integer", "minimum": 0 },
        "omittedErrors": { "description": "How many of those are errors.", "type": "integer", "minimum": 0 },
    })
}

impl JsonSchema for Error {
    fn schema_name() -> Cow<'static, str> {
        Report::schema_name()
    }

    #[inline]
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Report::json_schema(generator)
    }
}
