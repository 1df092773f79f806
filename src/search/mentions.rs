//! The files that a text seems to name, where the text cannot be loaded to tell for sure.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use crate::fs::Files;

const MAX_FOLDERS: usize = 20;
const MAX_FILES: usize = 200;

pub(super) const DATA: &[&str] = &["json", "json5", "jsonc", "yaml", "yml", "cedar"];
pub(super) const SCRIPTS: &[&str] =
    &["sh", "bash", "py", "js", "mjs", "cjs", "ts", "rb", "pl", "ps1"];

/// Each file with one of `extensions` that a word of `file` names, and so on for those. A path may start
/// beside the file that has it, in `base`, or in a folder that the file names.
pub(super) fn of(files: &Files, file: &Path, base: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let (mut found, mut seen) = (vec![file.to_owned()], IndexSet::from([files.place_of(file)]));
    let mut next = 0;
    while let Some(file) = found.get(next).cloned() {
        next += 1;
        let Ok(source) = files.read(&file) else { continue };
        let words = source.text().split(|c: char| c.is_whitespace() || "\"'\\,;&|()".contains(c));
        // A variable at the start mostly stands for the project's folder.
        let ways = words.map(|word| {
            word.strip_prefix('$').and_then(|it| it.split_once('/')).map_or(word, |(_, rest)| rest)
        });
        let ways: IndexSet<_> = ways
            .filter(|it| (1..=255).contains(&it.len()))
            .map(Path::new)
            .filter(|it| it.is_relative())
            .collect();

        let mut folders = vec![file.with_file_name(""), base.to_owned()];
        let named = ways.iter().map(|way| base.join(way)).filter(|it| files.is_folder(it));
        folders.extend(named.take(MAX_FOLDERS));
        for way in ways
            .iter()
            .filter(|way| way.extension().is_some_and(|end| extensions.iter().any(|it| end == *it)))
        {
            for path in folders.iter().map(|folder| folder.join(way)) {
                if found.len() < MAX_FILES
                    && files.is_file(&path)
                    && seen.insert(files.place_of(&path))
                {
                    found.push(path.components().collect());
                }
            }
        }
    }
    found.split_off(1)
}
