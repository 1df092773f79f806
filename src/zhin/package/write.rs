//! A package to a folder, whole or not at all.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use super::{MANIFEST, Package, RESOURCE_FOLDERS, TextFile, skill_path};
use crate::fs::{FileKind, Files, Source, Transaction};
use crate::problem::{Code, Error, Problem, words};
use crate::zhin::Skill;

impl Package {
    /// Writes the [`files`](Self::files) to a new or empty folder, whose name must be the id.
    ///
    /// The files are written beside the folder and then moved into place at once, so a failure
    /// leaves no part of the package. Missing parent folders are made.
    ///
    /// # Errors
    ///
    /// If the folder has another name or holds anything, if a file cannot be written or would not
    /// be read back, or if the package has private tools, whose code it does not hold (see
    /// [`without_tools`](Self::without_tools)).
    pub fn write_path(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write(folder.as_ref(), false)
    }

    /// As [`write_path`](Self::write_path), but an agent that is already in the folder is replaced.
    /// The folders and files that remain keep their permissions, and the manifest and skills their layout and comments.
    ///
    /// It deletes only what was taken out with [`without_file`](Self::without_file) or [`without_skill`](Self::without_skill).
    ///
    /// # Errors
    ///
    /// As [`write_path`](Self::write_path), or if the folder holds anything else that this package
    /// lacks, such as a skill, a tool's code or a link. The old agent is then left whole.
    pub fn replace_path(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write(folder.as_ref(), true)
    }

    fn write(&self, folder: &Path, replace: bool) -> Result<(), Error> {
        // A final `/` or `/.` would make the system follow a link, so it is dropped.
        let folder = folder.components().as_path();
        let files = self.files_like(folder);
        self.check_writable(folder, &files).map_err(|error| error.in_file(folder))?;
        let expendable = files
            .iter()
            .map(|file| &*file.path)
            .chain(self.dropped.0.iter().map(String::as_str))
            .collect();
        check_target(folder, replace, &expendable).map_err(|error| error.in_file(folder))?;
        let files: Vec<_> = files.iter().map(|file| (&*file.path, &*file.text)).collect();
        let mut transaction = Transaction::default();
        transaction.make_parents(folder)?;
        transaction.folder(folder, &files)?;
        transaction.commit()
    }

    /// The files, with the layout and comments of the manifest and skills that are in the folder. A file that Zhin
    /// would misread is no model.
    fn files_like(&self, folder: &Path) -> Vec<TextFile> {
        let mut files = self.files();
        for file in &mut files {
            let path = folder.join(&file.path);
            if !Files::Disk.entry(&path).is_ok_and(|it| it.kind == FileKind::File) {
                continue;
            }
            let Ok(old) = Source::from_path(&path) else { continue };
            let skill = self.skills.iter().find(|it| file.path == skill_path(it.id()));
            let edited = match skill {
                Some(it) if Skill::check_source(&old).is_empty() => {
                    it.skill().to_markdown_like(old.text())
                }
                None if file.path == MANIFEST => self.manifest.to_json_like(old.text()),
                _ => continue,
            };
            if let Ok(text) = edited {
                file.text = text;
            }
        }
        files
    }

    fn check_writable(&self, folder: &Path, files: &[TextFile]) -> Result<(), Error> {
        if folder.file_name().is_none_or(|name| name != self.id.as_str()) {
            let message = format!("the folder must be named {}", words::quote(&self.id));
            let problem = Problem::new(Code::CONFLICT, message);
            return Err(problem.with_help("an agent's id is the name of its folder").into());
        }
        if let Some(tool) = self.all_tools().next() {
            let name = words::quote(&tool.local_name());
            let message = format!("the tool {name} would be lost, as its code is never read");
            let problem = Problem::new(Code::LOSSY, message);
            return Err(problem.with_help("write `without_tools()`, then copy the tools").into());
        }
        // A text may be too large, or start with bytes that pass for another encoding.
        for file in files {
            Source::text_of(file.text.as_bytes())
                .map_err(|error| error.in_file(&folder.join(&file.path)))?;
        }
        Ok(())
    }
}

/// `expendable` are the files that may be replaced or deleted.
fn check_target(folder: &Path, replace: bool, expendable: &HashSet<&str>) -> Result<(), Error> {
    let in_the_way = |message: &str| Err(Problem::new(Code::CONFLICT, message).into());
    match Files::Disk.entry(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(Error::io("write", error)),
        Ok(found) if found.kind != FileKind::Folder => {
            in_the_way("a file or a link is in the folder's place")
        }
        Ok(_) if Files::Disk.list(folder)?.is_empty() => Ok(()),
        Ok(_) if !replace => in_the_way("the folder is not empty"),
        Ok(_) if !Files::Disk.exists(&folder.join(MANIFEST)) => {
            in_the_way("the folder is not empty, and holds no agent to replace")
        }
        Ok(_) => check_replaceable(folder, &[], expendable),
    }
}

/// Refuses a folder that holds anything else.
fn check_replaceable(
    folder: &Path,
    above: &[&str],
    expendable: &HashSet<&str>,
) -> Result<(), Error> {
    for name in Files::Disk.list(folder).map_err(|error| error.in_file(folder))? {
        let path = folder.join(&name);
        let found = Files::Disk.entry(&path).map_err(|e| Error::io("read", e).in_file(&path))?;
        let name = name.to_string_lossy();
        let parts = [above, &[&name]].concat();
        let is_ours = match parts[..] {
            [name] if found.kind == FileKind::Folder => {
                name == "skills" || RESOURCE_FOLDERS.contains(&name)
            }
            ["skills", _] => found.kind == FileKind::Folder,
            _ => found.kind == FileKind::File && expendable.contains(&*parts.join("/")),
        };
        if !is_ours {
            let problem = Problem::new(Code::LOSSY, "replacing the agent would delete this");
            return Err(problem.with_help("move it away first; if it is a skill or a prompt file, start from `Package::from_path`").in_file(&path).into());
        }
        if found.kind == FileKind::Folder {
            check_replaceable(&path, &parts, expendable)?;
        }
    }
    Ok(())
}
