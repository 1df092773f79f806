//! A path from the command line: a folder, a file, or standard input.

use std::path::Path;

use agent_definition::format::{Format, Subject};
use agent_definition::{Report, Source};

use crate::terminal::{Failure, Terminal, inert};

pub(crate) struct Input {
    pub(crate) subject: Subject,
    pub(crate) format: Format,
}

impl Input {
    pub(crate) fn open(
        path: &Path,
        format: Option<Format>,
        terminal: &mut Terminal,
    ) -> Result<Self, Failure> {
        let subject = if path == Path::new("-") {
            Source::from_reader(std::io::stdin().lock())
                .map(|source| Subject::from_source(path, source))
        } else {
            Subject::from_path(path)
        };
        let subject =
            subject.map_err(|error| Failure::Problems(Report::from(error).in_file(path)))?;
        if !subject.is_file()
            && let Some(source) = subject.source()
        {
            terminal.remember(path, source);
        }
        Ok(Self { format: format.unwrap_or_else(|| subject.guess()), subject })
    }

    /// For a command that takes no skill, so that Markdown is more likely a subagent.
    pub(crate) fn open_agent(
        path: &Path,
        format: Option<Format>,
        terminal: &mut Terminal,
    ) -> Result<Self, Failure> {
        let mut input = Self::open(path, format, terminal)?;
        let is_skill = path.is_dir() || path.ends_with("SKILL.md");
        if format.is_none() && input.format == Format::Skill && !is_skill {
            input.format = Format::Claude;
        }
        Ok(input)
    }

    pub(crate) fn source(&self) -> Result<&Source, Failure> {
        let is_folder =
            || Failure::Usage(format!("{} is a folder; name a file", inert(self.subject.path())));
        self.subject.source().ok_or_else(is_folder)
    }

    pub(crate) fn blame(&self, problems: impl Into<Report>) -> Failure {
        Failure::Problems(problems.into().in_file(self.subject.path()))
    }
}
