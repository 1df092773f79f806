//! The arguments that several commands take.

use std::path::Path;

use agent_definition::Error;
use agent_definition::format::{Format, Options};
use agent_definition::openclaw::Release;
use agent_definition::search::Settings;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub(crate) fn formats() -> impl TypedValueParser<Value = Format> {
    let described =
        |format: &Format| PossibleValue::new(format.as_str()).help(format.description());
    PossibleValuesParser::new(Format::ALL.iter().map(described))
        .try_map(|name| name.parse::<Format>())
}

#[derive(clap::Args)]
pub(crate) struct OpenClaw {
    /// The OpenClaw release whose rules apply: 2026.7.1 or 2026.9.6 [default: agentdef.toml's, or
    /// else the newest]
    #[arg(long)]
    pub(crate) release: Option<Release>,
}

impl OpenClaw {
    /// The release that applies at `path`.
    pub(crate) fn release_at(&self, path: &Path) -> Result<Release, Error> {
        match self.release {
            Some(release) => Ok(release),
            None => Ok(Settings::for_path(path)?.release().unwrap_or_default()),
        }
    }

    /// Only OpenClaw has releases, so no other format is held up by a faulty agentdef.toml.
    pub(crate) fn options_for(&self, format: Format) -> Result<Options, Error> {
        if format != Format::OpenClaw {
            return Ok(Options::new());
        }
        Ok(Options::new().release(self.release_at(Path::new("."))?))
    }
}
