//! Claude Code's subagents as a format.

mod contents;
mod detection;
mod layout;

use std::path::PathBuf;

use schemars::Schema;
use serde_json::json;

use super::access::CLASSES;
use super::file::examine_file;
use super::places::{self, IN_PROJECT};
use super::text::{self, Block};
use super::{Subagent, Workspace};
use crate::access::Reading;
use crate::adapter::{
    Adapter, Load, NewFile, Options, PROMPT, QuerySupport, Subject, SubjectKind, in_one_file,
};
use crate::fs::Source;
use crate::problem::{Code, Error, Problem, Report};
use crate::syntax::edit::Grammar;
use crate::syntax::frontmatter;

pub(crate) struct ClaudeAdapter;

in_one_file!(Subagent as Markdown);

impl Adapter for ClaudeAdapter {
    fn name(&self) -> &'static str {
        "claude"
    }

    fn description(&self) -> &'static str {
        "A Claude Code subagent, or a folder of them such as .claude/agents"
    }

    fn codes(&self) -> Vec<(Code, &'static str)> {
        super::codes::MEANINGS.to_vec()
    }

    fn classes(&self) -> &'static Reading {
        &CLASSES
    }

    fn load(&self, subject: &Subject, options: &Options) -> Result<Load, Error> {
        let Subject { files, path, kind } = subject;
        let workspace = match kind {
            SubjectKind::File(source) => {
                return Ok(Load::of(examine_file(files, path, source), |agent| agent));
            }
            SubjectKind::Stream(source) => {
                return Ok(Load::of(text::examine(source), |agent| agent));
            }
            _ if options.uses_this_machine => Workspace::of_roots(files, session_roots(subject))?,
            _ => Workspace::of_one(files, path)?,
        };
        let report = workspace.report().clone();
        Ok(Load::new(workspace, report))
    }

    fn grammar(&self, text: &str) -> Option<Grammar> {
        Some(Grammar::Yaml(Block::of(text).ok()?.yaml, text::parse))
    }

    fn prose_start(&self, text: &str) -> Option<usize> {
        Some(frontmatter::end(text, Block::of(text).ok().map(|block| block.yaml)))
    }

    fn query_support(&self) -> QuerySupport {
        QuerySupport::WithTool
    }

    fn schema(&self, _: &Options) -> Schema {
        Subagent::schema()
    }

    fn reformat(&self, _: &Source, _: &Options) -> Result<(String, Report), Error> {
        Err(Problem::new(Code::LOSSY, "a subagent is Markdown, which has no standard layout")
            .into())
    }

    fn starter(&self, name: &str, _: &Options) -> Result<Vec<NewFile>, Error> {
        if !places::is_file_name(name) {
            let message = "a new subagent's name is also its file's, so it has only letters, digits, `.`, `_` and `-`";
            return Err(Problem::new(Code::INVALID_FORMAT, message).into());
        }
        let agent = Subagent::from_value(json!({
            "frontmatter": {"name": name, "description": "Use when the user asks a general question.", "tools": []},
            "body": format!("\n{PROMPT}\n"),
        }))?;
        Ok(vec![NewFile::document(format!("{IN_PROJECT}/{name}.md"), &agent)])
    }
}

/// What a session in a folder has, unless that is itself a folder of subagents or a plugin.
fn session_roots(Subject { files, path, .. }: &Subject) -> Vec<PathBuf> {
    let roots = Workspace::roots_in(files, path, std::env::home_dir().as_deref());
    if files.is_folder(&path.join(IN_PROJECT)) {
        return roots;
    }
    let has_own = || Workspace::of_roots(files, [path]).is_ok_and(|it| !it.agents().is_empty());
    if roots.is_empty() || has_own() { vec![path.clone()] } else { roots }
}
