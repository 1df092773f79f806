//! The rules on where an agent's files are. A check knows no machine, so its roster is resolved
//! in [`Environment::placeholder`], and only what is wrong on every machine is reported.

use std::collections::HashMap;
use std::path::Path;

use super::in_entry;
use super::rules::starts_with_drive;
use crate::fs::without_dots;
use crate::openclaw::model::filled;
use crate::openclaw::variables::holds_variable;
use crate::openclaw::{Environment, Roster, Scope};
use crate::problem::{Code, Context, Problem, words};

/// No system opens a longer path. It bounds the work for each agent.
const MAX_PATH_BYTES: usize = 4096;

pub(super) fn check(roster: &Roster, cx: &mut Context) {
    let mut owners = HashMap::new();
    for scope in roster.agents() {
        if let Some(earlier) = owners.insert(scope.agent_dir(), scope.id()) {
            cx.error(|| {
                let message = format!("agent {} has the same `agentDir`", words::quote(earlier));
                let problem = Problem::new(Code::CONFLICT, message)
                    .with_help("give each its own: it holds credentials and sessions");
                in_entry(scope.pointer(), problem.at("agentDir"))
            });
        }
        let identity = scope.entry().identity.as_ref();
        if let Some(avatar) = filled(identity.and_then(|identity| identity.avatar.as_deref()))
            && !holds_variable(avatar)
            && let Err(problem) = check_avatar(avatar, scope)
        {
            cx.error(|| in_entry(scope.pointer(), problem.at("identity").at("avatar")));
        }
    }
}

fn check_avatar(avatar: &str, scope: &Scope) -> Result<(), Problem> {
    let starts =
        |with: &str| avatar.get(..with.len()).is_some_and(|s| s.eq_ignore_ascii_case(with));
    let (code, message) = if starts("data:") || starts("http://") || starts("https://") {
        return Ok(());
    } else if avatar.starts_with('~') || has_scheme(avatar) && !starts_with_drive(avatar) {
        (Code::INVALID_FORMAT, "an avatar is an http(s) URL, a data URI or a path without `~`")
    } else if scope
        .workspace_setting()
        .is_some_and(|it| it.len() > MAX_PATH_BYTES || holds_variable(it))
        || may_be_inside(Path::new(avatar), &scope.workspace())
    {
        return Ok(());
    } else {
        (Code::OUTSIDE_ROOT, "the avatar is outside the agent's workspace")
    };
    Err(Problem::new(code, message).with_help("put the picture in the workspace, and name it"))
}

fn has_scheme(text: &str) -> bool {
    text.split_once(':').is_some_and(|(scheme, _)| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+.-".contains(c))
    })
}

fn may_be_inside(avatar: &Path, workspace: &Path) -> bool {
    let resolved = without_dots(&workspace.join(avatar));
    match Environment::known_part(workspace) {
        Some(known) if avatar.has_root() => {
            resolved.ancestors().take(MAX_PATH_BYTES).any(|up| up.ends_with(&known))
        }
        _ => resolved.starts_with(workspace),
    }
}
