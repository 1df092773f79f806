//! What a format does with a text or a path.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use schemars::Schema;

use super::Format;
use crate::access::{Class, Reading};
use crate::adapter::{Belongings, Options, Subject};
use crate::fs::Source;
use crate::problem::{Error, Pointer, Report, limits};
use crate::read::unknown_value;
use crate::syntax::{as_json, json, with_line_ends_of};

/// A document in its format's standard layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reformatted {
    /// The new text, with the encoding and line ends of the old.
    pub source: Source,
    /// What the old text has and the new one lacks, such as comments, as errors.
    pub losses: Report,
}

impl Format {
    /// The format whose adapter has this name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.as_str() == name)
    }

    /// The format of the other documents that are loaded with this one's main document.
    pub(crate) fn of_belongings(self) -> Option<Self> {
        match self.adapter().belongings() {
            Belongings::Listed(name) | Belongings::Discovered(name) => Self::named(name),
            Belongings::None | Belongings::Includes => None,
        }
    }

    pub(crate) fn names_other_documents(self) -> bool {
        matches!(self.adapter().belongings(), Belongings::Includes | Belongings::Listed(_))
    }

    pub(crate) fn has_includes(self) -> bool {
        self.adapter().belongings() == Belongings::Includes
    }

    /// The name that `--format` takes, such as `definition` or `openclaw`.
    pub fn as_str(self) -> &'static str {
        self.adapter().name()
    }

    /// One line for people, on the files and folders that it covers.
    pub fn description(self) -> &'static str {
        self.adapter().description()
    }

    /// The errors and warnings of a text, with their lines and columns.
    pub fn check_text(self, text: &str) -> Report {
        Subject::from_source("", Source::of_text(text)).load(self, &Options::new()).report()
    }

    /// The errors and warnings of a file or folder, each with its file. What cannot be read is an
    /// error too. [`Subject::check`] says what is checked, and takes options.
    pub fn check_path(self, path: impl AsRef<Path>) -> Report {
        Subject::from_path(path)
            .map_or_else(Report::from, |it| it.load(self, &Options::new()).report())
    }

    /// The JSON Schema (draft 2020-12) of the main document or, for Markdown, of its frontmatter.
    pub fn schema(self) -> Schema {
        self.adapter().schema(&Options::new())
    }

    /// How a change to the value at `pointer` in the main document counts in a review. `None` means
    /// that the key has no class, and so that a change to it is `unknown`.
    ///
    /// ```
    /// use agent_definition::{access::Class, format::Format};
    ///
    /// let class = |pointer: &str| Format::Definition.class_of(&pointer.parse().unwrap());
    /// assert_eq!(class("/skills/0/skillKey"), Some(Class::Ordered));
    /// assert_eq!(class("/skills/0/semanticVersion"), Some(Class::Neutral));
    /// assert_eq!(class("/claudeJsonConfig/futureSetting"), None);
    /// ```
    pub fn class_of(self, pointer: &Pointer) -> Option<Class> {
        self.adapter().classes().at(pointer).map(Reading::class)
    }

    /// Puts a document in the standard layout: JSON indented by two spaces, with a final newline.
    ///
    /// # Errors
    ///
    /// If the document cannot be read, would be too large to read back, or is Markdown, which has
    /// no standard layout.
    pub fn reformat(self, source: &Source, options: &Options) -> Result<Reformatted, Error> {
        let (mut text, losses) = self.adapter().reformat(source, options)?;
        limits::check_own_size(text.len() + 1)?;
        if losses.is_valid() {
            text = json::respell(&text, &as_json(source.text()));
        }
        text.push('\n');
        Ok(Reformatted { source: source.with_text(with_line_ends_of(source.text(), text)), losses })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::named(name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.as_str()).collect();
            unknown_value(name, &names).into()
        })
    }
}

impl serde::Serialize for Format {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> serde::Deserialize<'de> for Format {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
    }
}
