//! What the agents of a workspace may do.

mod agent;
mod classes;
mod judge;
mod skills;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use agent::PublicOffers;
pub(crate) use classes::{FRONTMATTER, MANIFEST};
pub(crate) use skills::frontmatter_tree;

use super::contacts::ENTRY_AGENT;
use super::{Collaboration, Manifest, Package, Skill, Workspace, leniency};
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

    /// This agent by itself, whose contacts are out of reach.
    pub(crate) fn team_in(&self, folder: &Path) -> Result<Team, Error> {
        let mut team = Team::from(self.access_among(&PublicOffers::default(), Some(folder))?);
        team.units[0].members[0].out_of_reach = self.contacts().map(Into::into).collect();
        Ok(team)
    }

    /// The ids of the other agents that it may reach.
    fn contacts(&self) -> impl Iterator<Item = &str> {
        let ids = self.manifest().collaboration.iter().flat_map(Collaboration::other_agents);
        ids.filter(|id| self.id() != id)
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
        leniency::judged(self.report().clone()).ensure_valid()?;
        self.access_in(&|_, _| None, None)
    }

    pub(crate) fn access_in(
        &self,
        folders: Folders<'_>,
        root: Option<&Path>,
    ) -> Result<Team, Error> {
        let surroundings = PublicOffers::of(self, folders)?;
        let mut members = Vec::from_iter(surroundings.main_agent(root).map(Member::new));
        let ids = self.agents().iter().map(|package| package.id().as_str());
        let mut indexes: HashMap<_, _> = ids.zip(members.len()..).collect();
        if !members.is_empty() {
            indexes.entry(ENTRY_AGENT).or_insert(0);
        }
        for package in self.agents() {
            let folder = folders("agents", package.id());
            let prose = package.entry_files().iter().map(|file| file.text.as_str());
            let mut member = Member::new(package.access_among(&surroundings, folder.as_deref())?)
                .with_prose(prose);
            let mut calls = Vec::new();
            for id in package.contacts() {
                match indexes.get(id) {
                    Some(&index) => calls.push(index),
                    None => member.out_of_reach.push(id.into()),
                }
            }
            if !calls.is_empty() {
                member.calls = Some(calls.into());
            }
            members.push(member);
        }
        Ok(Team::of(members))
    }
}
