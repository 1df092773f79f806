//! What goes into an agent's prompt: OpenClaw's bootstrap files, and three opt-in conventions.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::model::filled;
use super::{ContextInjection, PositiveInteger, Scope, Session};
use crate::fs::{FileKind, Files, Root, without_dots};
use crate::problem::{Code, Error, Problem, words};

const DEFAULT_FILE_CHARS: u64 = 20_000;
const DEFAULT_TOTAL_CHARS: u64 = 60_000;
const USER_FILE_CHARS: u64 = 4_000;
const DEFAULT_WINDOW: u64 = 200_000;

/// The bootstrap files, in order.
const BOOTSTRAP: [&str; 8] = [
    "AGENTS.md",
    "SOUL.md",
    "TOOLS.md",
    "IDENTITY.md",
    "USER.md",
    "HEARTBEAT.md",
    "BOOTSTRAP.md",
    "MEMORY.md",
];

/// A file that OpenClaw puts into an agent's prompt, if it exists.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BootstrapFile {
    /// Its name, such as `AGENTS.md`.
    pub name: &'static str,
    /// Its place in the agent's workspace.
    pub path: PathBuf,
    /// The most characters that OpenClaw takes from it.
    pub max_chars: u64,
}

impl BootstrapFile {
    /// Reads all of the file, or gives `None` if no regular file is there.
    ///
    /// # Errors
    ///
    /// If it is a link that leads out of the workspace, cannot be read, holds more than 16 MiB,
    /// or is not text.
    pub fn read(&self) -> Result<Option<String>, Error> {
        if !Files::Disk.is_file(&self.path) {
            return Ok(None);
        }
        let root = Root::open_parent(&Files::Disk, self.path.parent().unwrap_or(&self.path))?;
        let name = Path::new(self.path.file_name().unwrap_or_default());
        let file = root
            .resolve(name, FileKind::File)
            .map_err(|refusal| root.explain(refusal).in_file(&self.path))?;
        Ok(Some(root.read(&file)?.text().to_owned()))
    }
}

impl Scope {
    /// The files of the workspace that OpenClaw loads for a session, in order. The disk is not
    /// consulted. OpenClaw leaves some out of some turns, such as `MEMORY.md` in a group.
    ///
    /// They are `AGENTS.md`, `SOUL.md`, `IDENTITY.md`, `USER.md`, `BOOTSTRAP.md` and `MEMORY.md`,
    /// and in 2026.7 `TOOLS.md` and `HEARTBEAT.md` too. Sub-agents get `AGENTS.md`, and in 2026.7
    /// `TOOLS.md`. Unless the config says otherwise, it takes 20,000 characters from a file and
    /// 60,000 in all. 2026.9.6 takes at most 4,000 from `USER.md`.
    pub fn bootstrap_files(&self, session: &Session) -> Vec<BootstrapFile> {
        let (entry, defaults) = (self.entry(), self.defaults());
        if entry.context_injection.or(defaults.context_injection) == Some(ContextInjection::Never) {
            return Vec::new();
        }
        let limit = entry.bootstrap_max_chars.or(defaults.bootstrap_max_chars);
        let limit = limit.map_or(DEFAULT_FILE_CHARS, PositiveInteger::get);
        let (workspace, release) = (self.workspace(), self.release());
        let mut files = Vec::new();
        for name in BOOTSTRAP {
            let is_retired = matches!(name, "TOOLS.md" | "HEARTBEAT.md")
                && !release.loads_tool_and_heartbeat_notes();
            let is_withheld = session.is_subagent() && !matches!(name, "AGENTS.md" | "TOOLS.md");
            if is_retired || is_withheld {
                continue;
            }
            let is_capped = name == "USER.md" && release.caps_user_file();
            let max_chars = if is_capped { limit.min(USER_FILE_CHARS) } else { limit };
            files.push(BootstrapFile { name, path: workspace.join(name), max_chars });
        }
        files
    }

    /// The most characters that OpenClaw takes from all bootstrap files together.
    pub fn bootstrap_total_max_chars(&self) -> u64 {
        let own = self.entry().bootstrap_total_max_chars;
        own.or(self.defaults().bootstrap_total_max_chars)
            .map_or(DEFAULT_TOTAL_CHARS, PositiveInteger::get)
    }

