//! The harness files that a project lists.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::harness_file::{self, HarnessFile};
use super::parts::Parts;
use super::paths::{self, find};
use crate::agentcore::lookup::{Index, each};
use crate::agentcore::{Credential, GitSkill, Harness, HarnessMemory, HarnessName, Memory, Skill};
use crate::fs::{FileKind, Root, RootEntry};
use crate::problem::{Code, Context, Error, Problem, Report};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Harnesses {
    pub(super) files: Vec<HarnessFile>,
    by_name: HashMap<HarnessName, usize>,
}

impl Harnesses {
    /// The faults of the project's entries go to `cx`, and those of the files are returned.
    pub(super) fn load(parts: &Parts, root: &Root, cx: &mut Context) -> (Self, Report) {
        let (mut all, mut report) = (Self::default(), Report::default());
        let mut resources = Resources {
            memories: parts.memories.whole().map(Index::new),
            credentials: parts.credentials.whole().map(Index::new),
        };
        // Each folder is read once, however many entries lead to it.
        let mut seen: HashMap<PathBuf, Option<usize>> = HashMap::new();
        parts.harnesses.each(cx, |entry, cx| {
            let folder = match find(root, entry.path.as_str(), FileKind::Folder) {
                Ok(folder) => folder,
                Err(problem) => return cx.error(|| problem.at("path")),
            };
            warn_of_place(&entry.name, &folder, root, cx);
            let index = seen.entry(folder.real).or_insert_with(|| {
                let file = paths::file(root, &folder.inside, harness_file::FILE_NAME);
                let file = cx.within("path", |cx| cx.accept(file))?;
                let listed = report.problems().len();
                let index = all.add(resources.load(root, &folder.inside, &file), &mut report);
                root.hold_problems(report.problems().len() - listed);
                index
            });
            if let Some(index) = *index {
                all.by_name.insert(entry.name.clone(), index);
            }
        });
        (all, report)
    }

    /// The real paths of the files that [`Self::load`] reads.
    pub(super) fn paths(parts: &Parts, root: &Root) -> Vec<PathBuf> {
        let mut files = Vec::new();
        parts.harnesses.each(&mut Context::default(), |entry, _| {
            if let Ok(folder) = find(root, entry.path.as_str(), FileKind::Folder)
                && let Ok(file) = paths::file(root, &folder.inside, harness_file::FILE_NAME)
            {
                files.push(file.real);
            }
        });
        files
    }

    pub(super) fn get(&self, name: &str) -> Option<&HarnessFile> {
        self.files.get(*self.by_name.get(name)?)
    }

    fn add(&mut self, loaded: Result<HarnessFile, Error>, report: &mut Report) -> Option<usize> {
        let file = match loaded {
            Ok(file) => file,
            Err(error) => {
                report.merge(error.into());
                return None;
            }
        };
        report.merge(file.report().clone());
        self.files.push(file);
        Some(self.files.len() - 1)
    }
}

/// The CLI checks app/NAME before it deploys what `path` leads to.
fn warn_of_place(name: &HarnessName, folder: &RootEntry, root: &Root, cx: &mut Context) {
    let usual = format!("app/{name}");
    if !find(root, &usual, FileKind::Folder).is_ok_and(|usual| usual.real == folder.real) {
        cx.warn(|| {
            let message =
                format!("`agentcore validate` and `deploy` look for this harness in `{usual}`");
            Problem::new(Code::CONFLICT, message).with_help("move its folder there").at("path")
        });
    }
}

/// What a harness may refer to. A list with a faulty item cannot tell that a name is missing.
struct Resources<'a> {
    memories: Option<Index<'a, Memory>>,
    credentials: Option<Index<'a, Credential>>,
}

impl Resources<'_> {
    fn load(&mut self, root: &Root, folder: &Path, file: &RootEntry) -> Result<HarnessFile, Error> {
        let (path, source) = (root.path_of(file), root.read(file)?);
        root.hold_values(&source);
        HarnessFile::load(root, folder, path, &source, &mut |harness, cx| self.check(harness, cx))
    }

    fn check(&mut self, harness: &Harness, cx: &mut Context) {
        if let Some(memories) = &mut self.memories
            && let Some(HarnessMemory::Existing(memory)) = &harness.memory
            && let (Some(name), None) = (&memory.name, &memory.arn)
        {
            memories.warn_unless_has(name, &["memory", "name"], cx);
        }
        let Some(credentials) = &mut self.credentials else { return };
        each("skills", harness.skills(), cx, |skill, cx| {
            if let Skill::Git(GitSkill { auth: Some(auth), .. }) = skill {
                credentials.warn_unless_has(&auth.credential_name, &["auth", "credentialName"], cx);
            }
        });
    }
}
