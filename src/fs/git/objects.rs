//! Reading the content of files from git's objects.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::{Mutex, PoisonError};

use super::repository::Repository;

/// A larger file is not held whole, and gets a process of its own.
const MAX_HELD_BYTES: u64 = 1 << 20;

/// Two processes answer all questions. Each starts when it is first needed.
pub(super) struct Objects {
    repository: Repository,
    sizes: Mutex<Option<Process>>,
    contents: Mutex<Option<Process>>,
}

impl Objects {
    pub(super) fn of(repository: &Repository) -> Self {
        Self { repository: repository.clone(), sizes: Mutex::default(), contents: Mutex::default() }
    }

    pub(super) fn size(&self, object: &str) -> io::Result<u64> {
        self.with(&self.sizes, "--batch-check", |process| process.ask(object))
    }

    pub(super) fn open(&self, object: &str) -> io::Result<Box<dyn Read>> {
        if self.size(object)? > MAX_HELD_BYTES {
            return Ok(Box::new(Process::start(&self.repository, &["cat-file", "blob", object])?));
        }
        self.with(&self.contents, "--batch", |process| {
            // A line feed follows the content.
            let mut bytes = vec![0; process.ask(object)? as usize + 1];
            process.output.read_exact(&mut bytes)?;
            bytes.pop();
            Ok(Box::new(io::Cursor::new(bytes)) as Box<dyn Read>)
        })
    }

    fn with<T>(
        &self,
        slot: &Mutex<Option<Process>>,
        mode: &str,
        work: impl FnOnce(&mut Process) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let mut process = match slot.take() {
            Some(process) => process,
            None => Process::start(&self.repository, &["cat-file", mode])?,
        };
        // After a failure its answers may be out of step with the questions, so it is not used again.
        let result = work(&mut process)?;
        *slot = Some(process);
        Ok(result)
    }
}

struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Process {
    fn start(repository: &Repository, arguments: &[&str]) -> io::Result<Self> {
        let mut child = repository.spawn(arguments, Stdio::null())?;
        let output = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, output: BufReader::new(output) })
    }

    /// The size of an object. git answers `OBJECT blob SIZE`, or else `OBJECT missing`.
    fn ask(&mut self, object: &str) -> io::Result<u64> {
        let input = self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(format!("{object}\n").as_bytes())?;
        let mut answer = String::new();
        self.output.read_line(&mut answer)?;
        let size = answer.split_whitespace().nth(2).and_then(|size| size.parse().ok());
        size.ok_or_else(|| io::Error::other("this clone does not have its content"))
    }
}

impl Read for Process {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.output.read(buffer)?;
        if count == 0 && !buffer.is_empty() && !self.child.wait()?.success() {
            return Err(io::Error::other("git could not give its content"));
        }
        Ok(count)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
