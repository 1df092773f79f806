//! What one environment changes in a bundle.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::MergePatch;
use crate::adapter::is_well_known;
use crate::bundle::{Bundle, Folder, no_such_agent, stem};
use crate::definition::{AgentDefinition, ResourceKey};
use crate::fs::{Files, MemoryFiles, Root};
use crate::problem::{Code, Context, Error, Pointer, Problem, Report};
use crate::read::json::tree_of;
use crate::value::Tree;

/// A folder of `KEY.json` [merge patches](MergePatch) for one environment, by this crate's convention.
///
/// A patch for a key that the bundle lacks adds that agent, if it has a `configName`. A file that holds just `null`
/// removes its agent. Unlike a client's patch, one may change a server's address and keep its headers.
/// `Debug` shows nothing of the patches.
#[derive(Clone, Debug)]
pub struct Overlay {
    patches: BTreeMap<ResourceKey, PatchFile>,
    /// The faults of files with another program's name, by key. They count if the bundle has such an agent.
    doubtful: BTreeMap<String, Report>,
}

#[derive(Clone, Debug)]
struct PatchFile {
    path: PathBuf,
    patch: MergePatch,
}

impl PatchFile {
    fn placed(&self, problems: impl Into<Report>) -> Report {
        self.patch.placed(problems.into()).in_file(&self.path)
    }

    fn adds_agent(&self) -> bool {
        self.patch.tree().get("configName").is_some()
    }

    fn is_removal(&self) -> bool {
        *self.patch.tree() == Tree::Null
    }
}

impl Overlay {
    /// Reads the patches of a folder. It passes over hidden files and subfolders. A well-known file, such as a
    /// package.json, is a patch only if it has a `configName` or the bundle has an agent of that key.
    ///
    /// # Errors
    ///
    /// Every file that is no JSON or is not named by a key, and every link that leads out of the folder.
    pub fn from_path(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&Files::Disk, folder.as_ref())
    }

    /// [`from_path`](Self::from_path) for a folder of a tree in memory.
    ///
    /// # Errors
    ///
    /// As that.
    pub fn from_memory(files: &MemoryFiles, folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&Files::Memory(files.clone()), folder.as_ref())
    }

    fn read(files: &Files, folder: &Path) -> Result<Self, Error> {
        let root = Root::open(files, folder)?;
        let (mut patches, mut doubtful, mut report) =
            (BTreeMap::new(), BTreeMap::new(), Report::new());
        for name in root.list(&root.top())? {
            let path = root.shown().join(&name);
            match read_patch(&root, name.as_ref()) {
                Ok(Some((key, _))) if patches.contains_key(&key) => {
                    report.push(
                        Problem::new(Code::DUPLICATE_ITEM, "another file already has this key")
                            .in_file(&path),
                    );
                }
                Ok(patch) => {
                    patches.extend(patch.map(|(key, patch)| (key, PatchFile { path, patch })))
                }
                Err(error) if is_well_known(&path) => {
                    doubtful
                        .extend(stem(&path).map(|key| (key, Report::from(error).in_file(&path))));
                }
                Err(error) => report.merge(Report::from(error).in_file(&path)),
            }
            root.check_budget()?;
        }
        report.into_result().map(|_| Self { patches, doubtful })
    }

    /// The bundle as this environment has it.
    ///
    /// # Errors
    ///
    /// Every error of the result, references included. Each is at its line in the patch that caused it. One that
    /// `bundle` had before has a pointer that starts with its agent's key.
    pub fn apply(&self, bundle: &Bundle) -> Result<Bundle, Error> {
        let (result, report) = self.outcome(bundle, &|key, problem| {
            problem.prefixed(&Pointer::root().join(Pointer::bounded_segment(key))).into()
        });
        report.into_result().map(|_| result)
    }

    /// The errors and warnings of the result, each at its line in the file that caused it: a patch, or one of `base`.
    pub fn check(&self, base: &Folder) -> Report {
        let mut report = base.faults();
        if !report.is_valid() {
            return report;
        }
        let files: HashMap<_, _> = base
            .files()
            .iter()
            .filter_map(|it| Some((it.key()?, (it.path(), it.source()?))))
            .collect();
        let in_base = |key: &ResourceKey, problem: Problem| match files.get(key) {
            Some((path, source)) => Report::from(problem).locate(source.text()).in_file(path),
            None => problem.into(),
        };
        report.merge(self.outcome(base.bundle(), &in_base).1);
        report
    }

    /// `in_base` places a problem that no patch has caused.
    fn outcome(
        &self,
        base: &Bundle,
        in_base: &dyn Fn(&ResourceKey, Problem) -> Report,
    ) -> (Bundle, Report) {
        let (mut result, mut report) = (base.clone(), Report::new());
        for (_, faults) in self.doubtful.iter().filter(|(key, _)| base.get(key).is_some()) {
            report.merge(faults.clone());
        }
        for (key, file) in &self.patches {
            if is_well_known(&file.path) && base.get(key).is_none() && !file.adds_agent() {
                continue;
            }

            match patched(key, file, base) {
                Ok(Some(agent)) => drop(result.insert(key.clone(), agent)),
                Ok(None) => drop(result.remove(key)),
                Err(problems) => report.merge(problems),
            }
        }
        // The references of a result that lacks a patch would only mislead.
        if !report.is_valid() {
            return (result, report);
        }
        let mut earlier = HashSet::new();
        for (key, problems) in base.check_each() {
            earlier.extend(
                problems.problems().iter().map(|it| (key, it.code(), it.pointer().clone())),
            );
        }
        for (key, problems) in result.check_each() {
            for problem in problems.problems().iter().cloned() {
                let own = self.patches.get(key);
                let is_written =
                    own.is_some_and(|it| it.patch.tree().find(problem.pointer()).is_some());
                let is_old = earlier.contains(&(key, problem.code(), problem.pointer().clone()));
                report.merge(match (own, self.other_cause(key, &problem, &result)) {
                    (Some(own), _) if is_written => own.placed(problem),
                    _ if is_old => in_base(key, problem),
                    (_, Some(other)) => other.placed(of_other_agent(key, problem)),
                    (Some(own), None) => own.placed(problem),
                    (None, None) => in_base(key, problem),
                });
            }
        }
        (result, report)
    }

    /// The patch of another agent that has given this one a problem.
    fn other_cause(
        &self,
        key: &ResourceKey,
        problem: &Problem,
        result: &Bundle,
    ) -> Option<&PatchFile> {
        let field = problem.pointer().segments().next()?;
        if problem.code() == Code::UNKNOWN_REFERENCE {
            let agent = result.get(key)?;
            let index = problem.pointer().segments().nth(1).and_then(|it| it.parse::<usize>().ok());
            let named = index.map_or(agent.parent_agent_key.value(), |it| {
                Some(&agent.sub_agents().get(it)?.agent_key)
            });
            return self.patches.get(named?);
        }
        if ![Code::PARENT_CYCLE, Code::WIDER_THAN_PARENT].contains(&problem.code()) {
            return None;
        }
        let mut patches = result.ancestors(key).into_iter().filter_map(|it| self.patches.get(it));
        patches.find(|file| file.patch.tree().get(&field).is_some())
    }
}

