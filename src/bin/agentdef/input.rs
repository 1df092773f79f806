//! A path from the command line: a folder, a file, or standard input.

use std::path::Path;

use agent_definition::openclaw::{Config, Release};
use agent_definition::{AgentDefinition, Error, Report, Source};

use crate::format::Format;
use crate::terminal::{Failure, Terminal, inert};

pub(crate) struct Input<'a> {
    pub(crate) path: &'a Path,
    pub(crate) format: Format,
    /// `None` for a folder.
    pub(crate) source: Option<Source>,
}

impl<'a> Input<'a> {
    pub(crate) fn open(
        path: &'a Path,
        format: Option<Format>,
        terminal: &mut Terminal,
    ) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        if !is_stdin && path.is_dir() {
            return Ok(Self {
                path,
                format: format.unwrap_or_else(|| Format::of_folder(path)),
                source: None,
            });
        }
        let source = if is_stdin {
            Source::from_reader(std::io::stdin().lock())
        } else {
            Source::from_path(path)
        };
        let source =
            source.map_err(|error| Failure::Problems(Report::from(error).in_file(path)))?;
        if is_stdin || !path.is_file() {
            terminal.remember(path, &source);
        }
        let format = format.unwrap_or_else(|| Format::of_file(path, source.text()));
        Ok(Self { path, format, source: Some(source) })
    }

    /// Whether it is a regular file, which has neighbours and can be replaced.
    pub(crate) fn is_file(&self) -> bool {
        self.path != Path::new("-") && self.path.is_file()
    }

    /// The folder itself, or the one that the file is in.
    pub(crate) fn folder(&self) -> &'a Path {
        match self.path.parent().filter(|_| self.source.is_some()) {
            Some(parent) if parent.as_os_str().is_empty() => Path::new("."),
            Some(parent) => parent,
            None => self.path,
        }
    }

    pub(crate) fn source(&self) -> Result<&Source, Failure> {
        self.source
            .as_ref()
            .ok_or_else(|| Failure::Usage(format!("{} is a folder; name a file", inert(self.path))))
    }

    pub(crate) fn parse<T: std::str::FromStr<Err = Error>>(&self) -> Result<T, Failure> {
        self.source()?.text().parse().map_err(|error| self.blame(error))
    }

    pub(crate) fn blame(&self, problems: impl Into<Report>) -> Failure {
        Failure::Problems(problems.into().in_file(self.path))
    }

    pub(crate) fn definition(&self) -> Result<AgentDefinition, Failure> {
        self.parse()
    }

    /// The file on disk that a folder stands for, or the file itself.
    pub(crate) fn file_or(&self, name: &str) -> Option<std::path::PathBuf> {
        match self.source {
            None => Some(self.path.join(name)),
            Some(_) => self.is_file().then(|| self.path.to_owned()),
        }
    }

    pub(crate) fn check_openclaw(&self, release: Release) -> Result<Report, Failure> {
        Ok(match self.file_or("openclaw.json") {
            Some(file) => Config::check_path_for(file, release),
            None => Config::check_text_for(self.source()?.text(), release),
        })
    }

    /// An OpenClaw config, with its includes merged if it is on disk.
    pub(crate) fn openclaw(&self) -> Result<Config, Failure> {
        self.file_or("openclaw.json")
            .map_or_else(|| self.parse(), |path| Ok(Config::from_path(path)?))
    }
}
