//! A review of the work tree against a git revision.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::Search;
use super::git::Repository;
use super::request::SearchInput;
use crate::access::Review;
use crate::format::Format;
use crate::fs::Files;
use crate::problem::{Code, Error, Problem, words};

impl Search {
    /// Reviews this search's one path, as it is in the work tree, against the same path in a git
    /// revision, such as `origin/main`.
    ///
    /// The `git` program writes the old side to a temporary folder, and leaves the work tree and
    /// the index alone. A tracked file counts even if a .gitignore names it.
    ///
    /// # Errors
    ///
    /// If the search has not exactly one path, git fails, the revision lacks the path, or
    /// [`snapshot`](Self::snapshot) fails on either side. A file of the old side is named
    /// `REVISION:PATH`.
    pub fn review_since(&self, revision: &str) -> Result<Review, Error> {
        let [SearchInput::Path(path)] = &self.inputs[..] else {
            return Err(Problem::new(
                Code::NOTHING_FOUND,
                "a review against a revision takes one file or folder",
            )
            .into());
        };
        if self.files != Files::Disk {
            let message = "files in memory are in no git repository";
            return Err(Problem::new(Code::NOTHING_FOUND, message).into());
        }
        Files::Disk.target(path).map_err(|error| Error::io("read", error).in_file(path))?;
        let real = Files::Disk.place_of(path);
        let folder =
            if Files::Disk.is_folder(path) { &real } else { real.parent().unwrap_or(&real) };
        let repository = Repository::around(folder).map_err(|error| error.in_file(path))?;
        let inside = way_inside(path, &repository.top)
            .map_err(|error| Error::io("read", error).in_file(path))?;
        let folder =
            if Files::Disk.is_folder(path) { &inside } else { inside.parent().unwrap_or(&inside) };

        let copy = RevisionCopy::of(&repository, revision, folder)?;
        let mut past = Self::new().path(copy.top.join(&inside)).options(self.options.clone());
        past.format = self.format;
        let old = past
            .snapshot_of(past.find_without(Some(Arc::default())))
            .map_err(|error| copy.blame(error, revision));
        let new = self.snapshot_of(self.find_without(Some(Arc::new(repository.ignored()?))));
        let (old, new) = match (old, new) {
            (Ok(old), Ok(new)) => (old, new),
            (Err(old), Err(new)) => return Err(old.followed_by(new.into())),
            (Err(error), _) | (_, Err(error)) => return Err(error),
        };
        let in_work_tree = |file: &Path| {
            Some(Files::Disk.way_to(&repository.top.join(file.strip_prefix(&copy.top).ok()?)))
        };
        Ok(old.review(&new).map_files(&in_work_tree))
    }
}

/// The way from `top` to `path`. A link on that way stays, as it may have led elsewhere before.
fn way_inside(path: &Path, top: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let mut way = PathBuf::new();
    for outer in path.ancestors() {
        let (real, rest) = (Files::Disk.place_of(outer), path.strip_prefix(outer).unwrap_or(&path));
        if rest.components().any(|step| step == Component::ParentDir) {
            break;
        }
        if let Ok(inside) = real.strip_prefix(top) {
            way = inside.components().chain(rest.components()).collect();
        }
    }
    Ok(way)
}

/// Part of a revision, on disk until this is dropped.
struct RevisionCopy {
    top: PathBuf,
    _temporary: tempfile::TempDir,
}

impl RevisionCopy {
    /// `folder` leads from the top of the repository.
    fn of(repository: &Repository, revision: &str, folder: &Path) -> Result<Self, Error> {
        let fail = |error: io::Error| Error::io("make a temporary folder", error);
        let temporary = tempfile::tempdir().map_err(fail)?;
        let scratch = temporary.path().canonicalize().map_err(fail)?;
        // A folder's name may be an agent's id.
        let top = scratch.join("copy").join(repository.top.file_name().unwrap_or_default());
        // The search for an agentdef.toml ends at the top of a repository.
        std::fs::create_dir_all(top.join(".git")).map_err(fail)?;

        let mut needed = vec![folder.to_owned()];
        for format in Format::ALL {
            needed.extend(format.adapter().surroundings(folder));
        }

        for link in repository.copy(revision, &needed, &top, &scratch)? {
            let leads_back =
                |real: PathBuf| real.starts_with(&repository.top) && !real.starts_with(&top);
            if top.join(&link).canonicalize().is_ok_and(leads_back) {
                let problem = Problem::new(
                    Code::OUTSIDE_ROOT,
                    "this link leads into the work tree, so its past cannot be read",
                );
                return Err(problem
                    .with_help("make it relative")
                    .in_file(&named(revision, &link))
                    .into());
            }
        }
        Ok(Self { top, _temporary: temporary })
    }

    fn blame(&self, error: Error, revision: &str) -> Error {
        let rename = |problem: Problem| {
            let real = problem.file().map(|file| Files::Disk.place_of(file));
            match real.as_deref().and_then(|file| file.strip_prefix(&self.top).ok()) {
                Some(inside) => problem.in_file(&named(revision, inside)),
                None => problem,
            }
        };
        error.map(|report| report.map(rename))
    }
}

fn named(revision: &str, inside: &Path) -> PathBuf {
    format!("{revision}:{}", words::path(inside)).into()
}
