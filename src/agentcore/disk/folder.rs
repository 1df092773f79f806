use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::harness_file::{self, HarnessFile};
use super::paths::{self, find};
use crate::agentcore::lookup::{Index, each};
use crate::agentcore::{
    Build, Credential, GitSkill, Harness, HarnessMemory, HarnessName, Memory, Project, Runtime,
    Skill,
};
use crate::fs::{Found, Kind, Root, Source, or_current};
use crate::problem::{Code, Context, Error, Problem, Report};

const FOLDER_NAME: &str = "agentcore";
const FILE_NAME: &str = "agentcore.json";

/// A project with its harnesses, checked against the files around it.
///
/// ```
/// use agent_definition::agentcore::ProjectFolder;
///
/// let folder = ProjectFolder::from_path("tests/data/agentcore/shop")?;
/// assert!(folder.report().is_empty());
/// assert_eq!(folder.project().name, "Shop");
/// assert!(folder.harness("Concierge").unwrap().system_prompt().is_some());
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProjectFolder {
    root: PathBuf,
    path: PathBuf,
    project: Project,
    harnesses: Harnesses,
    report: Report,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Harnesses {
    files: Vec<HarnessFile>,
    by_name: HashMap<HarnessName, usize>,
    report: Report,
}

impl ProjectFolder {
    /// Loads a project, given its root, its agentcore/ folder or its agentcore.json.
    ///
    /// The root is the parent of agentcore/. If the file is in a folder of another name, that
    /// folder is the root. Nothing outside the root is read.
    ///
    /// # Errors
    ///
    /// If agentcore.json cannot be read or has errors. Any other fault, such as a harness that
    /// does not load, is in [`report`](Self::report).
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if !path.is_dir() {
            return Self::from_file(path, &Source::from_path(path)?);
        }
        let has_file = |folder: &Path| paths::entry(folder, FILE_NAME).is_some();
        let (root, folder) = if has_file(path) && !has_file(&path.join(FOLDER_NAME)) {
            root_of(path)?
        } else {
            (Root::open(path)?, FOLDER_NAME)
        };
        let file = paths::required_file(&root, Path::new(folder), FILE_NAME)?;
        Self::load(&root, root.path_of(&file), &root.read(&file)?)
    }

    /// The project whose agentcore.json has been read already.
    pub(crate) fn from_file(path: &Path, source: &Source) -> Result<Self, Error> {
        Self::load(&root_of(path.parent().unwrap_or(path))?.0, path.to_owned(), source)
    }

    /// The real paths of the harness files that a check of this agentcore.json reads.
    #[cfg(feature = "search")]
    pub(crate) fn harness_paths(path: &Path, source: &Source) -> Result<Vec<PathBuf>, Error> {
        let project = Project::from_json(source.text())?;
        let (root, _) = root_of(path.parent().unwrap_or(path))?;
        let mut files = Vec::new();
        for entry in project.harnesses() {
            if let Ok(folder) = find(&root, entry.path.as_str(), Kind::Folder)
                && let Ok(file) = paths::file(&root, &folder.inside, harness_file::FILE_NAME)
            {
                files.push(file.real);
            }
        }
        Ok(files)
    }

    fn load(root: &Root, path: PathBuf, source: &Source) -> Result<Self, Error> {
        let mut harnesses = Harnesses::default();
        let loaded = super::load(source, |project: &Project, cx| {
            each("runtimes", project.runtimes(), cx, |runtime, cx| check_code(runtime, root, cx));
            check_policy_sources(project, root, cx);
            harnesses = Harnesses::load(project, root, cx);
        });
        root.check_budget()?;
        let mut report = loaded.report.in_file(&path);
        let Some(project) = loaded.value else { return Err(Error::new(report)) };
        report.merge(std::mem::take(&mut harnesses.report));
        Ok(Self { root: root.folder().to_owned(), path, project, harnesses, report })
    }

    /// The folder that the project's paths start from.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The path of agentcore.json.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The project, as it is written.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Takes the project.
    pub fn into_project(self) -> Project {
        self.project
    }

    /// The harnesses that loaded, in the project's order. One that is listed twice is here once.
    pub fn harnesses(&self) -> &[HarnessFile] {
        &self.harnesses.files
    }

    /// The harness that the project lists under `name`, if it loaded.
    pub fn harness(&self, name: &str) -> Option<&HarnessFile> {
        self.harnesses().get(*self.harnesses.by_name.get(name)?)
    }

    /// The problems of the project and then of its harnesses, each with its file.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

/// The root of the project whose agentcore.json is in `folder`, and the way back to `folder`.
fn root_of(folder: &Path) -> Result<(Root, &'static str), Error> {
    let is_named = |folder: &Path| folder.file_name().is_some_and(|name| name == FOLDER_NAME);
    Ok(match folder.parent() {
        Some(parent) if is_named(folder) => (Root::open_parent(parent)?, FOLDER_NAME),
        _ if or_current(folder).canonicalize().is_ok_and(|real| is_named(&real)) => {
            (Root::open_parent(&folder.join(".."))?, FOLDER_NAME)
        }
        _ => (Root::open_parent(folder)?, ""),
    })
}

fn check_code(runtime: &Runtime, root: &Root, cx: &mut Context) {
    let mut warn = |key: &str, found: Result<Found, Problem>| match found {
        Ok(found) => Some(found.inside),
        Err(problem) => {
            cx.warn(|| problem.at(key));
            None
        }
    };
    let code = warn("codeLocation", find(root, runtime.code_location.as_str(), Kind::Folder));
    if let Some(code) = &code {
        warn("entrypoint", find_entrypoint(&code.join(runtime.entrypoint.file()), root));
    }
    let context = match &runtime.build_context_path {
        Some(path) => warn("buildContextPath", find(root, path.as_str(), Kind::Folder)),
        None => code,
    };
    if let (Build::Container, Some(context)) = (runtime.build, context) {
        let (key, name) = match &runtime.dockerfile {
            Some(name) => ("dockerfile", name.as_str()),
            None => ("build", "Dockerfile"),
        };
        warn(key, find(root, context.join(name), Kind::File));
    }
}

/// A TypeScript agent's entrypoint is the `.js` file that packaging makes of its `.ts` file.
fn find_entrypoint(path: &Path, root: &Root) -> Result<Found, Problem> {
    find(root, path, Kind::File).or_else(|problem| {
        let may_be_built =
            problem.code() == Code::MISSING_FILE && path.extension().is_some_and(|end| end == "js");
        let source = may_be_built.then(|| find(root, path.with_extension("ts"), Kind::File));
        source.and_then(Result::ok).ok_or(problem)
    })
}

fn check_policy_sources(project: &Project, root: &Root, cx: &mut Context) {
    each("policyEngines", project.policy_engines(), cx, |engine, cx| {
        each("policies", engine.policies(), cx, |policy, cx| {
            if let Some(Err(problem)) =
                policy.source_file.as_ref().map(|it| find(root, it, Kind::File))
            {
                cx.warn(|| problem.at("sourceFile"));
            }
        });
    });
}

impl Harnesses {
    fn load(project: &Project, root: &Root, cx: &mut Context) -> Self {
        let mut all = Self::default();
        let mut memories = Index::new("memories", project.memories(), |it| &it.name);
        let mut credentials = Index::new("credentials", project.credentials(), |it| it.name());
        // Each folder is read once, however many entries lead to it.
        let mut seen: HashMap<PathBuf, Option<usize>> = HashMap::new();
        each("harnesses", project.harnesses(), cx, |entry, cx| {
            let folder = match find(root, entry.path.as_str(), Kind::Folder) {
                Ok(folder) => folder,
                Err(problem) => return cx.error(|| problem.at("path")),
            };
            let index = seen.entry(folder.real).or_insert_with(|| {
                let file = paths::file(root, &folder.inside, harness_file::FILE_NAME);
                let file = cx.within("path", |cx| cx.accept(file))?;
                let loaded = root.read(&file).and_then(|source| {
                    HarnessFile::load(
                        root,
                        &folder.inside,
                        root.path_of(&file),
                        &source,
                        &mut |harness, cx| {
                            check_references(harness, &mut memories, &mut credentials, cx);
                        },
                    )
                });
                all.add(loaded)
            });
            all.by_name.extend(index.map(|index| (entry.name.clone(), index)));
        });
        all
    }

    fn add(&mut self, loaded: Result<HarnessFile, Error>) -> Option<usize> {
        let file = match loaded {
            Ok(file) => file,
            Err(error) => {
                self.report.merge(error.into());
                return None;
            }
        };
        self.report.merge(file.report().clone());
        self.files.push(file);
        Some(self.files.len() - 1)
    }
}

fn check_references(
    harness: &Harness,
    memories: &mut Index<'_, Memory>,
    credentials: &mut Index<'_, Credential>,
    cx: &mut Context,
) {
    if let Some(HarnessMemory::Existing(memory)) = &harness.memory
        && let (Some(name), None) = (&memory.name, &memory.arn)
        && memories.get(name).is_none()
    {
        cx.warn(|| memories.lacks(name).at("memory").at("name"));
    }
    each("skills", harness.skills(), cx, |skill, cx| {
        if let Skill::Git(GitSkill { auth: Some(auth), .. }) = skill
            && credentials.get(&auth.credential_name).is_none()
        {
            cx.warn(|| credentials.lacks(&auth.credential_name).at("auth").at("credentialName"));
        }
    });
}
