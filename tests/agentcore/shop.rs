//! The sample project on disk, to edit and check.

use std::fs;
use std::path::PathBuf;

use agent_definition::Report;
use agent_definition::agentcore::ProjectFolder;
use serde_json::Value;
use tempfile::TempDir;

use crate::common::{read, repository, write_files};
use crate::documents::set;

pub(crate) const PROJECT: &str = "agentcore/agentcore.json";
pub(crate) const TARGETS: &str = "agentcore/aws-targets.json";
pub(crate) const PYPROJECT: &str = "app/Orders/pyproject.toml";
pub(crate) const CEDAR: &str = "policies/small-refunds.cedar";
pub(crate) const HARNESS: &str = "app/Concierge/harness.json";
pub(crate) const PROMPT: &str = "app/Concierge/system-prompt.md";

/// A copy of the sample project, with room beside it for what is outside.
pub(crate) struct Shop {
    pub(crate) around: TempDir,
    pub(crate) root: PathBuf,
}

impl Shop {
    pub(crate) fn new() -> Self {
        let around = tempfile::tempdir().unwrap();
        let root = around.path().join("我的 shop");
        for name in [PROJECT, TARGETS, HARNESS, PROMPT, "app/Orders/main.py", PYPROJECT, CEDAR] {
            write_files(
                &root,
                &[(name, &read(repository("tests/data/agentcore/shop").join(name)))],
            );
        }
        Self { around, root }
    }

    pub(crate) fn edit(&self, file: &str, pointer: &str, value: Value) {
        let mut document = serde_json::from_str(&read(self.root.join(file))).unwrap();
        set(&mut document, pointer, value);
        fs::write(self.root.join(file), format!("{document:#}")).unwrap();
    }

    pub(crate) fn write(&self, file: &str, text: &str) {
        write_files(&self.root, &[(file, text)]);
    }

    pub(crate) fn remove(&self, file: &str) {
        fs::remove_file(self.root.join(file)).unwrap();
    }

    pub(crate) fn load(&self) -> ProjectFolder {
        ProjectFolder::from_path(&self.root).unwrap()
    }

    /// Each problem as `file severity code pointer: message`.
    pub(crate) fn problems(&self) -> Vec<String> {
        let report = ProjectFolder::from_path(&self.root)
            .map_or_else(Report::from, |it| it.report().clone());
        let describe = |problem: agent_definition::Problem| {
            let file =
                problem.file().unwrap().strip_prefix(&self.root).unwrap().file_name().unwrap();
            let (severity, code) = (problem.severity(), problem.code());
            format!(
                "{} {severity} {code} {}: {}",
                file.display(),
                problem.pointer(),
                problem.message()
            )
        };
        report.into_iter().map(describe).collect()
    }
}
