//! The names of folders and files. None can hold a path separator or start with a dot.

use std::cmp::Ordering;

use super::values::trimmed;
use crate::declare::text;
use crate::problem::{Code, Problem, words};
use crate::value::js;

pub(super) const REQUIRED_ENTRY_POINTS: [&str; 3] =
    ["system.md", "boundaries.md", "conventions.md"];

const RESOURCE_EXTENSIONS: [&str; 7] = ["md", "txt", "json", "yaml", "yml", "csv", "sh"];

text! {
    /// The id of an agent or a skill, which is its folder's name: a lower-case ASCII letter or
    /// digit, then any of those and `-`.
    pub struct Id;
    check |text| check_name(text, "-", "use lower-case ASCII letters and digits, and after the first also `-`");
    schema { "type": "string", "pattern": "^[a-z0-9][a-z0-9-]*$" }

    /// The name of a tool's folder: as an [`Id`], and after the first character also `_`.
    pub struct ToolName;
    check |text| check_name(text, "-_", "use lower-case ASCII letters and digits, and after the first also `-` and `_`");
    schema { "type": "string", "pattern": "^[a-z0-9][a-z0-9_-]*$" }

    /// The name that a skill gives itself: its [`Id`], with any whitespace around it.
    pub struct SkillName;
    check |text| check_name(js::trim(text), "-", "repeat the folder's name, in lower-case ASCII letters, digits and `-`");
    schema { "type": "string", "pattern": "^\\s*[a-z0-9][a-z0-9-]*\\s*$" }

    /// The name of a Markdown file beside `agent.json`, such as `system.md`.
    pub struct EntryPoint;
    check check_entry_point;
    schema { "type": "string", "pattern": "^\\s*[a-z0-9][a-z0-9._-]*\\.md\\s*$" }
}

trimmed!(SkillName, EntryPoint);

impl From<Id> for SkillName {
    fn from(id: Id) -> Self {
        Self(id.0)
    }
}

impl EntryPoint {
    pub(super) fn required() -> [Self; 3] {
        REQUIRED_ENTRY_POINTS.map(|name| Self(name.into()))
    }
}

fn check_entry_point(text: &str) -> Result<(), Problem> {
    let rule =
        "name a file beside agent.json, in lower-case ASCII letters, digits, `.`, `_` and `-`";
    let name = js::trim(text);
    check_name(name, "._-", rule)?;
    if name.ends_with(".md") {
        return Ok(());
    }
    let message = format!("the entry point {} does not end in `.md`", words::quote(name));
    Err(Problem::new(Code::INVALID_FORMAT, message))
}

/// Checks the name of a file in `workflows` or `knowledge`.
pub(crate) fn check_resource(name: &str) -> Result<(), Problem> {
    let rule = "use ASCII letters and digits, and after the first also `.`, `_` and `-`";
    check_characters(name, |c| c.is_ascii_alphanumeric(), "._-", rule)?;
    if name.rsplit_once('.').is_some_and(|(_, end)| RESOURCE_EXTENSIONS.contains(&end)) {
        return Ok(());
    }
    let message = format!("the name {} has no extension that Zhin reads", words::quote(name));
    Err(Problem::new(Code::INVALID_FORMAT, message)
        .with_help(format!("use {}", words::alternatives(&RESOURCE_EXTENSIONS))))
}

fn check_name(name: &str, later: &str, rule: &str) -> Result<(), Problem> {
    check_characters(name, |c| matches!(c, 'a'..='z' | '0'..='9'), later, rule)
}

fn check_characters(
    name: &str,
    anywhere: fn(char) -> bool,
    later: &str,
    rule: &str,
) -> Result<(), Problem> {
    let stray = name.char_indices().find(|&(at, c)| !(anywhere(c) || at > 0 && later.contains(c)));
    let problem = match stray {
        None if name.is_empty() => Problem::new(Code::BLANK, "a name must not be empty"),
        None => return Ok(()),
        Some((at, c)) => {
            let verb = if at == 0 { "start with" } else { "contain" };
            let (name, c) = (words::quote(name), words::character(c));
            Problem::new(Code::INVALID_FORMAT, format!("the name {name} cannot {verb} {c}"))
        }
    };
    Err(problem.with_help(rule))
}

/// The order of JavaScript's `localeCompare` in the root locale, for names that pass the checks
/// above: `_`, `-`, `.`, digits, then letters. Case only breaks ties, with lower case first.
pub(super) fn locale_order(a: &str, b: &str) -> Ordering {
    // ASCII has this order already, but for `_`. It has upper case first, so a tie is reversed.
    let rank = |byte: u8| if byte == b'_' { 0 } else { byte.to_ascii_lowercase() };
    a.bytes().map(rank).cmp(b.bytes().map(rank)).then_with(|| b.cmp(a))
}
