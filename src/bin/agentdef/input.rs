//! A path from the command line: a folder, a file, or standard input.

use std::path::Path;

use agent_definition::format::{Document, Format, Options, Subject};
use agent_definition::openclaw::Release;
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

    /// The file that a folder stands for, or the input itself.
    pub(crate) fn main_file(&self, terminal: &Terminal) -> Result<Self, Failure> {
        let (subject, warnings) = self.subject.main_file(self.format)?;
        terminal.show(&warnings);
        Ok(Self { subject, format: self.format })
    }

    pub(crate) fn source(&self) -> Result<&Source, Failure> {
        let is_folder =
            || Failure::Usage(format!("{} is a folder; name a file", inert(self.subject.path())));
        self.subject.source().ok_or_else(is_folder)
    }

    /// `advice` is for a stream, which is in no folder.
    pub(crate) fn folder(&self, advice: &str) -> Result<&Path, Failure> {
        self.subject.folder().ok_or_else(|| Failure::Usage(advice.to_owned()))
    }

    /// The folder of a Zhin package or workspace. Of a package, Zhin reads only `agent.json`.
    pub(crate) fn zhin_folder(&self) -> Result<&Path, Failure> {
        let path = self.subject.path();
        if self.subject.is_file() && !path.ends_with("agent.json") {
            let path = inert(path);
            return Failure::usage(format!("{path} is no package's manifest, which is agent.json"));
        }
        self.folder("a Zhin agent is a folder; name it")
    }

    /// The document, with what it includes if it is on disk.
    pub(crate) fn read<T: Document>(&self) -> Result<T, Failure> {
        if self.subject.is_file() {
            return Ok(T::from_path(self.subject.path())?);
        }
        self.source()?.text().parse().map_err(|error| self.blame(error))
    }

    /// The problems of one file or stream.
    pub(crate) fn check(&self, release: Release) -> Result<Report, Failure> {
        let checked = self.subject.check(self.format, &Options::new().release(release))?.pop();
        Ok(checked.map(|it| it.report.in_file(it.path)).unwrap_or_default())
    }

    pub(crate) fn blame(&self, problems: impl Into<Report>) -> Failure {
        Failure::Problems(problems.into().in_file(self.subject.path()))
    }
}
