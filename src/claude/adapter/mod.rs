//! Claude Code's files as a format.

mod contents;
mod detection;
mod layout;
mod resolve;
mod single;

use std::path::Path;

use schemars::Schema;
use serde_json::json;

use super::access::CLASSES;
use super::places::{self, IN_PROJECT, PROJECT_MARK};
use super::project::{Location, Project};
use super::reader::{Depth, Role};
use super::text::{self, Block};
use super::{Subagent, Workspace, role, skill};
use crate::access::Reading;
use crate::adapter::{
    Adapter, Load, NewFile, Options, PROMPT, QuerySupport, Sketch, Subject, in_one_file,
};
use crate::fs::{Files, MemoryFiles, Root, Source};
use crate::problem::{Code, Error, Problem, Report};
use crate::syntax::edit::Grammar;
use crate::syntax::{frontmatter, without_bom};

pub(crate) struct ClaudeAdapter;

in_one_file!(Subagent as Markdown);

impl Adapter for ClaudeAdapter {
    fn name(&self) -> &'static str {
        "claude"
    }

    fn description(&self) -> &'static str {
        "A Claude Code project or plugin, or any of its files"
    }

    fn codes(&self) -> Vec<(Code, &'static str)> {
        super::codes::MEANINGS.to_vec()
    }

    fn classes(&self) -> &'static Reading {
        &CLASSES
    }

    fn load(&self, subject: &Subject, options: &Options) -> Result<Load, Error> {
        let Subject { files, path, .. } = subject;
        if let Some(source) = subject.source() {
            return Ok(single::load(subject, source, options));
        }
        let project = match Location::of(files, path) {
            Some(location)
                if options.uses_this_machine
                    && Path::new(PROJECT_MARK).starts_with(&location.scope) =>
            {
                Project::session(files, &location.root, std::env::home_dir().as_deref())?
            }
            Some(location) => Project::read(files, &location, &options.left_out, Depth::Reading)?,
            None if options.uses_this_machine && !holds_subagents(subject) => {
                Project::session(files, path, std::env::home_dir().as_deref())?
            }
            None => {
                let workspace = Workspace::of_one(files, path)?;
                let report = workspace.report().clone();
                return Ok(Load::new(workspace, report));
            }
        };
        let report = project.report().clone();
        if project.files().next().is_none() && report.is_empty() && !options.uses_this_machine {
            let message = "the folder holds no subagent, nor any other file of Claude Code's";
            return Err(Problem::new(Code::MISSING_FILE, message).in_file(path).into());
        }
        Ok(Load::new(project, report))
    }

    fn classes_of(&self, text: &str) -> &'static Reading {
        let files = Files::Memory(MemoryFiles::new());
        let has = |key| text.lines().any(|line| line.split(':').next() == Some(key));
        match role::by_content(&Sketch::new(&files, "".as_ref(), text)) {
            Role::Json(kind) => kind.classes(),
            Role::Skill => &skill::CLASSES,
            // A command is told from a subagent only by its place, or else by its keys.
            Role::Subagent if !has("tools") && (has("allowed-tools") || !has("name")) => {
                &skill::CLASSES
            }
            Role::Subagent => &CLASSES,
        }
    }

    fn grammar(&self, text: &str) -> Option<Grammar> {
        if is_json(text) {
            return Some(Grammar::Json);
        }
        Some(Grammar::Yaml(Block::of(text).ok()?.yaml, text::parse))
    }

    fn prose_start(&self, text: &str) -> Option<usize> {
        if is_json(text) {
            return None;
        }
        Some(frontmatter::end(text, Block::of(text).ok().map(|block| block.yaml)))
    }

    fn is_dead_limit(&self, warning: &Problem) -> bool {
        let is_in = |keys: &[&str]| warning.pointer().segments().any(|step| keys.contains(&&*step));
        match warning.code() {
            Code::MISREAD_BY_CLAUDE => !is_in(&["description"]),
            // Only a stray `*` has a remedy. A review holds an agent to a pattern of the ceiling.
            Code::IGNORED_BY_CLAUDE if is_in(&["tools"]) => warning.help().is_some(),
            Code::IGNORED_BY_CLAUDE
            | Code::UNKNOWN_REFERENCE
            | Code::UNKNOWN_VALUE
            | Code::DUPLICATE_KEY
                if is_in(&[
                    "disallowedTools",
                    "deny",
                    "ask",
                    "permissionMode",
                    "isolation",
                    "memory",
                ]) =>
            {
                true
            }
            _ => self.is_misspelt_limit(warning),
        }
    }

    fn query_support(&self) -> QuerySupport {
        QuerySupport::Agents
    }

    #[cfg(feature = "search")]
    fn skill_host(&self) -> Option<&dyn crate::adapter::SkillHost> {
        Some(self)
    }

    fn schema(&self, _: &Options) -> Schema {
        Subagent::schema()
    }

    fn reformat(&self, _: &Source, _: &Options) -> Result<(String, Report), Error> {
        Err(Problem::new(Code::LOSSY, "Claude Code's files have no standard layout").into())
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

fn holds_subagents(Subject { files, path, .. }: &Subject) -> bool {
    places::root_around(files, &path.join("any")).is_some()
        || Root::open(files, path).is_ok_and(|root| detection::has_subagent(&root))
        || files.is_folder(&path.join("agents"))
}

/// A JSON file may start with a comment, which drops it.
fn is_json(text: &str) -> bool {
    let start = without_bom(text).trim_start();
    start.starts_with('{') || start.starts_with("//") || start.starts_with("/*")
}
