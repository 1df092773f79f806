//! The fixes of all that a search has checked.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use indexmap::IndexMap;

use super::{Found, Outcome, Search, settings};
use crate::format::{Fixed, Format, Subject};
use crate::problem::work::{self, PROBLEM_BYTES, Run};
use crate::problem::{Code, Error, Problem, Report};

impl Search {
    /// Checks the agents, and fixes in memory each document that has something to fix and
    /// [may be written](Found::may_write). A warning that agentdef.toml accepts is left alone.
    ///
    /// What only other files show, such as a misspelt parent, may come to light once these are
    /// [saved](Fixed::save). To fix all, go on until this gives nothing.
    ///
    /// # Errors
    ///
    /// If an agentdef.toml has errors, as it may be meant to exclude something, or if there is more
    /// to fix than the [`Limits`](crate::Limits) allow.
    pub fn fix(&self) -> Result<Vec<Fixed>, Error> {
        let outcome = self.check();
        let mut faults = outcome.inventory().report.clone();
        faults.retain(|it| {
            it.code() == Code::TOO_LARGE
                || it.file().is_some_and(|it| it.ends_with(settings::FILE_NAME))
        });
        faults.ensure_valid()?;
        Run::current().apply(|| self.fix_all(&outcome))
    }

    fn fix_all(&self, outcome: &Outcome) -> Result<Vec<Fixed>, Error> {
        let settings = &outcome.inventory().settings;
        let mut known = HashMap::<_, Vec<_>>::new();
        for problem in outcome.report() {
            known.entry(problem.file()).or_default().push(problem.clone());
        }
        let is_accepted = |it: &Problem| {
            it.file().is_some_and(|file| settings.accepts(&self.files.place_of(file), it))
        };
        let (mut all, mut edited) = (Vec::new(), HashSet::new());
        for (path, (format, found)) in outcome.documents() {
            let own = known.remove(&Some(path));
            // A config's problems may lie in the files that it includes.
            let may_have_problems =
                own.is_some() || format.has_includes() || outcome.report().omitted() > 0;
            if !may_have_problems || !found.may_write(path, format) {
                continue;
            }
            let named = found.subject().filter(|subject| subject.source().is_some());
            let Some(subject) = named.cloned().or_else(|| Subject::open(&self.files, path).ok())
            else {
                continue;
            };
            let mut options =
                found.options(&settings.options_at(&self.files.place_of(path), &self.options));
            // A skill of a workspace is that format's, whichever other program loads it too.
            options.finds_hosts &= found.format == format;
            let skips = |it: &Problem| is_accepted(it) || outcome.is_in_excluded_file(it, found);
            let fixed = subject.fix_with(format, &options, &own.unwrap_or_default(), &skips)?;
            if let Some(refusal) = fixed.refusal() {
                return Err(Error::new(Report::from(refusal.clone())));
            }
            work::spend(fixed.mended().len() * PROBLEM_BYTES).map_err(|it| it.in_file(path))?;
            // Two configs may include one file.
            let is_first =
                fixed.edits().iter().all(|it| edited.insert(self.files.place_of(it.path())));
            if is_first && !fixed.edits().is_empty() {
                all.push(fixed);
            }
        }
        Ok(all)
    }
}

impl Outcome {
    /// The listed problems that [`Search::fix`] has a fix for.
    pub fn fixable(&self) -> impl Iterator<Item = &Problem> {
        self.fixes().into_iter().map(|(problem, _)| problem)
    }

    /// The files that have something to fix, and that [`Search::fix`] leaves, as they may be
    /// another program's. To have one fixed, name it.
    pub fn guessed(&self) -> Vec<&Path> {
        let has_fix: HashSet<_> = self.with_fix().filter_map(Problem::file).collect();
        let mut documents = self.documents();
        documents.retain(|path, (format, found)| {
            has_fix.contains(path) && !found.files.is_link(path) && !found.may_write(path, *format)
        });
        documents.into_keys().collect()
    }

    /// [`fixable`](Self::fixable), each with the format of its file.
    pub(super) fn fixes(&self) -> Vec<(&Problem, Format)> {
        if self.with_fix().next().is_none() {
            return Vec::new();
        }
        let documents = self.documents();
        // An included file may be written if the config may.
        let mut configs = HashMap::new();
        for checked in self.path_reports().iter().filter(|it| it.format.has_includes()) {
            let main = checked.path.join(checked.format.own_name().unwrap_or_default());
            let config =
                [&checked.path, &main].into_iter().find_map(|it| documents.get_key_value(&**it));
            let Some(config) = config else { continue };
            for file in checked.report.problems().iter().filter_map(Problem::file) {
                if !self.inventory().files.is_link(file) {
                    configs.insert(file, config);
                }
            }
        }
        let mut is_writable = HashMap::new();
        let mut fixes = Vec::new();
        for problem in self.with_fix() {
            let Some(file) = problem.file() else { continue };
            let document = documents.get_key_value(file).or(configs.get(file).copied());
            let Some((&path, &(format, found))) = document else { continue };
            if *is_writable.entry(path).or_insert_with(|| found.may_write(path, format))
                && (file == path || !self.is_in_excluded_file(problem, found))
            {
                fixes.push((problem, format));
            }
        }
        fixes
    }

    /// A file that a config includes is checked with it, even if agentdef.toml excludes that file.
    fn is_in_excluded_file(&self, problem: &Problem, found: &Found) -> bool {
        let (Some(file), Some(area)) = (problem.file(), found.area) else { return false };
        let inventory = self.inventory();
        found.format.has_includes()
            && inventory
                .settings
                .excludes(&inventory.files.place_of(file), &inventory.areas[area].real)
    }

    fn with_fix(&self) -> impl Iterator<Item = &Problem> {
        self.report().problems().iter().filter(|problem| problem.fix().is_some())
    }

    /// Each document, with its format and what it was found in.
    fn documents(&self) -> IndexMap<&Path, (Format, &Found)> {
        let mut documents = IndexMap::new();
        let mut folders = HashMap::new();
        for found in self.inventory().found() {
            if found.subject().is_some_and(|subject| subject.source().is_none()) {
                folders.insert(found.path(), found);
            }
            for (path, format) in found.documents().filter(|(path, _)| !folders.contains_key(path))
            {
                documents.entry(path).or_insert((format, found));
            }
        }
        // A folder that is given a format stands for the files that its reports name.
        for checked in self.path_reports() {
            let Some(&found) = checked.path.ancestors().find_map(|it| folders.get(it)) else {
                continue;
            };
            for file in
                checked.report.problems().iter().map(|it| it.file().unwrap_or(&checked.path))
            {
                // A format whose documents have no fixed name takes every file as its own.
                let format = match checked.format.own_name() {
                    None => Some(checked.format),
                    Some(_) => Format::by_file_name(file),
                };
                if let Some(format) = format {
                    documents.entry(file).or_insert((format, found));
                }
            }
        }
        documents
    }
}
