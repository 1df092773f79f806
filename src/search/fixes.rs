//! The fixes of all that a search has checked.

use std::collections::HashMap;
use std::path::Path;

use super::{Outcome, Search, places};
use crate::format::{Fixed, Format, Subject};
use crate::problem::{Error, Problem};

impl Search {
    /// Checks the agents, and fixes in memory each document that has something to fix. A warning
    /// that agentdef.toml accepts is left alone, and so is a link in a folder, which may lead out
    /// of it.
    ///
    /// What only other files show, such as a misspelt parent, may come to light once these are
    /// [saved](Fixed::save). To fix all, go on until this gives nothing.
    ///
    /// # Errors
    ///
    /// If an agentdef.toml has errors, as it may be meant to exclude something.
    pub fn fix(&self) -> Result<Vec<Fixed>, Error> {
        let outcome = self.check();
        let inventory = outcome.inventory();
        let mut faults = inventory.report.clone();
        faults
            .retain(|it| it.file().is_some_and(|file| file.ends_with(super::settings::FILE_NAME)));
        faults.ensure_valid()?;

        let mut known = HashMap::<_, Vec<_>>::new();
        for problem in outcome.report() {
            known.entry(problem.file()).or_default().push(problem.clone());
        }
        let is_accepted = |it: &Problem| {
            it.file().is_some_and(|file| inventory.settings.accepts(&places::real(file), it))
        };
        let (mut all, mut edited) = (Vec::new(), std::collections::HashSet::new());
        for (path, format, subject) in outcome.documents() {
            let own = known.remove(&Some(path));
            // A config's problems may lie in the files that it includes.
            if own.is_none() && format != Format::OpenClaw && outcome.report().omitted() == 0 {
                continue;
            }
            let Some(subject) = subject.cloned().or_else(|| Subject::from_path(path).ok()) else {
                continue;
            };
            let options = inventory.settings.options_at(&places::real(path), &self.options);
            let Ok(fixed) =
                subject.fix_with(format, &options, own.unwrap_or_default(), &is_accepted)
            else {
                continue;
            };
            // Two configs may include one file.
            let is_first =
                fixed.edits().iter().all(|edit| edited.insert(places::real(edit.path())));
            if is_first && !fixed.edits().is_empty() {
                all.push(fixed);
            }
        }
        Ok(all)
    }
}

impl Outcome {
    /// The listed problems that have a fix which [`Search::fix`] can reach, with the format of
    /// their files.
    pub(super) fn fixes(&self) -> impl Iterator<Item = (&Problem, Format)> {
        let mut formats: HashMap<_, _> =
            self.documents().map(|(path, format, _)| (path, format)).collect();
        let configs =
            self.path_reports().iter().filter(|checked| checked.format == Format::OpenClaw);
        let files = configs.flat_map(|it| &it.report).filter_map(Problem::file);
        formats.extend(files.filter(|file| !file.is_symlink()).map(|it| (it, Format::OpenClaw)));
        let with_fix = self.report().problems().iter().filter(|problem| problem.fix().is_some());
        with_fix.filter_map(move |problem| Some((problem, *formats.get(problem.file()?)?)))
    }

    /// The listed problems that [`Search::fix`] has a fix for.
    pub fn fixable(&self) -> impl Iterator<Item = &Problem> {
        self.fixes().map(|(problem, _)| problem)
    }

    /// Each with its text, if it was named. A folder that is given a format stands for the files
    /// that its reports name.
    fn documents(&self) -> impl Iterator<Item = (&Path, Format, Option<&Subject>)> {
        let found = self.inventory().found().iter().flat_map(|found| {
            let named = found.subject().filter(|subject| subject.source().is_some());
            found.documents().map(move |(path, format)| (path, format, named))
        });
        let is_folder_named = self
            .inventory()
            .found()
            .iter()
            .any(|it| it.subject().is_some() && it.source().is_none());
        let reported =
            self.path_reports().iter().filter(move |_| is_folder_named).flat_map(|checked| {
                let files =
                    checked.report.problems().iter().map(|it| it.file().unwrap_or(&checked.path));
                files.filter_map(|file| {
                    let own = Format::ALL.iter().copied().find(|format| format.is_own_name(file));
                    let format =
                        Some(checked.format).filter(|it| *it == Format::Definition).or(own)?;
                    Some((file, format, None))
                })
            });
        let mut seen = std::collections::HashSet::new();
        found.chain(reported).filter(move |(path, _, named)| {
            seen.insert(*path) && (named.is_some() || path.is_file() && !path.is_symlink())
        })
    }
}
