//! All that may bear on access and that a search did not read, for a review to see whether it changes.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::foreign::ForeignFile;
use super::{Found, Inventory, fingerprint, mentions};
use crate::access::{Unread, UnreadKind, code, quote};
use crate::adapter::{Extent, SideFile, SideRole};
use crate::format::Format;
use crate::fs::{Files, with_slashes};
use crate::problem::{Code, Problem, Report};

/// Marks the [`Unread`] of a file that could not be opened.
pub(super) const UNREADABLE: &str = "unreadable";

pub(super) struct UnreadList<'a> {
    inventory: &'a Inventory,
    extent: &'a Extent,
    /// Stands for the content of a file that cannot be read. The two sides have different ones.
    side: &'a str,
    pub(super) all: Vec<Unread>,
}

impl<'a> UnreadList<'a> {
    pub(super) fn new(inventory: &'a Inventory, extent: &'a Extent, side: &'a str) -> Self {
        Self { inventory, extent, side, all: Vec::new() }
    }

    /// What the search itself has left aside. `skips` says which real paths do not count.
    pub(super) fn add_search(&mut self, skips: &dyn Fn(&Path) -> bool) {
        let Inventory { files, passed_over, signposts, foreign, report, .. } = self.inventory;
        for path in passed_over.iter().chain(signposts).filter(|it| !skips(&files.place_of(it))) {
            let words = if path.ends_with(".gitignore") {
                format!("did not read what {} leaves out, which may hold an agent", self.name(path))
            } else {
                format!("did not read {}, which may hold an agent", self.name(path))
            };
            let content = match files.read_link(path) {
                Ok(target) if files.is_folder(path) => with_slashes(&target),
                _ => self.content(path),
            };
            self.add(UnreadKind::Agent, path, words, Some(content));
        }
        for (path, file) in foreign {
            self.add_foreign(path, *file);
        }
        self.add_settings();
        self.add_faults(None, report, &HashSet::new());
    }

    fn add_foreign(&mut self, path: &Path, ForeignFile { program, is_agent }: ForeignFile) {
        let files = &self.inventory.files;
        let content = match (files.read(path), path.extension().and_then(|end| end.to_str())) {
            (Ok(source), Some("md"))
                if path.to_string_lossy().ends_with(".prompt.md")
                    && !source.text().contains("\ntools:") =>
            {
                None
            }
            (Ok(source), Some("md")) => Some(fingerprint::of_frontmatter(source.text())),
            (Ok(source), Some("json")) => Some(fingerprint::of_json(source.text())),
            _ => Some(self.content(path)),
        };
        let (kind, what) = if is_agent {
            (UnreadKind::Agent, "an agent")
        } else {
            (UnreadKind::Settings, "a file")
        };
        self.add(
            kind,
            path,
            format!("does not read {}, which is {what} of {program}", self.name(path)),
            content,
        );

        if path.extension().is_some_and(|end| end == "json")
            && path.to_string_lossy().contains("hooks")
        {
            let own_folder = path.ancestors().find(|it| {
                it.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
            });
            let project = own_folder.and_then(Path::parent).unwrap_or(Path::new(""));
            for script in mentions::of(files, path, project, mentions::SCRIPTS) {
                let words = format!(
                    "does not read {}, which a hook of {program} may run",
                    self.name(&script)
                );
                self.add(
                    UnreadKind::Script(self.extent.inside(path)),
                    &script,
                    words,
                    Some(self.content(&script)),
                );
            }
        }
    }

    fn add_settings(&mut self) {
        let Some(area) = self.inventory.areas.first() else { return };
        for entry in self.inventory.settings.entries_that_hide() {
            // A file above the search is known by how far above it is.
            let above = area.real.ancestors().position(|it| it == entry.folder);
            let key = format!(
                "{:?} {above:?} {} {}",
                entry.folder.strip_prefix(&area.real).ok().map(with_slashes),
                entry.pointer.segments().next().unwrap_or_default(),
                entry.pattern
            );
            let words = format!("{} {}, {}", entry.verb, quote(entry.pattern), entry.risk);
            let unread = Unread::new(UnreadKind::Entry, PathBuf::new(), entry.file, words)
                .with_content(Some(entry.exceptions));
            self.all.push(Unread { key, place: unread.place.at_pointer(&entry.pointer), ..unread });
        }
    }

