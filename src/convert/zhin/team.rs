use std::collections::HashMap;

use super::import::read;
use crate::convert::TeamConverter;
use crate::convert::team::left_behind;
use crate::problem::Error;
use crate::zhin::{Package, Workspace};

impl TeamConverter {
    /// Starts from the agents of a workspace.
    ///
    /// # Errors
    ///
    /// If it has no agent, or its report has errors.
    pub fn from_zhin(workspace: &Workspace) -> Result<Self, Error> {
        workspace.report().clone().ensure_valid()?;
        let agents = workspace.agents();
        let by_id: HashMap<_, _> = agents.iter().map(|it| (it.id().as_str(), it)).collect();
        let members = agents.iter().map(|caller| {
            let reaches = |id: &str| by_id.get(id).is_some_and(|callee| accepts(callee, caller));
            Ok((caller.id().to_string(), read(caller, &reaches)?))
        });
        let skills = workspace.skills().iter().map(|skill| format!("skills/{}", skill.id()));
        let tools = workspace.tools().iter().map(|tool| format!("tools/{}", tool.name()));
        let losses = skills
            .chain(tools)
            .map(|folder| left_behind(Some(folder), "of a workspace, only the agents are carried"));
        Self::new(members, losses.collect())
    }
}

fn accepts(callee: &Package, caller: &Package) -> bool {
    let collaboration = callee.manifest().collaboration.as_ref();
    let Some(callers) = collaboration.and_then(|it| it.accepts_from.as_ref()) else { return true };
    callers.iter().any(|it| it.agent() == Some(caller.id().as_str()))
}
