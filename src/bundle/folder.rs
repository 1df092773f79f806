//! A bundle on disk, by this crate's convention. We found no public word on the vendor's layout.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Bundle, Draft, Neighbours, check, stem};
use crate::definition::{ResourceKey, SkillRef};
use crate::fs::{Files, MemoryFiles, Root, Source};
use crate::problem::{Code, Context, Error, Problem, Report, words};
use crate::syntax::json;

/// A folder of `KEY.json` files, each with its text, whether or not all of them could be read.
///
/// The extension may be in any case. Hidden files, other files and subfolders are passed over, and so
/// is [JSON of other programs](Self::passed_over), such as a package.json. A
/// link to a file outside the folder is followed, with a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder {
    files: Vec<AgentFile>,
    bundle: Bundle,
    passed_over: Vec<PathBuf>,
}

/// One file of a [`Folder`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgentFile {
    path: PathBuf,
    key: Option<ResourceKey>,
    source: Option<Source>,
    faults: Report,
}

impl Bundle {
    /// Reads a folder of `KEY.json` files. It passes over other programs' JSON. To learn what that was, to
    /// go on with the files that are valid, or to edit their text, use [`Folder`].
    ///
    /// # Errors
    ///
    /// The faults of every file, and every link that leads out of the folder, which `Folder`
    /// follows with a warning. References are not checked: see [`check`](Self::check).
    pub fn from_path(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = Folder::from_path(folder)?;
        folder.faults().denying(Code::OUTSIDE_ROOT).into_result().map(|_| folder.bundle)
    }

    /// [`from_path`](Self::from_path) for a folder of a tree in memory, such as an upload.
    ///
    /// # Errors
    ///
    /// As that.
    pub fn from_memory(files: &MemoryFiles, folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = Folder::from_memory(files, folder)?;
        folder.faults().into_result().map(|_| folder.bundle)
    }
}

impl Folder {
    /// Reads every file.
    ///
    /// # Errors
    ///
    /// Only if the folder cannot be listed, or is past one of the [`Limits`](crate::Limits). What
    /// is wrong with a file is in [`check`](Self::check).
    pub fn from_path(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&Files::Disk, folder.as_ref())
    }

    /// [`from_path`](Self::from_path) for a folder of a tree in memory, such as an upload.
    ///
    /// # Errors
    ///
    /// As that.
    pub fn from_memory(files: &MemoryFiles, folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&Files::Memory(files.clone()), folder.as_ref())
    }

    /// Reads one file, whatever its extension, and of the files beside it only those that it
    /// leads to as parents and sub-agents. Its key is its name, less the extension.
    ///
    /// # Errors
    ///
    /// As [`from_path`](Self::from_path).
    pub fn around(file: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_around(&Files::Disk, file.as_ref())
    }

    pub(super) fn read_around(files: &Files, file: &Path) -> Result<Self, Error> {
        let root = Root::open_parent(files, file.parent().unwrap_or(file))?;
        let mut names = vec![PathBuf::from(file.file_name().unwrap_or_default())];
        let (mut drafts, mut neighbours) = (Vec::new(), Neighbours::default());
        while !names.is_empty() {
            let known = drafts.len();
            for name in names {
                drafts.push(Draft::read(&root, &name).held(&root)?);
            }
            names = neighbours.of(&drafts[known..], &root)?;
        }
        Ok(Self::of(drafts))
    }

    pub(super) fn read(files: &Files, folder: &Path) -> Result<Self, Error> {
        let root = Root::open(files, folder)?;
        let (mut drafts, mut passed_over) = (Vec::new(), Vec::new());
        for name in root.list(&root.top())?.into_iter().filter(|name| stem(name.as_ref()).is_some())
        {
            let draft = Draft::read(&root, name.as_ref());
            if draft.is_foreign(&root) {
                root.check_budget()?;
                passed_over.push(draft.path);
            } else {
                drafts.push(draft.held(&root)?);
            }
        }
        passed_over.sort();
        Ok(Self { passed_over, ..Self::of(drafts) })
    }

    pub(crate) fn of(mut drafts: Vec<Draft>) -> Self {
        drafts.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        let (mut files, mut bundle, mut keys) = (Vec::new(), Bundle::new(), HashSet::new());
        for Draft { path, stem, source, agent, faults } in drafts {
            let mut cx = Context::with_warnings();
            let key = cx.accept(key(&stem, &mut keys));
            cx.absorb(faults);
            if let (Some(key), Some(agent)) = (&key, agent) {
                bundle.insert(key.clone(), *agent);
            }
            files.push(AgentFile { faults: cx.finish().in_file(&path), path, key, source });
        }
        Self { files, bundle, passed_over: Vec::new() }
    }

    /// The files, in the order of their names.
    pub fn files(&self) -> &[AgentFile] {
        &self.files
    }

    /// The JSON files that were taken for other programs', as `agentdef check` takes them: those with a well-known name,
    /// and those with none of a definition's telling keys. A file that is no JSON at all is a fault.
    pub fn passed_over(&self) -> &[PathBuf] {
        &self.passed_over
    }

    /// The definitions that could be read.
    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    pub(crate) fn into_bundle(self) -> Bundle {
        self.bundle
    }

    /// What kept files from being read, and a warning for each link that led out of the folder.
    pub fn faults(&self) -> Report {
        merged(self.files.iter().map(|file| (file, file.faults.clone())).collect())
    }

    /// Every file's own faults and what [`Bundle::check`] finds in it, each placed in its file. A
    /// reference to a file that has faults is not one more fault.
    pub fn check(&self) -> Report {
        merged(self.check_files(None))
    }

    /// [`check`](Self::check), and also that every skill is one of `available`.
    pub fn check_with_skills(&self, available: &[SkillRef]) -> Report {
        merged(self.check_files(Some(available)))
    }

    /// The same checks, with a report for each file. Skills are checked if a list is given.
    pub fn check_files(&self, skills: Option<&[SkillRef]>) -> Vec<(&AgentFile, Report)> {
        let faulty = self.files.iter().filter(|file| !file.faults.is_valid());
        let unread = faulty.filter_map(|file| file.key.as_deref()).collect();
        let mut found: HashMap<_, _> =
            check::each(&self.bundle, skills, &unread).into_iter().collect();
        let reports = self.files.iter().map(|file| {
            let mut report = file.faults.clone();
            if let (Some(more), Some(source)) =
                (file.key().and_then(|key| found.remove(key)), file.source())
            {
                report.merge(json::locate(more, source.text()).in_file(&file.path));
            }
            (file, report)
        });
        reports.collect()
    }
}

impl AgentFile {
    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The agent's key, if the file's name gives one that no other file has taken.
    pub fn key(&self) -> Option<&ResourceKey> {
        self.key.as_ref()
    }

    /// The file's text, if it could be read.
    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }
}

fn merged(reports: Vec<(&AgentFile, Report)>) -> Report {
    let mut all = Report::default();
    for (_, report) in reports {
        all.merge(report);
    }
    all
}

fn key(stem: &str, taken: &mut HashSet<ResourceKey>) -> Result<ResourceKey, Problem> {
    let key = ResourceKey::new(stem).map_err(|error| {
        let cause = &error.problems()[0];
        Problem::new(
            cause.code(),
            format!("the file's name is the agent's key, and {}", cause.message()),
        )
        .with_optional_help(cause.help().map(str::to_owned))
    })?;
    if !taken.insert(key.clone()) {
        let message = format!("another file already has the key {}", words::quote(stem));
        return Err(Problem::new(Code::DUPLICATE_ITEM, message));
    }
    Ok(key)
}
