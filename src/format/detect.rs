//! Telling which format a text or a folder is in.

use std::collections::HashSet;
use std::path::Path;

use super::Format;
use crate::fs::{Kind, Refusal, Root};
use crate::syntax::{top_keys, without_bom};

/// What speaks for a format, from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Clue {
    /// How the text begins.
    #[cfg(feature = "zhin")]
    Opening,
    /// An extension that only this format has, of ours.
    #[cfg(feature = "openclaw")]
    Extension,
    /// Keys that other documents may have too.
    #[cfg(any(feature = "agentcore", feature = "openclaw"))]
    UsualKeys,
    FileName,
    /// A key that only this format has, of ours.
    OwnKey,
    /// The file is Markdown, whatever its keys.
    #[cfg(feature = "zhin")]
    Markdown,
}

/// As much of a document as detection looks at.
pub(super) struct Sketch<'a> {
    /// The file's name, in lower case.
    pub(super) name: String,
    pub(super) text: &'a str,
    keys: HashSet<String>,
}

impl<'a> Sketch<'a> {
    pub(super) fn new(path: &Path, text: &'a str) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        Self { name, text: without_bom(text), keys: top_keys(text) }
    }

    /// Whether any of `keys` is there. `outer/inner` is a key one level further in.
    pub(super) fn has(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.keys.contains(*key))
    }

    /// Whether the text is broken or empty, so that its keys cannot tell.
    pub(super) fn is_opaque(&self) -> bool {
        self.keys.is_empty()
    }

    pub(super) fn is_named_for(&self, format: Format) -> bool {
        format.is_own_name(Path::new(&self.name))
    }

    /// The format with the strongest clue, and of two the first.
    pub(super) fn guess(&self) -> Format {
        let (mut best, mut strongest) = (Format::Definition, None);
        for &format in Format::ALL {
            let clue =
                (format.row().clue)(self).max(self.is_named_for(format).then_some(Clue::FileName));
            if clue > strongest {
                (best, strongest) = (format, clue);
            }
        }
        best
    }

    pub(super) fn detect(&self) -> Option<Format> {
        Some(self.guess()).filter(|format| (format.row().is_sure)(self))
    }
}

impl Format {
    /// Whether a file has the name of this format's main document, in whatever case.
    pub(super) fn is_own_name(self, path: &Path) -> bool {
        let (own, name) = (self.row().main_files.first(), path.file_name());
        own.zip(name).is_some_and(|(own, name)| name.eq_ignore_ascii_case(own))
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
    Format::ALL.iter().rev().copied().find(|format| (format.row().holds_agents)(&root))
}

/// Whether a file is there and passes `test`. One that cannot be read counts as empty, so that it
/// is checked and refused rather than passed over.
pub(super) fn with_sketch(root: &Root, name: &Path, test: impl Fn(&Sketch<'_>) -> bool) -> bool {
    let source = match root.follow(name) {
        Ok((file, _)) => root.read(&file).ok(),
        Err(Refusal::NotA(Kind::File)) if !root.folder().join(name).is_dir() => None,
        Err(_) => return false,
    };
    test(&Sketch::new(name, source.as_ref().map_or("", |source| source.text())))
}
