use std::io;
use std::path::{Path, PathBuf};

use crate::fs::without_dots;
use crate::openclaw::model::filled;
use crate::openclaw::{Config, Release};
use crate::problem::Error;

const STATE_FOLDER: &str = ".openclaw";
/// Stands for a folder that a check cannot know. No real path holds it.
const UNKNOWN: &str = "\u{1}";

/// The machine that a config is resolved for. Nothing is read from the disk.
///
/// ```
/// use agent_definition::openclaw::Environment;
///
/// let mut environment = Environment::new("/home/ada", "/srv");
/// environment.state_dir = Some("/var/lib/openclaw".into());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Environment {
    /// The folder that `~` stands for.
    pub home: PathBuf,
    /// The gateway's working folder, which relative paths start from.
    pub current_dir: PathBuf,
    /// `OPENCLAW_STATE_DIR`, in place of `~/.openclaw`.
    pub state_dir: Option<PathBuf>,
    /// `OPENCLAW_WORKSPACE_DIR`: the default agent's workspace, where the config names none.
    pub workspace_dir: Option<PathBuf>,
    /// `OPENCLAW_PROFILE`, which moves that workspace where neither of the two above does.
    pub profile: Option<String>,
}

impl Environment {
    /// A machine without any of OpenClaw's variables. Both folders should be absolute.
    pub fn new(home: impl Into<PathBuf>, current_dir: impl Into<PathBuf>) -> Self {
        let (home, current_dir) = (home.into(), current_dir.into());
        Self { home, current_dir, state_dir: None, workspace_dir: None, profile: None }
    }

    /// This process's folders and variables. `OPENCLAW_HOME` comes before the user's home.
    ///
    /// # Errors
    ///
    /// If the working folder or the home folder is unknown.
    pub fn from_process() -> Result<Self, Error> {
        let variable = |name| filled(std::env::var(name).ok().as_deref()).map(str::to_owned);
        let current_dir =
            std::env::current_dir().map_err(|error| Error::io("find the working folder", error))?;
        let home = std::env::home_dir().or_else(|| variable("OPENCLAW_HOME").map(PathBuf::from));
        let unknown = || Error::io("find the home folder", io::ErrorKind::NotFound.into());
        let mut environment = Self::new(home.ok_or_else(unknown)?, current_dir);
        if let Some(home) = variable("OPENCLAW_HOME") {
            environment.home = environment.absolute(home);
        }
        environment.state_dir = variable("OPENCLAW_STATE_DIR").map(PathBuf::from);
        environment.workspace_dir = variable("OPENCLAW_WORKSPACE_DIR").map(PathBuf::from);
        environment.profile = variable("OPENCLAW_PROFILE");
        Ok(environment)
    }

    /// OpenClaw adds a config's variables to its own, and so they can move its folders.
    pub(super) fn with_variables_of(&self, config: &Config) -> Self {
        let own = |name| config.own_variable(name).map(str::to_owned);
        let Self { state_dir, workspace_dir, profile, .. } = self.clone();
        Self {
            state_dir: state_dir.or_else(|| own("OPENCLAW_STATE_DIR").map(PathBuf::from)),
            workspace_dir: workspace_dir
                .or_else(|| own("OPENCLAW_WORKSPACE_DIR").map(PathBuf::from)),
            profile: profile.or_else(|| own("OPENCLAW_PROFILE")),
            ..self.clone()
        }
    }

    /// Any machine. Its folders are deep, so that `..` does not climb out of the unknown.
    pub(crate) fn placeholder() -> Self {
        let folder = |name| Path::new("/").join(format!("{UNKNOWN}{name}/").repeat(8));
        Self::new(folder("home"), folder("current"))
    }

    /// The end of a placeholder's path that is the same on every machine, unless all of it is.
    pub(crate) fn known_part(path: &Path) -> Option<PathBuf> {
        let is_unknown = |name: &&std::ffi::OsStr| name.to_string_lossy().starts_with(UNKNOWN);
        let mut names = path.iter().skip(1).peekable();
        if !names.peek().is_some_and(is_unknown) {
            return None;
        }
        Some(names.skip_while(|name| is_unknown(name) || *name == STATE_FOLDER).collect())
    }

    pub(super) fn absolute(&self, path: impl AsRef<Path>) -> PathBuf {
        let path = path.as_ref();
        without_dots(&match path.strip_prefix("~") {
            Ok(rest) => self.home.join(rest),
            Err(_) => self.current_dir.join(path),
        })
    }

    pub(super) fn state(&self) -> PathBuf {
        match &self.state_dir {
            Some(folder) => self.absolute(folder),
            None => self.home_folder(STATE_FOLDER),
        }
    }

    /// The workspace of the default agent, where the config names none.
    pub(super) fn base_workspace(&self, release: Release) -> PathBuf {
        let profile = filled(self.profile.as_deref());
        let profile = profile.filter(|name| !name.eq_ignore_ascii_case("default"));
        let suffix = profile.map(|name| format!("-{name}")).unwrap_or_default();
        match &self.workspace_dir {
            Some(folder) => without_dots(&self.current_dir.join(folder)),
            None if !release.keeps_workspace_in_state() => {
                self.home_folder(&format!("{STATE_FOLDER}/workspace{suffix}"))
            }
            None if self.state_dir.is_some() => self.state().join("workspace"),
            None => self.home_folder(&format!("{STATE_FOLDER}{suffix}/workspace")),
        }
    }

    fn home_folder(&self, path: &str) -> PathBuf {
        without_dots(&self.home.join(path))
    }
}
