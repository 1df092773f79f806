//! Standard output, standard error and the exit status.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agent_definition::{Code, Error, Limits, Report, Snippets, Source};
use anstream::ColorChoice;

use crate::json::{self, Escaping};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine = 0,
    Found = 1,
    Trouble = 2,
}

impl Status {
    pub(crate) fn of(report: &Report) -> Self {
        if report.errors().any(|problem| matches!(problem.code(), Code::IO | Code::NOTHING_FOUND)) {
            Self::Trouble
        } else if report.is_valid() {
            Self::Fine
        } else {
            Self::Found
        }
    }
}

/// Why a command stopped.
pub(crate) enum Failure {
    Problems(Report),
    Usage(String),
    /// It has been reported already.
    Shown(Status),
}

impl Failure {
    pub(crate) fn usage<T>(message: impl Into<String>) -> Result<T, Self> {
        Err(Self::Usage(message.into()))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Problems(error.into())
    }
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(crate) enum Output {
    /// For people
    #[default]
    Text,
    /// For programs: one line of JSON
    Json,
}

/// How many more bytes a result may have. As a writer it only counts, and fails past the limit, so
/// that a result can be measured before any of it is printed.
pub(crate) struct Room {
    left: usize,
    limit: usize,
    advice: &'static str,
}

impl Room {
    pub(crate) fn new() -> Self {
        let limit = Limits::current().total_bytes;
        Self { left: limit, limit, advice: "name one agent, or raise --max-total-bytes" }
    }

    /// For a text that must be one that can be read back.
    pub(crate) fn for_document() -> Self {
        let limit = Limits::current().bytes;
        Self { left: limit, limit, advice: "raise --max-bytes" }
    }

    pub(crate) fn take(
        &mut self,
        value: &impl serde::Serialize,
        output: Output,
    ) -> Result<(), Failure> {
        self.take_written(|to| json::write(value, output, to))
    }

    pub(crate) fn take_written(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        match write(self) {
            Ok(()) => Ok(()),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Failure::usage(format!(
                "the result is larger than the limit of {} bytes; {}",
                self.limit, self.advice
            )),
            Err(error) => Failure::usage(error.to_string()),
        }
    }
}

impl Write for Room {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.left = self.left.checked_sub(bytes.len()).ok_or(io::ErrorKind::FileTooLarge)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Terminal {
    /// The texts that cannot be read a second time: standard input and pipes.
    streams: HashMap<PathBuf, Source>,
    write_error: Option<io::Error>,
}

impl Terminal {
    pub(crate) fn remember(&mut self, path: &Path, source: &Source) {
        self.streams.insert(path.to_owned(), source.clone());
    }

    /// A reader that has gone away is no failure.
    pub(crate) fn stream(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        let mut stdout = BufWriter::new(io::stdout().lock());
        if let Err(error) = write(&mut stdout).and_then(|()| stdout.flush())
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            self.write_error = Some(error);
        }
    }

    pub(crate) fn print(&mut self, text: impl Display) {
        self.stream(|stdout| write!(stdout, "{text}"));
    }

    /// A program gets a document's own bytes. Only a person's terminal gets it escaped.
    pub(crate) fn print_document(&mut self, text: &str) {
        self.print_encoded(text, text.as_bytes());
    }

    /// The same, for a document that keeps its encoding.
    pub(crate) fn print_source(&mut self, source: &Source) {
        self.print_encoded(source.text(), &source.to_bytes());
    }

    fn print_encoded(&mut self, text: &str, bytes: &[u8]) {
        if io::stdout().is_terminal() {
            self.print(inert_lines(text));
        } else {
            self.stream(|stdout| stdout.write_all(bytes));
        }
    }

    pub(crate) fn print_json(&mut self, value: &impl serde::Serialize, output: Output) {
        self.stream(|stdout| json::write(value, output, &mut Escaping(stdout)));
    }

    /// Writes a line to standard error, where a failure has nowhere to be reported.
    pub(crate) fn say(&self, line: impl Display) {
        let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
    }

    /// For a file that a search found by a guess.
    pub(crate) fn say_left(&self, path: &Path, command: &str) {
        let path = inert(path);
        self.say(format_args!("note: {path} may be another program's, and is left as it is; to change it, name it: agentdef {command} {path}"));
    }

    pub(crate) fn show(&self, report: &Report) {
        for problems in report.problems().chunk_by(|a, b| a.file() == b.file()) {
            let is_coloured = anstream::stderr().current_choice() != ColorChoice::Never;
            let source = problems[0].file().and_then(|file| self.source(file));
            let snippets = Snippets::new(source.as_ref().map_or("", Source::text));
            for problem in problems {
                self.say(format_args!("{}\n", snippets.of(problem).ansi(is_coloured)));
            }
        }
        if report.omitted() > 0 {
            self.say(format_args!("and {} more\n", report.omitted()));
        }
    }

    fn source(&self, file: &Path) -> Option<Source> {
        let reread = || if file.is_file() { Source::from_path(file).ok() } else { None };
        self.streams.get(file).cloned().or_else(reread)
    }

    pub(crate) fn fail(&self, failure: Failure) -> Status {
        match failure {
            Failure::Problems(report) => {
                self.show(&report);
                Status::of(&report)
            }
            Failure::Usage(message) => {
                self.say(format_args!("error: {message}"));
                Status::Trouble
            }
            Failure::Shown(status) => status,
        }
    }

    pub(crate) fn exit(&self, status: Status) -> ExitCode {
        let status = match &self.write_error {
            Some(error) => self.fail(Failure::Usage(format!("cannot write the output: {error}"))),
            None => status,
        };
        ExitCode::from(status as u8)
    }
}

/// A user's name or path, with control characters spelled out.
pub(crate) fn inert(text: impl AsRef<Path>) -> String {
    let mut shown = String::new();
    for c in text.as_ref().to_string_lossy().chars() {
        if c.is_control()
            || json::is_obeyed(c)
            || matches!(c, '\u{200b}' | '\u{2028}' | '\u{2029}' | '\u{feff}')
        {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// With its line ends and tabs, and no other character that a terminal would obey.
pub(crate) fn inert_lines(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(inert).collect::<Vec<_>>().join("\t");
    text.replace("\r\n", "\n").split('\n').map(line).collect::<Vec<_>>().join("\n")
}
