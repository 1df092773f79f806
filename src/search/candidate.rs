//! Telling whose file it is.

use std::path::{Path, PathBuf};

use super::area::Area;
use crate::adapter::Sketch;

use crate::format::Format;
use crate::fs::{FilePreview, Files, Source};
use crate::problem::Report;

/// A file that may be an agent's.
pub(super) struct CandidateFile {
    pub(super) real: PathBuf,
    /// `None` unless it is surely ours.
    pub(super) format: Option<Format>,
    /// The text of a definition. There are so many that a second read would show.
    pub(super) source: Option<Source>,
    /// Whether, though it is not surely ours, it has keys that would grant something if it were.
    pub(super) may_grant: bool,
}

impl CandidateFile {
    /// What is no regular file is never opened, so only its name can tell.
    pub(super) fn of_special(real: PathBuf) -> Self {
        Self { format: Format::by_file_name(&real), real, source: None, may_grant: false }
    }

    pub(super) fn of_file(real: PathBuf, area: &Area) -> Result<Self, Report> {
        let named = Format::by_file_name(&real);
        if let Some(is_named) = named.and_then(|format| format.adapter().is_told_by_path(&real)) {
            return Ok(Self {
                format: if is_named { named } else { None },
                real,
                source: None,
                may_grant: false,
            });
        }
        let has_companion = |format: &Format| {
            format
                .adapter()
                .companions()
                .iter()
                .any(|name| area.files.is_file(&real.with_file_name(name)))
        };
        let bytes = area.files.read_bytes(&real);
        let preview =
            FilePreview::of(&bytes.map_err(|it| Report::from(it).in_file(area.show(&real)))?);
        let (detected, may_grant) = detect(&area.files, &real, preview.text());
        let format = match detected {
            // Editors leave hidden copies, and a bundle has no hidden files.
            Some(Format::Definition) if is_hidden(&real) => None,
            Some(format) => Some(format),
            None => named.filter(has_companion),
        };
        let source = match preview {
            FilePreview::Whole(source) if format == Some(Format::Definition) => Some(source),
            _ => None,
        };
        Ok(Self { real, format, source, may_grant })
    }

    pub(super) fn is_well_known(&self) -> bool {
        crate::adapter::is_well_known(&self.real)
    }

    /// Whether its keys, name or folder may lead someone to think that it is checked.
    pub(super) fn is_where_agents_are(&self) -> bool {
        self.may_grant
            || Format::by_file_name(&self.real).is_some()
            || self.real.parent().is_some_and(|it| it.ends_with("agents"))
    }

    /// Whether a file that is not surely ours counts as a definition, given that it is in a bundle.
    pub(super) fn joins_bundle(&self, files: &Files) -> bool {
        if self.is_well_known() {
            return false;
        }
        // The bundle's check says what is wrong with one that cannot be read.
        if !files.is_file(&self.real) {
            return true;
        }
        let Ok(bytes) = files.read_bytes(&self.real) else { return true };
        let preview = FilePreview::of(&bytes);
        Format::Definition.adapter().is_meant_among_others(&Sketch::new(
            files,
            &self.real,
            preview.text(),
        ))
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// The format that it surely is, and else whether it may be meant as any.
fn detect(files: &Files, path: &Path, text: &str) -> (Option<Format>, bool) {
    // Most definitions have `configName` as their first key, and no later key could outweigh it.
    if text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with("\"configName\"")) {
        return (Some(Format::Definition), false);
    }
    let sketch = Sketch::new(files, path, text);
    (
        Format::sure_of(&sketch),
        Format::ALL.iter().any(|format| format.adapter().may_be_meant(&sketch)),
    )
}