fn of_other_agent(key: &ResourceKey, problem: Problem) -> Problem {
    let (code, message) = (
        problem.code(),
        format!("this breaks `{key}` at {}: {}", problem.pointer(), problem.message()),
    );
    let problem = if problem.is_error() {
        Problem::new(code, message)
    } else {
        Problem::new(code, message).into_warning()
    };
    // The patch that closes a cycle has the same key.
    let place = if code == Code::PARENT_CYCLE {
        Pointer::root().join("parentAgentKey")
    } else {
        Pointer::root()
    };
    problem.with_pointer(place)
}

/// `None` for a file that is no patch.
fn read_patch(root: &Root, name: &Path) -> Result<Option<(ResourceKey, MergePatch)>, Error> {
    if name.to_string_lossy().starts_with('.') {
        return Ok(None);
    }
    if name
        .extension()
        .is_some_and(|end| ["yaml", "yml", "json5", "jsonc"].iter().any(|it| end == *it))
    {
        return Err(Problem::new(Code::SKIPPED, "a patch is JSON, in a file named KEY.json").into());
    }
    let Some(key) = stem(name) else { return Ok(None) };
    let (file, link_out) = root.follow(name).map_err(|refusal| root.explain(refusal))?;
    if let Some(warning) = link_out {
        return Err(warning.into_error().into());
    }
    let source = root.read(&file)?;
    root.hold_values(&source);
    Ok(Some((key.parse()?, source.text().parse()?)))
}

/// `None` for an agent that is removed.
fn patched(
    key: &ResourceKey,
    file: &PatchFile,
    base: &Bundle,
) -> Result<Option<AgentDefinition>, Report> {
    let mut tree = match base.get(key) {
        Some(_) if file.is_removal() => return Ok(None),
        Some(agent) => tree_of(agent)?,
        None if file.adds_agent() => Tree::Null,
        None => {
            return Err(no_such_agent(key, base)
                .with_optional_fix(None)
                .in_file(&file.path)
                .into());
        }
    };
    file.patch.merge_into(&mut tree);
    let mut cx = Context::default();
    let agent = tree.read_as(&mut cx);
    let mut report = cx.finish();
    // RFC 7396 passes over the removal of a key that is not there, and so would hide a misspelt one.
    for (key, _) in file.patch.tree().entries().filter(|(_, value)| **value == Tree::Null) {
        if !AgentDefinition::LAYOUT.keys.contains(&key) {
            report.push(AgentDefinition::LAYOUT.unknown_key(key, ""));
        }
    }
    if report.is_valid() { Ok(agent) } else { Err(file.placed(report)) }
}
