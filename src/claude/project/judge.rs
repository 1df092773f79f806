//! Letting the `Access` of each of a project's agents decide calls, as the project does.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::{MAIN_AGENT, Project};
use crate::access::{Access, Call, Decision, Judge, Team};
use crate::claude::reader::ReadFiles;

struct ProjectJudge {
    project: Arc<Project>,
    /// The index of its workspace, and its own there. `None` for the main agent.
    subagent: Option<(usize, usize)>,
}

impl Judge for ProjectJudge {
    fn decide(&self, _: &Access, call: Call<'_>) -> Decision {
        let find = |(workspace, index)| self.project.workspaces().nth(workspace)?.at(index);
        match self.subagent.and_then(find) {
            Some((agent, file)) => self.project.decide_for_file(agent, file, call),
            None => self.project.decide(call),
        }
    }
}

impl Project {
    pub(super) fn with_judges(&self, mut team: Team) -> Team {
        // The files that were left out might have denied a call.
        if !self.scope.as_os_str().is_empty() || !self.left_out.is_empty() {
            return team;
        }
        let mut places = HashMap::new();
        for (workspace, subagents) in self.workspaces().enumerate() {
            places.extend(
                subagents.files().enumerate().map(|(index, (_, file))| (file, (workspace, index))),
            );
        }
        let project = Arc::new(self.session_only());
        for member in team.units.iter_mut().flat_map(|unit| &mut unit.members) {
            let subagent = member.access.file().and_then(|file| places.get(file)).copied();
            if subagent.is_some() || member.access.agent() == MAIN_AGENT {
                member.access = member
                    .access
                    .clone()
                    .judged_by(ProjectJudge { project: project.clone(), subagent });
            }
        }
        team
    }

    /// A copy of all that bears on a call.
    fn session_only(&self) -> Self {
        Self {
            files: self.files.clone(),
            folder: self.folder.clone(),
            scope: self.scope.clone(),
            left_out: Vec::new(),
            home: self.home.clone(),
            users_settings: self.users_settings,
            parts: self.parts.clone(),
            plugins: self.plugins.clone(),
            elsewhere: Vec::new(),
            read: ReadFiles::default(),
            policy: OnceLock::new(),
        }
    }
}
