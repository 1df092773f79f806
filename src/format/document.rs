use std::borrow::Borrow;
use std::fmt::Debug;
use std::io;
use std::path::Path;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::list::{with_formats, with_further_documents};
use super::{Format, Redacted};
use crate::adapter::Editable;
use crate::fs::Source;
use crate::problem::{Error, Report};
use crate::syntax::json;

/// A document of any [`Format`], for generic code. Only this crate implements it.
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
    Editable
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

    /// The errors and warnings of a text, each with its line and column.
    fn check_text(text: &str) -> Report {
        Self::problems_of(text)
    }

    /// The errors and warnings of a file, and of the files that belong to it.
    fn check_path(path: impl AsRef<Path>) -> Report {
        let path = path.as_ref();
        if Self::classes().is_none() {
            return Self::FORMAT.check_path(path);
        }
        // The format would take a further document for what its place suggests, and not for this type.
        Source::from_path(path)
            .map_or_else(Report::from, |it| Self::check_text(it.text()).in_file(path))
    }

    /// The errors and warnings of this value.
    fn check(&self) -> Report {
        let mut report = self.validate().err().map(Report::from).unwrap_or_default();
        report.merge(self.warnings());
        report
    }

    /// Checks for errors.
    fn validate(&self) -> Result<(), Error>;

    /// What is valid but probably not meant.
    fn warnings(&self) -> Report;

    /// The text that [`write_path`](Self::write_path) writes.
    fn to_text(&self) -> String {
        self.standard_text()
    }

    /// The text as a minimal edit of `original`: `to_json_like` or `to_markdown_like`.
    fn to_text_like(&self, original: &str) -> Result<String, Error> {
        self.text_like(original)
    }

    /// Writes a [`Value`].
    fn to_value(&self) -> Value {
        json::to_value(self)
    }

    /// This with masks in the place of its secrets, to be shown.
    ///
    /// # Errors
    ///
    /// If it is past one of the [`Limits`](crate::Limits), or is Markdown in which a faulty fence
    /// has left settings in the body.
    fn redacted(&self) -> Result<Redacted<Self>, Error> {
        self.ensure_plain_body()?;
        Redacted::of(self)
    }

    /// Validates it, and replaces a file atomically.
    fn write_path(&self, path: impl AsRef<Path>) -> Result<(), Error>;
}

macro_rules! implement_document {
    ($($(#[doc = $doc:literal])? $feature:literal: $name:ident($($document:ident)::+ $(, $adapter:path)?),)+) => {$(
        #[cfg(feature = $feature)]
        impl Document for crate::$($document)::+ {
            const FORMAT: Format = Format::$name;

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

            fn write_path(&self, path: impl AsRef<Path>) -> Result<(), Error> {
                self.write_path(path)
            }
        }
    )+};
}
with_formats!(implement_document);
with_further_documents!(implement_document);
