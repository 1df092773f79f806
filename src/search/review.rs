//! Reviews that always give a verdict, whatever errors the files have.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::found::HowToLoad;
use super::inventory::nothing_found;
use super::request::SearchInput;
use super::snapshot::Purpose;
use super::strays::{self, IsUnchanged};
use super::unread::UNREADABLE;
use super::{Search, acceptance};
use crate::access::{Ceiling, Review, Team, Unread, UnreadKind, quote};
use crate::adapter::{Extent, Snapshot};
use crate::fs::{Files, GitSides, or_current};
use crate::problem::work::Run;
use crate::problem::{Code, Error, Problem};

struct Side {
    snapshot: Snapshot,
    has_agents: bool,
    /// The Markdown files that are the same on both sides, and so were not looked at.
    unchanged: Vec<PathBuf>,
    /// The first file of another program's.
    foreign: Option<PathBuf>,
}

impl Search {
    /// What the agents that `new` finds gain and lose against those that this finds.
    ///
    /// Each agent is judged by itself, and an error that both sides have hides no finding. No .gitignore
    /// leaves anything out.
    ///
    /// # Renamed and moved agents
    ///
    /// An agent is compared with what it was if it has the name of one that has gone from another
    /// folder, or half of the description and prompt of one that has gone. One without those is
    /// known by its access, or by being the only candidate in its folder that has its `configName`.
    /// A subagent that a denial
    /// names, or that hides another of its name, is new under a new name. To move one to another
    /// project is `unknown`. A renamed skill is the same if its description and all that it grants
    /// are.
    ///
    /// # Files with errors
    ///
    /// | A file with errors | Counts as |
    /// |---|---|
    /// | Claude Code's settings, servers or plugin manifest | Dropped, as Claude Code drops it. So a trailing comma beside a denial is `wider`. |
    /// | A subagent | Gone, or in a plugin as having every tool, as Claude Code takes it |
    /// | Either of those, with a further gain written in it | `unknown`, as another release may load it |
    /// | One that can still be read, such as an OpenClaw config with an unknown key | What it says. A new error is `unknown`. |
    /// | Any other | `unknown` if it is new, or more than its prose has changed, in it or in a file that it leads to. Once it is mended, its agents are new. What an agent starts to inherit from it is `unknown`. |
    ///
    /// # Errors
    ///
    /// If a path cannot be read, neither side has an agent, a side is past the [`Limits`](crate::Limits),
    /// or an [acceptance](Self::accepted) of `new` cannot be read.
    pub fn review(&self, new: &Self) -> Result<Review, Error> {
        let old_side = self.side(&self.files, Arc::default(), Purpose::OldSide, &|path| {
            self.is_same_in(new, path)
        })?;
        let new_side = new.side(&new.files, Arc::default(), Purpose::NewSide, &|path| {
            new.is_same_in(self, path)
        })?;
        let review = new.between(old_side, new_side)?;
        let old_folder = || {
            let (old_top, new_top) = (self.only_path().ok()?, new.only_path().ok()?);
            let folder = new.files.place_of(new.accepted.as_ref()?);
            let old_folder = old_top.join(folder.strip_prefix(new.files.place_of(new_top)).ok()?);
            Some((&self.files, old_folder))
        };
        new.honour(review, &new.files, old_folder())
    }

    /// [`review`](Self::review) of this search's one path, as it is in the work tree, against the same
    /// path in a git revision, such as `origin/main`. Either side may lack the path.
    ///
    /// The `git` program reads the old side from its objects, and changes nothing. A file that git
    /// ignores is left out, and a tracked one counts whatever a .gitignore says.
    ///
    /// | The repository has | The review |
    /// |---|---|
    /// | A file that git ignores | takes it to be unchanged, unless it lies among a project's agents or skills. A tracked file always counts. |
    /// | A sparse checkout | takes the missing files from the index |
    /// | A link, also one checked out as text | follows it as each side has it, anywhere within the repository |
    /// | A submodule | reads it, if it is checked out with both commits. If it has changed and is not, that is `unknown`: fetch it, or `exclude` it. |
    /// | A filter, such as LFS or git-crypt | takes an unchanged file from the work tree. The past of a changed one is `unknown`. |
    /// | More than about 300,000 files | refuses, unless you raise `--max-total-bytes` |
    ///
    /// # Errors
    ///
    /// As that, and if the search has not exactly one path, or git fails.
    pub fn review_since(&self, revision: &str) -> Result<Review, Error> {
        let path = self.only_path()?;
        if self.files != Files::Disk {
            return Err(Problem::new(
                Code::NOTHING_FOUND,
                "files in memory are in no git repository",
            )
            .into());
        }
        // A link may have led elsewhere before, so the repository is that of the link.
        let is_real_folder = |it: &&Path| self.files.is_folder(it) && !self.files.is_link(it);
        let folder =
            path.ancestors().map(or_current).find(is_real_folder).unwrap_or(Path::new("."));
        let git = GitSides::of(folder, path, revision).map_err(|error| error.in_file(path))?;
        let (old_files, new_files) = (git.old_files(), git.new_files());

        let side = |files: &Files, ignored, purpose, other: &Files| {
            if !files.has_entry(path) && other.has_entry(path) {
                return Ok(Side::empty());
            }
            self.side(files, ignored, purpose, &|path| {
                git.is_unchanged(path) || has_same_text((files, path), (other, path))
            })
        };
        let mut new = side(&new_files, git.ignored.clone(), Purpose::NewSide, &old_files)?;
        let old = side(&old_files, git.ignored_on_both_sides(), Purpose::OldSide, &new_files)?;
        for (real, commits) in git.unread_submodules() {
            let file = self.files.way_to(real);
            let words = format!(
                "cannot read the submodule {}, which has changed; check it out with both its commits, or exclude it",
                quote(&file.to_string_lossy())
            );
            let unread =
                Unread::new(UnreadKind::Entry, new.snapshot.extent.inside(&file), &file, words);
            new.snapshot.team.unread.push(Unread { key: commits.clone(), ..unread });
        }
        let review = self.between(old, new)?;
        let old_acceptances =
            self.accepted.as_ref().map(|folder| (&old_files, self.files.place_of(folder)));
        let review = self.honour(review, &new_files, old_acceptances)?;
        if review.passes()
            && let Some(real) = git.missed_by(path)
        {
            let of_real = self.of_path(real).review_since(revision)?;
            if !of_real.passes() {
                return Ok(of_real);
            }
        }
        Ok(review)
    }

