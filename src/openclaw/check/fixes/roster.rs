//! From `agents.list` to `agents.entries`, in the text.

use std::collections::HashSet;

use crate::openclaw::variables::holds_variable;
use crate::openclaw::{Agent, AgentId, Config, Environment, Release};
use crate::problem::Fix;
use crate::problem::fix::{Action, Step, TextChange, Way};
use crate::syntax::json;

/// For a problem at `list`. A config that loads has its scopes from the newest release already, and
/// one that `is_refused` last had them from the release before.
pub(in crate::openclaw::check) fn for_list(
    config: &Config,
    list: &[Agent],
    is_refused: bool,
) -> Option<Fix> {
    let id = |agent: &Agent| {
        Some(AgentId::normalize(agent.id.as_ref().filter(|id| !holds_variable(id))?).to_string())
    };
    let ids: Vec<_> = list.iter().map(id).collect::<Option<_>>()?;
    if ids.is_empty() || ids.iter().collect::<HashSet<_>>().len() < ids.len() {
        return None;
    }
    let mut steps = if is_refused { keeping_scopes(config, list)? } else { Vec::new() };
    steps.extend((0..ids.len()).map(|index| in_agent(index, "id").with(Action::Remove)));
    steps.extend(
        [Action::KeyItems(ids), Action::Rename("entries".to_owned())]
            .map(|it| Way::default().with(it)),
    );
    Some(
        Fix::new("make it `entries`, with each agent's scope kept", TextChange::Steps(steps))
            .into_migration(),
    )
}

/// What [`Config::migrated`] writes down of each agent.
fn keeping_scopes(config: &Config, list: &[Agent]) -> Option<Vec<Step>> {
    let migrated = config.migrated(Release::V2026_7_1, &Environment::new("~", ".")).ok()?;
    let agents = migrated.agents?;
    let mut steps = Vec::new();
    let mut set = |at: Way, was_set: bool, value: String| {
        steps.push(at.with(if was_set { Action::Replace(value) } else { Action::Insert(value) }));
    };
    for (index, (old, new)) in list.iter().zip(agents.entries?.values()).enumerate() {
        if old.default != new.default {
            set(
                in_agent(index, "default"),
                old.default.is_some(),
                (new.default == Some(true)).to_string(),
            );
        }
        if old.workspace != new.workspace {
            set(
                in_agent(index, "workspace"),
                old.workspace.is_some(),
                json::to_string(&new.workspace),
            );
        }
    }

    Some(steps)
}

fn in_agent(index: usize, key: &str) -> Way {
    Way::new(0, [&index.to_string(), key])
}

/// For a problem at the roster, whose first agent is at `step`. In a list, that was the default one.
pub(in crate::openclaw::check) fn for_default(step: &str, is_listed: bool) -> Fix {
    let step = Way::new(0, [step, "default"]).with(Action::Insert("true".to_owned()));
    Fix::new("make the first agent the default one", TextChange::Steps(vec![step]))
        .certain_if(is_listed)
        .into_migration()
}
