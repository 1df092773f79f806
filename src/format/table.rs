//! The formats, with one row of functions each.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use schemars::Schema;

use super::{Clue, NewFile, Options, PathReport, Sketch, Snapshot, Subject};
use crate::access::{Class, Reading};
use crate::fs::{Root, Source};
use crate::problem::{Error, Pointer, Report, limits};
use crate::read::unknown_value;
use crate::syntax::edit::Grammar;
use crate::syntax::{as_json, json, with_line_ends_of};

/// A kind of document that this build reads. Features add variants.
///
/// It displays, parses and serializes as its [name](Self::as_str). Its order has no meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Format {
    /// A Baijimu agent definition, or a folder of them.
    Definition,
    /// An AgentCore agentcore.json, or its project.
    #[cfg(feature = "agentcore")]
    AgentCore,
    /// An AgentCore harness.json, or its folder.
    #[cfg(feature = "agentcore")]
    Harness,
    /// An OpenClaw config, or its folder.
    #[cfg(feature = "openclaw")]
    OpenClaw,
    /// A Zhin agent.json, package or workspace.
    #[cfg(feature = "zhin")]
    Zhin,
    /// A Zhin SKILL.md, or its folder.
    #[cfg(feature = "zhin")]
    Skill,
    /// A Claude Code subagent, or a folder of them.
    #[cfg(feature = "claude")]
    Claude,
}

