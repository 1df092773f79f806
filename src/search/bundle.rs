//! Reading some files of a folder as a bundle.

use std::path::{Path, PathBuf};

use crate::bundle::{AgentFile, Draft, Folder, Neighbours};
use crate::format::{Format, Options, PathReport};
use crate::fs::{Root, Source, in_parallel, size_of_file};
use crate::problem::{Error, Report};

/// Files by name, each perhaps with its text.
pub(super) type Files = Vec<(PathBuf, Option<Source>)>;

/// A report for each of `files`, and for each other file that they lead to by reference.
pub(super) fn check(
    folder: &Path,
    files: Files,
    options: &Options,
) -> Result<Vec<PathReport>, Error> {
    let folder = read_with(folder, files, |draft, root| draft.condensed().within_budget(root))?;
    let reports = folder.check_files(options.skills.as_deref()).into_iter();
    let format = Format::Definition;
    let reported = |(file, report): (&AgentFile, Report)| PathReport {
        path: file.path().to_owned(),
        format,
        report: report.in_order_of_text(),
    };
    Ok(reports.map(reported).collect())
}

/// The same files, each with its whole definition.
pub(super) fn read(folder: &Path, files: Files) -> Result<Folder, Error> {
    read_with(folder, files, Draft::held)
}

fn read_with(
    folder: &Path,
    mut files: Files,
    keep: fn(Draft, &Root) -> Result<Draft, Error>,
) -> Result<Folder, Error> {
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
        keep(draft, &root)
    };
    while !files.is_empty() {
        let new: Vec<_> = in_parallel(files, size, read).into_iter().collect::<Result<_, _>>()?;
        files = neighbours.of(&new, &root)?.into_iter().map(|name| (name, None)).collect();
        drafts.extend(new);
    }
    Ok(Folder::of(drafts))
}
