//! OpenClaw's config as a format.

mod contents;
mod detection;
mod editable;
#[cfg(feature = "search")]
mod skills;

use std::path::{Path, PathBuf};

use schemars::Schema;
use serde_json::json;

use super::access::CONFIG;
use super::{AgentId, Config, Release, text};
use crate::access::Reading;
use crate::adapter::{
    Adapter, Belongings, FolderLayout, Load, NewFile, Options, PROMPT, QuerySupport, Subject,
};
use crate::fs::{Files, Source, Sources};
use crate::problem::{Code, Context, Error, Problem, Report};
use crate::syntax::edit::Grammar;
use contents::ConfigTexts;

pub(crate) struct ConfigAdapter;

impl Options {
    /// The OpenClaw release whose rules apply.
    pub fn release(self, release: Release) -> Self {
        self.with_setting(release)
    }

    fn release_or_newest(&self) -> Release {
        self.setting().copied().unwrap_or_default()
    }
}

impl Adapter for ConfigAdapter {
    fn name(&self) -> &'static str {
        "openclaw"
    }

    fn description(&self) -> &'static str {
        "An OpenClaw config"
    }

    fn codes(&self) -> Vec<(Code, &'static str)> {
        super::codes::MEANINGS.to_vec()
    }

    fn classes(&self) -> &'static Reading {
        &CONFIG
    }

    fn load(&self, subject: &Subject, options: &Options) -> Result<Load, Error> {
        let (source, release) = (subject.source_or_empty(), options.release_or_newest());
        let cx =
            if options.is_for_fixing { Context::for_fixing() } else { Context::with_warnings() };
        let (report, texts) = if subject.is_file() {
            Config::check_file(&subject.files, &subject.path, &source, release, cx)?
        } else {
            (Config::check_text_in(source.text(), release, cx), Sources::new())
        };
        Ok(Load::new(ConfigTexts::new(texts, release, options.uses_this_machine), report))
    }

    fn grammar(&self, text: &str) -> Option<Grammar> {
        Some(text::grammar_of(text))
    }

    #[cfg(feature = "search")]
    fn skill_host(&self) -> Option<&dyn crate::adapter::SkillHost> {
        Some(self)
    }

    fn is_dead_limit(&self, warning: &Problem) -> bool {
        warning.code() == Code::EMPTY_ALLOW
            || warning.code() == Code::UNKNOWN_REFERENCE
                && warning.pointer().segments().any(|it| it == "deny")
    }

    fn query_support(&self) -> QuerySupport {
        QuerySupport::Agents
    }

    fn schema(&self, options: &Options) -> Schema {
        Config::schema_for(options.release_or_newest())
    }

    fn reformat(&self, source: &Source, _: &Options) -> Result<(String, Report), Error> {
        let config: Config = source.text().parse()?;
        Ok((config.to_json_pretty(), Config::check_rewrite(source.text())))
    }

    fn starter(&self, name: &str, options: &Options) -> Result<Vec<NewFile>, Error> {
        let id = AgentId::new(name)?;
        let mut agent = json!({
            "skills": [],
            "subagents": {"allowAgents": []},
            "tools": {"deny": ["*"]},
        });
        let agents = if options.release_or_newest().has_keyed_roster() {
            json!({"entries": {id.as_str(): agent}})
        } else {
            agent["id"] = id.as_str().into();
            json!({"list": [agent]})
        };
        Ok(vec![
            NewFile::document("openclaw.json", &Config::from_value(json!({"agents": agents}))?),
            NewFile::text("workspace/AGENTS.md", PROMPT),
        ])
    }
}

impl FolderLayout for ConfigAdapter {
    fn main_files(&self) -> &'static [&'static str] {
        &["openclaw.json"]
    }

    fn other_file_names(&self) -> &'static [&'static str] {
        &["openclaw.yaml", "openclaw.yml"]
    }

    fn is_all_in_main_file(&self) -> bool {
        true
    }

    fn depends_on_its_place(&self) -> bool {
        true
    }

    fn grants_beside(&self) -> &'static [&'static str] {
        &[contents::VARIABLES_FILE, contents::APPROVALS_FILE]
    }

    fn belongings(&self) -> Belongings {
        Belongings::Includes
    }

    fn parts_of(&self, files: &Files, path: &Path) -> Vec<PathBuf> {
        let with_included = |source| text::with_included(files, path, &source);
        let texts = files.read(path).and_then(with_included).unwrap_or_default();
        texts.keys().skip(1).map(|included| files.place_of(included)).collect()
    }
}