    pub(super) fn add_side_files(
        &mut self,
        found: &Found,
        side_files: &[SideFile],
        neutral_variables: &[String],
    ) {
        let files = &self.inventory.files;
        for SideFile { path, role } in side_files {
            // What git ignores is this machine's own, and no part of the change.
            let area = found.area.map(|index| &self.inventory.areas[index]);
            let real = files.place_of(path);
            let is_ignored =
                area.map_or(self.inventory.is_ignored(&real), |area| area.ignores(&real));
            let mut content =
                if files.has_entry(path) && !is_ignored { Some(self.content(path)) } else { None };
            let (kind, what) = match role {
                SideRole::Script(folder) => (
                    UnreadKind::Script(self.extent.way_to(folder)),
                    "which a hook or a setting may run",
                ),
                SideRole::Other(what) => (UnreadKind::Agent, *what),
                SideRole::Environment => {
                    if content.is_some()
                        && files.is_file(path)
                        && let Ok(source) = files.read(path)
                    {
                        content = fingerprint::of_variables(source.text(), neutral_variables);
                    }
                    (UnreadKind::Agent, "whose variables the agents get")
                }
            };
            // A guard that cannot be run stops nothing.
            let is_executable = matches!(role, SideRole::Script(_))
                && content.is_some()
                && can_be_executed(files, path);
            let words = format!("does not read {}, {what}", self.name(path));
            let unread =
                Unread::new(kind, self.extent.way_to(path), path, words).with_content(content);
            self.all.push(Unread { is_executable, ..unread });
        }
    }

    /// `loaded` are the files that have been judged as they are written, despite their errors.
    pub(super) fn add_faults(
        &mut self,
        found: Option<&Found>,
        faults: &Report,
        loaded: &HashSet<&Path>,
    ) {
        let files = &self.inventory.files;
        for (file, errors) in by_file(faults, found) {
            let is_unopened = matches!(
                errors[0].code(),
                Code::IO | Code::TOO_LARGE | Code::TOO_DEEP | Code::ENCODING | Code::OUTSIDE_ROOT
            );
            let is_included =
                found.is_some_and(|it| it.format.has_includes()) && !loaded.is_empty();
            let has_content = files.is_file(file)
                || is_unopened && files.has_entry(file)
                || found.is_some_and(|it| it.path == file && it.source().is_some());
            if loaded.contains(file) || is_included || !has_content {
                self.add_errors(found, file, &errors);
                continue;
            }
            // A project's settings may hold its main agent back, and that agent is there without them.
            let may_limit = is_unopened
                && found.is_some_and(|it| it.format.adapter().collection().is_some())
                && file.extension().is_some_and(|end| end == "json");
            let kind = if may_limit { UnreadKind::Settings } else { UnreadKind::Faulty };
            let words = format!(
                "cannot judge {}, which does not load: {}",
                self.name(file),
                cause(errors[0])
            );
            let content = match found {
                Some(found) if !is_unopened => self.faulty_content(found, file),
                _ => self.content(file),
            };
            self.add_faulty(kind, found, file, words, content);
            if let Some(unread) = self.all.last_mut() {
                unread.place = unread.place.at_pointer(errors[0].pointer());
                unread.key =
                    if errors[0].code() == Code::IO { UNREADABLE } else { "fault" }.to_owned();
            }
            if let Some(found) = found {
                self.add_belongings(found, file);
            }
        }
    }

    /// For something that has no agent at all for its errors, so that none of its files has been judged.
    pub(super) fn add_failed(&mut self, found: &Found, errors: &Report) {
        self.add_faults(Some(found), errors, &HashSet::new());
        let faulty = by_file(errors, Some(found));
        for (file, _) in found.documents().filter(|(it, _)| !faulty.contains_key(it)) {
            self.add_belonging(found, file);
            self.add_belongings(found, file);
        }
    }

    /// The files that a document may lead to, where it has not loaded.
    fn add_belongings(&mut self, found: &Found, file: &Path) {
        let (files, adapter) = (&found.files, found.format.adapter());
        if found.subject().is_some_and(|it| it.source().is_some() && !it.is_file())
            || Format::by_file_name(file).is_some_and(|it| it != found.format)
        {
            return;
        }
        let beside = adapter.grants_beside().iter().map(|name| file.with_file_name(name));
        let mut paths: Vec<_> = beside.filter(|it| files.has_entry(it)).collect();
        if found.format.names_other_documents() {
            let folder = file.with_file_name("");
            // A project's paths start above the folder that has its file.
            let is_nested = adapter
                .main_files()
                .iter()
                .any(|way| way.contains('/') && files.place_of(file).ends_with(way));
            let base = if !is_nested {
                folder
            } else if folder.file_name().is_some() {
                folder.with_file_name("")
            } else {
                folder.join("..")
            };
            paths.extend(mentions::of(files, file, &base, mentions::DATA));
        }
        for path in paths {
            if !self.inventory.is_ignored(&files.place_of(&path)) {
                self.add_belonging(found, &path);
            }
        }
    }

