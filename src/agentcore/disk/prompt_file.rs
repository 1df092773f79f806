//! The system-prompt.md beside a harness.

use std::path::{Path, PathBuf};

use super::paths;
use crate::fs::{Root, Source};
use crate::problem::{Code, Context, Error, Problem, Report};
use crate::value::js;

const FILE_NAME: &str = "system-prompt.md";
const MAX_DEPLOYED_BYTES: u64 = 1 << 20;

pub(super) struct PromptFile {
    path: PathBuf,
    bytes: u64,
    pub(super) source: Source,
}

impl PromptFile {
    /// The file of a folder of the root, if there is one.
    pub(super) fn read(root: &Root, folder: &Path) -> Result<Option<Self>, Error> {
        if paths::entry(root.files(), &root.real().join(folder), FILE_NAME).is_none() {
            return Ok(None);
        }
        let file = paths::required_file(root, folder, FILE_NAME)?;
        Ok(Some(Self { path: root.path_of(&file), bytes: file.bytes, source: root.read(&file)? }))
    }

    /// What would keep a deploy from giving the agent this prompt.
    pub(super) fn warnings(&self) -> Report {
        let mut cx = Context::with_warnings();
        paths::warn_of_case(&self.path, FILE_NAME, &mut cx);
        if js::trim(self.source.text()).is_empty() {
            cx.warn(|| {
                Problem::new(Code::BLANK, "a blank prompt file stops the deploy")
                    .with_help("write a prompt, or remove the file")
            });
        }
        if self.bytes > MAX_DEPLOYED_BYTES {
            cx.warn(|| {
                Problem::new(Code::WRONG_LENGTH, "a prompt file over 1 MiB stops the deploy")
            });
        }
        if self.source.is_utf16() {
            cx.warn(|| {
                Problem::new(Code::ENCODING, "a deploy reads this UTF-16 as UTF-8, and garbles it")
                    .with_help("save it as UTF-8")
            });
        }
        cx.finish().in_file(&self.path)
    }
}
