//! Agents as they were read at one time, to be compared with others.

use std::collections::HashSet;
use std::fmt;
use std::path::{Component, Path, PathBuf};

use indexmap::IndexMap;

use super::diff_input::DiffInput;
use crate::access::{Opacity, Part, Place, Review, Rule, Team};
use crate::diff::{Compared, Diff, Recorder};
use crate::fs::Files;
use crate::problem::Error;

/// The agents of a file, a folder or a tree, read and found valid: one side of a review or a diff.
///
/// It comes from [`Subject::snapshot`](crate::format::Subject::snapshot) or, with the feature `search`,
/// from `Search::snapshot`. `Debug` shows no secret.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) team: Team,
    /// Those of a named file start with its own.
    pub(crate) documents: Vec<DiffInput>,
    pub(crate) extent: Extent,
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
        Self { team: team.into(), documents, extent }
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
            self.documents.iter().map(|diff_input| self.extent.inside(&diff_input.file)).collect();
        let mut rules = Vec::new();
        for old_file in old.team.agents().filter_map(|agent| agent.file()) {
            let inside = old.extent.inside(old_file);
            let file = folder.join(&inside);
            if !read.contains(&inside) && files.is_file(&file) {
                let (name, place) = (file.to_string_lossy(), Place::of_file(Some(&file)));
                rules.push(
                    Rule::opaque(&name, Part::Other, place, Opacity::Unread, String::new())
                        .shared(),
                );
            }
        }
        if rules.is_empty() {
            return None;
        }
        let mut team = self.team.clone();
        team.unread.extend(rules);
        Some(team)
    }
}

impl Extent {
    /// The way from its folder to a path.
    pub(crate) fn inside(&self, path: &Path) -> PathBuf {
        let (Self::File(folder) | Self::Folder(folder) | Self::Tree(folder, _)) = self;
        let plain = |path: &Path| -> PathBuf {
            path.components().filter(|it| *it != Component::CurDir).collect()
        };
        let path = plain(path);
        path.strip_prefix(plain(folder)).map_or(path.clone(), Path::to_owned)
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("access", &self.team).finish_non_exhaustive()
    }
}
