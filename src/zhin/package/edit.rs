//! Adding a file to a package, and taking one out, with all else kept.

use super::{Package, TextFile, skill_path};
use crate::problem::{Code, Error, Problem, words};
use crate::zhin::{EntryPoint, EntryPoints, Manifest};

impl Package {
    /// This package with a file of its prompt, which replaces any at that path. `path` is in `workflows/` or
    /// `knowledge/`, or is a Markdown file at the top, which becomes the last entry point if it is not one.
    ///
    /// # Errors
    ///
    /// If Zhin would not read a file there, or an entry file is blank.
    pub fn with_file(self, path: &str, text: &str) -> Result<Self, Error> {
        let (mut manifest, mut files) = (self.manifest.clone(), self.files_but(path));
        if let Ok(entry) = EntryPoint::new(path) {
            manifest.entry_points.insert(entry);
        }
        files.push(TextFile::new(path, text));
        self.with_prompt(manifest, files)
    }

    /// This package without a file of its prompt, which [`replace_path`](Self::replace_path) then deletes.
    ///
    /// # Errors
    ///
    /// If it has no such file, or every agent needs it.
    pub fn without_file(mut self, path: &str) -> Result<Self, Error> {
        let (mut manifest, files) = (self.manifest.clone(), self.files_but(path));
        if files.len() == self.prompt_files().count() {
            return Err(lacking("file", path));
        }
        manifest.entry_points =
            EntryPoints::new(manifest.entry_points.trimmed().filter(|it| *it != path))?;
        self.dropped.0.insert(path.to_owned());
        self.with_prompt(manifest, files)
    }

    /// This package without a private skill, whose `SKILL.md` [`replace_path`](Self::replace_path) then deletes.
    ///
    /// # Errors
    ///
    /// If it has no such skill.
    pub fn without_skill(mut self, id: &str) -> Result<Self, Error> {
        let index =
            self.skills.iter().position(|it| it.id() == id).ok_or_else(|| lacking("skill", id))?;
        self.skills.remove(index);
        self.dropped.0.insert(skill_path(id));
        Ok(self)
    }

    fn files_but(&self, path: &str) -> Vec<TextFile> {
        self.prompt_files().filter(|file| file.path != path).cloned().collect()
    }

    fn with_prompt(self, manifest: Manifest, files: Vec<TextFile>) -> Result<Self, Error> {
        let Self { id, skills, tools, dropped, .. } = self;
        Ok(Self { skills, tools, dropped, ..Self::assemble(id, manifest, files)? })
    }
}

fn lacking(kind: &str, name: &str) -> Error {
    Problem::new(
        Code::UNKNOWN_REFERENCE,
        format!("the package has no {kind} {}", words::quote(name)),
    )
    .into()
}
