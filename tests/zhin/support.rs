use std::path::Path;

use agent_definition::Report;
use agent_definition::zhin::{Manifest, Package, Workspace};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::write_files;

pub(crate) const ENTRY_FILES: [(&str, &str); 3] =
    [("system.md", "S\n"), ("boundaries.md", "B\n"), ("conventions.md", "C\n")];

/// The smallest manifest, with the keys of `changes` set.
pub(crate) fn manifest_with(changes: Value) -> Value {
    let mut manifest = json!({
        "name": "A",
        "version": "1.0.0",
        "description": "d",
        "trigger_rules": {},
        "entry_points": ["system.md", "boundaries.md", "conventions.md"],
    });
    manifest.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    manifest
}

pub(crate) fn manifest(changes: Value) -> Manifest {
    Manifest::from_value(manifest_with(changes)).unwrap()
}

pub(crate) fn package(changes: Value) -> Package {
    Package::new("a".parse().unwrap(), manifest(changes), ENTRY_FILES).unwrap()
}

/// A temporary root to fill.
pub(crate) struct Root(TempDir);

impl Root {
    pub(crate) fn new() -> Self {
        Self(tempfile::Builder::new().prefix("我的 project ").tempdir().unwrap())
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn file(self, path: &str, text: &str) -> Self {
        write_files(self.path(), &[(path, text)]);
        self
    }

    pub(crate) fn agent(self, id: &str, changes: Value) -> Self {
        write_files(&self.path().join("agents").join(id), &ENTRY_FILES);
        self.file(&format!("agents/{id}/agent.json"), &manifest_with(changes).to_string())
    }

    pub(crate) fn skill(self, folder: &str, yaml: &str) -> Self {
        self.file(&format!("{folder}/SKILL.md"), &format!("---\n{yaml}\n---\nDo it.\n"))
    }

    pub(crate) fn tool(self, folder: &str) -> Self {
        self.file(&format!("{folder}/index.ts"), "")
    }

    #[cfg(unix)]
    pub(crate) fn link(self, path: &str, target: impl AsRef<Path>) -> Self {
        let path = self.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        let _ = std::fs::remove_file(&path);
        std::os::unix::fs::symlink(target, path).unwrap();
        self
    }

    pub(crate) fn discover(&self) -> Workspace {
        Workspace::discover([self.path()]).unwrap()
    }

    /// The lines of a report, with paths from this root.
    pub(crate) fn lines(&self, report: &Report) -> Vec<String> {
        let text = report.to_string().replace(self.path().to_str().unwrap(), ".");
        text.lines().map(|line| line.replace('\\', "/")).collect()
    }

    /// Each problem as `code file`.
    pub(crate) fn places(&self, report: &Report) -> Vec<String> {
        let place = |problem: &agent_definition::Problem| {
            let file = problem.file().unwrap().strip_prefix(self.path()).unwrap();
            format!("{} {}", problem.code(), file.display()).replace('\\', "/")
        };
        report.problems().iter().map(place).collect()
    }
}
