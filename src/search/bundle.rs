//! Checking some files of a folder as a bundle.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::bundle::{AgentFile, Draft, Folder, stem};
use crate::format::{Format, Options, PathReport};
use crate::fs::{Root, Source};
use crate::problem::{Error, Report};

/// A report for each of `files`, by name and perhaps with its text, and for each other file that
/// they lead to by reference.
pub(super) fn check(
    folder: &Path,
    mut files: Vec<(PathBuf, Option<Source>)>,
    options: &Options,
) -> Result<Vec<PathReport>, Error> {
    let root = Root::open_parent(folder)?;
    let (mut drafts, mut asked) = (Vec::new(), HashSet::new());
    let mut listing = None;
    while !files.is_empty() {
        let read = |root: &mut Root, (name, source): (PathBuf, _)| match source {
            Some(source) => Draft::of_source(root, &name, source).condensed(),
            None => Draft::read(root, &name).condensed(),
        };
        let unread = std::mem::take(&mut files).into_par_iter();
        let new: Vec<_> = unread.map_init(|| root.fork(), read).collect();
        root.check_budget()?;
        asked.extend(new.iter().map(|draft| draft.stem.clone()));
        for key in new.iter().flat_map(references) {
            if asked.contains(key) {
                continue;
            }
            asked.insert(key.to_owned());
            if listing.is_none() {
                listing = Some(files_by_key(&root)?);
            }
            files.extend(listing.as_mut().and_then(|all| all.remove(key)).map(|name| (name, None)));
        }
        drafts.extend(new);
    }
    drafts.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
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

fn references(draft: &Draft) -> impl Iterator<Item = &str> {
    draft.agent.iter().flat_map(|agent| {
        let sub_agents = agent.sub_agents().iter().map(|sub_agent| &sub_agent.agent_key);
        agent.parent_agent_key.value().into_iter().chain(sub_agents).map(|key| key.as_str())
    })
}

fn files_by_key(root: &Root) -> Result<HashMap<String, PathBuf>, Error> {
    let names = root.list(&root.top())?.into_iter().map(PathBuf::from);
    Ok(names.filter_map(|name| Some((stem(&name)?, name))).collect())
}
