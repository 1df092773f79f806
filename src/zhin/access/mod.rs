//! What the agents of a workspace may do.

mod agent;
mod classes;
mod skills;

use std::path::{Path, PathBuf};

use agent::PublicOffers;
pub(crate) use classes::{FRONTMATTER, MANIFEST};
pub(crate) use skills::frontmatter_tree;

use super::{Manifest, Package, Skill, Workspace, leniency};
use crate::access::{Access, Member, Place, Team};
use crate::problem::{Code, Error};

const FORMAT: &str = "zhin";

/// Gives the folder of a workspace's member, from its kind (`agents` or `skills`) and its id.
pub(crate) type Folders<'a> = &'a dyn Fn(&str, &str) -> Option<PathBuf>;

impl Manifest {
    /// What this manifest grants. For the tools and skills in its folder, see [`Package::access`].
    ///
    /// # Errors
    ///
    /// Only if it is past one of the [`Limits`](crate::Limits).
    pub fn access(&self) -> Result<Access, Error> {
        self.access_at(None)
    }

    pub(crate) fn access_at(&self, file: Option<&Path>) -> Result<Access, Error> {
        PublicOffers::default().access(self.name.trimmed(), self, None, file)
    }
}

impl Package {
    /// What this agent may do, with its private tools and skills.
    ///
    /// # Errors
    ///
    /// Only if it is past one of the [`Limits`](crate::Limits).
    pub fn access(&self) -> Result<Access, Error> {
        self.access_among(&PublicOffers::default(), None)
    }

    pub(crate) fn access_in(&self, folder: &Path) -> Result<Access, Error> {
        self.access_among(&PublicOffers::default(), Some(folder))
    }

    fn access_among(
        &self,
        surroundings: &PublicOffers,
        folder: Option<&Path>,
    ) -> Result<Access, Error> {
        let file = folder.map(|folder| folder.join(super::package::MANIFEST));
        surroundings.access(self.id(), self.manifest(), Some(self), file.as_deref())
    }
}

impl Skill {
    /// What this skill unlocks, and for whom.
    ///
    /// # Errors
    ///
    /// Only if it is past one of the [`Limits`](crate::Limits).
    pub fn access(&self) -> Result<Access, Error> {
        self.access_at(None)
    }

    pub(crate) fn access_at(&self, file: Option<&Path>) -> Result<Access, Error> {
        let own = self.frontmatter.as_ref().and_then(|front| front.name.as_deref());
        let folder = file.and_then(|file| file.parent()?.file_name()?.to_str());
        let place = Place::of_file(file);
        Ok(Access::new(
            "skill",
            own.or(folder).unwrap_or("skill"),
            place.clone(),
            skills::rules(self, place)?,
        ))
    }
}

impl Workspace {
    /// What each agent may do, with the public tools and skills. If there are any of those, the
    /// main agent, which has them all, comes first as `(main)`.
    ///
    /// # Errors
    ///
    /// If the [`report`](Self::report) has errors, or Zhin would not read a file as we do.
    pub fn access(&self) -> Result<Team, Error> {
        self.report().clone().denying(Code::UNSEEN_BY_ZHIN).ensure_valid()?;
        self.access_in(&|_, _| None, None)
    }

    pub(crate) fn access_in(
        &self,
        folders: Folders<'_>,
        root: Option<&Path>,
    ) -> Result<Team, Error> {
        leniency::judged(self.report().clone()).ensure_valid()?;
        let surroundings = PublicOffers::of(self, folders)?;
        let mut members = Vec::from_iter(surroundings.main_agent(root).map(Member::new));
        for package in self.agents() {
            let folder = folders("agents", package.id());
            members.push(Member::new(package.access_among(&surroundings, folder.as_deref())?));
        }
        Ok(Team::of(members))
    }
}
