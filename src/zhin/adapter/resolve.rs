//! What `resolve` says of Zhin's agents.

use std::collections::HashMap;

use crate::adapter::{Query, Resolution, Subject, invalid_query};
use crate::problem::{Error, Limits, Report, words};
use crate::syntax::json;
use crate::zhin::{Package, Workspace};

/// The refusal for a manifest by itself, which has no prompt.
pub(super) fn no_package(subject: &Subject) -> Error {
    if !subject.is_file() {
        return invalid_query("a Zhin agent is a folder; name it");
    }
    let path = words::path(subject.path());
    invalid_query(format!("{path} is no package's manifest, which is agent.json"))
}

pub(super) fn package<'a>(package: &'a Package, query: &Query) -> Result<Resolution<'a>, Error> {
    Ok(Resolution::new(package.resolve(&active_skills(query))?, Report::new()))
}

pub(super) fn workspace<'a>(
    workspace: &'a Workspace,
    query: &Query,
) -> Result<Resolution<'a>, Error> {
    let (skills, report) = (active_skills(query), workspace.report().clone());
    if let Some(id) = &query.agent {
        let Some(agent) = workspace.agent(id) else {
            return Err(invalid_query(format!(
                "the workspace has no valid agent {}",
                words::quote(id)
            )));
        };
        return Ok(Resolution::new(workspace.resolve(agent, &skills)?, report));
    }
    // Every agent may repeat the workspace's skills.
    let (mut all, mut bytes, limit) = (Vec::new(), 0, Limits::current().total_bytes);
    for agent in workspace.agents() {
        let resolved = workspace.resolve(agent, &skills)?;
        bytes += json::to_string(&resolved).len();
        if bytes > limit {
            let message =
                format!("the result is larger than the limit of {limit} bytes; name one agent");
            return Err(invalid_query(message));
        }
        all.push(resolved);
    }
    Ok(Resolution::new(HashMap::from([("agents", all)]), report))
}

fn active_skills(query: &Query) -> Vec<&str> {
    query.skills.iter().map(String::as_str).collect()
}
