//! What this crate loads although Zhin refuses, misreads or passes over it.
//!
//! A loader gives all of these as warnings, so that the file can be opened and mended. A check
//! makes errors of those that Zhin refuses.

use std::path::{Path, PathBuf};

use crate::fs::{Files, Source};
use crate::problem::{Code, Fix, Problem, Report};

/// How a file was saved. Zhin reads every file as UTF-8, and removes no byte order mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Saved {
    Utf8,
    /// UTF-8 with a byte order mark.
    Marked,
    Utf16,
}

impl Saved {
    pub(super) fn of(source: &Source) -> Self {
        if source.is_utf16() {
            Self::Utf16
        } else if source.has_byte_order_mark() {
            Self::Marked
        } else {
            Self::Utf8
        }
    }

    pub(super) fn of_text(text: &str) -> Self {
        if text.starts_with('\u{feff}') { Self::Marked } else { Self::Utf8 }
    }
}

/// A loader's report as that of a check.
pub(super) fn judged(report: Report) -> Report {
    report.denying(Code::REFUSED_BY_ZHIN)
}

/// The warning for a `fault` that stops Zhin, and not this crate.
pub(super) fn refused(fault: Problem) -> Problem {
    let message = format!("Zhin refuses the file: {}", fault.message());
    fault.reworded(Code::REFUSED_BY_ZHIN, message).into_warning()
}

/// For Markdown in UTF-16.
pub(super) fn garbled() -> Problem {
    Problem::new(Code::UNSEEN_BY_ZHIN, "the file is UTF-16, which Zhin reads as garbage")
        .with_help("save it as UTF-8")
        .with_fix(Fix::encoding())
        .into_warning()
}

/// For a link in the place of anything but an entry file.
pub(super) fn skipped_link() -> Problem {
    Problem::new(Code::UNSEEN_BY_ZHIN, "Zhin follows no link, and passes over this one")
        .with_help("put a copy in its place")
        .into_warning()
}

pub(super) fn linked_entry_file() -> Problem {
    let message = "Zhin follows no link, and refuses an agent whose entry file is one";
    Problem::new(Code::REFUSED_BY_ZHIN, message).with_help("put a copy in its place").into_warning()
}

/// Whether `folder` is a link in a folder named `holder`, where Zhin would come upon it.
pub(super) fn is_link_in(files: &Files, holder: &str, folder: &Path) -> bool {
    // A final `/` would make the system follow it.
    let folder: PathBuf = folder.components().collect();
    folder.parent().is_some_and(|parent| parent.ends_with(holder)) && files.is_link(&folder)
}
