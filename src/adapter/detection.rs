//! What a format is told by.

use std::path::Path;

use crate::access::Reading;
use crate::fs::{Files, Root, Source};
use crate::problem::words;
use crate::syntax::{TopKey, top_keys, without_bom};

/// `clue`, `is_sure` and `is_own` are each harder to pass than the last. It is better to report another
/// program's file than to miss one of ours, and far worse to change it.
pub(crate) trait Detection {
    /// What speaks for this format, besides the file's name.
    fn clue(&self, sketch: &Sketch<'_>) -> Option<Clue>;

    /// Whether a document that seems to be of this format is hardly another program's.
    fn is_sure(&self, sketch: &Sketch<'_>) -> bool;

    /// Whether it is so plainly this format's that a search may write it.
    fn is_own(&self, sketch: &Sketch<'_>) -> bool;

    /// For a file with this format's own name: whether a search takes it, if its path alone tells.
    fn is_told_by_path(&self, _path: &Path) -> Option<bool> {
        None
    }

    /// Whether a file beside this format's agents is meant as one, though nothing in it makes that sure.
    fn is_meant_among_others(&self, _sketch: &Sketch<'_>) -> bool {
        false
    }

    /// Whether a file that is not surely this format's may yet be, and would then grant something.
    fn may_be_meant(&self, _sketch: &Sketch<'_>) -> bool {
        false
    }

    /// Whether a Markdown file is one of its agents, though it lies where its program does not look.
    fn is_stray(&self, _sketch: &Sketch<'_>) -> bool {
        false
    }

    /// Whether a folder without a main document is of this format.
    fn holds_agents(&self, _root: &Root) -> bool {
        false
    }
}

/// What speaks for a format, from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Clue {
    /// How the text begins.
    Opening,
    /// An extension that only this format has, of ours.
    Extension,
    /// Keys that other documents may have too.
    UsualKeys,
    /// Keys that only this format has, though its surest is missing or misspelt.
    LikelyKeys,
    FileName,
    /// A key that only this format has, of ours.
    OwnKey,
    /// The file is Markdown, whatever its keys.
    Markdown,
    /// It lies in this format's own folder, or is Markdown with keys that only this format's has.
    OwnPlace,
}

/// As much of a document as detection looks at.
pub(crate) struct Sketch<'a> {
    pub(crate) files: &'a Files,
    pub(crate) path: &'a Path,
    /// The file's name, in lower case.
    pub(crate) name: String,
    pub(crate) text: &'a str,
    keys: Vec<TopKey<'a>>,
}

impl<'a> Sketch<'a> {
    pub(crate) fn new(files: &'a Files, path: &'a Path, text: &'a str) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        Self { files, path, name, text: without_bom(text), keys: top_keys(text) }
    }

    /// Whether any of `keys` is there. `outer/inner` is a key one level further in.
    pub(crate) fn has(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| match key.split_once('/') {
            None => self.keys.iter().any(|it| it.outer == *key),
            Some((outer, inner)) => self
                .keys
                .iter()
                .any(|it| it.outer == outer && it.inner.iter().any(|it| it == inner)),
        })
    }

    /// The keys at the top.
    pub(crate) fn outer_keys(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(|key| &*key.outer)
    }

    /// Whether the text is broken or empty, so that its keys cannot tell.
    pub(crate) fn is_opaque(&self) -> bool {
        self.keys.is_empty() && !self.text.trim_start().starts_with('[')
    }

    /// Whether it is meant as a JSON object. YAML, prose and code may have the same keys.
    pub(crate) fn is_json(&self) -> bool {
        self.name.ends_with(".json") || self.text.trim_start().starts_with('{')
    }

    /// Whether the file has this name, in whatever case.
    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Whether most of its keys are the format's own, or slips of those.
    pub(crate) fn has_mostly(&self, classes: &Reading) -> bool {
        let is_own = |key: &&str| classes.keys().any(|known| words::is_slip_of(key, known));
        let keys = || self.outer_keys().filter(|key| *key != "$schema");
        2 * keys().filter(is_own).count() > keys().count()
    }
}

/// Whether a regular file is there and passes `test`. One that cannot be read counts as empty.
pub(crate) fn with_sketch(root: &Root, name: &Path, test: impl Fn(&Sketch<'_>) -> bool) -> bool {
    let Ok((file, _)) = root.follow(name) else { return false };
    test(&Sketch::new(root.files(), name, root.read(&file).as_ref().map_or("", Source::text)))
}

/// How the names of other programs' files start, where those may have comments, or no keys but
/// such as a definition has too.
const WELL_KNOWN: &[&str] = &[
    "api-extractor.",
    "appsettings.",
    "biome.",
    "composer.",
    "cspell.",
    "cypress.",
    "deno.",
    "devcontainer.",
    "jsconfig.",
    "nx.",
    "package-lock.",
    "package.",
    "pyrightconfig.",
    "renovate.",
    "tsconfig.",
    "tslint.",
    "turbo.",
    "typedoc.",
    "vercel.",
];

pub(crate) fn is_well_known(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    WELL_KNOWN.iter().any(|start| name.starts_with(start))
}
