//! A SKILL.md as a format.

use std::path::Path;

use schemars::Schema;
use serde_json::json;

use super::SKILL_FORMAT;
use crate::access::Reading;
use crate::adapter::{
    Adapter, Clue, Detection, FolderLayout, Load, NewFile, Options, Sketch, Subject, in_one_file,
};
use crate::fs::Source;
use crate::problem::{Code, Error, Examined, Problem, Report};
use crate::syntax::edit::Grammar;
use crate::syntax::frontmatter::{self, Fences, fences};
use crate::zhin::access::FRONTMATTER;
use crate::zhin::leniency::{self, Saved};
use crate::zhin::skill::FILE_NAME;
use crate::zhin::skill::fence::frontmatter_of;
use crate::zhin::{Id, Skill};

pub(crate) struct SkillAdapter;

in_one_file!(Skill as Markdown);

impl Adapter for SkillAdapter {
    fn name(&self) -> &'static str {
        SKILL_FORMAT
    }

    fn description(&self) -> &'static str {
        "A Zhin SKILL.md"
    }

    fn codes(&self) -> Vec<(Code, &'static str)> {
        crate::zhin::codes::MEANINGS.to_vec()
    }

    fn classes(&self) -> &'static Reading {
        &FRONTMATTER
    }

    fn load(&self, subject: &Subject, options: &Options) -> Result<Load, Error> {
        let source = subject.source_or_empty();
        let Examined { value, report } = if subject.is_file() {
            Skill::examine_file(&subject.files, &subject.path, &source)
        } else {
            Skill::examine(source.text(), Saved::of(&source), None)
        };
        let mut report = leniency::judged(report);
        let Some(skill) = value else { return Ok(Load::only_problems(report)) };
        if options.gives_advice && report.is_valid() {
            report.merge(skill.advice());
        }
        Ok(Load::new(skill, report))
    }

    #[cfg(feature = "search")]
    fn skill_host(&self) -> Option<&dyn crate::adapter::SkillHost> {
        Some(self)
    }

    #[cfg(feature = "search")]
    fn has_many_hosts(&self) -> bool {
        true
    }

    fn grammar(&self, text: &str) -> Option<Grammar> {
        frontmatter_of(text).map(Grammar::yaml)
    }

    fn prose_start(&self, text: &str) -> Option<usize> {
        Some(frontmatter::end(text, frontmatter_of(text)))
    }

    fn schema(&self, _: &Options) -> Schema {
        Skill::schema()
    }

    fn reformat(&self, _: &Source, _: &Options) -> Result<(String, Report), Error> {
        Err(Problem::new(Code::LOSSY, "a SKILL.md is Markdown, which has no standard layout")
            .into())
    }

    fn starter(&self, name: &str, _: &Options) -> Result<Vec<NewFile>, Error> {
        let id = Id::new(name)?;
        let skill = Skill::from_value(json!({
            "frontmatter": {"name": id, "description": "Use when the user asks for a summary."},
            "body": "\n1. Read the text.\n2. Give its three main points.\n",
        }))?;
        Ok(vec![NewFile::document(format!("skills/{id}/{FILE_NAME}"), &skill)])
    }
}

impl Detection for SkillAdapter {
    fn clue(&self, sketch: &Sketch<'_>) -> Option<Clue> {
        if sketch.name.ends_with(".md") {
            return Some(Clue::Markdown);
        }
        if sketch.text.trim_start().starts_with("---") { Some(Clue::Opening) } else { None }
    }

    fn is_sure(&self, sketch: &Sketch<'_>) -> bool {
        sketch.is_named(FILE_NAME) || is_nameless_skill(sketch)
    }

    /// Many programs have skills, so only the Zhin agent beside one makes it Zhin's.
    fn is_own(&self, _: &Sketch<'_>) -> bool {
        false
    }

    /// A page of a manual may be a `skill.md`.
    fn is_told_by_path(&self, path: &Path) -> Option<bool> {
        let is_in_skills = path.ancestors().nth(2).is_some_and(|it| it.ends_with("skills"));
        Some(path.ends_with(FILE_NAME) || is_in_skills)
    }
}

/// Whether a text whose name has no extension has a skill's `name` and `description`. Much other
/// Markdown has those keys too, so for any other file the name must be `SKILL.md`.
fn is_nameless_skill(sketch: &Sketch<'_>) -> bool {
    let Fences::Both(open, close) = fences(sketch.text) else { return false };
    let has = |key| sketch.text[open.next..close.start].lines().any(|line| line.starts_with(key));
    !sketch.name.contains('.') && has("name:") && has("description:")
}

impl FolderLayout for SkillAdapter {
    fn main_files(&self) -> &'static [&'static str] {
        &[FILE_NAME]
    }

    fn is_all_in_main_file(&self) -> bool {
        true
    }

    fn depends_on_its_place(&self) -> bool {
        true
    }

    fn wrong_case(&self) -> Option<Problem> {
        Some(super::wrong_case(FILE_NAME))
    }
}
