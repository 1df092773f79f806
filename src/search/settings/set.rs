use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::exclusion::Exclusion;
use super::{Settings, nearest_folder};
use crate::format::Options;
use crate::fs::Files;
use crate::openclaw::Release;
use crate::problem::{Pointer, Problem, Report};
use crate::search::fingerprint;

/// The settings files that one run has met, by their real folders. All paths here are real.
#[derive(Debug)]
pub(in crate::search) struct SettingsSet {
    files: Files,
    by_folder: BTreeMap<PathBuf, Settings>,
    /// Whether the files may exclude paths and accept warnings.
    may_hide: bool,
}

/// An entry that keeps something from reviews, so that a new one must be reviewed itself.
pub(in crate::search) struct HidingEntry<'a> {
    pub(in crate::search) pattern: &'a str,
    /// Stands for what it spares.
    pub(in crate::search) exceptions: String,
    pub(in crate::search) file: &'a Path,
    /// The real folder of that file.
    pub(in crate::search) folder: &'a Path,
    pub(in crate::search) pointer: Pointer,
    /// A finding has these words before the pattern, and `risk` after it.
    pub(in crate::search) verb: &'static str,
    pub(in crate::search) risk: &'static str,
}

impl SettingsSet {
    pub(in crate::search) fn new(files: &Files) -> Self {
        Self { files: files.clone(), by_folder: BTreeMap::new(), may_hide: true }
    }

    /// For a tree whose author is not to say what is checked.
    pub(in crate::search) fn hide_nothing(&mut self) {
        self.may_hide = false;
    }

    /// Loads the file that applies to a path, and gives its problems if it is new.
    pub(in crate::search) fn load_for(&mut self, path: &Path) -> Report {
        let Some(folder) = nearest_folder(&self.files, path) else { return Report::default() };
        if self.by_folder.contains_key(&folder) {
            return Report::default();
        }
        let (mut settings, report) = Settings::load(&self.files, folder.clone());
        if !self.may_hide {
            settings.exclusions.clear();
            settings.allowances.clear();
        }
        self.by_folder.insert(folder, settings);
        report
    }

    pub(in crate::search) fn nearest(&self, path: &Path) -> Option<&Settings> {
        path.ancestors().find_map(|folder| self.by_folder.get(folder))
    }

    /// `options`, with the release that applies at a path unless they name one.
    pub(in crate::search) fn options_at<'a>(
        &self,
        path: &Path,
        options: &'a Options,
    ) -> Cow<'a, Options> {
        match self.nearest(path).and_then(|settings| settings.release) {
            Some(release) if options.setting::<Release>().is_none() => {
                Cow::Owned(options.clone().release(release))
            }
            _ => Cow::Borrowed(options),
        }
    }

    pub(in crate::search) fn neutral_variables_at(&self, path: &Path) -> Arc<[String]> {
        self.nearest(path).map(|it| it.review.neutral_variables.clone()).unwrap_or_default()
    }

    pub(in crate::search) fn entries_that_hide(&self) -> Vec<HidingEntry<'_>> {
        let mut all = Vec::new();
        for Settings { exclusions, review, path: file, folder, .. } in self.by_folder.values() {
            // A `!` takes paths back from the patterns before it, so their order counts.
            let mut exceptions = Vec::new();
            for (index, Exclusion { pattern, .. }) in exclusions.iter().enumerate().rev() {
                if pattern.starts_with('!') {
                    exceptions.push(pattern.as_str());
                    continue;
                }
                let (pointer, exceptions) = (
                    Pointer::root().join("exclude").join(index),
                    fingerprint::of_text(&exceptions.join("\n")),
                );
                all.push(HidingEntry {
                    pattern,
                    exceptions,
                    file,
                    folder,
                    pointer,
                    verb: "did not read",
                    risk: "which may hold an agent",
                });
            }
            for (index, pattern) in review.neutral_variables.iter().enumerate() {
                let pointer = Pointer::root().join("review").join("neutral-variables").join(index);
                all.push(HidingEntry {
                    pattern,
                    exceptions: String::new(),
                    file,
                    folder,
                    pointer,
                    verb: "will pass any later change to",
                    risk: "which is now a neutral variable",
                });
            }
        }
        all
    }

    /// Whether a path is left out of the search of `area`, by itself or with one of its folders.
    pub(in crate::search) fn excludes(&self, path: &Path, area: &Path) -> bool {
        for settings in path.ancestors().filter_map(|folder| self.by_folder.get(folder)) {
            let is_below =
                |it: &&Path| *it != area && *it != settings.folder && it.starts_with(area);
            let mut places = path.ancestors().take_while(is_below);
            if places
                .any(|place| settings.excludes(place, place != path || self.files.is_folder(path)))
            {
                return true;
            }
            if area.starts_with(&settings.folder) {
                break;
            }
        }
        false
    }

    pub(in crate::search) fn accepts(&self, file: &Path, problem: &Problem) -> bool {
        self.nearest(file).is_some_and(|settings| settings.accepts(file, problem))
    }

    pub(in crate::search) fn unused(&self, searched: &[&Path], gives_advice: bool) -> Report {
        let mut report = Report::default();
        for settings in self.by_folder.values() {
            report.merge(settings.unused(&self.files, searched, gives_advice));
        }
        report
    }
}
