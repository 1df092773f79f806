//! Entries of a tool list that name no tool, and what they were meant for.
//!
//! OpenClaw takes any text there, and plugins add names that no table can know. So, by this
//! crate's convention, only what is very like one of OpenClaw's own names is taken for a mistake.

use super::tables::AliasTable;
use crate::access::matches;
use crate::openclaw::Release;

/// What other products call OpenClaw's tools, without `_` and `.`.
#[rustfmt::skip]
const FOREIGN_NAMES: AliasTable = &[
    ("shell", "exec"), ("sh", "exec"), ("zsh", "exec"), ("powershell", "exec"), ("cmd", "exec"),
    ("command", "exec"), ("execute", "exec"), ("executecommand", "exec"), ("execcommand", "exec"),
    ("runcommand", "exec"), ("runshellcommand", "exec"), ("runterminalcmd", "exec"),
    ("shellexec", "exec"), ("systemrun", "exec"), ("readfile", "read"), ("fileread", "read"),
    ("fsread", "read"), ("writefile", "write"), ("writetofile", "write"), ("createfile", "write"),
    ("fswrite", "write"), ("editfile", "edit"), ("fileedit", "edit"), ("multiedit", "edit"),
    ("strreplaceeditor", "edit"), ("webfetch", "web_fetch"), ("websearch", "web_search"),
    ("spawn", "sessions_spawn"), ("fileoperations", "group:fs"), ("generateimage", "image_generate"),
];

/// Tools that come with OpenClaw outside its groups, and could pass for a mistake.
const UNGROUPED: &[&str] = &["pdf", "transcripts", "group:plugins"];

/// How an entry misses.
pub(crate) enum Miss {
    /// It is this tool or group, but for a letter or its punctuation.
    Slip(&'static str),
    /// It is what another product calls this tool.
    OtherName(&'static str),
    /// It is what another release calls this tool.
    Renamed { former: &'static str, tool: &'static str },
    /// It is a pattern that would match this tool, but for its punctuation.
    Pattern(&'static str),
    /// It starts as a group does, and is none.
    UnknownGroup,
    /// It is several names in one string.
    Joined,
    /// It is a variable in a form that only a shell fills in.
    NoVariable,
}

/// A release's names, arranged to compare many entries with.
pub(crate) struct Speller {
    release: Release,
    /// Each name with its letters and digits alone.
    names: Vec<(&'static str, String)>,
}

impl Speller {
    pub(crate) fn new(release: Release) -> Self {
        let catalog = release.catalog();
        let grouped = catalog.groups.iter().flat_map(|(group, tools)| tools.iter().chain([group]));
        let aliases = catalog.aliases.iter().map(|(alias, _)| alias);
        let names = grouped.chain(aliases).chain(UNGROUPED);
        Self { release, names: names.map(|name| (*name, letters(name))).collect() }
    }

    pub(crate) fn miss(&self, entry: &str) -> Option<Miss> {
        let name = self.release.tool_name(entry);
        if self.knows(&name) {
            return None;
        }
        if name.starts_with('$') || name.contains("${") {
            return Some(Miss::NoVariable);
        }
        if let Some((former, tool)) = self.release.other_names().find(|(other, _)| *other == name) {
            return Some(Miss::Renamed { former, tool });
        }
        if self.is_joined(&name) {
            return Some(Miss::Joined);
        }
        // `server__tool` is the tool of an MCP server. A tool that only another release has is no
        // mistake either, as a config may deny it ahead of an upgrade.
        if name.contains("__") || Release::ALL.iter().any(|it| it.is_core_tool(&name)) {
            return None;
        }
        if name.starts_with("group:") {
            let slip = if name.contains('*') { None } else { self.slip(&name) };
            return Some(slip.map_or(Miss::UnknownGroup, Miss::Slip));
        }
        // Other products narrow a tool in parentheses: `Bash(rm *)`.
        if let Some((tool, _)) = name.split_once('(') {
            return self.known(tool).or_else(|| foreign(tool)).map(Miss::OtherName);
        }
        if name.contains('*') {
            return self.pattern(&name).map(Miss::Pattern);
        }
        if let Some(tool) = foreign(&name) {
            return Some(Miss::OtherName(tool));
        }
        let group = || self.known(&format!("group:{name}"));
        self.slip(&name).or_else(group).map(Miss::Slip)
    }

    fn known(&self, name: &str) -> Option<&'static str> {
        let name = self.release.tool_name(name);
        self.names.iter().map(|(known, _)| *known).find(|known| *known == name)
    }

    fn knows(&self, name: &str) -> bool {
        let mut successors = self.release.catalog().successors.iter();
        self.known(name).is_some() || successors.any(|(former, _)| *former == name)
    }

    fn is_joined(&self, name: &str) -> bool {
        let is_separator = |c: char| c.is_whitespace() || ",;|，、".contains(c);
        let words = || name.split(is_separator).filter(|word| !word.is_empty());
        // `web search` is one name with a slip.
        words().nth(1).is_some() && words().any(|it| self.knows(it)) && self.slip(name).is_none()
    }

    fn slip(&self, name: &str) -> Option<&'static str> {
        let name = letters(name);
        let same = self.names.iter().find(|(_, known)| *known == name);
        let near = || self.names.iter().find(|(known, it)| is_one_slip(&name, it, known));
        same.or_else(near).map(|(known, _)| *known)
    }

    /// The first tool that a pattern misses by being a regular expression, or by `-` for `_`.
    fn pattern(&self, pattern: &str) -> Option<&'static str> {
        let first = |pattern: &str| self.names.iter().find(|(name, _)| matches(pattern, name));
        let mended = pattern.replace(".*", "*").replace('-', "_");
        if mended == pattern || first(pattern).is_some() {
            return None;
        }
        first(&mended).map(|(name, _)| *name)
    }
}

fn foreign(name: &str) -> Option<&'static str> {
    let name = name.replace(['_', '.'], "");
    FOREIGN_NAMES.iter().find(|(foreign, _)| *foreign == name).map(|(_, tool)| *tool)
}

