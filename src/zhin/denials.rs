//! Entries of `disallowed_tools` that deny nothing, as Zhin matches them exactly.
//!
//! A host has tools that no folder shows, so an unknown name is suspect only if it is one slip
//! away from a known one, or is not a single name at all.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use super::set::names;
use super::{Set, Tool, spawn};
use crate::problem::{Code, Context, Problem, Report, words};
use crate::syntax::json;

/// In a shorter name, one letter makes another word.
const MIN_SLIP_BYTES: usize = 4;
/// A longer name is known only exactly, as the cost of its slips grows with its square.
const MAX_SLIP_BYTES: usize = 64;
/// Only this many names of one list are searched for slips, which bounds the memory of the index.
const MAX_SLIP_NAMES: usize = 5000;

/// The denials of one manifest, kept until the workspace's public tools are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Denials {
    file: Option<PathBuf>,
    text: String,
    /// The entries that name no tool of Zhin's or the agent's, with their indexes.
    unknown: Vec<(usize, String)>,
    own: Vec<ToolNames>,
}

/// A tool's name in lists, and that of its folder, which people write instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ToolNames {
    listed: String,
    folder: String,
}

impl ToolNames {
    pub(super) fn of(tool: &Tool) -> Self {
        Self { listed: tool.listed_name(), folder: tool.name().to_string() }
    }

    fn public(name: &str) -> Self {
        Self { listed: name.to_owned(), folder: name.to_owned() }
    }
}

impl Denials {
    /// `None` if no entry is in doubt. The lists and the `text` are a manifest's.
    pub(super) fn of<'a>(
        [allowed, denied]: [Option<&Set>; 2],
        (file, text): (Option<&Path>, &str),
        private: impl Iterator<Item = &'a Tool>,
    ) -> Option<Self> {
        let denied = names(denied).enumerate();
        let mut unknown: Vec<_> = denied.filter(|(_, name)| !spawn::is_built_in(name)).collect();
        if unknown.is_empty() {
            return None;
        }
        let mut own: Vec<_> = private.map(ToolNames::of).collect();
        // The package itself warns of a private tool that is denied by its folder's name.
        let mut known: HashSet<_> = own.iter().flat_map(|it| [&*it.listed, &*it.folder]).collect();
        known.extend(names(allowed));
        unknown.retain(|(_, name)| !known.contains(name));
        if unknown.is_empty() {
            return None;
        }
        own.extend(names(allowed).map(ToolNames::public));
        let unknown = unknown.into_iter().map(|(index, name)| (index, name.to_owned())).collect();
        Some(Self { file: file.map(Path::to_owned), text: text.to_owned(), unknown, own })
    }

    fn judge(&self, shared: &Spellings<'_>) -> Report {
        let (own, mut cx) = (Spellings::of(&self.own), Context::with_warnings());
        for (index, name) in self.unknown.iter().filter(|it| !shared.listed.contains(&*it.1)) {
            // A pattern, or several names in one string, never matches. Any other name that is not
            // close to a known one may be a tool of the host's.
            let is_single_name = !name.contains(['*', '?', ',', ' ']);
            let mut meant = None;
            if is_single_name {
                meant = own.meant_by(name).or_else(|| shared.meant_by(name));
                if meant.is_none() {
                    continue;
                }
            }
            cx.warn(|| {
                let message = format!(
                    "no known tool is named {}, so this denies nothing",
                    words::quote(name)
                );
                let problem = Problem::new(Code::UNKNOWN_REFERENCE, message)
                    .with_help("give each tool's exact name as an item of its own");
                problem.suggesting(name, meant).at("disallowed_tools").at(index)
            });
        }
        let report = json::locate(cx.finish(), &self.text);
        match &self.file {
            Some(file) => report.in_file(file),
            None => report,
        }
    }
}

/// The warnings for all `denials`, given the tools that any agent may see.
pub(super) fn judge(denials: &[Denials], public: impl IntoIterator<Item = ToolNames>) -> Report {
    let mut report = Report::default();
    if denials.is_empty() {
        return report;
    }
    let shared: Vec<_> = spawn::built_in().map(ToolNames::public).chain(public).collect();
    let shared = Spellings::of(&shared);
    for denials in denials {
        report.merge(denials.judge(&shared));
    }
    report
}

/// Finds a name by a misspelling, without comparing that with every name: two words that are one
/// slip apart become the same when each loses one letter at most.
struct Spellings<'a> {
    listed: HashSet<&'a str>,
    /// By the hash of a spelling less one letter: that spelling, and the name in lists.
    by_hash: HashMap<u64, (&'a str, &'a str)>,
}

impl<'a> Spellings<'a> {
    fn of(names: &'a [ToolNames]) -> Self {
        let mut by_hash = HashMap::new();
        for ToolNames { listed, folder } in names.iter().take(MAX_SLIP_NAMES) {
            // Other programs call `read_file` just `Read`.
            for spelling in [listed, folder.strip_suffix("_file").unwrap_or(folder), folder] {
                for hash in hashes(&fold(spelling)) {
                    by_hash.entry(hash).or_insert((spelling, listed.as_str()));
                }
            }
        }
        Self { listed: names.iter().map(|name| name.listed.as_str()).collect(), by_hash }
    }

    fn meant_by(&self, written: &str) -> Option<&'a str> {
        let written = fold(written);
        let mut found = hashes(&written).into_iter().filter_map(|hash| self.by_hash.get(&hash));
        let is_slip = |spelling: &str| {
            let spelling = fold(spelling);
            let allowed = usize::from(spelling.len() >= MIN_SLIP_BYTES);
            strsim::osa_distance(&written, &spelling) <= allowed
        };
        found.find(|(spelling, _)| is_slip(spelling)).map(|(_, listed)| *listed)
    }
}

/// Case and separators are the commonest slips, so they cost nothing.
fn fold(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The hash of a word, then that of each word made by dropping one of its letters.
fn hashes(word: &str) -> Vec<u64> {
    if word.len() > MAX_SLIP_BYTES {
        return Vec::new();
    }
    let hash = |word: &str| BuildHasherDefault::<DefaultHasher>::default().hash_one(word);
    let without =
        |(at, c): (usize, char)| hash(&[&word[..at], &word[at + c.len_utf8()..]].concat());
    std::iter::once(hash(word)).chain(word.char_indices().map(without)).collect()
}
