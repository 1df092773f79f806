//! Where subagents are kept.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::fs::{Found, Kind, Refusal, Root, without_dots};
use crate::problem::{Code, Error, Problem, Report};

pub(crate) const IN_PROJECT: &str = ".claude/agents";

/// Whether Claude Code reads a folder at this path: a project's, a user's or a plugin's.
pub(crate) fn is_root(folder: &Path) -> bool {
    folder.ends_with(IN_PROJECT) || is_plugins(folder)
}

pub(super) fn is_plugins(folder: &Path) -> bool {
    folder.ends_with("agents") && folder.with_file_name(".claude-plugin").is_dir()
}

/// The nearest such folder around a file.
pub(crate) fn root_around(file: &Path) -> Option<PathBuf> {
    let file = without_dots(&std::path::absolute(file).ok()?);
    file.ancestors().skip(1).find(|folder| is_root(folder)).map(Path::to_owned)
}

/// The subagents' folder of a project, of its `.claude` or of a plugin. Any other is its own.
pub(crate) fn root_in(folder: &Path) -> PathBuf {
    let is_it =
        |inner: &PathBuf| inner.is_dir() && std::path::absolute(inner).is_ok_and(|it| is_root(&it));
    [IN_PROJECT, "agents"]
        .map(|way| folder.join(way))
        .into_iter()
        .find(is_it)
        .unwrap_or_else(|| folder.to_owned())
}

/// What a root holds, by the way from it.
#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) files: Vec<PathBuf>,
    /// The folders that Claude Code reads and we could not.
    pub(crate) unread: Report,
}

impl Listing {
    pub(crate) fn of(root: &Root) -> Result<Self, Error> {
        let (mut listing, mut seen) = (Self::default(), HashSet::new());
        let mut folders: Vec<Found> = vec![root.top()];
        while let Some(folder) = folders.pop() {
            if !seen.insert(folder.real.clone()) {
                continue;
            }
            for name in root.list(&folder)?.into_iter().filter(|name| name != "node_modules") {
                let inside = folder.inside.join(&name);
                if !folder.real.join(&name).is_dir() {
                    listing.files.extend(is_markdown(&inside).then_some(inside));
                    continue;
                }
                match root.resolve(&inside, Kind::Folder) {
                    Ok(inner) => folders.push(inner),
                    Err(refusal) => listing
                        .unread
                        .push(unread(root, refusal).in_file(&root.shown().join(inside))),
                }
            }
        }
        root.check_budget()?;
        listing.files.sort_unstable();
        Ok(listing)
    }
}

fn is_markdown(file: &Path) -> bool {
    file.extension().is_some_and(|end| end.eq_ignore_ascii_case("md"))
}

fn unread(root: &Root, refusal: Refusal) -> Problem {
    match refusal {
        Refusal::LinkOutside => Problem::new(
            Code::OUTSIDE_ROOT,
            "Claude Code follows this link out of the folder, and what it leads to was not read",
        )
        .with_help("link to each file, or put copies in its place")
        .into_warning(),
        _ => root.explain(refusal),
    }
}

/// Whether a subagent's name will do for its file too.
pub(crate) fn is_file_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
}
