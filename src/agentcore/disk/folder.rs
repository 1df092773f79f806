use std::path::{Path, PathBuf};

use super::harness_file::HarnessFile;
use super::harnesses::Harnesses;
use super::parts::Parts;
use super::{files, paths, targets_file};
use crate::agentcore::{AwsTargets, Project};
use crate::fs::{Files, Root, Source, or_current};
use crate::problem::{Context, Error, Examined, Report};

const FOLDER_NAME: &str = "agentcore";
const FILE_NAME: &str = "agentcore.json";

/// A project with its harnesses and deployment targets, checked against the files around it.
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
///
/// # What is checked
///
/// A harness, a `system-prompt.md` or an `aws-targets.json` that does not load is an error. The
/// rest are warnings, by this crate's convention. Short of a syntax error, a fault in
/// `agentcore.json` hides only the files of the resource that it is in, and whether that resource's
/// name is repeated or rightly referred to.
///
/// | Resource | A deploy needs |
/// |---|---|
/// | Python `CodeZip` runtime, tool runtime | `codeLocation`, the `entrypoint` in it, and a `pyproject.toml` in or above it |
/// | Node.js `CodeZip` runtime | `codeLocation`, a `main.ts` in it, and a `package.json` in or above it |
/// | `Container` runtime | `codeLocation`, any `buildContextPath`, and the Dockerfile; not `entrypoint` |
/// | Lambda tool, managed evaluator | its folder and, for Python, a `pyproject.toml` in or above it |
/// | `additionalPolicies` | JSON files within `codeLocation`, unless they are ARNs or the runtime has an `executionRoleArn` |
/// | gateway target | its `toolSchemaFile` as JSON, unless that is in S3, or its inline `schemaSource` |
/// | knowledge base | each `connectorConfigFile`, as JSON |
/// | dataset | its `location`, from `agentcore/` |
/// | harness | to be in `app/NAME`; its `dockerfile`; the memory and Git credentials that it names |
/// | `system-prompt.md`, without a `systemPrompt` | text that is not blank, not UTF-16, and at most 1 MiB |
///
/// Unassigned targets are not deployed, but are checked as if they had a gateway. There is also a
/// warning when:
///
/// - A policy's `sourceFile` is missing, or differs from `statement` in more than layout and
///   comments. Only `statement` is deployed.
/// - A harness's `systemPrompt` and `system-prompt.md` differ.
/// - `agentcore/` has no `aws-targets.json`. A deploy makes one, but `agentcore validate` fails.
/// - A JSON file has a byte order mark, which the CLI cannot read.
/// - A file with a fixed name has it in another case, such as `Harness.json`, which fails on Linux.
///
/// A path or link that leaves the project's root gets `outside-root`, at the severity of a missing
/// file, and is not read. Nor is anything but a regular file. The folders above the root are only
/// asked whether they have a `pyproject.toml` or `package.json`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProjectFolder {
    files: Files,
    root: PathBuf,
    path: PathBuf,
    project: Project,
    harnesses: Harnesses,
    aws_targets: Option<AwsTargets>,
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
    /// If agentcore.json cannot be read or has errors; the other files' problems follow those.
    /// Otherwise any fault, such as a harness that does not load, is in [`report`](Self::report).
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if Files::Disk.is_folder(path) {
            return Self::from_folder(&Files::Disk, path);
        }
        Self::from_file(&Files::Disk, path, &Source::from_path(path)?)
    }

    pub(crate) fn from_folder(files: &Files, path: &Path) -> Result<Self, Error> {
        let has_file = |folder: &Path| paths::entry(files, folder, FILE_NAME).is_some();
        let (root, folder) = if has_file(path) && !has_file(&path.join(FOLDER_NAME)) {
            root_of(files, path)?
        } else {
            (Root::open(files, path)?, FOLDER_NAME)
        };
        let file = paths::required_file(&root, Path::new(folder), FILE_NAME)?;
        Self::load(&root, folder, root.path_of(&file), &root.read(&file)?)
    }

    /// The project whose agentcore.json has been read already.
    pub(crate) fn from_file(files: &Files, path: &Path, source: &Source) -> Result<Self, Error> {
        let (root, folder) = root_of(files, path.parent().unwrap_or(path))?;
        Self::load(&root, folder, path.to_owned(), source)
    }

    /// The real paths of the harness files that a check of this agentcore.json reads.
    pub(crate) fn harness_paths(
        files: &Files,
        path: &Path,
        source: &Source,
    ) -> Result<Vec<PathBuf>, Error> {
        let (root, _) = root_of(files, path.parent().unwrap_or(path))?;
        Ok(Harnesses::paths(&Parts::of(source.text()), &root))
    }

    /// `folder` leads from `root` to agentcore.json.
    fn load(root: &Root, folder: &str, path: PathBuf, source: &Source) -> Result<Self, Error> {
        let mut cx = Context::with_warnings();
        let parts = Parts::of(source.text());
        files::check(&parts, root, folder.as_ref(), &mut cx);
        let (harnesses, mut others) = Harnesses::load(&parts, root, &mut cx);
        // A large project is not held twice.
        drop(parts);
        let mut aws_targets = None;
        match targets_file::load(root, folder.as_ref()) {
            Some(loaded) => {
                aws_targets = loaded.value;
                others.merge(loaded.report);
            }
            // The CLI takes a file in a folder of another name for no project at all.
            None if folder != FOLDER_NAME => {}
            None => cx.warn(targets_file::missing),
        }
        root.check_budget()?;
        let Examined { value, mut report } =
            super::load_file(&path, FILE_NAME, source, cx, |_, _| {});
        report.merge(others);
        let Some(project) = value else { return Err(Error::new(report)) };
        let (files, root) = (root.files().clone(), root.folder().to_owned());
        Ok(Self { files, root, path, project, harnesses, aws_targets, report })
    }

    pub(crate) fn files(&self) -> &Files {
        &self.files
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
        self.harnesses.get(name)
    }

    /// The aws-targets.json beside agentcore.json, if it is there and has no errors.
    pub fn aws_targets(&self) -> Option<&AwsTargets> {
        self.aws_targets.as_ref()
    }

    /// The problems of the project, its harnesses and its aws-targets.json, each with its file.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

/// The root of the project whose agentcore.json is in `folder`, and the way back to `folder`.
fn root_of(files: &Files, folder: &Path) -> Result<(Root, &'static str), Error> {
    let is_named = |folder: &Path| folder.file_name().is_some_and(|name| name == FOLDER_NAME);
    Ok(match folder.parent() {
        Some(parent) if is_named(folder) => (Root::open_parent(files, parent)?, FOLDER_NAME),
        _ if files.real_path(or_current(folder)).is_ok_and(|real| is_named(&real)) => {
            (Root::open_parent(files, &folder.join(".."))?, FOLDER_NAME)
        }
        _ => (Root::open_parent(files, folder)?, ""),
    })
}
