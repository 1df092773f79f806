//! Telling which format a text or a folder is in.

use std::ffi::OsStr;
use std::path::Path;

use super::Format;
use crate::fs::{Root, Source};
use crate::syntax::{TopKey, top_keys, without_bom};

/// What speaks for a format, from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Clue {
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
    /// It is Markdown in this format's folder, or with keys that only this format's has.
    OwnMarkdown,
}

/// As much of a document as detection looks at.
pub(super) struct Sketch<'a> {
    pub(super) path: &'a Path,
    /// The file's name, in lower case.
    pub(super) name: String,
    pub(super) text: &'a str,
    keys: Vec<TopKey<'a>>,
}

impl<'a> Sketch<'a> {
    pub(super) fn new(path: &'a Path, text: &'a str) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        Self { path, name, text: without_bom(text), keys: top_keys(text) }
    }

    /// Whether any of `keys` is there. `outer/inner` is a key one level further in.
    pub(super) fn has(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| match key.split_once('/') {
            None => self.keys.iter().any(|it| it.outer == *key),
            Some((outer, inner)) => self
                .keys
                .iter()
                .any(|it| it.outer == outer && it.inner.iter().any(|it| it == inner)),
        })
    }

    /// The keys at the top.
    pub(super) fn outer_keys(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(|key| &*key.outer)
    }

    /// Whether the text is broken or empty, so that its keys cannot tell.
    pub(super) fn is_opaque(&self) -> bool {
        self.keys.is_empty() && !self.text.trim_start().starts_with('[')
    }

    /// Whether it is meant as a JSON object. YAML, prose and code may have the same keys.
    pub(super) fn is_json(&self) -> bool {
        self.name.ends_with(".json") || self.text.trim_start().starts_with('{')
    }

    pub(super) fn is_named_for(&self, format: Format) -> bool {
        format.has_own_name(self.name.as_ref())
    }

    pub(super) fn guess(&self) -> Format {
        self.likeliest(|_| true).unwrap_or(Format::Definition)
    }

    pub(super) fn detect(&self) -> Option<Format> {
        self.likeliest(|format| (format.row().is_sure)(self))
    }

    /// Of the formats that `qualify`, the one with the strongest clue, and of two the first.
    fn likeliest(&self, qualifies: impl Fn(Format) -> bool) -> Option<Format> {
        let (mut best, mut strongest) = (None, None);
        for &format in Format::ALL {
            let mut clue = (format.row().clue)(self);
            if self.is_named_for(format) {
                clue = clue.max(Some(Clue::FileName));
            }
            if clue > strongest && qualifies(format) {
                (best, strongest) = (Some(format), clue);
            }
        }
        best
    }
}

impl Format {
    /// The nearest format. What resembles none is taken for a definition.
    pub(crate) fn guess(name: &Path, text: &str) -> Self {
        Sketch::new(name, text).guess()
    }

    /// Whether a file has the name of this format's main document, in whatever case.
    pub(crate) fn is_own_name(self, path: &Path) -> bool {
        path.file_name().is_some_and(|name| self.has_own_name(name))
    }

    pub(crate) fn has_own_name(self, name: &OsStr) -> bool {
        self.row().main_files.first().is_some_and(|own| name.eq_ignore_ascii_case(own))
    }
}

/// The first format whose main document is there and `fits`, or else whose agents the folder holds.
pub(super) fn of_folder(folder: &Path, fits: fn(Format, &Sketch<'_>) -> bool) -> Option<Format> {
    let root = Root::open(folder).ok()?;
    for &format in Format::ALL {
        for name in format.row().main_files {
            if with_sketch(&root, Path::new(name), |sketch| fits(format, sketch)) {
                return Some(format);
            }
        }
    }
    // A bundle's sign, a file of any name, is the weakest and the slowest to find.
    // A collection may lie in any project, so it counts last of all.
    let mut formats: Vec<_> = Format::ALL.iter().rev().collect();
    formats.sort_by_key(|format| format.collection().is_some());
    let holder = formats.into_iter().find(|format| (format.row().holds_agents)(&root));
    // A pipe in a main file's place is to be refused, not passed over.
    let is_special =
        |name: &&str| folder.join(name).metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
    holder
        .or_else(|| {
            Format::ALL.iter().find(|format| format.row().main_files.iter().any(is_special))
        })
        .copied()
}

/// Whether a regular file is there and passes `test`. One that cannot be read counts as empty.
pub(super) fn with_sketch(root: &Root, name: &Path, test: impl Fn(&Sketch<'_>) -> bool) -> bool {
    let Ok((file, _)) = root.follow(name) else { return false };
    test(&Sketch::new(name, root.read(&file).as_ref().map_or("", Source::text)))
}
