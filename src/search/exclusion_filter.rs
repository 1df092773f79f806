//! Taking out of reports what the user has left out or accepted.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::found::Found;
use super::inventory::Inventory;
use crate::adapter::ProblemOwner;
use crate::format::{Format, PathReport};
use crate::fs::IgnoreRules;
use crate::fs::NEVER_ENTERED;
use crate::problem::{Problem, Report};

pub(super) struct ExclusionFilter<'a> {
    inventory: &'a Inventory,
    real_paths: HashMap<PathBuf, PathBuf>,
    /// The .gitignore files of each area, once they are needed.
    ignored: HashMap<usize, IgnoreRules>,
    /// For a format, the documents of all others and their folders, once they are needed.
    of_other_formats: HashMap<Format, HashSet<&'a Path>>,
    pub(super) accepted: usize,
}

impl<'a> ExclusionFilter<'a> {
    pub(super) fn new(inventory: &'a Inventory) -> Self {
        let (real_paths, ignored, of_other_formats) = Default::default();
        Self { inventory, real_paths, ignored, of_other_formats, accepted: 0 }
    }

    pub(super) fn sift(&mut self, found: &Found, checked: &mut [PathReport]) {
        for PathReport { path, report, .. } in checked {
            report.retain(|problem| {
                let file = problem.file().unwrap_or(path);
                !self.is_left_out(found, file, problem) && !self.accepts(file, problem)
            });
        }
    }

    /// All reports as one. Two things may lead to one file, whose problems then count once.
    pub(super) fn merge(&mut self, reports: &[PathReport]) -> Report {
        let (mut all, mut first_in) = (Report::default(), HashMap::new());
        for (index, checked) in reports.iter().enumerate() {
            let mut report = checked.report.clone().in_file(&checked.path);
            report.retain(|it| {
                let file = self.real(it.file().unwrap_or(&checked.path)).to_owned();
                let same = (file, it.location(), it.severity(), it.sentence());
                *first_in.entry(same).or_insert(index) == index
            });
            all.merge(report);
        }
        all
    }

    /// Projects and workspaces read their own harnesses, packages and skills, of which some may be
    /// left out. What a checked agent needs, such as its prompt, parent or include, never is.
    fn is_left_out(&mut self, found: &Found, file: &Path, problem: &Problem) -> bool {
        let Some(area) = found.area else { return false };
        match found.format.adapter().owner_of(&found.files, &found.path, file, problem) {
            ProblemOwner::Whole => false,
            ProblemOwner::Listed(document) => self.is_excluded(&document, area),
            ProblemOwner::Discovered(document) => self.is_unwalked(&document, area),
            ProblemOwner::PassedOver => {
                self.is_unwalked(file, area) || self.is_of_other_format(file, found.format)
            }
        }
    }

    fn is_unwalked(&mut self, file: &Path, area: usize) -> bool {
        NEVER_ENTERED.iter().any(|name| file.ends_with(name))
            || self.is_excluded(file, area)
            || self.is_ignored(file, area)
    }

    fn is_excluded(&mut self, file: &Path, area: usize) -> bool {
        let inventory = self.inventory;
        inventory.settings.excludes(self.real(file), &inventory.areas[area].real)
    }

    fn is_ignored(&mut self, file: &Path, index: usize) -> bool {
        let area = &self.inventory.areas[index];
        let Ok(inside) = file.strip_prefix(&area.shown) else { return false };
        let rules = self.ignored.entry(index).or_insert_with(|| area.walk().ignore_rules());
        rules.ignores(inside, area.files.is_folder(file))
    }

    fn is_of_other_format(&mut self, file: &Path, format: Format) -> bool {
        let (real, all) = (self.real(file).to_owned(), &self.inventory.found);
        let others = self.of_other_formats.entry(format).or_insert_with(|| {
            let own = [Some(format), format.of_belongings()];
            let others = all.iter().filter(|it| !own.contains(&Some(it.format)));
            others.flat_map(|it| &it.documents).flat_map(|it| it.real.ancestors()).collect()
        });
        others.contains(&*real)
    }

    fn accepts(&mut self, file: &Path, problem: &Problem) -> bool {
        let settings = &self.inventory.settings;
        let is_accepted = settings.accepts(self.real(file), problem);
        self.accepted += usize::from(is_accepted);
        is_accepted
    }

    fn real(&mut self, file: &Path) -> &Path {
        self.real_paths
            .entry(file.to_owned())
            .or_insert_with(|| self.inventory.files.place_of(file))
    }
}
