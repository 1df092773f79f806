//! Reading the files that a search has picked in a folder, as a bundle.

use crate::adapter::{Load, Options, Problems, SelectedFile, Subject};
use crate::bundle::{Draft, Folder, Neighbours};
use crate::fs::{Root, in_parallel};
use crate::problem::Error;

/// Loads `picked`, and each other file that they lead to by reference.
pub(super) fn load(
    subject: &Subject,
    picked: &[SelectedFile],
    options: &Options,
) -> Result<Load, Error> {
    let root = Root::open_parent(&subject.files, &subject.path)?;
    let size = |file: &SelectedFile| {
        subject.files.size_of(&subject.path.join(&file.name), file.source.as_ref())
    };
    let read = |SelectedFile { name, source }| {
        root.check_budget()?;
        let draft = match source {
            Some(source) => Draft::of_source(&root, &name, source),
            None => Draft::read(&root.fork(), &name),
        };
        if options.wants_only_problems {
            draft.condensed().within_budget(&root)
        } else {
            draft.held(&root)
        }
    };
    let (mut unread, mut drafts) = (picked.to_vec(), Vec::new());
    let mut neighbours = Neighbours::default();
    while !unread.is_empty() {
        let new: Vec<_> = in_parallel(unread, size, read).into_iter().collect::<Result<_, _>>()?;
        let names = neighbours.of(&new, &root)?;
        unread = names.into_iter().map(|name| SelectedFile { name, source: None }).collect();
        drafts.extend(new);
    }
    let folder = Folder::of(drafts);
    let reports = folder.reports(options).into_iter();
    let problems =
        Problems::ByFile(reports.map(|(path, report)| (path, report.in_order_of_text())).collect());
    if options.wants_only_problems {
        return Ok(Load { problems, contents: None });
    }
    Ok(Load { problems, contents: Some(Box::new(folder)) })
}
