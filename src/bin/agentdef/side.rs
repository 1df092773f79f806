//! The agents that `access`, `review` and `diff` read.

use std::path::Path;

use agent_definition::format::{Format, Options, Snapshot};
use agent_definition::search::Search;
use agent_definition::{Report, Source};

use crate::arguments::{OpenClaw, formats};
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub(crate) struct Sides {
    /// Take every path as this format, and search no folder
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    #[command(flatten)]
    openclaw: OpenClaw,
}

impl Sides {
    pub(crate) fn search(&self) -> Search {
        let options =
            self.openclaw.release.map_or(Options::new(), |release| Options::new().release(release));
        let search = Search::new().options(options);
        match self.format {
            Some(format) => search.format(format),
            None => search,
        }
    }

    pub(crate) fn read(&self, path: &Path, terminal: &mut Terminal) -> Result<Snapshot, Report> {
        Ok(self.search_of(path, terminal)?.snapshot()?)
    }

    /// A stream, or a file without its neighbours.
    pub(crate) fn read_alone(
        &self,
        path: &Path,
        terminal: &mut Terminal,
    ) -> Result<Snapshot, Report> {
        Ok(self.search_of_stream(path, terminal)?.snapshot()?)
    }

    pub(crate) fn search_of(&self, path: &Path, terminal: &mut Terminal) -> Result<Search, Report> {
        if path != Path::new("-") && (path.is_dir() || path.is_file()) {
            return Ok(self.search().path(path));
        }
        self.search_of_stream(path, terminal)
    }

    fn search_of_stream(&self, path: &Path, terminal: &mut Terminal) -> Result<Search, Report> {
        let source = if path == Path::new("-") {
            Source::from_reader(std::io::stdin().lock())
        } else {
            Source::from_path(path)
        };
        let source = source.map_err(|error| Report::from(error).in_file(path))?;
        terminal.remember(path, &source);
        Ok(self.search().stream(path, &source.to_bytes()[..]))
    }
}

/// Both sides, or the problems of both.
pub(crate) fn both(sides: [Result<Snapshot, Report>; 2]) -> Result<[Snapshot; 2], Report> {
    match sides {
        [Ok(old), Ok(new)] => Ok([old, new]),
        [old, new] => {
            let mut report = old.err().unwrap_or_default();
            report.merge(new.err().unwrap_or_default());
            Err(report)
        }
    }
}
