//! The arguments that several commands take.

use agent_definition::format::{Format, Options};
use agent_definition::openclaw::Release;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub(crate) fn formats() -> impl TypedValueParser<Value = Format> {
    let described =
        |format: &Format| PossibleValue::new(format.as_str()).help(format.description());
    PossibleValuesParser::new(Format::ALL.iter().map(described))
        .try_map(|name| name.parse::<Format>())
}

#[derive(clap::Args)]
pub(crate) struct OpenClaw {
    /// The OpenClaw release whose rules apply: 2026.7.1 or 2026.9.6
    #[arg(long, default_value_t = Release::NEWEST)]
    pub(crate) release: Release,
}

impl OpenClaw {
    pub(crate) fn options(&self) -> Options {
        Options::new().release(self.release)
    }
}
