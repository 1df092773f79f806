//! A subagent's file.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use schemars::Schema;

use super::{Description, Frontmatter, Name, text};
use crate::declare::{self, deserialize, document, named_schema};
use crate::fs::{self, Source};
use crate::problem::{Code, Context, Error, Problem, Report, words};
use crate::read::record::Layout;
use crate::read::{Incoming, Read, json};
use crate::tooling::tools::tool_of;
use crate::value::{Secret, Tree, js};

/// A Claude Code subagent: the frontmatter and the prompt of its Markdown file.
///
/// A problem's pointer starts at the frontmatter. With serde, and as a `Value`, it is an object of
/// these two fields.
///
/// # How a file is read
///
/// | Written | Claude Code | This crate |
/// |---|---|---|
/// | `---` in a value or comment | Ends the frontmatter there, and so loses a later `tools` | Warns, with a fix |
/// | `description: Use when: x`, `tools: *`, or tabs that indent | Reads it again, with quotes around each top-level value that has a special character | Takes it |
/// | One of those, and `tools: Read # , Bash` | Then takes the comment for part of the list, and gives `Bash` | Warns |
/// | `description: Fixes #12` | Ends it before the `#` | Warns |
/// | A key twice | Takes the last | Warns |
/// | Anything before the first `---`, but one byte order mark; UTF-16 | Does not load it | Errs, with a fix where that is blank or the encoding |
/// | A faulty hook | Does not load it for `PreToolUse` and `PermissionRequest` | Errs, and for other events warns |
/// | A file over 1 MiB | Does not load it | Warns, and leaves it out of a folder; our own limits are those of any format |
/// | `${VAR}` in one of its own MCP servers | Fills it in only in `headers` | Warns, but for `args`, where a shell may fill it in |
///
/// Unlike Claude Code, we refuse text that is not UTF-8, a control character, a number beyond f64
/// and a key that is a list. We take a list that is indented with spaces and then a tab, which it
/// refuses.
#[derive(Clone, serde::Serialize)]
pub struct Subagent {
    /// The settings.
    pub frontmatter: Frontmatter,
    /// All that follows the frontmatter, as it was written.
    pub body: String,
    /// The text before the body, if it was read from one.
    #[serde(skip)]
    pub(super) head: Option<Secret>,
    /// Whether it was loaded from a plugin, where some of its settings have no effect.
    #[serde(skip)]
    pub(super) is_in_plugin: bool,
}

document!(Subagent, Subagent::review);

impl Subagent {
    /// Makes one from its required parts. Until you set `tools`, it has them all.
    ///
    /// # Errors
    ///
    /// If Claude Code does not take the name, or the description is empty.
    pub fn new(name: &str, description: &str, prompt: impl Into<String>) -> Result<Self, Error> {
        let mut cx = Context::default();
        let name = cx.within("name", |cx| cx.take(Name::new(name)));
        let description = cx.within("description", |cx| cx.take(Description::new(description)));
        let (name, description) = cx.into_result(name.zip(description))?;
        Ok(Self {
            frontmatter: Frontmatter::new(name, description),
            body: prompt.into(),
            head: None,
            is_in_plugin: false,
        })
    }

    /// Adds a tool to `tools`, in the form that the list has, and says whether that changed. A subagent without a list
    /// has every tool, and stays so.
    ///
    /// # Errors
    ///
    /// If `name` is not one entry, or `disallowedTools` denies it.
    pub fn allow_tool(&mut self, name: &str) -> Result<bool, Error> {
        let refuse = |key, fault: &str| {
            Err(Problem::new(Code::CONFLICT, format!("{} {fault}", words::quote(name)))
                .at(key)
                .into())
        };
        if name == "*"
            || !super::split(name).eq([name])
            || name.contains('(') && !name.ends_with(')')
        {
            return refuse("tools", "is not one tool");
        }
        let mut alone = self.clone();
        alone.frontmatter.tools = Some(name.into());
        if self.frontmatter.denials().next().is_some()
            && alone
                .effective_tools()?
                .is_some_and(|given| given.iter().all(|it| it != tool_of(name)))
        {
            return refuse("disallowedTools", "is denied, which outranks `tools`");
        }
        let list = self.frontmatter.tools.as_mut();
        let Some(list) = list.filter(|list| !list.has_star() && list.iter().all(|it| it != name))
        else {
            return Ok(false);
        };
        list.push(name);
        Ok(true)
    }

