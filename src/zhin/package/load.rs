//! A package from its folder.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::{MANIFEST, Package, RESOURCE_FOLDERS, TextFile};
use crate::fs::{FileKind, Files};
use crate::problem::{Code, Context, Error, Examined, Fix, Problem, Report, words};
use crate::syntax::json;
use crate::zhin::contacts::Contacts;
use crate::zhin::denials::{self, Denials};
use crate::zhin::leniency::{self, Saved};
use crate::zhin::names::check_resource;
use crate::zhin::scan::{self, FolderEntry, Scan};
use crate::zhin::set::names;
use crate::zhin::tool::PrivateTools;
use crate::zhin::{EntryPoints, Id, Manifest, SkillFolder, skill, tool};

/// About how much more memory a manifest of short strings takes than its text.
const MANIFEST_GROWTH: usize = 8;

/// The names in manifests that only the whole workspace can judge.
#[derive(Default)]
pub(in crate::zhin) struct Doubts {
    pub(in crate::zhin) denials: Vec<Denials>,
    pub(in crate::zhin) contacts: Vec<Contacts>,
}

impl Package {
    /// Reads an agent's folder, whose name is the id. No link is followed out of it.
    ///
    /// # Errors
    ///
    /// Every fault in the folder's name, the manifest, the files and the private skills, with any
    /// warnings. Each problem names its file.
    pub fn from_path(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::examine(&Files::Disk, folder.as_ref())?.into_result()
    }

    /// The errors and warnings of an agent's folder. One that cannot be read gives [`Code::IO`].
    pub fn check_path(folder: impl AsRef<Path>) -> Report {
        Self::examine(&Files::Disk, folder.as_ref())
            .map_or_else(Report::from, |loaded| leniency::judged(loaded.report))
    }

    pub(in crate::zhin) fn examine(files: &Files, folder: &Path) -> Result<Examined<Self>, Error> {
        let (mut scan, entries) = Scan::start(files, folder)?;
        let mut cx = Context::default();
        let id = match files.folder_name(folder) {
            Some(name) => cx.take(Id::new(name)),
            None => {
                let message =
                    "a package takes its id from the name of its folder, and this one has none";
                cx.error(|| {
                    Problem::new(Code::BLANK, message).with_help("put its files in a folder")
                });
                None
            }
        };
        cx.accept(scan::find(&entries, MANIFEST));
        scan.add(folder, cx.finish());
        if leniency::is_link_in(files, "agents", folder) {
            scan.add(folder, leniency::skipped_link());
        }
        // A package by itself cannot tell which agents there are, so its contacts are not judged.
        let mut doubts = Doubts::default();
        let package = Self::load(&mut scan, &entries, id, &mut doubts);
        let mut report = scan.finish()?;
        report.merge(denials::judge(&doubts.denials, []));
        Ok(Examined { value: package, report })
    }

    /// Reads a folder whose `entries` hold a manifest. A bad private skill is reported and left
    /// out; after any other error the rest is still checked, but there is no package. What
    /// only the whole workspace can judge is added to `doubts`.
    pub(in crate::zhin) fn load(
        scan: &mut Scan,
        entries: &[FolderEntry],
        id: Option<Id>,
        doubts: &mut Doubts,
    ) -> Option<Self> {
        let errors = scan.errors();
        let path = &scan::find(entries, MANIFEST).ok()?.path;
        let source = scan.read(path, leniency::skipped_link);
        let mut manifest = None;
        if let Some(source) = &source {
            manifest = scan.keep(path, Manifest::load(source.text(), Saved::of(source)));
            scan.root.hold(source.text().len() * MANIFEST_GROWTH);
        }
        // Problems that point into the manifest.
        let mut cx = Context::with_warnings();
        let entry_files = read_entry_files(scan, entries, manifest.as_ref(), &mut cx);
        let [workflows, knowledge] =
            RESOURCE_FOLDERS.map(|name| read_resources(scan, entries, name));
        let is_whole = scan.errors() == errors && cx.errors() == 0;

        let tools = PrivateTools::discover(scan, entries, id.as_ref(), None);
        let mut skills = Vec::new();
        for (skill_id, folder) in scan.folders(entries, "skills", Id::new) {
            if let Some(inner) = scan.list_with(&folder, skill::FILE_NAME) {
                skills.extend(SkillFolder::load(scan, &inner, skill_id, id.as_ref()));
            }
        }
        let mut package = None;
        if let (Some(id), Some(manifest)) = (id, manifest) {
            package = Some(Self {
                id,
                manifest,
                entry_files,
                workflows,
                knowledge,
                skills,
                tools,
                dropped: Default::default(),
            });
        }
        if let (Some(package), Some(source)) = (&package, &source) {
            tool::warn_of_unlisted(scan, package.tools(), names(package.manifest.tools.as_ref()));
            package.warn_of_bare_denials(&mut cx);
            let file = (Some(path.as_path()), source.text());
            if let Some(collaboration) = &package.manifest.collaboration {
                doubts.contacts.extend(Contacts::of(collaboration, path, source.text()));
            }
            doubts.denials.extend(Denials::of(
                package.manifest.tool_lists(),
                file,
                package.all_tools(),
            ));
        }
        let mut report = cx.finish();
        if let Some(source) = source {
            report = json::locate(report, source.text());
        }
        scan.add(path, report);
        if is_whole { package } else { None }
    }

