//! Agents in Markdown that lie where their program does not look, as in a collection that people copy
//! from. A check leaves them alone. A review judges those that change.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Inventory;
use super::found::{Found, FoundDocument, HowToLoad};
use crate::adapter::Sketch;
use crate::format::Format;
use crate::fs::{FilePreview, Files, in_parallel};

/// Says whether the other side has the same file.
pub(super) type IsUnchanged<'a> = &'a (dyn Fn(&Path) -> bool + Sync);

impl Inventory {
    /// Adds the changed ones to what was found, and gives the Markdown files that have not changed.
    pub(super) fn add_strays(&mut self, is_unchanged: IsUnchanged<'_>) -> Vec<PathBuf> {
        let taken: HashSet<_> =
            self.found.iter().flat_map(|it| &it.documents).map(|it| &it.real).collect();
        let mut rest = std::mem::take(&mut self.markdown);
        rest.retain(|(_, real)| !taken.contains(real));
        let (unchanged, changed): (Vec<_>, Vec<_>) =
            rest.into_iter().partition(|(path, _)| is_unchanged(path));

        let files = &self.files;
        let stray = |(path, real): (PathBuf, PathBuf)| {
            let format = format_of(files, &path)?;
            let mut found = Found::new(files, path.clone(), real.clone(), format, HowToLoad::File);
            found.documents.push(FoundDocument::new(path, real, format));
            Some(Found { is_stray: true, ..found })
        };
        self.found.extend(in_parallel(changed, |_| 0, stray).into_iter().flatten());
        unchanged.into_iter().map(|(path, _)| path).collect()
    }
}

pub(super) fn format_of(files: &Files, path: &Path) -> Option<Format> {
    let preview = FilePreview::of(&files.read_bytes(path).ok()?);
    let sketch = Sketch::new(files, path, preview.text());
    Format::ALL.iter().copied().find(|format| format.adapter().is_stray(&sketch))
}
