use std::borrow::Borrow;
use std::fmt::Debug;
use std::io;
use std::path::Path;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Format;
use crate::fs::Source;
use crate::problem::{Error, Report};
use crate::syntax::json;

/// The main document of any [`Format`], for generic code. Only this crate implements it.
///
/// Each method does what the type's own method of that name does, and is documented there.
/// `FromStr` reads the text.
///
/// ```
/// use agent_definition::format::Document;
/// use agent_definition::{AgentDefinition, Error};
///
/// fn admit<T: Document>(body: &[u8]) -> Result<String, Error> {
///     let document = T::from_slice(body)?;
///     document.validate()?;
///     Ok(format!("{}: {} warnings", T::FORMAT, document.warnings().problems().len()))
/// }
///
/// assert_eq!(admit::<AgentDefinition>(br#"{"configName": "a"}"#)?, "definition: 0 warnings");
/// # Ok::<(), Error>(())
/// ```
pub trait Document:
    sealed::Sealed
    + Clone
    + Debug
    + Eq
    + Send
    + Sync
    + 'static
    + FromStr<Err = Error>
    + Serialize
    + DeserializeOwned
    + JsonSchema
{
    /// Its format, which checks a text or a path and gives the schema.
    const FORMAT: Format;

    /// Reads bytes.
    fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        Source::text_of(bytes)?.parse()
    }

    /// Reads a stream.
    fn from_reader(reader: impl io::Read) -> Result<Self, Error> {
        Source::from_reader(reader)?.text().parse()
    }

    /// Reads a file.
    fn from_path(path: impl AsRef<Path>) -> Result<Self, Error>;

    /// Reads a [`Value`].
    fn from_value(value: impl Borrow<Value>) -> Result<Self, Error>;

    /// Checks for errors.
    fn validate(&self) -> Result<(), Error>;

    /// What is valid but probably not meant.
    fn warnings(&self) -> Report;

    /// The text that [`write_path`](Self::write_path) writes.
    fn to_text(&self) -> String;

    /// Writes a [`Value`].
    fn to_value(&self) -> Value {
        json::to_value(self)
    }

    /// Validates it, and replaces a file atomically.
    fn write_path(&self, path: impl AsRef<Path>) -> Result<(), Error>;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! implement {
    ($type:ty, $format:ident) => {
        implement!($type, $format, |document: &Self| document.to_json_pretty() + "\n");
    };
    ($type:ty, $format:ident, $to_text:expr) => {
        impl sealed::Sealed for $type {}

        impl Document for $type {
            const FORMAT: Format = Format::$format;

            fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
                Self::from_path(path)
            }

            fn from_value(value: impl Borrow<Value>) -> Result<Self, Error> {
                Self::from_value(value)
            }

            fn validate(&self) -> Result<(), Error> {
                self.validate()
            }

            fn warnings(&self) -> Report {
                self.warnings()
            }

            fn to_text(&self) -> String {
                $to_text(self)
            }

            fn write_path(&self, path: impl AsRef<Path>) -> Result<(), Error> {
                self.write_path(path)
            }
        }
    };
}

implement!(crate::definition::AgentDefinition, Definition);
#[cfg(feature = "agentcore")]
implement!(crate::agentcore::Project, AgentCore);
#[cfg(feature = "agentcore")]
implement!(crate::agentcore::Harness, Harness);
#[cfg(feature = "openclaw")]
implement!(crate::openclaw::Config, OpenClaw);
#[cfg(feature = "zhin")]
implement!(crate::zhin::Manifest, Zhin);
#[cfg(feature = "zhin")]
implement!(crate::zhin::Skill, Skill, Self::to_markdown);
