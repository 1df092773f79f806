//! Checking some files of a folder as a bundle.

use std::path::{Path, PathBuf};

use crate::bundle::{AgentFile, Draft, Folder, Neighbours};
use crate::format::{Format, Options, PathReport};
use crate::fs::{Root, Source, in_parallel, size_of_file};
use crate::problem::{Error, Report};

/// A report for each of `files`, by name and perhaps with its text, and for each other file that
/// they lead to by reference.
pub(super) fn check(
    folder: &Path,
    mut files: Vec<(PathBuf, Option<Source>)>,
    options: &Options,
) -> Result<Vec<PathReport>, Error> {
    let root = Root::open_parent(folder)?;
    let (mut drafts, mut neighbours) = (Vec::new(), Neighbours::default());
    let size = |(name, source): &(PathBuf, Option<Source>)| {
        size_of_file(&folder.join(name), source.as_ref())
    };
    let read = |(name, source): (PathBuf, _)| {
        root.check_budget()?;
        let draft = match source {
            Some(source) => Draft::of_source(&root, &name, source),
            None => Draft::read(&root.fork(), &name),
        };
        draft.condensed().within_budget(&root)
    };
    while !files.is_empty() {
        let new: Vec<_> = in_parallel(files, size, read).into_iter().collect::<Result<_, _>>()?;
        files = neighbours.of(&new, &root)?.into_iter().map(|name| (name, None)).collect();
        drafts.extend(new);
    }
    let folder = Folder::of(drafts);
    let reports = folder.check_files(options.skills.as_deref()).into_iter();
    let format = Format::Definition;
    let reported = |(file, report): (&AgentFile, Report)| PathReport {
        path: file.path().to_owned(),
        format,
        report: report.in_order_of_text(),
    };
    Ok(reports.map(reported).collect())
}
