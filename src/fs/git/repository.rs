//! Asking the `git` program, without touching the work tree or its index.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use crate::problem::limits::{past_limit, size};
use crate::problem::{Error, Limits, words};

/// A listing takes about this many times its size once it is held.
const MEMORY_FOR_A_LISTED_BYTE: usize = 4;

#[derive(Clone)]
pub(super) struct Repository {
    /// The real path of the work tree.
    pub(super) top: PathBuf,
    /// Whether the variables by which git tells a hook its repository are about this one.
    heeds_environment: bool,
}

/// A file of a revision or of the index.
pub(super) struct Tracked<'a> {
    pub(super) name: &'a [u8],
    pub(super) kind: TrackedKind,
    pub(super) object: &'a str,
    pub(super) is_executable: bool,
    /// Whether git compares it with the work tree. It does not outside a sparse checkout.
    pub(super) is_watched: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TrackedKind {
    File,
    Link,
    Submodule,
}

/// The output of a command that ends each record with a NUL.
pub(super) struct Listing(Vec<u8>);

impl Repository {
    pub(super) fn around(folder: &Path) -> Result<Self, Error> {
        const ACTION: &str = "find the git repository";
        // In a hook, git names the repository from the top of the work tree, where we are not.
        let way = Self::at(folder.to_owned()).line(&["rev-parse", "--show-cdup"], ACTION)?;
        let top = folder.join(way).canonicalize().map_err(|error| Error::io(ACTION, error))?;
        Ok(Self { top, heeds_environment: true })
    }

    /// The one whose `.git` is in `top`.
    pub(super) fn at(top: PathBuf) -> Self {
        Self { top, heeds_environment: false }
    }

    /// The name of the object that a revision stands for. Nothing can be added to the revision itself,
    /// as it may be a search such as `:/fix`.
    pub(super) fn object_of(&self, revision: &str) -> Result<String, Error> {
        let action = format!("read the revision {}", words::quote(revision));
        self.line(&["rev-parse", "--verify", "--end-of-options", revision], &action)
    }

    pub(super) fn files_of(&self, object: &str) -> Result<Listing, Error> {
        let commit = format!("{object}^{{commit}}");
        self.list(&["ls-tree", "-r", "-z", &commit], None, "list the revision's files")
    }

    pub(super) fn index(&self) -> Result<Listing, Error> {
        self.list(&["ls-files", "-z", "--stage", "-v"], None, "read git's index")
    }

    /// The names of the files that may differ from the index. Some may only have been touched.
    pub(super) fn touched(&self) -> Result<Listing, Error> {
        let arguments = ["diff-files", "-z", "--name-only", "--ignore-submodules"];
        self.list(&arguments, None, "list the changed files")
    }

    /// The names that a .gitignore leaves out, and that are not tracked all the same.
    pub(super) fn ignored(&self) -> Result<Listing, Error> {
        let arguments = [
            "ls-files",
            "-z",
            "--others",
            "--ignored",
            "--directory",
            "--exclude-per-directory=.gitignore",
        ];
        self.list(&arguments, None, "list the ignored files")
    }

    /// Those of `names` that git keeps in another form than the work tree has, as LFS and git-crypt do.
    pub(super) fn filtered(&self, names: &[&[u8]]) -> Result<Vec<PathBuf>, Error> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let arguments = ["check-attr", "-z", "--stdin", "filter"];
        let listing = self.list(&arguments, Some(&names.join(&0)), "read the files' attributes")?;
        // A record is the name, the attribute, and its value.
        let fields: Vec<_> = listing.0.split(|&byte| byte == 0).collect();
        let has_filter = |record: &&[&[u8]]| !matches!(record[2], b"unspecified" | b"unset");
        Ok(fields
            .chunks_exact(3)
            .filter(has_filter)
            .map(|record| self.path_of(record[0]))
            .collect())
    }

    pub(super) fn path_of(&self, name: &[u8]) -> PathBuf {
        #[cfg(unix)]
        let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name);
        #[cfg(not(unix))]
        let name = String::from_utf8_lossy(name).into_owned();
        self.top.join(name)
    }

    pub(super) fn spawn(&self, arguments: &[&str], errors: Stdio) -> io::Result<Child> {
        let mut command = Command::new("git");
        if !self.heeds_environment {
            command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        }
        // A monitor is a program that the repository's settings name.
        command.current_dir(&self.top).args(["-c", "core.fsmonitor=false"]).args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors).spawn()
    }

    fn line(&self, arguments: &[&str], action: &str) -> Result<String, Error> {
        Ok(String::from_utf8_lossy(&self.list(arguments, None, action)?.0).trim_end().to_owned())
    }

    /// `action` completes "cannot …".
    fn list(
        &self,
        arguments: &[&str],
        input: Option<&[u8]>,
        action: &str,
    ) -> Result<Listing, Error> {
        let mut child =
            self.spawn(arguments, Stdio::piped()).map_err(|error| Error::io("run `git`", error))?;
        let most = Limits::current().total_bytes / MEMORY_FOR_A_LISTED_BYTE;
        let (mut output, mut said) = (Vec::new(), Vec::new());
        let (stdin, stderr) = (child.stdin.take(), child.stderr.take());
        // Any of the three pipes may fill up while another is waited on.
        std::thread::scope(|scope| {
            scope.spawn(|| stdin.map(|mut pipe| pipe.write_all(input.unwrap_or_default())));
            scope.spawn(|| stderr.map(|mut pipe| pipe.read_to_end(&mut said)));
            let read =
                child.stdout.take().map(|pipe| pipe.take(most as u64 + 1).read_to_end(&mut output));
            if output.len() > most || matches!(read, Some(Err(_))) {
                let _ = child.kill();
            }
        });
        let status = child.wait().map_err(|error| Error::io(action, error))?;
        if output.len() > most {
            let limit = size(Limits::current().total_bytes);
            let message =
                format!("the repository has too many files to hold within the limit of {limit}");
            return Err(past_limit("total_bytes", message).into());
        }
        if status.success() {
            return Ok(Listing(output));
        }
        let said = String::from_utf8_lossy(&said);
        let cause = said.lines().next().unwrap_or("git failed").trim_start_matches("fatal: ");
        let cause = cause.replace(
            "Needed a single revision",
            "git knows no such commit; a shallow clone may lack it",
        );
        Err(Error::io(action, io::Error::other(cause)))
    }
}

impl Listing {
    pub(super) fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.0.split(|&byte| byte == 0).filter(|record| !record.is_empty())
    }

    /// Of a revision, a record is `MODE TYPE OBJECT`, a tab and the name. Of the index, it starts with
    /// `TAG MODE OBJECT STAGE`.
    pub(super) fn tracked(&self) -> impl Iterator<Item = Tracked<'_>> {
        self.names().filter_map(|record| {
            let tab = record.iter().position(|&byte| byte == b'\t')?;
            let mut fields = str::from_utf8(&record[..tab]).ok()?.split(' ');
            let (first, second, object) = (fields.next()?, fields.next()?, fields.next()?);
            let is_of_index = first.len() == 1;
            let mode = if is_of_index { second } else { first };
            let kind = match mode {
                "120000" => TrackedKind::Link,
                "160000" => TrackedKind::Submodule,
                _ => TrackedKind::File,
            };
            Some(Tracked {
                name: &record[tab + 1..],
                kind,
                object,
                is_executable: mode == "100755",
                is_watched: first == "H",
            })
        })
    }
}