    /// `disallowed_tools` is matched exactly, so a private tool's folder name does not stop it.
    fn warn_of_bare_denials(&self, cx: &mut Context) {
        let denied: HashMap<_, _> =
            names(self.manifest.disallowed_tools.as_ref()).zip(0..).collect();
        for tool in self.all_tools() {
            let Some(index) = denied.get(tool.name().as_str()) else { continue };
            let listed = tool.listed_name();
            if !denied.contains_key(&*listed) {
                cx.warn(|| {
                    let message =
                        "this does not disallow the private tool in the folder of that name";
                    Problem::new(Code::UNKNOWN_REFERENCE, message)
                        .with_help(format!("write {}", words::quote(&listed)))
                        .with_fix(Fix::respell(tool.name(), &listed).guess())
                        .at("disallowed_tools")
                        .at(index)
                });
            }
        }
    }
}

/// Without a manifest, the files that every agent needs are checked.
fn read_entry_files(
    scan: &mut Scan,
    entries: &[FolderEntry],
    manifest: Option<&Manifest>,
    cx: &mut Context,
) -> Vec<TextFile> {
    let required = EntryPoints::default();
    let points = manifest.map_or(&required, |manifest| &manifest.entry_points);
    let mut files = Vec::new();
    for (index, name) in points.trimmed().enumerate() {
        match scan::find(entries, name) {
            Ok(entry) => {
                let Some(file) = read_text(scan, entry, name, leniency::linked_entry_file) else {
                    continue;
                };
                if let Err(problem) = file.check_not_blank() {
                    scan.add(&entry.path, problem);
                }
                files.push(file);
            }
            Err(problem) if manifest.is_some() => cx.error(|| problem.at("entry_points").at(index)),
            Err(problem) => cx.error(|| problem.at("entry_points")),
        }
    }
    if manifest.is_some() {
        let listed: HashSet<_> = points.trimmed().map(str::to_lowercase).collect();
        for entry in entries.iter().filter(|entry| !entry.is_incidental()) {
            let name = entry.name.to_lowercase();
            if name.ends_with(".md") && !listed.contains(&name) {
                let cause = Problem::new(Code::SKIPPED, "it is not in `entry_points`");
                scan.skip(&entry.path, &cause.with_help("list it, to make it part of the prompt"));
            }
        }
    }
    files
}

fn read_resources(scan: &mut Scan, siblings: &[FolderEntry], folder: &str) -> Vec<TextFile> {
    let mut files = Vec::new();
    for entry in scan.inside(siblings, folder) {
        if !scan.admit(&entry, FileKind::File) {
            continue;
        }
        if let Err(cause) = check_resource(&entry.name) {
            scan.skip(&entry.path, &cause);
        } else {
            let name = format!("{folder}/{}", entry.name);
            files.extend(read_text(scan, &entry, &name, leniency::skipped_link));
        }
    }
    files
}

/// A file of the prompt. A byte order mark does no harm there, as Zhin trims it off.
fn read_text(
    scan: &mut Scan,
    entry: &FolderEntry,
    name: &str,
    of_link: fn() -> Problem,
) -> Option<TextFile> {
    let source = scan.read(&entry.path, of_link)?;
    if source.is_utf16() {
        scan.add(&entry.path, leniency::garbled());
    }
    Some(TextFile::new(name, source.text()))
}
