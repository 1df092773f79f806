use std::borrow::Borrow;
use std::fmt::Debug;
use std::io;
use std::path::Path;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Format, Redacted};
use crate::fs::{Source, Sources};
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

    /// The text as a minimal edit of `original`: `to_json_like` or `to_markdown_like`.
    fn to_text_like(&self, original: &str) -> Result<String, Error>;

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

mod sealed {
    use super::{Error, Path, Sources};

    /// What it takes to edit a document.
    pub trait Sealed: Sized {
        /// For Markdown, the key of its serialized form that has the frontmatter.
        const VALUES_AT: Option<&str> = None;

        /// Fails if settings have ended up in its prose, where no secret is looked for.
        fn ensure_plain_body(&self) -> Result<(), Error> {
            Ok(())
        }

        /// Reads the JSON that it serializes as.
        fn from_serialized(json: &str) -> Result<Self, Error>;

        /// This, if it may take the place of `saved`. Pointers are into its serialized form.
        fn into_edit_of(self, saved: Option<&Self>) -> Result<Self, Error>;

        /// The document, and the texts that it was read from.
        fn open(path: &Path) -> Result<(Self, Sources), Error>;

        /// Those texts, which read as `saved`, edited to read as this.
        fn rewrite(&self, saved: &Self, path: &Path, sources: Sources) -> Result<Sources, Error>;
    }
}

/// For a document that is all in one file.
macro_rules! in_one_file {
    ($type:ty $(, values at $key:literal)?) => {
        impl sealed::Sealed for $type {
            $(
                const VALUES_AT: Option<&str> = Some($key);

                fn ensure_plain_body(&self) -> Result<(), Error> {
                    self.stray_settings().map_or(Ok(()), |problem| Err(problem.into()))
                }
            )?

            #[inline]
            fn from_serialized(json: &str) -> Result<Self, Error> {
                crate::read::json::from_str(json)
            }

            #[inline]
            fn into_edit_of(self, _: Option<&Self>) -> Result<Self, Error> {
                let at = crate::problem::Pointer::root()$(.join($key))?;
                self.validate().map_err(|error| error.map(Report::without_locations).prefixed(&at))?;
                Ok(self)
            }

            #[inline]
            fn open(path: &Path) -> Result<(Self, Sources), Error> {
                let source = Source::from_path(path)?;
                Ok((source.text().parse()?, Sources::from([(path.to_owned(), source)])))
            }

            #[inline]
            fn rewrite(&self, _: &Self, _: &Path, mut sources: Sources) -> Result<Sources, Error> {
                self.validate()?;
                sources[0] = sources[0].with_text(self.to_text_like(sources[0].text())?);
                Ok(sources)
            }
        }
    };
}

#[cfg(feature = "openclaw")]
impl sealed::Sealed for crate::openclaw::Config {
    #[inline]
    fn from_serialized(json: &str) -> Result<Self, Error> {
        crate::read::json::from_str(json)
    }

    #[inline]
    fn into_edit_of(self, saved: Option<&Self>) -> Result<Self, Error> {
        self.check_no_worse_than(saved)?;
        Ok(self.merged_like(saved))
    }

    #[inline]
    fn open(path: &Path) -> Result<(Self, Sources), Error> {
        let sources = crate::openclaw::text::with_included(path, &Source::from_path(path)?)?;
        Ok((Self::from_files(path, &sources)?, sources))
    }

    #[inline]
    fn rewrite(&self, saved: &Self, path: &Path, mut sources: Sources) -> Result<Sources, Error> {
        self.check_no_worse_than(Some(saved))?;
        if sources.len() > 1 {
            return crate::openclaw::text::rewrite_files(path, sources, &self.to_tree()?);
        }
        sources[0] = sources[0].with_text(self.to_json_like(sources[0].text())?);
        Ok(sources)
    }
}

macro_rules! implement {
    ($type:ty, $format:ident) => {
        implement!(
            $type,
            $format,
            |document: &Self| document.to_json_pretty() + "\n",
            Self::to_json_like
        );
    };
    ($type:ty, $format:ident, $to_text:expr, $to_text_like:expr) => {
        impl Document for $type {
            const FORMAT: Format = Format::$format;

            fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
                Self::from_path(path)
            }

            fn from_value(value: impl Borrow<Value>) -> Result<Self, Error> {
                Self::from_value(value)
            }

            #[inline]
            fn validate(&self) -> Result<(), Error> {
                self.validate()
            }

            #[inline]
            fn warnings(&self) -> Report {
                self.warnings()
            }

            fn to_text(&self) -> String {
                $to_text(self)
            }

            #[inline]
            fn to_text_like(&self, original: &str) -> Result<String, Error> {
                $to_text_like(self, original)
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
implement!(crate::zhin::Skill, Skill, Self::to_markdown, Self::to_markdown_like);

#[cfg(feature = "claude")]
implement!(crate::claude::Subagent, Claude, Self::to_markdown, Self::to_markdown_like);

in_one_file!(crate::definition::AgentDefinition);
#[cfg(feature = "agentcore")]
in_one_file!(crate::agentcore::Project);
#[cfg(feature = "agentcore")]
in_one_file!(crate::agentcore::Harness);
#[cfg(feature = "zhin")]
in_one_file!(crate::zhin::Manifest);
#[cfg(feature = "zhin")]
in_one_file!(crate::zhin::Skill, values at "frontmatter");
#[cfg(feature = "claude")]
in_one_file!(crate::claude::Subagent, values at "frontmatter");
