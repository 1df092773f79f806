use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::area::Area;
use super::candidate::CandidateFile;
use super::collections;
use super::foreign::ForeignFile;
use super::found::{Found, FoundDocument, HowToLoad};
use super::group::AreaGroups;
use super::progress::Counters;
use super::settings::{self, SettingsSet};
use super::walk::{EntryKind, WalkEntry, walk};
use crate::format::{Format, Subject};
use crate::fs::{Files, Source, in_parallel};
use crate::problem::{Code, Error, Problem, Report, work};

/// Past this, the texts that were read to find agents are read again to check them.
const MAX_KEPT_BYTES: usize = 64 << 20;

/// What a [`Search`](super::Search) found.
#[derive(Debug)]
pub struct Inventory {
    pub(super) files: Files,
    pub(super) found: Vec<Found>,
    pub(super) passed_over: Vec<PathBuf>,
    /// The links to folders within the search, and its .gitignore files.
    pub(super) signposts: Vec<PathBuf>,
    pub(super) foreign: Vec<(PathBuf, ForeignFile)>,
    /// The Markdown files of no format's own name, each with its real path.
    pub(super) markdown: Vec<(PathBuf, PathBuf)>,
    /// Those of `passed_over` that are links to folders.
    pub(super) links_out: Vec<PathBuf>,
    /// The real paths that are left out, where no .gitignore file is to be read.
    pub(super) ignored: Option<Arc<HashSet<PathBuf>>>,
    pub(super) report: Report,
    pub(super) areas: Vec<Area>,
    pub(super) settings: SettingsSet,
    kept_bytes: AtomicUsize,
}

impl Inventory {
    /// What there is to check, in the order of the paths that were given, and within a folder in
    /// the order of its own paths.
    pub fn found(&self) -> &[Found] {
        &self.found
    }

    /// What might have been taken for an agent's, and is not checked: other programs' JSON in a
    /// bundle, in a folder called `agents` or under a format's own name, what Zhin would not read,
    /// and links to folders outside the search.
    ///
    /// In a bundle, a `.json` file counts as a definition if it does not parse, has a key of a
    /// definition other than `description` and `skills`, or has no foreign key. Well-known names
    /// such as `package.json` and `tsconfig.json` do not. A searched folder in which nothing else
    /// is found counts as a bundle or, if it has Markdown with a subagent's keys, as subagents.
    pub fn passed_over(&self) -> &[PathBuf] {
        &self.passed_over
    }

    /// The agents and settings of programs that this crate does not read, such as Copilot's, Cursor's
    /// and Codex's.
    pub fn not_read(&self) -> impl Iterator<Item = &Path> {
        self.foreign.iter().map(|(path, _)| path.as_path())
    }

    /// The problems of the search itself, each with its file: faults in agentdef.toml, what could
    /// not be looked into, and a folder with no agent.
    pub fn report(&self) -> &Report {
        &self.report
    }

    pub(super) fn empty(files: &Files, ignored: Option<Arc<HashSet<PathBuf>>>) -> Self {
        let (
            found,
            passed_over,
            signposts,
            foreign,
            markdown,
            links_out,
            report,
            areas,
            kept_bytes,
        ) = Default::default();
        let (files, settings) = (files.clone(), SettingsSet::new(files));
        Self {
            files,
            found,
            passed_over,
            signposts,
            foreign,
            markdown,
            links_out,
            ignored,
            report,
            areas,
            settings,
            kept_bytes,
        }
    }

    /// Whether git has listed a real path as one that it ignores.
    pub(super) fn is_ignored(&self, real: &Path) -> bool {
        self.ignored.as_ref().is_some_and(|ignored| real.ancestors().any(|it| ignored.contains(it)))
    }

    /// Searches the folders that links lead to, where those are a part of the same tree, and not of this machine.
    pub(super) fn follow_links_out(&mut self, counters: &Counters) {
        let searched = self.areas.len();
        while let Some(link) = self.links_out.pop() {
            let (files, real) = (&self.files, self.files.place_of(&link));
            let is_of_tree = match files.repository_of(&self.areas[0].real) {
                Some(top) => real.starts_with(top),
                None => {
                    files.read_link(&link).is_ok_and(|target| target.is_relative())
                        && !self.areas[0].real.starts_with(&real)
                }
            };
            if is_of_tree && !self.areas.iter().any(|area| real.starts_with(&area.real)) {
                self.add_folder(&link, counters);
            }
        }
        if self.areas.len() > searched {
            self.drop_repeats();
        }
    }

    pub(super) fn add_folder(&mut self, folder: &Path, counters: &Counters) {
        let area = Area::new(&self.files, folder, self.ignored.clone());
        self.report.merge(self.settings.load_for(&area.real));
        let walked = walk(&area, self.settings.nearest(&area.real), counters);
        let walked = self.under_inner_settings(walked, &area);
        let collections = collections::among(&walked, &area, &self.settings);
        let candidates = self.identify(walked, &area);
        let AreaGroups { mut found, passed_over, .. } =
            AreaGroups::of(&area, candidates, &collections);
        found.extend(collections);
        if found.is_empty() {
            found.extend(collections::whole_area(&area, &self.settings));
        }
        found.sort_by(|a, b| (&a.real, a.format.as_str()).cmp(&(&b.real, b.format.as_str())));
        if found.is_empty() {
            self.report.merge(nothing_found(&area.shown).into());
        }
        let index = Some(self.areas.len());
        self.found.extend(found.into_iter().map(|found| Found { area: index, ..found }));
        self.passed_over.extend(passed_over);
        self.areas.push(area);
    }

