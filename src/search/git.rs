//! Asking the `git` program, without touching the work tree or its index.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::settings;
use crate::problem::{Error, words};

/// With these, a copy is whole and runs no hook, whatever the repository's settings.
const SETTINGS: [&str; 5] = [
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "core.sparseCheckout=false",
    "core.splitIndex=false",
    "index.sparse=false",
];
const LINK_MODE: &[u8] = b"120000";

pub(super) struct Repository {
    /// The real path of the work tree.
    pub(super) top: PathBuf,
}

impl Repository {
    pub(super) fn around(folder: &Path) -> Result<Self, Error> {
        let mut command = Self { top: folder.to_owned() }.git(&["rev-parse", "--show-cdup"]);
        // In a hook, git names the repository from the top of the work tree, where we are not.
        let way = run(
            command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE"),
            "find the git repository",
        )?;
        let top = folder.join(String::from_utf8_lossy(&way).trim_end()).canonicalize();
        Ok(Self { top: top.map_err(|error| Error::io("find the git repository", error))? })
    }

    /// The real paths that a .gitignore leaves out, and that are not tracked all the same.
    pub(super) fn ignored(&self) -> Result<HashSet<PathBuf>, Error> {
        let arguments = [
            "ls-files",
            "-z",
            "--others",
            "--ignored",
            "--directory",
            "--exclude-per-directory=.gitignore",
        ];
        let listed = run(&mut self.git(&arguments), "list the ignored files")?;
        Ok(records(&listed).map(|name| self.top.join(path_of(name))).collect())
    }

    /// Writes into `copy` what `revision` has in `folders`, which lead from the top, and gives the
    /// links among that. `scratch` is for git's own files.
    pub(super) fn copy(
        &self,
        revision: &str,
        folders: &[PathBuf],
        copy: &Path,
        scratch: &Path,
    ) -> Result<Vec<PathBuf>, Error> {
        let action = format!("read the revision {}", words::quote(revision));
        let name = format!("{revision}^{{commit}}");
        let commit =
            run(&mut self.git(&["rev-parse", "--verify", "--end-of-options", &name]), &action)?;
        let indexed = |arguments: &[&str]| {
            let mut command = self.git(arguments);
            command.env("GIT_INDEX_FILE", scratch.join("index"));
            command
        };
        run(&mut indexed(&["read-tree", String::from_utf8_lossy(&commit).trim()]), &action)?;
        let listed = run(&mut indexed(&["ls-files", "-z", "--stage"]), &action)?;

        let is_wanted = |name: &[u8]| {
            let path = path_of(name);
            path.ends_with(settings::FILE_NAME)
                || folders.iter().any(|it| path.starts_with(it) || it.starts_with(&path))
        };
        let links: Vec<_> = index_entries(&listed)
            .filter(|entry| entry.is_link && is_wanted(entry.name))
            .map(|entry| path_of(entry.name))
            .collect();
        // A link may lead anywhere in the repository, so if there is one, every file is copied.
        let copies_all = !links.is_empty();
        let mut names = Vec::new();
        for entry in index_entries(&listed).filter(|entry| copies_all || is_wanted(entry.name)) {
            names.extend(entry.name.iter().chain(&[0]));
        }
        let list = scratch.join("names");
        let input = std::fs::write(&list, names)
            .and_then(|()| File::open(&list))
            .map_err(|error| Error::io(&action, error))?;
        let mut prefix = OsString::from("--prefix=");
        prefix.push(copy.join(""));
        run(indexed(&["checkout-index", "-z", "--stdin"]).arg(prefix).stdin(input), &action)?;
        Ok(links)
    }

    fn git(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.top).stdin(Stdio::null());
        command.args(SETTINGS.iter().flat_map(|setting| ["-c", setting])).args(arguments);
        command
    }
}

/// `action` completes "cannot …".
fn run(command: &mut Command, action: &str) -> Result<Vec<u8>, Error> {
    let output = command.output().map_err(|error| Error::io("run `git`", error))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let cause = said.lines().next().unwrap_or("git failed").trim_start_matches("fatal: ");
    Err(Error::io(
        action,
        io::Error::other(cause.replace("Needed a single revision", "git knows no such commit")),
    ))
}

struct IndexEntry<'a> {
    name: &'a [u8],
    is_link: bool,
}

/// Reads the output of `ls-files -z --stage`. A record starts with the mode, and has the name after a tab.
fn index_entries(output: &[u8]) -> impl Iterator<Item = IndexEntry<'_>> {
    records(output).filter_map(|record| {
        let name = record.splitn(2, |&byte| byte == b'\t').nth(1)?;
        Some(IndexEntry { name, is_link: record.starts_with(LINK_MODE) })
    })
}

fn records(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|record| !record.is_empty())
}

fn path_of(name: &[u8]) -> PathBuf {
    String::from_utf8_lossy(name).into_owned().into()
}
