//! Finding and checking the agents of a tree.
#![cfg(feature = "search")]

#[path = "../common/mod.rs"]
mod common;

mod acceptances;
mod finding;
mod gate;
mod outputs;
mod revisions;
mod settings;
mod skills;

use std::path::{Path, PathBuf};

use agent_definition::Report;
use agent_definition::search::{Outcome, Search};

const GOOD: &str = r#"{"configName": "a"}"#;
const BAD: &str = r#"{"configName": "a", "timeoutSeconds": 0}"#;
const WARNED: &str =
    r#"{"configName": "a", "environmentVariables": {"API_KEY": "x", "TOKEN": "y"}}"#;

/// A repository in a temporary folder.
struct Tree(tempfile::TempDir);

impl Tree {
    fn with(files: &[(&str, &str)]) -> Self {
        let tree = Self(tempfile::tempdir().unwrap());
        tree.add(&[(".git/HEAD", "")]);
        tree.add(files);
        tree
    }

    fn add(&self, files: &[(&str, &str)]) {
        common::write_files(self.0.path(), files);
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn search(&self, names: &[&str]) -> Search {
        names.iter().fold(Search::new(), |search, name| search.path(self.path(name)))
    }

    fn check(&self) -> Outcome {
        self.search(&[""]).check()
    }

    fn name(&self, path: &Path) -> String {
        let (path, top) =
            (path.canonicalize().unwrap_or(path.into()), self.0.path().canonicalize());
        path.strip_prefix(top.unwrap()).unwrap_or(&path).to_str().unwrap().to_owned()
    }

    /// Each report as `format path`.
    fn inputs(&self, outcome: &Outcome) -> Vec<String> {
        outcome
            .path_reports()
            .iter()
            .map(|it| format!("{} {}", it.format, self.name(&it.path)))
            .collect()
    }

    /// Each problem as `file code pointer`.
    fn list(&self, report: &Report) -> Vec<String> {
        let line = |problem: &agent_definition::Problem| {
            let file = self.name(problem.file().unwrap());
            format!("{file} {} {}", problem.code(), problem.pointer()).trim().to_owned()
        };
        report.problems().iter().map(line).collect()
    }

    fn problems(&self) -> Vec<String> {
        self.list(self.check().report())
    }
}
