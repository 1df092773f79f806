//! Taking out of reports what the user has left out or accepted.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use ignore::IncrementalIgnore;

use super::found::Found;
use super::inventory::Inventory;
use super::places;
use crate::format::{Format, PathReport};
use crate::problem::{Code, Problem};

pub(super) struct Sieve<'a> {
    inventory: &'a Inventory,
    real_paths: HashMap<PathBuf, PathBuf>,
    /// The .gitignore files of each area, once they are needed.
    ignored: HashMap<usize, Vec<IncrementalIgnore>>,
    /// The documents that are not Zhin's, and their folders, once they are needed.
    of_other_formats: Option<HashSet<&'a Path>>,
    pub(super) accepted: usize,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(inventory: &'a Inventory) -> Self {
        let (real_paths, ignored) = Default::default();
        Self { inventory, real_paths, ignored, of_other_formats: None, accepted: 0 }
    }

    pub(super) fn sift(&mut self, found: &Found, checked: &mut Vec<PathReport>) {
        // Only a reference leads a bundle to more files than were found.
        if let Some(area) = found.area.filter(|_| checked.len() > found.documents.len().max(1)) {
            checked.retain(|file| !self.is_excluded(&file.path, area));
        }
        for PathReport { path, report, .. } in checked {
            report.retain(|problem| {
                let file = problem.file().unwrap_or(path);
                !self.is_left_out(found, file, problem) && !self.accepts(file, problem)
            });
        }
    }

    /// Projects and workspaces read their own parts. Any fault in an include spoils its config, so
    /// it always counts.
    fn is_left_out(&mut self, found: &Found, file: &Path, problem: &Problem) -> bool {
        let Some(area) = found.area else { return false };
        match found.format {
            Format::AgentCore => self.is_excluded(file, area),
            Format::Zhin => {
                self.is_excluded(file, area)
                    || self.is_ignored(file, area)
                    || (problem.code() == Code::SKIPPED && self.is_of_other_format(file))
            }
            _ => false,
        }
    }

    fn is_excluded(&mut self, file: &Path, area: usize) -> bool {
        let inventory = self.inventory;
        inventory.settings.excludes(self.real(file), &inventory.areas[area].real)
    }

    fn is_ignored(&mut self, file: &Path, index: usize) -> bool {
        let area = &self.inventory.areas[index];
        let Ok(inside) = file.strip_prefix(&area.shown) else { return false };
        let matchers = self.ignored.entry(index).or_insert_with(|| area.walker().build_matchers());
        matchers.iter_mut().any(|matcher| matcher.matched(inside, file.is_dir()).is_ignore())
    }

    fn is_of_other_format(&mut self, file: &Path) -> bool {
        let (real, all) = (self.real(file).to_owned(), &self.inventory.found);
        let others = self.of_other_formats.get_or_insert_with(|| {
            let others = all.iter().filter(|it| !matches!(it.format, Format::Zhin | Format::Skill));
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
        self.real_paths.entry(file.to_owned()).or_insert_with(|| places::real(file))
    }
}
