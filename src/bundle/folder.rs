//! A bundle on disk, by this crate's convention. The vendor's layout is not public.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Bundle, check};
use crate::definition::{AgentDefinition, ResourceKey, SkillRef};
use crate::fs::{Kind, Refusal, Root, Source};
use crate::problem::{Code, Context, Error, Problem, Report, words};
use crate::syntax::json;

/// A folder of `KEY.json` files, each with its text, whether or not all of them could be read.
///
/// The extension may be in any case. Hidden files, other files and subfolders are passed over. A
/// link to a file outside the folder is followed, with a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder {
    files: Vec<AgentFile>,
    bundle: Bundle,
}

/// One file of a [`Folder`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgentFile {
    path: PathBuf,
    key: Option<ResourceKey>,
    source: Option<Source>,
    faults: Report,
}

/// A file that has been read, and is not yet among the others.
pub(crate) struct Draft {
    pub(crate) path: PathBuf,
    pub(crate) stem: String,
    pub(crate) agent: Option<Box<AgentDefinition>>,
    source: Option<Source>,
    faults: Report,
}

impl Draft {
    pub(crate) fn read(root: &Root, name: &Path) -> Self {
        let mut cx = Context::with_warnings();
        Self::parse(root.shown().join(name), open(root, name, &mut cx), cx)
    }

    /// For a regular file of the root that has been read already.
    #[cfg(feature = "search")]
    pub(crate) fn of_source(root: &Root, name: &Path, source: Source) -> Self {
        root.hold(source.text().len());
        Self::parse(root.shown().join(name), Some(source), Context::default())
    }

    fn parse(path: PathBuf, source: Option<Source>, mut cx: Context) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let agent = source.as_ref().and_then(|source| cx.take(source.text().parse())).map(Box::new);
        Self { path, stem, agent, source, faults: cx.finish() }
    }

    /// Does now all that needs no other file, and keeps of the agent only what is left to check.
    /// A [`Folder`] of such drafts is good for nothing but its reports.
    #[cfg(feature = "search")]
    pub(crate) fn condensed(mut self) -> Self {
        if let (Some(agent), Some(source)) = (&mut self.agent, &self.source) {
            let links = check::take_links(agent);
            self.faults.merge(agent.warnings().locate(source.text()));
            **agent = links;
        }
        self
    }
}

impl Bundle {
    /// Reads a folder of `KEY.json` files. To go on with the files that are valid, or to edit
    /// their text, use [`Folder`].
    ///
    /// # Errors
    ///
    /// The faults of every file, and every link that leads out of the folder, which `Folder`
    /// follows with a warning. References are not checked: see [`check`](Self::check).
    pub fn from_path(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = Folder::from_path(folder)?;
        folder.faults().denying(Code::OUTSIDE_ROOT).into_result().map(|_| folder.bundle)
    }
}

impl Folder {
    /// Reads every file.
    ///
    /// # Errors
    ///
    /// Only if the folder cannot be listed, has more than 50,000 entries, or its files take more
    /// than 128 MiB. What is wrong with a file is in [`check`](Self::check).
    pub fn from_path(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(folder.as_ref())
    }

    fn read(folder: &Path) -> Result<Self, Error> {
        let root = Root::open(folder)?;
        let mut drafts = Vec::new();
        for name in root.list(&root.top())? {
            if stem(name.as_ref()).is_some() {
                drafts.push(Draft::read(&root, name.as_ref()));
                root.check_budget()?;
            }
        }
        Ok(Self::of(drafts))
    }

    /// `drafts` are in the order of their names.
    pub(crate) fn of(drafts: Vec<Draft>) -> Self {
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
        Self { files, bundle }
    }

    /// The files, in the order of their names.
    pub fn files(&self) -> &[AgentFile] {
        &self.files
    }

    /// The definitions that could be read.
    pub fn bundle(&self) -> &Bundle {
        &self.bundle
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

/// The name of a JSON file that is not hidden, less its extension.
pub(crate) fn stem(path: &Path) -> Option<String> {
    let stem = path.file_stem()?.to_string_lossy();
    let is_json = path.extension()?.eq_ignore_ascii_case("json");
    (is_json && !stem.starts_with('.')).then(|| stem.into_owned())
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

fn open(root: &Root, name: &Path, cx: &mut Context) -> Option<Source> {
    match root.follow(name) {
        Ok((file, warning)) => {
            if let Some(warning) = warning {
                cx.warn(|| warning);
            }
            return cx.take(root.read(&file));
        }
        Err(Refusal::NotA(Kind::File)) => {
            cx.warn(|| {
                Problem::new(Code::SKIPPED, "this is not a regular file, so it was not read")
            });
        }
        Err(refusal) => cx.error(|| root.explain(refusal)),
    }
    None
}
