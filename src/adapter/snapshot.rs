//! Agents as they were read at one time, to be compared with others.

use std::collections::HashSet;
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::diff_input::DiffInput;
use crate::access::{Ceiling, Review, Team, Unread, UnreadKind, quote};
use crate::diff::{Compared, Diff, Recorder};
use crate::fs::Files;
use crate::problem::{Code, Error, Problem, Report};

/// The agents of a file, a folder or a tree, read and found valid: one side of a review or a diff.
///
/// It comes from [`Subject::snapshot`](crate::format::Subject::snapshot) or, with the feature `search`,
/// from `Search::snapshot`. `Debug` shows no secret.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) team: Team,
    /// Those of a named file start with its own.
    pub(crate) documents: Vec<DiffInput>,
    /// Of a search, the files of those, and the faulty ones. A review holds no documents.
    pub(crate) read_files: Vec<Arc<Path>>,
    pub(crate) extent: Extent,
    /// The errors whose effect is not known. Only a review goes on past any.
    pub(crate) faults: Report,
    /// The errors whose effect is known, and is in `team`.
    pub(crate) judged_errors: Report,
    pub(crate) side_files: Vec<SideFile>,
    /// The warnings that a limit does not work as it seems to.
    pub(crate) dead_limits: Report,
}

/// A file that bears on what the agents may do, and that is not read. It need not be there.
#[derive(Clone)]
pub(crate) struct SideFile {
    pub(crate) path: PathBuf,
    pub(crate) role: SideRole,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum SideRole {
    /// The hooks of the project or plugin in this folder run it.
    Script(PathBuf),
    /// Lines of `NAME=value`.
    Environment,
    /// Anything else. The words follow its name in a finding.
    Other(&'static str),
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Extent {
    /// A file, with what belongs to it in this folder.
    File(PathBuf),
    Folder(PathBuf),
    /// What a search found in this folder.
    Tree(PathBuf, Files),
}

impl Snapshot {
    pub(crate) fn new(team: impl Into<Team>, documents: Vec<DiffInput>, extent: Extent) -> Self {
        let (read_files, faults, judged_errors, side_files, dead_limits) = Default::default();
        Self {
            team: team.into(),
            documents,
            read_files,
            extent,
            faults,
            judged_errors,
            side_files,
            dead_limits,
        }
    }

    pub(crate) fn with_side_files(self, side_files: Vec<SideFile>) -> Self {
        Self { side_files, ..self }
    }

    pub(crate) fn with_faults(self, mut faults: Report) -> Self {
        faults.retain(Problem::is_error);
        Self { faults, ..self }
    }

    /// Its one agent, as a ceiling for others.
    ///
    /// # Errors
    ///
    /// If it has several, or a limit of its own does not work as it seems to, as through a misspelt
    /// key or an empty list. Such a ceiling would admit more than was meant.
    pub fn to_ceiling(&self) -> Result<Ceiling, Error> {
        let agent = self.team.sole_agent().ok_or_else(|| {
            Problem::new(Code::INVALID_QUERY, "a ceiling is one agent, and this has several")
        })?;
        Ceiling::unless_faulty(agent.clone(), &self.dead_limits)
    }

    /// What each agent may do.
    pub fn access(&self) -> &Team {
        &self.team
    }

    /// [`Team::review`], which here also makes sure that an agent which is gone has not just
    /// dropped out of a search, as by a .gitignore.
    pub fn review(&self, new: &Self) -> Review {
        match new.with_unread_of(self) {
            Some(team) => self.team.review(&team),
            None => self.team.review(&new.team),
        }
    }

    /// The changes to each file, marked by that review. Includes are merged first, and a tool's
    /// code is not compared.
    ///
    /// # Errors
    ///
    /// Only if the changes are past one of the [`Limits`](crate::Limits).
    pub fn diff(&self, new: &Self) -> Result<Diff, Error> {
        let are_files = matches!((&self.extent, &new.extent), (Extent::File(_), Extent::File(_)));
        let (mut before, mut recorder) = (self.by_name(are_files), Recorder::default());
        let mut pairs = Vec::new();
        for (name, diff_input) in new.by_name(are_files) {
            pairs.push([before.get_mut(&name).and_then(Option::take), diff_input]);
        }
        pairs.extend(before.into_values().flatten().map(|gone| [Some(gone), None]));
        let scope =
            if are_files && pairs.len() == 1 { Compared::Document } else { Compared::Files };
        for [old, new] in pairs {
            DiffInput::record(old, new, &mut recorder)?;
        }
        recorder.finish(&self.team, new.with_unread_of(self).as_ref().unwrap_or(&new.team), scope)
    }

    /// A file may have several of these. The first of a named file has no name.
    fn by_name(&self, is_named: bool) -> IndexMap<(PathBuf, usize), Option<&DiffInput>> {
        let mut diff_inputs = IndexMap::new();
        for diff_input in &self.documents {
            let is_main = is_named && diff_input.file == self.documents[0].file;
            let mut name =
                (if is_main { PathBuf::new() } else { self.extent.inside(&diff_input.file) }, 0);
            while diff_inputs.contains_key(&name) {
                name.1 += 1;
            }
            diff_inputs.insert(name, Some(diff_input));
        }
        diff_inputs
    }

    /// This team, and as unread the files of `old` agents that are still here, if there are any.
    fn with_unread_of(&self, old: &Self) -> Option<Team> {
        let Extent::Tree(folder, files) = &self.extent else { return None };
        let read: HashSet<_> =
            self.read_files.iter().map(|file| self.extent.inside(file)).collect();
        let mut unread = Vec::new();
        for old_file in old.team.agents().filter_map(|agent| agent.file()) {
            let inside = old.extent.inside(old_file);
            let file = folder.join(&inside);
            if !read.contains(&inside) && files.is_file(&file) {
                let words = format!(
                    "did not read {}, which held an agent and is no longer found",
                    quote(&inside.to_string_lossy())
                );
                unread.push(Unread {
                    key: "lost".to_owned(),
                    ..Unread::new(UnreadKind::Entry, inside, &file, words)
                });
            }
        }
        if unread.is_empty() {
            return None;
        }
        let mut team = self.team.clone();
        team.unread.extend(unread);
        Some(team)
    }
}

impl Extent {
    /// The way from its folder to a path.
    pub(crate) fn inside(&self, path: &Path) -> PathBuf {
        let (Self::File(folder) | Self::Folder(folder) | Self::Tree(folder, _)) = self;
        let path = plain(path);
        path.strip_prefix(plain(folder)).map_or(path.clone(), Path::to_owned)
    }

    /// The same, with `..` for a path outside its folder. Both sides of a review then know that by one name.
    #[cfg(feature = "search")]
    pub(crate) fn way_to(&self, path: &Path) -> PathBuf {
        let (Self::File(folder) | Self::Folder(folder) | Self::Tree(folder, _)) = self;
        let (path, mut way) = (plain(path), PathBuf::new());
        for outer in plain(folder).ancestors() {
            if let Ok(rest) = path.strip_prefix(outer) {
                return way.join(rest);
            }
            way.push(Component::ParentDir);
        }
        path
    }
}

fn plain(path: &Path) -> PathBuf {
    path.components().filter(|it| *it != Component::CurDir).collect()
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("access", &self.team).finish_non_exhaustive()
    }
}
