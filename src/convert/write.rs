//! A converted agent to disk, as its format lays it out.

use std::path::Path;

use super::Converted;
use super::output::{Output, WriteMode};
use crate::definition::AgentDefinition;
use crate::problem::Error;

/// Gives `Converted<$type>` its two ways to write, through its own `write`.
macro_rules! writers {
    ($(#[$doc:meta])+ $type:ty) => {
        impl Converted<$type> {
            $(#[$doc])+
            ///
            /// A result with environment values or MCP settings is readable by its owner alone.
            ///
            /// # Errors
            ///
            /// If the value is not valid, one of the files exists, something there would become
            /// part of the agent, or a write fails. Nothing is then written.
            pub fn write_path(&self, path: impl AsRef<Path>) -> Result<(), Error> {
                self.write(path.as_ref(), WriteMode::Create)
            }

            /// As [`write_path`](Self::write_path), but files that exist are replaced, each
            /// atomically. No other file is touched, save that an earlier prompt is emptied.
            ///
            /// It keeps an `aws-targets.json`, and refuses where a `system-prompt.md` or a Zhin
            /// package's `tools` would become part of the new agent. One subagent goes to the
            /// folder's `.claude/agents` if that exists, and else into the folder itself, or to a
            /// `.md` path. Nothing is written where another file has the subagent's name.
            ///
            /// # Errors
            ///
            /// As that, but for files that exist. They are then put back as they were.
            pub fn replace_path(&self, path: impl AsRef<Path>) -> Result<(), Error> {
                self.write(path.as_ref(), WriteMode::Replace)
            }
        }
    };
}

pub(super) use writers;

writers! {
    /// Writes the definition to a new file.
    AgentDefinition
}

impl Converted<AgentDefinition> {
    fn write(&self, path: &Path, mode: WriteMode) -> Result<(), Error> {
        self.value.validate()?;
        let output =
            Output { has_secrets: definition_has_secrets(&self.value), ..Output::default() };
        output.write_file(path, &(self.value.to_json_pretty() + "\n"), mode)
    }
}

pub(super) fn definition_has_secrets(agent: &AgentDefinition) -> bool {
    !agent.environment_variables().is_empty()
        || agent.mcp_servers_config.value().is_some()
        || agent.claude_json_config.value().is_some()
}

#[cfg(feature = "agentcore")]
pub(super) mod harness {
    use super::{Converted, Error, Output, Path, WriteMode};
    use crate::agentcore::Harness;

    pub(in crate::convert) const PROMPT_FILE: &str = "system-prompt.md";

    writers! {
        /// Writes the harness to a new file.
        Harness
    }

    impl Converted<Harness> {
        fn write(&self, path: &Path, mode: WriteMode) -> Result<(), Error> {
            self.value.validate()?;
            let mut output = Output { has_secrets: has_secrets(&self.value), ..Output::default() };
            if path.ends_with("harness.json") && self.value.system_prompt.is_none() {
                output.foreign.push(PROMPT_FILE.to_owned());
            }
            output.write_file(path, &(self.value.to_json_pretty() + "\n"), mode)
        }
    }

    pub(in crate::convert) fn has_secrets(harness: &Harness) -> bool {
        harness.environment_variables.is_some() || !harness.tools().is_empty()
    }
}

#[cfg(feature = "zhin")]
pub(super) mod zhin {
    use super::{Converted, Error, Output, Path, WriteMode};
    use crate::zhin::Package;

    writers! {
        /// Writes the package into the folder of its id, which is `path` if that has the name, and
        /// otherwise inside it. Folders are made if need be.
        Package
    }

    impl Converted<Package> {
        fn write(&self, path: &Path, mode: WriteMode) -> Result<(), Error> {
            let id = self.value.id().as_str();
            let agents = if path.ends_with(id) { path.parent().unwrap_or(path) } else { path };
            let (mut output, mut files) = (Output::default(), Vec::new());
            add(&self.value, id, &mut output, &mut files);
            output.write(agents, files.iter().map(|(name, text)| (&**name, &**text)), mode)
        }
    }

    pub(in crate::convert) fn add(
        package: &Package,
        folder: &str,
        output: &mut Output,
        files: &mut impl Extend<(String, String)>,
    ) {
        output.foreign.extend(
            ["workflows", "knowledge", "skills", "tools"].map(|name| format!("{folder}/{name}")),
        );
        files.extend(
            package.files().into_iter().map(|file| (format!("{folder}/{}", file.path), file.text)),
        );
    }
}

#[cfg(feature = "openclaw")]
pub(super) mod openclaw {
    use super::{Converted, Error, Output, Path, WriteMode};
    use crate::convert::openclaw::prompt_path;
    use crate::openclaw::Config;
    use crate::problem::{Code, Problem};

    pub(in crate::convert) const CONFIG: &str = "openclaw.json";

    writers! {
        /// Writes `openclaw.json` and the [`files`](Self::files) into a folder that OpenClaw can
        /// use as its state folder, which is made if need be. Without such files, `path` may also
        /// be a `.json` or `.json5` file.
        Config
    }

    impl Converted<Config> {
        fn write(&self, path: &Path, mode: WriteMode) -> Result<(), Error> {
            self.value.validate()?;
            let (output, config) =
                (output(&self.value, &self.files), self.value.to_json_pretty() + "\n");
            let extension = path.extension().unwrap_or_default();
            if crate::fs::Files::Disk.is_folder(path)
                || !["json", "json5"].iter().any(|it| extension.eq_ignore_ascii_case(it))
            {
                let files = self.files.iter().map(|(name, text)| (&**name, &**text));
                return output.write(path, files.chain([(CONFIG, &*config)]), mode);
            }
            if !self.files.is_empty() {
                let problem = Problem::new(Code::LOSSY, "the prompt is a file of its own");
                return Err(problem.with_help("write to a folder").in_file(path).into());
            }
            output.write_file(path, &config, mode)
        }
    }

    pub(in crate::convert) fn output(
        config: &Config,
        files: &indexmap::IndexMap<String, String>,
    ) -> Output {
        let ids: Vec<_> = config
            .agents
            .iter()
            .flat_map(|it| it.entries.iter().flatten())
            .map(|(id, _)| id)
            .collect();
        let prompts = ids.iter().map(|id| prompt_path(id, ids.len() == 1));
        Output {
            has_secrets: config.extra.contains_key("env") || config.extra.contains_key("mcp"),
            blank: prompts.filter(|path| !files.contains_key(path)).collect(),
            ..Output::default()
        }
    }
}
