//! `SKILL.md`.

mod advice;
mod edit;
pub(crate) mod fence;
mod folder;
mod markdown;
mod reading;

use std::borrow::Cow;

use schemars::Schema;

pub use folder::SkillFolder;

use super::values::with_line_feeds;
use super::{Scope, SkillName, Text};
use crate::declare::{self, document, record};
use crate::problem::{Context, Report, words};
use crate::read::json;
use crate::value::js;

pub(super) const FILE_NAME: &str = "SKILL.md";

record! { in "Zhin";
    /// A Zhin skill: the frontmatter and the instructions of a `SKILL.md`.
    ///
    /// Its verbs speak Markdown, and a problem's pointer starts at the frontmatter. With serde, and
    /// as a `Value`, it is an object of these two fields.
    ///
    /// # Fences
    ///
    /// Zhin sees frontmatter only if the file starts with a line of exactly `---`, and ends it at
    /// the next such line that does not directly follow. With a byte order mark, a blank first
    /// line, spaces beside a fence or CR line endings, this crate reads the frontmatter and warns
    /// that Zhin will not. A block that is never opened or closed, has no line in it or comes after
    /// other text stays part of the body, with the same warning, unless it is in a code block. If
    /// Zhin misses the closing fence and the body has a `---`, that is an error.
    ///
    /// # The YAML
    ///
    /// Zhin reads it with js-yaml 5, and so this crate follows that package:
    ///
    /// - `yes`, `on`, dates and `12e3456` are strings. `<<` is an ordinary key, and merges nothing.
    /// - A key is named by its value, so `1` and `01` are the same key. A repeated key is an error.
    /// - The tags are `!!str`, `!!int`, `!!float`, `!!bool`, `!!null`, `!!seq` and `!!map`.
    /// - Every later line of a `[`, `{` or quoted value must be indented, even a closing `]`. A tab
    ///   before or inside a `[` or `{` on the line of its key is an error, and so is nesting past
    ///   100.
    /// - `.inf` and `.nan` are read as null, as JSON has no such numbers.
    ///
    /// The aliases of frontmatter expand to at most 4 MiB.
    pub struct Skill {
        /// The YAML between the fences, if there is any.
        frontmatter: Option<Frontmatter> = "frontmatter",
        /// All that follows the frontmatter, as it was written.
        body: Text = "body" required,
    }

    /// The YAML at the top of a Zhin `SKILL.md`. Zhin ignores keys that it does not know.
    #[derive(Default)]
    pub struct Frontmatter + extra(Keep) {
        /// The skill's name, which must be that of its folder.
        name: Option<SkillName> = "name",
        /// What the skill does, and when to use it.
        description: Option<Text> = "description",
        /// The tools that the skill unlocks.
        tools: Option<Vec<Text>> = "tools",
        /// The chat platforms that the skill is offered on.
        platforms: Option<Vec<Text>> = "platforms",
        /// The kinds of conversation that the skill is offered in.
        scopes: Option<Vec<Scope>> = "scopes",
        /// The permissions that a user needs.
        permissions: Option<Vec<Text>> = "permissions",
        /// Words in a message that activate the skill, if it is private.
        keywords: Option<Vec<Text>> = "keywords",
        /// Labels.
        tags: Option<Vec<Text>> = "tags",
        /// Whether the skill's instructions apply without its being loaded. That unlocks no tool.
        always: Option<bool> = "always" default(false),
    }
    schema "ZhinSkillFrontmatter";
    rules warn_of_slips;
}

document!(Skill, Skill::review);

impl Skill {
    /// The frontmatter's description, or else the first heading of the body.
    /// [`SkillFolder::description`] falls back further, to the folder's name.
    pub fn description(&self) -> Option<&str> {
        let given = self.frontmatter.as_ref().and_then(|front| front.description.as_ref());
        given.map(Text::trimmed).or_else(|| self.body.split(['\n', '\r']).find_map(heading))
    }

    /// What the model is shown: the body, which Zhin trims only if it follows frontmatter. Lines
    /// end in LF.
    pub fn instructions(&self) -> Cow<'_, str> {
        with_line_feeds(if self.frontmatter.is_some() { self.body.trimmed() } else { &self.body })
    }

    /// Whether the skill's instructions apply without its being loaded. That unlocks no tool.
    pub fn always(&self) -> bool {
        self.frontmatter.as_ref().is_some_and(|front| front.always == Some(true))
    }

    /// The frontmatter's keywords, trimmed.
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        self.frontmatter.iter().flat_map(|front| front.keywords.iter().flatten()).map(Text::trimmed)
    }

    /// The frontmatter's tools, trimmed.
    pub fn tools(&self) -> impl Iterator<Item = &str> {
        self.frontmatter.iter().flat_map(|front| front.tools.iter().flatten()).map(Text::trimmed)
    }

    /// The JSON Schema (draft 2020-12) of the frontmatter, generated from the types.
    pub fn schema() -> Schema {
        declare::schema::root::<Frontmatter>()
    }

    fn review(&self, cx: Context) -> Report {
        let wants_errors = !cx.wants_warnings();
        let report =
            self.frontmatter.as_ref().map(|front| json::reread(front, cx)).unwrap_or_default();
        // YAML has limits that JSON does not.
        if wants_errors
            && report.is_valid()
            && let Err(error) = Self::check_markdown(&self.to_markdown()).into_result()
        {
            return error.into();
        }
        report
    }
}

/// The text of a line that starts with one or more `#` and a space.
fn heading(line: &str) -> Option<&str> {
    let rest = js::trim(line).strip_prefix('#')?.trim_start_matches('#');
    if rest.starts_with(js::is_whitespace) { Some(js::trim(rest)) } else { None }
}

/// Other programs' keys are common here, so only one that is close to a key of Zhin's is suspect.
fn warn_of_slips(frontmatter: &Frontmatter, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    let layout = Frontmatter::LAYOUT;
    for key in frontmatter.extra.keys() {
        if words::nearest(key, layout.keys.iter().copied()).is_some() {
            cx.warn(|| layout.unknown_key(key, ", which Zhin ignores"));
        }
    }
}