/// Without punctuation, and with full-width letters made narrow.
fn letters(name: &str) -> String {
    let narrow = |c| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    };
    name.chars().map(narrow).filter(|c| c.is_alphanumeric()).collect()
}

/// Whether `word` is `letters`, those of the name `known`, with one left out, added, swapped with
/// the next or replaced.
fn is_one_slip(word: &str, letters: &str, known: &str) -> bool {
    let (word, letters) = (word.as_bytes(), letters.as_bytes());
    if letters.len() < 4 || word.len().abs_diff(letters.len()) > 1 {
        return false;
    }
    let start = word.iter().zip(letters).take_while(|(a, b)| a == b).count();
    let (word, letters) = (&word[start..], &letters[start..]);
    let end = word.iter().rev().zip(letters.iter().rev()).take_while(|(a, b)| a == b).count();
    let is_vowel = |letter: &u8| b"aeiouy".contains(letter);
    match (&word[..word.len() - end], &letters[..letters.len() - end]) {
        ([a, b], [c, d]) => a == d && b == c,
        // Another first letter makes another word: `search` is not `x_search`.
        _ if start == 0 => false,
        ([], [_]) => true,
        ([added], []) => !added.is_ascii_digit(),
        // So does another consonant in a short word: `notes`, `memory_set`.
        ([a], [b]) => is_vowel(a) && is_vowel(b) || word_length(known, start) > 5,
        _ => false,
    }
}

/// The length of the word of `name` that holds its letter number `index`.
fn word_length(name: &str, mut index: usize) -> usize {
    for word in name.split(['_', ':', '-']) {
        if index < word.len() {
            return word.len();
        }
        index -= word.len();
    }
    0
}
