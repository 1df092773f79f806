use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use super::exclusion_filter::ExclusionFilter;
use super::found::{Found, HowToLoad};
use super::inventory::{Inventory, nothing_found};
use super::progress::Counters;
use super::settings::SettingsSet;
use crate::format::{Format, Options, PathReport};
use crate::fs::in_parallel;
use crate::problem::work::{self, PROBLEM_BYTES};
use crate::problem::{Error, Problem, Report};

/// What a [`Search`](super::Search) found, and the problems in it.
#[derive(Debug)]
#[must_use]
pub struct Outcome {
    inventory: Inventory,
    reports: Vec<PathReport>,
    report: Report,
    counts: Vec<(Format, usize)>,
    accepted: usize,
}

impl Outcome {
    /// What was found. Its report also has the entries of agentdef.toml that had no effect.
    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    /// A report for each file of a bundle, and for each other thing that was found.
    pub fn path_reports(&self) -> &[PathReport] {
        &self.reports
    }

    /// The problems of the search and of all that it found, each once and with its file. This is
    /// the one to pass or fail on. To fail on warnings, look at [`Report::omitted`] too: those
    /// that are not listed cannot be accepted.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// How many documents were read, for each format that had any.
    pub fn counts(&self) -> impl Iterator<Item = (Format, usize)> {
        self.counts.iter().copied().filter(|(_, count)| *count > 0)
    }

    /// How many warnings agentdef.toml accepted. They are in no report.
    pub fn accepted(&self) -> usize {
        self.accepted
    }

    pub(super) fn of(mut inventory: Inventory, options: &Options, counters: &Counters) -> Self {
        let check = |found: &mut Found| {
            if work::check().is_err() {
                return Ok(Vec::new());
            }
            let checked = check(found, &inventory.settings, options);
            let problems = checked.iter().flatten().map(|it| it.report.problems().len());
            let _ = work::spend(problems.sum::<usize>() * PROBLEM_BYTES);
            counters.checked.fetch_add(found.documents.len(), Relaxed);
            checked
        };
        // One file is not worth starting threads for.
        let checked: Vec<_> = match inventory.found.as_mut_slice() {
            [only] => vec![check(only)],
            all => in_parallel(all.iter_mut().collect(), |found| found.bytes(), check),
        };

        if let Err(problem) = work::check() {
            return Self::refused(inventory, problem);
        }
        let (mut reports, mut of_search) = (Vec::new(), Report::default());
        let mut counts: Vec<_> = Format::ALL.iter().map(|format| (*format, 0)).collect();
        let mut filter = ExclusionFilter::new(&inventory);
        for (found, checked) in inventory.found.iter().zip(checked) {
            let Ok(mut checked) = checked else {
                of_search.merge(nothing_found(&found.path).with_optional_help(None).into());
                continue;
            };
            filter.sift(found, &mut checked);
            for (format, count) in &mut counts {
                *count += documents_read(found, *format, &checked);
            }
            reports.extend(checked);
        }
        let (of_agents, accepted) = (filter.merge(&reports), filter.accepted);

        let searched: Vec<_> = inventory.areas.iter().map(|area| &*area.real).collect();
        of_search.merge(inventory.settings.unused(&searched, options.gives_advice));
        inventory.report.merge(of_search);
        // A reference may have led to a file that had been passed over.
        if !inventory.passed_over.is_empty() {
            let read: HashSet<_> = reports.iter().map(|checked| &checked.path).collect();
            inventory.passed_over.retain(|path| !read.contains(path));
        }
        let mut report = inventory.report.clone();
        report.merge(of_agents);
        Self { inventory, reports, report, counts, accepted }
    }

    /// Which files were checked before the limit was reached is chance, so none is reported.
    fn refused(mut inventory: Inventory, problem: Problem) -> Self {
        let place = inventory.areas.first().map(|area| area.shown.as_path());
        let place = place.or(inventory.found.first().map(Found::path)).unwrap_or(Path::new(""));
        inventory.report.push(problem.in_file(place));
        let report = inventory.report.clone();
        Self { inventory, reports: Vec::new(), report, counts: Vec::new(), accepted: 0 }
    }
}

fn check(
    found: &mut Found,
    all: &SettingsSet,
    options: &Options,
) -> Result<Vec<PathReport>, Error> {
    found.check(&all.options_at(&found.real, options))
}

fn documents_read(found: &Found, format: Format, checked: &[PathReport]) -> usize {
    match found.plan {
        HowToLoad::Unreadable(_) => 0,
        // A bundle has a report for each file, also for those that only a reference led to.
        _ if found.format == Format::Definition && format == found.format => checked.len(),
        _ => {
            let is_counted =
                |path| format.adapter().collection().is_none_or(|it| it.is_counted(path));
            found.documents().filter(|(path, own)| *own == format && is_counted(path)).count()
        }
    }
}
