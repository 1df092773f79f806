//! Which workspace or package a file belongs to. All paths here are real.

use std::collections::BTreeSet;
use std::path::Path;

use super::{AGENT_FORMAT, SKILL_FORMAT};
use crate::adapter::{Candidate, Claim, ClaimedFolder};
use crate::fs::Files;
use crate::zhin::package::MANIFEST;
use crate::zhin::{Id, skill};

/// Skills alone make no workspace, as other programs keep theirs in the same way.
pub(super) fn of(files: &Files, top: &Path, all: &[Candidate<'_>]) -> Vec<Option<Claim>> {
    let mut folders = AgentFolders { files, top, known: BTreeSet::new() };
    for Candidate { real, format } in all {
        if *format == Some(AGENT_FORMAT)
            && real.ends_with(MANIFEST)
            && let Some(package) = real.parent()
        {
            folders.known.insert(folders.around_package(package));
        }
    }
    if folders.known.is_empty() {
        return Vec::new();
    }
    all.iter().map(|candidate| folders.claim(candidate)).collect()
}

/// The workspaces under one folder, and the packages that are in none.
struct AgentFolders<'a> {
    files: &'a Files,
    top: &'a Path,
    known: BTreeSet<ClaimedFolder>,
}

impl AgentFolders<'_> {
    fn claim(&self, candidate: &Candidate<'_>) -> Option<Claim> {
        let (name, folder) = (candidate.real.file_name()?, candidate.real.parent()?);
        let may_be_manifest = candidate.format.is_none_or(|format| format == AGENT_FORMAT);
        let (mut claim, own_name) = if name.eq_ignore_ascii_case(MANIFEST) && may_be_manifest {
            (self.package(folder)?, MANIFEST)
        } else if name.eq_ignore_ascii_case(skill::FILE_NAME) {
            (self.skill(folder)?, skill::FILE_NAME)
        } else {
            return None;
        };
        claim.is_read &= name == own_name;
        Some(claim)
    }

    fn package(&self, package: &Path) -> Option<Claim> {
        let folder = self.known.get(&self.around_package(package))?.clone();
        // In a workspace, Zhin passes over a folder whose name is no id.
        let is_read = matches!(folder, ClaimedFolder::OfOne(_)) || has_id(package);
        Some(Claim { folder, format: AGENT_FORMAT, is_read })
    }

    fn skill(&self, skill: &Path) -> Option<Claim> {
        let owner = holder(skill, "skills")?;
        if let Some(package) = self.package(owner)
            && self.files.exists(&owner.join(MANIFEST))
        {
            let is_read = package.is_read && has_id(skill);
            return Some(Claim { folder: package.folder, format: SKILL_FORMAT, is_read });
        }
        let folder = self.known.get(&self.workspace_around(skill, "skills")?)?.clone();
        Some(Claim { folder, format: SKILL_FORMAT, is_read: has_id(skill) })
    }

    fn around_package(&self, package: &Path) -> ClaimedFolder {
        let alone = || ClaimedFolder::OfOne(package.to_owned());
        self.workspace_around(package, "agents").unwrap_or_else(alone)
    }

    /// The project that has `member` in its folder `kind`, or in that of its folder `data`.
    fn workspace_around(&self, member: &Path, kind: &str) -> Option<ClaimedFolder> {
        let root = holder(member, kind).filter(|root| root.starts_with(self.top))?;
        let project =
            if root.ends_with("data") && root != self.top { root.parent()? } else { root };
        Some(ClaimedFolder::OfMany(project.into()))
    }
}

/// The folder that has `member` in its folder `kind`.
fn holder<'a>(member: &'a Path, kind: &str) -> Option<&'a Path> {
    member.parent().filter(|folder| folder.ends_with(kind))?.parent()
}

fn has_id(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| Id::new(name.to_string_lossy()).is_ok())
}
