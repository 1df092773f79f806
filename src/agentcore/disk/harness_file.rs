use std::path::{Path, PathBuf};

use super::paths;
use super::prompt_file::PromptFile;
use crate::agentcore::Harness;
use crate::agentcore::rules::misplaced;
use crate::fs::{FileKind, Files, Root, Source};
use crate::problem::{Context, Error, Examined, Report};
use crate::secret::masked_debug;
use crate::value::js;

pub(super) const FILE_NAME: &str = "harness.json";

/// A harness.json, read together with the system-prompt.md beside it.
///
/// ```
/// use agent_definition::agentcore::HarnessFile;
///
/// let file = HarnessFile::from_path("tests/data/agentcore/shop/app/Concierge/harness.json")?;
/// assert_eq!(file.harness().system_prompt, None);
/// assert_eq!(file.system_prompt(), Some("You help the shop's customers. 请用顾客的语言回答。"));
/// # Ok::<(), agent_definition::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct HarnessFile {
    path: PathBuf,
    harness: Harness,
    prompt_file: Option<String>,
    report: Report,
}

masked_debug!(HarnessFile { path, harness, prompt_file, report });

impl HarnessFile {
    /// Loads a harness file of any name, or the harness.json of a folder. A link that leads out
    /// of that folder is not followed.
    ///
    /// # Errors
    ///
    /// If the harness has errors, or it or a system-prompt.md that is there cannot be read. Each
    /// problem names its file.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if !Files::Disk.is_folder(path) {
            return Self::from_file(&Files::Disk, path, &Source::from_path(path)?);
        }
        let root = Root::open(&Files::Disk, path)?;
        let file = paths::required_file(&root, Path::new(""), FILE_NAME)?;
        Self::load(&root, Path::new(""), root.path_of(&file), &root.read(&file)?, &mut |_, _| {})
    }

    /// The harness whose file has been read already.
    pub(crate) fn from_file(files: &Files, path: &Path, source: &Source) -> Result<Self, Error> {
        let root = Root::open_parent(files, path.parent().unwrap_or(path))?;
        Self::load(&root, Path::new(""), path.to_owned(), source, &mut |_, _| {})
    }

    /// `folder` leads from `root` to the file. `finally` adds the problems that need the project.
    pub(super) fn load(
        root: &Root,
        folder: &Path,
        path: PathBuf,
        source: &Source,
        finally: &mut dyn FnMut(&Harness, &mut Context),
    ) -> Result<Self, Error> {
        let prompt_file = PromptFile::read(root, folder);
        let prompt = prompt_file.as_ref().ok().and_then(Option::as_ref);
        let check = |harness: &Harness, cx: &mut Context| {
            if let (Some(inline), Some(prompt)) = (&harness.system_prompt, prompt)
                && js::trim(inline) != js::trim(prompt.source.text())
            {
                cx.warn(|| {
                    misplaced("systemPrompt", "differs from system-prompt.md")
                        .with_help("keep one: deploy takes this text, but export takes the file")
                });
            }
            if let Some(dockerfile) = &harness.dockerfile {
                let path = folder.join(dockerfile.as_str());
                cx.within("dockerfile", |cx| paths::find_or_warn(root, path, FileKind::File, cx));
            }
            finally(harness, cx);
        };
        let Examined { value, mut report } =
            super::load_file(&path, FILE_NAME, source, Context::with_warnings(), check);
        // A deploy reads the file only for a harness that has no prompt of its own.
        let has_own_prompt = value.as_ref().is_some_and(|harness| harness.system_prompt.is_some());
        if !has_own_prompt && let Some(prompt) = prompt {
            report.merge(prompt.warnings());
        }
        match (value, prompt_file) {
            (Some(harness), Ok(file)) => {
                let prompt_file = file.map(|file| file.source.text().to_owned());
                Ok(Self { path, harness, prompt_file, report })
            }
            (None, Ok(_)) => Err(Error::new(report)),
            (Some(_), Err(error)) => Err(error.followed_by(report)),
            (None, Err(error)) => Err(Error::new(report).followed_by(error.into())),
        }
    }

    /// The path of the harness file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The harness, as it is written.
    pub fn harness(&self) -> &Harness {
        &self.harness
    }

    /// Takes the harness.
    pub fn into_harness(self) -> Harness {
        self.harness
    }

    /// The whole text of system-prompt.md, if there is such a file.
    pub fn prompt_file_text(&self) -> Option<&str> {
        self.prompt_file.as_deref()
    }

    /// The prompt that a deploy uses: `systemPrompt`, or else the text of system-prompt.md without
    /// the whitespace around it. A blank file, which stops a deploy, counts as none.
    pub fn system_prompt(&self) -> Option<&str> {
        let from_file = self.prompt_file_text().map(js::trim).filter(|prompt| !prompt.is_empty());
        self.harness.system_prompt.as_deref().or(from_file)
    }

    /// The warnings, each with its file, line and column.
    pub fn report(&self) -> &Report {
        &self.report
    }
}
