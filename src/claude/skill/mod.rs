//! Skills, and commands, which are skills in a file of any name.

mod access;
mod check;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use schemars::Schema;

pub(super) use access::{CLASSES, FoundSkill, inline_commands};
pub(super) use check::check;

use super::text::skill::SkillText;
use super::{Hooks, NameList, text};
use crate::adapter::in_one_file;
use crate::declare::{self, deserialize, document, keyword, named_schema, record};
use crate::fs::{self, Source};
use crate::problem::{Context, Error, Problem, Report};
use crate::read::record::Layout;
use crate::read::{Incoming, Read, json};
use crate::value::Secret;

record! { in "Claude";
    /// The YAML at the top of a skill or a command.
    ///
    /// An unknown key is kept in `extra`, and so is a value that does not fit its field.
    #[derive(Default)]
    pub struct SkillFrontmatter + extra(Salvage) {
        /// A further name, besides that of its folder.
        name: Option<String> = "name",
        /// When to use it.
        description: Option<String> = "description",
        /// Permission rules that are allowed while it runs. This grants, and limits nothing.
        allowed_tools: Option<NameList> = "allowed-tools",
        /// Permission rules that are denied while it runs.
        disallowed_tools: Option<NameList> = "disallowed-tools",
        /// Whether only a person can start it.
        disable_model_invocation: Option<bool> = "disable-model-invocation" default(false),
        /// Whether a person can start it.
        user_invocable: Option<bool> = "user-invocable" default(true),
        /// The model that it runs on.
        model: Option<String> = "model",
        /// Whether it runs in a subagent.
        context: Option<SkillContext> = "context",
        /// Which subagent that is.
        agent: Option<String> = "agent",
        /// What runs on events, from its start to the end of the session.
        hooks: Option<Hooks> = "hooks",
    }
}

keyword! {
    /// Where a skill runs.
    pub enum SkillContext {
        /// In the conversation that starts it.
        Inline = "inline",
        /// In a subagent.
        Fork = "fork",
    }
}

/// A Claude Code skill or command: the frontmatter and the instructions of its Markdown file.
///
/// A problem's pointer starts at the frontmatter. With serde it is an object of these two fields.
#[derive(Clone, serde::Serialize)]
pub struct Skill {
    /// The settings. A file without frontmatter has none of them.
    pub frontmatter: SkillFrontmatter,
    /// All that follows the frontmatter, as it was written.
    pub body: String,
    /// The text before the body, if it was read from one.
    #[serde(skip)]
    head: Option<Secret>,
}

document!(Skill, Skill::review);
in_one_file!(Skill as Markdown with &CLASSES);

impl Skill {
    /// Makes one that grants nothing.
    pub fn new(description: &str, instructions: impl Into<String>) -> Self {
        let frontmatter = SkillFrontmatter {
            description: Some(description.to_owned()),
            ..SkillFrontmatter::new()
        };
        Self { frontmatter, body: instructions.into(), head: None }
    }

    /// Reads a text as Claude Code does.
    ///
    /// # Errors
    ///
    /// If its frontmatter cannot be read. Claude Code loads such a skill without its keys, which would
    /// here be lost.
    pub fn from_markdown(text: &str) -> Result<Self, Error> {
        let SkillText { frontmatter, body_start, fault, .. } = SkillText::of(text);
        if let Some(fault) = fault {
            return Err(fault.into());
        }
        let mut cx = Context::default();
        let frontmatter = frontmatter.read_as(&mut cx);
        let (head, body) = text.split_at(body_start);
        Ok(Self {
            frontmatter: cx.into_result(frontmatter)?,
            body: body.to_owned(),
            head: Some(head.into()),
        })
    }

    /// Reads a file.
    ///
    /// # Errors
    ///
    /// As [`from_markdown`](Self::from_markdown), or if it cannot be read. Each problem names the file.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_markdown(Source::from_path(&path)?.text())
            .map_err(|error| error.in_file(path.as_ref()))
    }

    /// The warnings of a text, each with its line and column.
    pub fn check_markdown(text: &str) -> Report {
        SkillText::of(text).report
    }

    /// The shell commands in the body, which run as the skill starts.
    pub fn inline_commands(&self) -> Vec<&str> {
        inline_commands(&self.body)
    }

    /// Writes the Markdown. One that was read from a text is written as an edit of that text.
    pub fn to_markdown(&self) -> String {
        let edited = self.head.as_ref().and_then(|head| self.to_markdown_like(head.expose()).ok());
        edited.unwrap_or_else(|| text::write(&self.frontmatter, &self.body))
    }

    /// Writes it as a minimal edit of `original`, whose comments and layout stay.
    ///
    /// # Errors
    ///
    /// If the frontmatter of `original` cannot be read, or cannot take the change.
    pub fn to_markdown_like(&self, original: &str) -> Result<String, Error> {
        let old = Self::from_markdown(original)?;
        let reads_back = |text: &str| Self::from_markdown(text).is_ok_and(|it| it == *self);
        if old.head.is_some_and(|head| head.expose().is_empty()) {
            return Ok(if reads_back(&self.body) {
                self.body.clone()
            } else {
                text::write(&self.frontmatter, &self.body)
            });
        }
        let trees = [json::tree_of(&old.frontmatter)?, json::tree_of(&self.frontmatter)?];
        text::edit(original, trees, &self.body, &reads_back)
    }

    /// Writes the Markdown to a file. The file is replaced atomically and keeps its permissions.
    ///
    /// # Errors
    ///
    /// If [`validate`](Self::validate) fails, or the file cannot be written.
    pub fn write_path(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.validate()?;
        fs::write(path.as_ref(), self.to_markdown().as_bytes())
    }

    /// The JSON Schema (draft 2020-12) of the frontmatter.
    pub fn schema() -> Schema {
        declare::schema::root::<SkillFrontmatter>()
    }

    fn review(&self, _: Context) -> Report {
        Self::check_markdown(&self.to_markdown()).without_locations()
    }

    fn stray_settings(&self) -> Option<Problem> {
        text::stray_settings(&self.to_markdown())
    }
}

/// How it was laid out does not count.
impl PartialEq for Skill {
    fn eq(&self, other: &Self) -> bool {
        (&self.frontmatter, &self.body) == (&other.frontmatter, &other.body)
    }
}

impl Eq for Skill {}

impl fmt::Debug for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        declare::debug(f, "Skill", &[("frontmatter", &self.frontmatter), ("body", &self.body)])
    }
}

impl FromStr for Skill {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_markdown(text)
    }
}

impl Read for Skill {
    fn read(value: Incoming<'_>, cx: &mut Context) -> Option<Self> {
        const KEYS: &[&str] = &["frontmatter", "body"];
        let (mut frontmatter, mut body) = (None, None);
        Layout::closed(KEYS, KEYS).read(value, &mut [&mut frontmatter, &mut body], &mut None, cx);
        Some(Self { frontmatter: frontmatter?, body: body?, head: None })
    }
}

deserialize!(Skill);
named_schema!(Skill as "ClaudeSkill", |generator| schemars::json_schema!({
    "description": "A Claude Code skill or command: the frontmatter and the instructions of its Markdown file.",
    "type": "object",
    "properties": { "frontmatter": generator.subschema_for::<SkillFrontmatter>(), "body": { "type": "string" } },
    "required": ["frontmatter", "body"],
    "additionalProperties": false,
}));