/// All that differs from format to format.
pub(super) struct Row {
    pub(super) name: &'static str,
    pub(super) description: &'static str,
    /// Where a folder has the main document. The first is also that document's own name.
    pub(super) main_files: &'static [&'static str],
    /// Files that lie beside this format's main document, and hardly anywhere else.
    pub(super) companions: &'static [&'static str],
    /// What speaks for this format, besides the file's name.
    pub(super) clue: fn(&Sketch<'_>) -> Option<Clue>,
    /// Whether a document that seems to be of this format is hardly another program's.
    pub(super) is_sure: fn(&Sketch<'_>) -> bool,
    /// Whether it is so plainly this format's that a search may write it.
    pub(super) is_own: fn(&Sketch<'_>) -> bool,
    /// Whether a folder without a main document is of this format.
    pub(super) holds_agents: fn(&Root) -> bool,
    /// For a format whose agents are files of any name, in a folder that is known by its path.
    pub(super) collection: Option<Collection>,
    pub(super) check_source: fn(&Source, &Options) -> Report,
    pub(super) check_file: fn(&Path, &Source, &Options) -> Report,
    pub(super) check_folder: fn(&Subject, &Options) -> Result<Vec<PathReport>, Error>,
    /// How the main document is written, if it has any values to edit.
    pub(super) grammar: fn(&str) -> Option<Grammar>,
    /// The class of each key of the main document.
    pub(super) classes: &'static Reading,
    pub(super) snapshot: fn(&Subject, &Options) -> Result<Snapshot, Error>,
    pub(super) schema: fn(&Options) -> Schema,
    pub(super) reformat: fn(&Source, &Options) -> Result<TextAndLosses, Error>,
    pub(super) redact: fn(&str) -> Result<String, Error>,
    /// The files of a new agent with this name.
    pub(super) starter: fn(&str, &Options) -> Result<Vec<NewFile>, Error>,
}

/// A folder of agents, which the format reads by itself.
pub(crate) struct Collection {
    pub(crate) is_at: fn(&Path) -> bool,
    /// The folder in and below which its agents count, unless a nearer one has their names.
    pub(crate) scope: fn(&Path) -> Option<&Path>,
    /// The names of the agents that count in such a folder.
    pub(crate) names_in: fn(&Path) -> Vec<String>,
    /// The paths outside a folder that bear on the agents in it.
    pub(crate) surroundings: fn(&Path) -> Vec<PathBuf>,
    /// Whether the files of a folder at any other path seem to be such agents.
    pub(crate) looks_like: fn(&Path) -> bool,
    /// The agents' files in it, and whatever may hide some.
    pub(crate) files: fn(&Path) -> Vec<PathBuf>,
}

type TextAndLosses = (String, Report);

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
    /// Every format of this build, in the order in which a folder is searched for them.
    pub const ALL: &'static [Self] = &[
        Self::Definition,
        #[cfg(feature = "agentcore")]
        Self::AgentCore,
        #[cfg(feature = "agentcore")]
        Self::Harness,
        #[cfg(feature = "openclaw")]
        Self::OpenClaw,
        #[cfg(feature = "zhin")]
        Self::Zhin,
        #[cfg(feature = "zhin")]
        Self::Skill,
        #[cfg(feature = "claude")]
        Self::Claude,
    ];

    pub(super) fn row(self) -> &'static Row {
        match self {
            Self::Definition => &super::definition::ROW,
            #[cfg(feature = "agentcore")]
            Self::AgentCore => &super::agentcore::PROJECT,
            #[cfg(feature = "agentcore")]
            Self::Harness => &super::agentcore::HARNESS,
            #[cfg(feature = "openclaw")]
            Self::OpenClaw => &super::openclaw::ROW,
            #[cfg(feature = "zhin")]
            Self::Zhin => &super::zhin::AGENT,
            #[cfg(feature = "zhin")]
            Self::Skill => &super::zhin::SKILL,
            #[cfg(feature = "claude")]
            Self::Claude => &super::claude::ROW,
        }
    }

    #[cfg(feature = "search")]
    pub(crate) fn main_files(self) -> &'static [&'static str] {
        self.row().main_files
    }

    #[cfg(feature = "search")]
    pub(crate) fn companions(self) -> &'static [&'static str] {
        self.row().companions
    }

    pub(crate) fn collection(self) -> Option<&'static Collection> {
        self.row().collection.as_ref()
    }

    /// The name that `--format` takes, such as `definition` or `openclaw`.
    pub fn as_str(self) -> &'static str {
        self.row().name
    }

    /// One line for people, on the files and folders that it covers.
    pub fn description(self) -> &'static str {
        self.row().description
    }

    /// Whether its document is Markdown with frontmatter, and not JSON.
    pub fn is_markdown(self) -> bool {
        (self.row().grammar)("{}").is_none()
    }

    /// The format of a text, going by what it holds and its file's `name`, which may be empty.
    /// `None` means none of this build's. For a path, see [`Subject::detect`].
    pub fn detect(name: impl AsRef<Path>, text: &str) -> Option<Self> {
        Sketch::new(name.as_ref(), text).detect()
    }

    /// The errors and warnings of a text, with their lines and columns.
    pub fn check_text(self, text: &str) -> Report {
        (self.row().check_source)(&Source::of_text(text), &Options::new())
    }

    /// The errors and warnings of a file or folder, each with its file. What cannot be read is an
    /// error too. [`Subject::check`] says what is checked, and takes options.
    pub fn check_path(self, path: impl AsRef<Path>) -> Report {
        let checked = Subject::from_path(path).and_then(|it| it.check(self, &Options::new()));
        checked.map_or_else(Report::from, PathReport::merge)
    }

    /// The JSON Schema (draft 2020-12) of the main document or, for Markdown, of its frontmatter.
    pub fn schema(self) -> Schema {
        (self.row().schema)(&Options::new())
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
        self.row().classes.at(pointer).map(Reading::class)
    }

    /// Puts a document in the standard layout: JSON indented by two spaces, with a final newline.
    ///
    /// # Errors
    ///
    /// If the document cannot be read, would be too large to read back, or is Markdown, which has
    /// no standard layout.
    pub fn reformat(self, source: &Source, options: &Options) -> Result<Reformatted, Error> {
        let (mut text, losses) = (self.row().reformat)(source, options)?;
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
        let names: Vec<_> = Self::ALL.iter().map(|format| format.as_str()).collect();
        match names.iter().position(|known| *known == name) {
            Some(index) => Ok(Self::ALL[index]),
            None => Err(unknown_value(name, &names).into()),
        }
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
