//! What the test binaries share. Each uses its own part.
#![allow(dead_code, unreachable_pub)]

use std::path::{Path, PathBuf};

use agent_definition::Problem;
use serde_json::Value;

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path in the folder of other people's files, for the `#[ignore]`d tests that `.ci/run` runs.
pub fn shared(path: &str) -> PathBuf {
    let folder = std::env::var_os("AGENT_DEFINITION_SHARED").expect("set AGENT_DEFINITION_SHARED");
    Path::new(&folder).join(path)
}

pub fn read(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The files at any depth of a folder.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

pub fn json_lines(path: impl AsRef<Path>) -> Vec<Value> {
    read(path).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Writes files, and the folders they need, under `root`.
pub fn write_files(root: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        let path = root.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
}

/// Each problem as `code pointer`.
pub fn summary(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(|problem| format!("{} {}", problem.code(), problem.pointer())).collect()
}

/// `text` as editors save it: plain, with a byte order mark, in UTF-16, with CRLF, and without a
/// final newline.
pub fn as_people_save(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let units = || std::iter::once(0xfeff).chain(text.encode_utf16());
    vec![
        ("UTF-8", text.into()),
        ("UTF-8 with a mark", format!("\u{feff}{text}").into()),
        ("UTF-8 with two marks", format!("\u{feff}\u{feff}{text}").into()),
        ("UTF-16LE", units().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", units().flat_map(u16::to_be_bytes).collect()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("no final newline", text.trim_end().into()),
    ]
}

/// Whether Claude Code refuses a file for being saved in this way.
#[cfg(feature = "toolkit")]
pub fn is_refused_by_claude(format: agent_definition::format::Format, how: &str) -> bool {
    format.as_str() == "claude" && (how.contains("16") || how.contains("two marks"))
}