    /// A line to open a system prompt with, if the agent's identity has a name.
    ///
    /// This is a tutorial's convention. OpenClaw opens its prompts with a fixed line.
    pub fn identity_line(&self) -> Option<String> {
        let name = filled(self.entry().identity.as_ref()?.name.as_deref())?;
        let words = name.split(|c: char| c.is_whitespace() || c.is_control());
        let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        Some(format!("You are {name}, a helpful AI assistant."))
    }
}

/// The `CLAUDE.md` files in `folder` and each folder above it up to `root`, closest first.
///
/// This is a tutorial's convention, which starts from [`Scope::agent_dir`]. OpenClaw loads
/// [`Scope::bootstrap_files`] in its place. Only regular files, and links to them, are listed.
///
/// # Errors
///
/// If `folder` is not `root` or inside it, going by their names.
pub fn claude_files(
    folder: impl AsRef<Path>,
    root: impl AsRef<Path>,
) -> Result<Vec<PathBuf>, Error> {
    let absolute = |path: &Path| match Files::Disk.absolute(path) {
        Ok(path) => Ok(without_dots(&path)),
        Err(error) => Err(Error::io("find the folder", error).in_file(path)),
    };
    let (folder, root) = (absolute(folder.as_ref())?, absolute(root.as_ref())?);
    if !folder.starts_with(&root) {
        let message = format!("the folder is not inside {}", words::path(&root));
        return Err(Problem::new(Code::OUTSIDE_ROOT, message).in_file(&folder).into());
    }
    let folders = folder.ancestors().take_while(|folder| folder.starts_with(&root));
    Ok(folders
        .map(|folder| folder.join("CLAUDE.md"))
        .filter(|file| Files::Disk.is_file(file))
        .collect())
}

/// How full each session's context window is, in tokens.
///
/// This is a tutorial's convention, for a program that calls models itself. OpenClaw keeps no
/// such table. The default window of 200,000 is OpenClaw's; the reserve is this crate's convention.
///
/// ```
/// use agent_definition::openclaw::ContextUsage;
///
/// let mut usage = ContextUsage::new();
/// usage.set_window("qwen-max", 32_000);
/// usage.record("chat-1", "qwen-max", 27_000);
/// assert_eq!(usage.remaining("chat-1"), Some(5_000));
/// assert!(usage.is_compaction_due("chat-1"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ContextUsage {
    windows: HashMap<String, u64>,
    sessions: HashMap<String, (String, u64)>,
    reserve: Option<u64>,
}

impl ContextUsage {
    /// Knows no model and no session.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the size of a model's window.
    pub fn set_window(&mut self, model: impl Into<String>, tokens: u64) {
        self.windows.insert(model.into(), tokens);
    }

    /// Sets how much of a window must stay free. It is a fifth unless set.
    pub fn set_reserve(&mut self, tokens: u64) {
        self.reserve = Some(tokens);
    }

    /// The size of a model's window: 200,000 unless set.
    pub fn window(&self, model: &str) -> u64 {
        self.windows.get(model).copied().unwrap_or(DEFAULT_WINDOW)
    }

    /// Records the size of a session's whole context after a call, in place of the last.
    pub fn record(&mut self, session: impl Into<String>, model: impl Into<String>, tokens: u64) {
        self.sessions.insert(session.into(), (model.into(), tokens));
    }

    /// Drops a session's record.
    pub fn forget(&mut self, session: &str) {
        self.sessions.remove(session);
    }

    /// The size of a session's context, if one was recorded.
    pub fn used(&self, session: &str) -> Option<u64> {
        self.sessions.get(session).map(|(_, tokens)| *tokens)
    }

    /// What is left of a session's window, if it has a record.
    pub fn remaining(&self, session: &str) -> Option<u64> {
        let (model, tokens) = self.sessions.get(session)?;
        Some(self.window(model).saturating_sub(*tokens))
    }

    /// Whether no more than the reserve is left of a session's window.
    pub fn is_compaction_due(&self, session: &str) -> bool {
        self.sessions.get(session).is_some_and(|(model, tokens)| {
            let window = self.window(model);
            window.saturating_sub(*tokens) <= self.reserve.unwrap_or(window / 5)
        })
    }
}
