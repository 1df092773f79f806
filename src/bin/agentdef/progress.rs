//! A line on a terminal that says how far a long search has come.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use agent_definition::search::{Progress, Search};

const DELAY: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);

/// Runs `work` on the search. The line is gone when this returns.
pub(crate) fn watching<T>(search: &Search, work: impl FnOnce(&Search) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(search);
    }
    thread::scope(|scope| {
        // The channel closes when the work ends.
        let (_working, done) = mpsc::channel();
        scope.spawn(move || draw(search, &done));
        work(search)
    })
}

fn draw(search: &Search, done: &Receiver<()>) {
    let (mut wait, mut width) = (DELAY, 0);
    while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let line = match search.progress() {
            Progress { found: 0, seen, .. } => format!("searching: {seen} files"),
            Progress { found, checked, .. } => format!("checking: {checked} of {found}"),
        };
        (wait, width) = (INTERVAL, line.len().max(width));
        let _ = write!(io::stderr(), "\r{line:width$}");
    }
    if width > 0 {
        let _ = write!(io::stderr(), "\r{:width$}\r", "");
    }
}