    /// What each agent has beyond `ceiling`, which [`Snapshot::to_ceiling`] gives. Whatever cannot be
    /// judged is `Unknown`, and no .gitignore leaves anything out.
    ///
    /// # Errors
    ///
    /// As [`review`](Self::review).
    pub fn review_against(&self, ceiling: &Ceiling) -> Result<Review, Error> {
        let side = self.side(&self.files, Arc::default(), Purpose::NewSide, &|_| true)?;
        if !side.has_agents && side.foreign.is_none() {
            return Err(self.no_agent(&side));
        }
        self.honour(ceiling.review_team(&side.snapshot.team), &self.files, None)
    }

    fn only_path(&self) -> Result<&Path, Problem> {
        match &self.inputs[..] {
            [SearchInput::Path(path)] => Ok(path),
            _ => Err(Problem::new(
                Code::NOTHING_FOUND,
                "a review against a revision takes one file or folder",
            )),
        }
    }

    /// Whether a file that this search has found is the same at its place in the other.
    fn is_same_in(&self, other: &Self, path: &Path) -> bool {
        let other_path =
            || Some(other.only_path().ok()?.join(path.strip_prefix(self.only_path().ok()?).ok()?));
        other_path().is_some_and(|other_path| {
            has_same_text((&self.files, path), (&other.files, &other_path))
        })
    }

    fn side(
        &self,
        files: &Files,
        ignored: Arc<HashSet<PathBuf>>,
        purpose: Purpose,
        is_unchanged: IsUnchanged<'_>,
    ) -> Result<Side, Error> {
        Run::current().apply(|| {
            let mut inventory = self.find_in(files, Some(ignored));
            // A path that is not there is a mistake in the question.
            for found in &inventory.found {
                if let HowToLoad::Unreadable(error) = &found.plan
                    && !files.is_file(&found.path)
                {
                    return Err(error.clone().in_file(&found.path));
                }
            }
            inventory.follow_links_out(&self.counters);
            let unchanged = inventory.add_strays(is_unchanged);
            let mut snapshot = self.snapshot_of(&mut inventory, purpose)?;
            let has_agents = !snapshot.read_files.is_empty();
            // A file that a plugin's manifest no longer names has not been hidden from the review.
            snapshot.read_files.extend(unchanged.iter().map(|path| path.as_path().into()));
            let foreign = inventory.not_read().next().map(Path::to_owned);
            Ok(Side { snapshot, has_agents, unchanged, foreign })
        })
    }

    fn between(&self, mut old: Side, new: Side) -> Result<Review, Error> {
        // Most files that cannot be opened are no agent's. One that is an agent's now may have been another.
        let read: HashSet<_> =
            new.snapshot.read_files.iter().map(|it| new.snapshot.extent.inside(it)).collect();
        for unread in &mut old.snapshot.team.unread {
            if unread.key == UNREADABLE && read.contains(&unread.path) {
                unread.kind = UnreadKind::Settings;
            }
        }
        let review = old.snapshot.review(&new.snapshot);
        let has_strays =
            || new.unchanged.iter().any(|path| strays::format_of(&self.files, path).is_some());
        if !old.has_agents && !new.has_agents && review.passes() && !has_strays() {
            return Err(self.no_agent(&new));
        }

        Ok(review)
    }

    fn no_agent(&self, side: &Side) -> Error {
        let help = side.foreign.as_ref().map(|file| {
            format!("{} is another program's, and is not read", quote(&file.to_string_lossy()))
        });
        nothing_found(self.only_path().unwrap_or(Path::new(""))).with_optional_help(help).into()
    }

    /// `old_folder` is where the old side has its acceptances.
    fn honour(
        &self,
        mut review: Review,
        files: &Files,
        old_folder: Option<(&Files, PathBuf)>,
    ) -> Result<Review, Error> {
        let Some(folder) = &self.accepted else { return Ok(review) };
        for acceptance in acceptance::unspent(files, folder, old_folder)? {
            review = review.accepting(&acceptance);
        }
        Ok(review)
    }
}

impl Side {
    fn empty() -> Self {
        let snapshot = Snapshot::new(Team::default(), Vec::new(), Extent::Folder(PathBuf::new()));
        Self { snapshot, has_agents: false, unchanged: Vec::new(), foreign: None }
    }
}

fn has_same_text((files, path): (&Files, &Path), (other, other_path): (&Files, &Path)) -> bool {
    other.is_file(other_path)
        && files
            .read_bytes(path)
            .is_ok_and(|own| other.read_bytes(other_path).is_ok_and(|it| it == own))
}
