//! Telling which format a text or a folder is in.

use std::path::Path;

use super::Format;
use crate::adapter::{Clue, Sketch, Subject, with_sketch};
use crate::fs::{Files, Root};

impl Subject {
    /// The format, or `None` if it is none of this build's, as far as names and keys can tell.
    pub fn detect(&self) -> Option<Format> {
        match self.source() {
            Some(source) => Format::sure_of(&Sketch::new(&self.files, &self.path, source.text())),
            None => self.format_of_folder(|format, main| Format::sure_of(main) == Some(format)),
        }
    }

    /// The nearest format, for what someone has named as one of ours. What resembles none is
    /// taken for a definition.
    pub fn guess(&self) -> Format {
        match self.source() {
            Some(source) => Format::nearest(&Sketch::new(&self.files, &self.path, source.text())),
            // A bundle may have an agent whose key is `agent` or `harness`.
            None => self
                .format_of_folder(|_, main| Format::nearest(main) != Format::Definition)
                .unwrap_or(Format::Definition),
        }
    }

    /// The first format whose main document is there and `fits`, or else whose agents the folder holds.
    fn format_of_folder(&self, fits: fn(Format, &Sketch<'_>) -> bool) -> Option<Format> {
        let root = Root::open(&self.files, &self.path).ok()?;
        for &format in Format::ALL {
            for name in format.adapter().main_files() {
                if with_sketch(&root, Path::new(name), |sketch| fits(format, sketch)) {
                    return Some(format);
                }
            }
        }
        // A bundle's files may have any name, which is the weakest sign and the slowest to find. It is
        // first in `Format::ALL`, so the list is reversed. A collection, such as Claude Code's
        // subagents, may lie in any project, so the sort puts it last of all.
        let mut formats: Vec<_> = Format::ALL.iter().copied().rev().collect();
        formats.sort_by_key(|format| format.adapter().collection().is_some());
        if let Some(format) = formats.into_iter().find(|it| it.adapter().holds_agents(&root)) {
            return Some(format);
        }
        // A pipe in a main file's place is to be refused, not passed over.
        let is_special = |name: &&str| self.files.is_special(&self.path.join(name));
        Format::ALL.iter().copied().find(|it| it.adapter().main_files().iter().any(is_special))
    }
}

impl Format {
    /// The format of a text, going by what it holds and its file's `name`, which may be empty.
    /// `None` means none of this build's. For a path, see [`Subject::detect`].
    ///
    /// The rules are this crate's convention.
    ///
    /// | Format | Is told by |
    /// |---|---|
    /// | `definition` | `configName`; a key that only a definition has, such as `parentAgentKey`; two of its other keys and no foreign one; or `configName` misspelt, with at most one foreign key |
    /// | `agentcore` | its name; or `name` and `version` beside `runtimes`, `harnesses`, `managedBy` or `agentCoreGateways` |
    /// | `harness` | `name` and `model.modelId`; or its name, with `model`, `systemPrompt` or `allowedTools` |
    /// | `openclaw` | its name, also as `.json5`; a name that starts `openclaw`, with `agents` or `gateway`; `list`, `entries` or `defaults` in `agents`; `profile`, `alsoAllow` or `byProvider` in `tools` |
    /// | `zhin` | `trigger_rules`; or its name, with `entry_points` |
    /// | `skill` | its name; or, where the name has no extension, frontmatter with `name` and `description` |
    /// | `claude` | a file where Claude Code looks for it; JSON with `permissions` or hooks; or frontmatter with `name`, `description` and a key that a skill lacks, such as `model` |
    ///
    /// Except for `openclaw` and Markdown, keys count only in a `.json` file or a text that starts
    /// with `{`. `configName` and Zhin's keys outrank a name, and a name outranks other keys. A
    /// text that does not parse shows no keys. It still counts, so that its check fails, if it has
    /// a format's own name, holds `"configName"`, or is a `.json5` file that holds `agents`.
    pub fn detect(name: impl AsRef<Path>, text: &str) -> Option<Self> {
        Self::sure_of(&Sketch::new(&Files::Disk, name.as_ref(), text))
    }

    /// [`Subject::guess`] for the text of a file.
    pub(crate) fn guess(name: &Path, text: &str) -> Self {
        Self::nearest(&Sketch::new(&Files::Disk, name, text))
    }

    pub(crate) fn sure_of(sketch: &Sketch<'_>) -> Option<Self> {
        Self::likeliest(sketch, |format| format.adapter().is_sure(sketch))
    }

    fn nearest(sketch: &Sketch<'_>) -> Self {
        Self::likeliest(sketch, |_| true).unwrap_or(Self::Definition)
    }

    /// Of the formats that `qualify`, the one with the strongest clue, and of two the first.
    fn likeliest(sketch: &Sketch<'_>, qualifies: impl Fn(Self) -> bool) -> Option<Self> {
        let (mut best, mut strongest) = (None, None);
        for &format in Self::ALL {
            let mut clue = format.adapter().clue(sketch);
            if format.is_own_name(sketch.path) {
                clue = clue.max(Some(Clue::FileName));
            }
            if clue > strongest && qualifies(format) {
                (best, strongest) = (Some(format), clue);
            }
        }
        best
    }

    /// The name of its main document, if that has a fixed one.
    pub(crate) fn own_name(self) -> Option<&'static str> {
        self.adapter().main_files().first().copied()
    }

    /// Whether a file has the name of this format's main document, in whatever case.
    pub(crate) fn is_own_name(self, path: &Path) -> bool {
        let Some(own) = self.own_name() else { return false };
        path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(own))
    }

    /// The format whose main document has this file's name.
    pub(crate) fn by_file_name(path: &Path) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.is_own_name(path))
    }
}
