//! A definition in the form that a language model's structured output can have.

mod read;
mod schema;

pub(crate) use schema::schema;

/// Objects of any keys, which the strict form has as JSON text. An empty text leaves the key out.
const JSON_TEXTS: [&str; 3] = ["claudeJsonConfig", "mcpServersConfig", "toolPromptOverrides"];
/// Lists of any values, each of which is a string in the strict form.
const FREE_LISTS: [&str; 2] = ["containerPorts", "localStorageDirs"];
/// A map, which is a list of names and values there.
const VARIABLES: &str = "environmentVariables";
