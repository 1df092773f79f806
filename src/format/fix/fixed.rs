use std::path::{Path, PathBuf};

use crate::format::Format;
use crate::fs::{self, FileEdit, Source};
use crate::problem::{Code, Error, Problem, Report};

/// A document with its problems fixed, in memory. `Debug` shows no text.
///
/// ```
/// use agent_definition::format::{Format, Options};
///
/// let fixed = Format::Definition.fix_text(r#"{"config_name": "a", "timeoutSeconds": "60",}"#, &Options::new());
/// assert_eq!(fixed.text(), r#"{"configName": "a", "timeoutSeconds": 60}"#);
/// assert_eq!(fixed.mended().len(), 3);
/// assert!(fixed.report().is_empty());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Fixed {
    pub(super) format: Format,
    pub(super) path: PathBuf,
    pub(super) source: Source,
    pub(super) is_on_disk: bool,
    pub(super) edits: Vec<FileEdit>,
    pub(super) mended: Vec<Problem>,
    pub(super) report: Report,
    /// Whether nothing was fixed, for the limit that the report starts with.
    pub(super) is_refused: bool,
}

impl Fixed {
    /// The document's new text.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// The same, with the encoding that it came in.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The files that change: the document's own, and those that it includes.
    pub fn edits(&self) -> &[FileEdit] {
        &self.edits
    }

    /// The problems whose fixes were applied. Each has its place in the text of its own pass.
    pub fn mended(&self) -> &[Problem] {
        &self.mended
    }

    /// The problems that the new text has by itself.
    pub fn report(&self) -> &Report {
        &self.report
    }

    #[cfg(feature = "search")]
    pub(crate) fn refusal(&self) -> Option<&Problem> {
        if self.is_refused { self.report.problems().first() } else { None }
    }

    /// The folder in which [`save`](Self::save) keeps a copy of the files as they were. There is one
    /// if an unsafe fix took something out, and could not leave it as a comment.
    pub fn backup_folder(&self) -> Option<PathBuf> {
        let has_comments =
            !self.format.adapter().grammar(self.text()).is_some_and(|it| it.is_json());
        let mut fixes = self.mended.iter().filter_map(Problem::fix);
        let loses_text = fixes.any(|fix| fix.may_lose_text(has_comments));
        if self.is_on_disk && loses_text { Some(fs::backup_folder(self.folder())) } else { None }
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Writes the [`edits`](Self::edits) and any [backup](Self::backup_folder), all or none.
    ///
    /// # Errors
    ///
    /// If the document is no file on the disk, or one of the files has changed since it was read or cannot be
    /// written.
    pub fn save(&self) -> Result<(), Error> {
        if !self.is_on_disk {
            return Err(
                Problem::new(Code::MISSING_FILE, "this text is from no file on the disk").into()
            );
        }
        match self.backup_folder() {
            Some(_) => fs::save_with_backup(self.folder(), &self.edits),
            None => fs::save(self.folder(), &self.edits),
        }
    }
}
