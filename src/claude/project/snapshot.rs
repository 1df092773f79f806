//! What a review needs of a project, besides its access.

use std::path::PathBuf;

use super::{Location, Project};
use crate::access::Team;
use crate::adapter::{SideFile, SideRole};
use crate::claude::reader::{Depth, Role};
use crate::claude::scripts::Scripts;
use crate::problem::{Error, Report};

impl Project {
    pub(in crate::claude) fn side_files(&self) -> Vec<SideFile> {
        let mut scripts = Scripts::new(&self.files, &self.folder);
        scripts.add_parts(&self.parts);
        let mut all: Vec<_> = scripts.into_side_files().collect();
        for plugin in self.plugins.iter().filter(|plugin| !plugin.is_dropped) {
            let folder = self.folder.join(&plugin.folder);
            let mut scripts = Scripts::new(&self.files, &folder);
            scripts.add_parts(&plugin.parts);
            all.extend(scripts.into_side_files());
            // A program there can take the name of one that a rule allows.
            for name in self.files.list(&folder.join("bin")).unwrap_or_default() {
                let role = SideRole::Other("which the plugin puts among the shell's commands");
                all.push(SideFile { path: folder.join("bin").join(name), role });
            }
        }
        let link = |path: &PathBuf| SideFile {
            path: path.clone(),
            role: SideRole::Other("which leads out of the project"),
        };
        all.extend(self.read.links_out.iter().map(link));
        all
    }

    /// What its agents may do despite its errors, and those errors whose effect is not known.
    pub(in crate::claude) fn partial_access(&self) -> Result<(Team, Report), Error> {
        let (mut team, mut faults) = (self.loaded_access()?, self.report().clone());
        if !faults.is_valid() {
            let location = Location { root: self.folder.clone(), scope: self.scope.clone() };
            let salvaged = Self::read(&self.files, &location, &self.left_out, Depth::Salvaging)?;
            team.as_written = Some(salvaged.loaded_access()?.units);
        }
        // A workspace gives its own.
        faults.retain(|problem| {
            let role = problem.file().and_then(|file| self.read.documents.get(file));
            role != Some(&Role::Subagent)
                && problem.file().is_none_or(|it| !self.read.dropped.contains(it))
        });
        for workspace in self.workspaces() {
            faults.merge(workspace.faults());
        }
        Ok((team, faults))
    }
}
