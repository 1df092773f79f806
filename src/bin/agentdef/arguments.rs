//! The arguments that several commands take.

use std::path::Path;

use agent_definition::Error;
use agent_definition::format::{Dialect, Format, Options};
use agent_definition::openclaw::Release;
use agent_definition::search::configured_release;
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
            None => Ok(configured_release(path)?.unwrap_or_default()),
        }
    }

    /// Only OpenClaw has releases, so no other format is held up by a faulty agentdef.toml.
    pub(crate) fn options_for(&self, format: Format, path: &Path) -> Result<Options, Error> {
        if format != Format::OpenClaw {
            return Ok(Options::new());
        }
        Ok(Options::new().release(self.release_at(path)?))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// The bytes of one document
    #[arg(long, global = true, value_name = "N", default_value_t = defaults().bytes)]
    max_bytes: usize,
    /// The values of one document
    #[arg(long, global = true, value_name = "N", default_value_t = defaults().values)]
    max_values: usize,
    /// The bytes held of one folder, and those of a result that `resolve` prints
    #[arg(long, global = true, value_name = "N", default_value_t = defaults().total_bytes)]
    max_total_bytes: usize,
    /// The values and keys held of one folder
    #[arg(long, global = true, value_name = "N", default_value_t = defaults().total_values)]
    max_total_values: usize,
    /// The names listed in one folder
    #[arg(long, global = true, value_name = "N", default_value_t = defaults().total_entries)]
    max_total_entries: usize,
}

fn defaults() -> agent_definition::Limits {
    agent_definition::Limits::default()
}

impl Limits {
    pub(crate) fn apply<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut limits = defaults();
        limits.bytes = self.max_bytes;
        limits.values = self.max_values;
        limits.total_bytes = self.max_total_bytes;
        limits.total_values = self.max_total_values;
        limits.total_entries = self.max_total_entries;
        limits.apply(work)
    }
}

pub(crate) fn dialects() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::ALL.iter().map(|it| it.as_str()))
        .try_map(|name| name.parse())
}