    /// Loads the settings files further in, and leaves out what they exclude.
    fn under_inner_settings(&mut self, mut walked: Vec<WalkEntry>, area: &Area) -> Vec<WalkEntry> {
        let files = walked.iter().filter(|it| matches!(it.kind, EntryKind::Settings));
        let mut folders: Vec<_> = files.filter_map(|it| it.real.parent()).collect();
        folders.retain(|folder| *folder != area.real);
        if folders.is_empty() {
            return walked;
        }
        // An outer file may exclude an inner one.
        folders.sort();
        for folder in folders {
            if !self.settings.excludes(&folder.join(settings::FILE_NAME), &area.real) {
                self.report.merge(self.settings.load_for(folder));
            }
        }
        walked.retain(|it| !self.settings.excludes(&it.real, &area.real));
        walked
    }

    fn identify(&mut self, walked: Vec<WalkEntry>, area: &Area) -> Vec<CandidateFile> {
        let links = walked.iter().filter(|it| matches!(it.kind, EntryKind::LinkOut));
        let links: Vec<_> = links.map(|link| area.show(&link.real)).collect();
        self.passed_over.extend(links.iter().cloned());
        self.links_out.extend(links);
        for WalkEntry { real, kind } in &walked {
            match kind {
                EntryKind::Foreign(file) => self.foreign.push((area.show(real), *file)),
                EntryKind::Markdown => self.markdown.push((area.show(real), real.clone())),
                _ => {}
            }
        }
        let signposts = walked.iter().filter(|it| matches!(it.kind, EntryKind::Signpost));
        self.signposts.extend(signposts.map(|it| area.show(&it.real)));
        let look = |WalkEntry { real, kind }| match kind {
            EntryKind::File => {
                Some(CandidateFile::of_file(real, area).map(|it| self.keep_if_room(it)))
            }
            // A link's text is not kept, as its check must open it to see where it leads.
            EntryKind::Link => {
                // Many links may lead to one large file.
                work::spend(area.files.size_of(&real, None) as usize).ok()?;
                Some(
                    CandidateFile::of_file(real, area)
                        .map(|it| CandidateFile { source: None, ..it }),
                )
            }
            EntryKind::Special => Some(Ok(CandidateFile::of_special(real))),
            EntryKind::Unreadable(report) => Some(Err(report.in_file(area.show(&real)))),
            EntryKind::Settings
            | EntryKind::Collection(_)
            | EntryKind::Foreign(_)
            | EntryKind::Markdown
            | EntryKind::LinkOut
            | EntryKind::Signpost => None,
        };
        // Asking for each size would slow the search, and a look builds no values of plain JSON.
        let all = in_parallel(walked, |_| 0, look);
        let mut candidates = Vec::with_capacity(all.len());
        for looked in all.into_iter().flatten() {
            match looked {
                Ok(candidate) => candidates.push(candidate),
                Err(report) => self.report.merge(report),
            }
        }
        candidates
    }

    fn keep_if_room(&self, mut candidate: CandidateFile) -> CandidateFile {
        let has_room = |source: &Source| {
            self.kept_bytes.fetch_add(source.text().len(), Relaxed) + source.text().len()
                <= MAX_KEPT_BYTES
        };
        candidate.source = candidate.source.filter(has_room);
        candidate
    }

    /// A path that is taken as it is, in `format` or else the nearest.
    pub(super) fn add_named(
        &mut self,
        path: &Path,
        subject: Result<Subject, Error>,
        format: Option<Format>,
    ) {
        let real = self.files.place_of(path);
        self.report.merge(self.settings.load_for(&real));
        let has_named_format = format.is_some();
        let (format, plan) = match subject {
            Ok(subject) => (format.unwrap_or_else(|| subject.guess()), HowToLoad::Named(subject)),
            Err(error) => (format.unwrap_or(Format::Definition), HowToLoad::Unreadable(error)),
        };
        let mut found = Found::new(&self.files, path.to_owned(), real.clone(), format, plan);
        found.has_named_format = has_named_format;
        if found.subject().is_some_and(|it| it.source().is_none())
            && format.adapter().collection().is_some()
        {
            found.documents = collections::documents(&found);
        } else if found.subject().is_some() {
            found.documents.push(FoundDocument::new(path.to_owned(), real, format));
        }
        self.found.push(found);
    }

    /// Drops what a search of another of the paths has found too, alone or as part of more.
    pub(super) fn drop_repeats(&mut self) {
        let mut order: Vec<_> = (0..self.found.len()).collect();
        // The larger first. Of two with the same documents, the outer one checks more.
        order.sort_by_key(|&index| {
            let Found { area, documents, real, .. } = &self.found[index];
            (area.is_none(), Reverse(documents.len()), real.as_os_str().len())
        });
        let (mut searched, mut is_repeat) = (HashSet::new(), vec![false; order.len()]);
        for index in order {
            let found = &self.found[index];
            let documents = || found.documents.iter().map(|it| (&it.real, it.format));
            is_repeat[index] =
                !found.documents.is_empty() && documents().all(|it| searched.contains(&it));
            if found.area.is_some() {
                searched.extend(documents());
            }
        }
        let mut is_repeat = is_repeat.into_iter();
        self.found.retain(|_| is_repeat.next() == Some(false));
        let mut seen = HashSet::new();
        self.passed_over.retain(|path| seen.insert(self.files.place_of(path)));
        self.foreign.retain(|(path, _)| seen.insert(self.files.place_of(path)));
    }
}

pub(super) fn nothing_found(folder: &Path) -> Problem {
    Problem::new(Code::NOTHING_FOUND, "the folder holds no KEY.json file, nor any other agent")
        .with_help(
            "to check what .gitignore or agentdef.toml leaves out, name the file or the format",
        )
        .in_file(folder)
}