    /// Its name.
    pub fn name(&self) -> &Name {
        &self.frontmatter.name
    }

    /// The description as its parent sees it, where `\n` has become a line break.
    pub fn description(&self) -> Cow<'_, str> {
        let written = self.frontmatter.description.as_str();
        if written.contains(r"\n") { written.replace(r"\n", "\n").into() } else { written.into() }
    }

    /// Its system prompt: the body, trimmed.
    pub fn prompt(&self) -> &str {
        js::trim(&self.body)
    }

    /// Reads a text as Claude Code does, even where that is not what its author meant.
    /// [`check_markdown`](Self::check_markdown) warns of that.
    ///
    /// # Errors
    ///
    /// All that keeps Claude Code from loading it, with lines and columns.
    pub fn from_markdown(text: &str) -> Result<Self, Error> {
        text::load(text, Context::default()).into_result()
    }

    /// The errors and warnings of a text, each with its line and column.
    pub fn check_markdown(text: &str) -> Report {
        text::load(text, Context::with_warnings()).report
    }

    /// [`check_markdown`](Self::check_markdown), knowing how the text was saved.
    pub fn check_source(source: &Source) -> Report {
        text::examine(source).report
    }

    /// Writes the Markdown. One that was read from a text is written as an edit of that text, and
    /// so comes back byte for byte. Where its YAML cannot take the edit, it gets the standard layout.
    pub fn to_markdown(&self) -> String {
        let edited = self.head.as_ref().and_then(|head| self.to_markdown_like(head.expose()).ok());
        edited.unwrap_or_else(|| text::write(&self.frontmatter, &self.body))
    }

    /// Writes it as a minimal edit of `original`, whose comments and layout stay.
    ///
    /// # Errors
    ///
    /// If `original` is no subagent, or its YAML cannot take the change.
    pub fn to_markdown_like(&self, original: &str) -> Result<String, Error> {
        let old = Self::from_markdown(original)?;
        let trees = [json::tree_of(&old.frontmatter)?, json::tree_of(&self.frontmatter)?];
        text::edit(original, trees, &self.body, &|text| {
            Self::from_markdown(text).is_ok_and(|it| it == *self)
        })
    }

    /// Writes the Markdown to a file. The file is replaced atomically and keeps its permissions.
    ///
    /// # Errors
    ///
    /// If [`validate`](Self::validate) fails, or the file cannot be written. The old file is then
    /// left whole.
    pub fn write_path(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.validate()?;
        fs::write(path.as_ref(), self.to_markdown().as_bytes())
    }

    /// The JSON Schema (draft 2020-12) of the frontmatter. It also refuses the values that Claude
    /// Code ignores.
    pub fn schema() -> Schema {
        declare::schema::root::<Frontmatter>()
    }

    fn review(&self, cx: Context) -> Report {
        match json::tree_of(&self.frontmatter) {
            Ok(_) => text::load(&self.to_markdown(), cx).report.without_locations(),
            Err(error) => Report::from(error).without_locations(),
        }
    }
}

/// How it was laid out does not count.
impl PartialEq for Subagent {
    fn eq(&self, other: &Self) -> bool {
        (&self.frontmatter, &self.body) == (&other.frontmatter, &other.body)
    }
}

impl Eq for Subagent {}

impl fmt::Debug for Subagent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        declare::debug(f, "Subagent", &[("frontmatter", &self.frontmatter), ("body", &self.body)])
    }
}

impl FromStr for Subagent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_markdown(text)
    }
}

impl Read for Subagent {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        const KEYS: &[&str] = &["frontmatter", "body"];
        let (mut tree, mut body) = (None::<Tree>, None);
        Layout::closed(KEYS, KEYS).read(value, &mut [&mut tree, &mut body], &mut None, cx);
        let frontmatter = cx.within(KEYS[0], |cx| Frontmatter::of_tree(tree?, cx))?;
        Some(Self { frontmatter, body: body?, head: None, is_in_plugin: false })
    }
}

deserialize!(Subagent);
named_schema!(Subagent as "ClaudeSubagent", |generator| schemars::json_schema!({
    "description": "A Claude Code subagent: the frontmatter and the prompt of its Markdown file.",
    "type": "object",
    "properties": { "frontmatter": generator.subschema_for::<Frontmatter>(), "body": { "type": "string" } },
    "required": ["frontmatter", "body"],
    "additionalProperties": false,
}));