    fn add_belonging(&mut self, found: &Found, file: &Path) {
        let words = format!(
            "cannot judge {}, as a file that it belongs with does not load",
            self.name(file)
        );
        let content = match Format::by_file_name(file) {
            Some(_) => self.faulty_content(found, file),
            None => self.content(file),
        };
        self.add_faulty(UnreadKind::Faulty, Some(found), file, words, content);
    }

    pub(super) fn add_judged(&mut self, found: &Found, errors: &Report) {
        for (file, errors) in by_file(errors, Some(found)) {
            let words = format!(
                "takes {} as its program does, with this error: {}",
                self.name(file),
                cause(errors[0])
            );
            let unread = Unread::new(UnreadKind::Judged, self.extent.inside(file), file, words);
            self.all.push(Unread { key: "judged".to_owned(), ..unread });
        }
    }

    /// An error is known by its words and its keys. Its place in a list may shift.
    fn add_errors(&mut self, found: Option<&Found>, file: &Path, errors: &[&Problem]) {
        let mut counts = HashMap::<_, usize>::new();
        for error in errors {
            let keys: Vec<_> =
                error.pointer().segments().filter(|it| it.parse::<usize>().is_err()).collect();
            // The words may have a path, which Windows spells in its own way.
            let key = format!("{} {keys:?} {}", error.code(), error.message().replace('\\', "/"));
            let count = counts.entry(key.clone()).and_modify(|count| *count += 1).or_default();
            let words =
                format!("found a new error, so its program may refuse the file: {}", cause(error));
            let unread = Unread::new(UnreadKind::Error, self.path_of(found, file), file, words);
            self.all.push(Unread {
                key: format!("{key} {count}"),
                place: unread.place.at_pointer(error.pointer()),
                ..unread
            });
        }
    }

    fn add_faulty(
        &mut self,
        kind: UnreadKind,
        found: Option<&Found>,
        file: &Path,
        words: String,
        content: String,
    ) {
        let unread =
            Unread::new(kind, self.path_of(found, file), file, words).with_content(Some(content));
        self.all.push(Unread { key: "fault".to_owned(), ..unread });
    }

    /// Two files that are named are compared whatever their names.
    fn path_of(&self, found: Option<&Found>, file: &Path) -> PathBuf {
        let is_named =
            matches!(self.extent, Extent::File(_)) && found.is_some_and(|it| it.path == file);
        if is_named { PathBuf::new() } else { self.extent.inside(file) }
    }

    fn faulty_content(&self, found: &Found, file: &Path) -> String {
        let own = if found.path == file { found.source().cloned() } else { None };
        let Some(source) = own.or_else(|| found.files.read(file).ok()) else {
            return self.content(file);
        };
        let format = Format::by_file_name(file)
            .filter(|it| Some(*it) == found.format.of_belongings())
            .unwrap_or(found.format);
        fingerprint::of_document(format, source.text())
            .unwrap_or_else(|| fingerprint::of_text(&source.text().replace("\r\n", "\n")))
    }

    fn add(&mut self, kind: UnreadKind, file: &Path, words: String, content: Option<String>) {
        self.all
            .push(Unread::new(kind, self.extent.inside(file), file, words).with_content(content));
    }

    fn content(&self, path: &Path) -> String {
        fingerprint::of_path(&self.inventory.files, path).unwrap_or_else(|_| self.side.to_owned())
    }

    fn name(&self, path: &Path) -> String {
        let inside = self.extent.inside(path);
        quote(&if inside.as_os_str().is_empty() { path } else { &inside }.to_string_lossy())
    }
}

/// A carriage return after `#!/bin/sh` is taken for a part of that name.
fn can_be_executed(files: &Files, script: &Path) -> bool {
    let ends_in_return =
        |text: &str| text.split('\n').next().is_some_and(|line| line.ends_with('\r'));
    files.target(script).is_ok_and(|it| it.is_executable)
        && !files.read(script).is_ok_and(|source| ends_in_return(source.text()))
}

fn by_file<'a>(
    report: &'a Report,
    found: Option<&'a Found>,
) -> IndexMap<&'a Path, Vec<&'a Problem>> {
    let mut files = IndexMap::<_, Vec<_>>::new();
    for error in report.errors() {
        files
            .entry(error.file().or(found.map(Found::path)).unwrap_or(Path::new("")))
            .or_default()
            .push(error);
    }
    files
}

/// A message may quote a user's text in any way, so all of it goes into one code span.
fn cause(error: &Problem) -> String {
    let line = error.location().map(|at| format!(" on line {}", at.line())).unwrap_or_default();
    format!("{}{line}", code(&error.message().replace('`', "'")))
}
