//! From `agents.list` to `agents.entries`.

use indexmap::IndexMap;

use super::text::INCLUDE;
use super::{Agent, AgentId, Config, Environment, Release, Roster, SpawnDepth};
use crate::problem::{Code, Context, Error, Problem, words};
use crate::read::record;

impl Config {
    /// A copy with `agents.list` moved to `agents.entries`, in which each agent has, under the
    /// newest release, the scope that it had under `from`.
    ///
    /// Ids take their normal form, and the default agent of several is marked. Where the newest
    /// release would give an agent another workspace on this machine, or allow deeper sub-agents,
    /// the old value is written down. Keys that the newest release lacks are kept for
    /// [`check_for`](Self::check_for) to name, and what a tool group or profile holds follows the release.
    ///
    /// A config without `agents.list` comes back as it is.
    ///
    /// # Errors
    ///
    /// If something would be lost: two agents have one id, an agent has none, the list holds
    /// more than objects, `entries` is there too, or an `$include` above the list was not followed.
    pub fn migrated(&self, from: Release, environment: &Environment) -> Result<Self, Error> {
        let mut config = self.clone();
        let Some(agents) = &mut config.agents else { return Ok(config) };
        let refuse =
            |code, message| Err(Problem::new(code, message).at("agents").at("list").into());
        let list = match agents.list.take() {
            None if agents.extra.contains_key("list") => {
                return refuse(Code::WRONG_TYPE, "only an array of objects can be migrated");
            }
            None => return Ok(config),
            Some(_) if agents.entries.is_some() || agents.extra.contains_key("entries") => {
                return refuse(Code::CONFLICT, "`list` cannot be migrated beside `entries`");
            }
            Some(_) if agents.extra.contains_key(INCLUDE) || self.extra.contains_key(INCLUDE) => {
                return refuse(Code::CONFLICT, "an `$include` above `list` may add to it");
            }
            Some(list) => list,
        };
        let mut cx = Context::default();
        let entries = cx.within("agents", |cx| cx.within("list", |cx| by_id(list, cx)));
        let mut entries = cx.into_result(Some(entries))?;
        let before = self.resolve_for(environment, from);
        if agents.ownership.is_none() && entries.len() > 1 {
            mark_default(&mut entries, &before);
        }
        agents.entries = Some(entries);
        config.pin(&before, environment)?;
        Ok(config)
    }

    /// Writes down what the newest release would resolve differently.
    fn pin(&mut self, before: &Roster, environment: &Environment) -> Result<(), Error> {
        let after = self.resolve(environment);
        for old in before.agents() {
            let Some(new) = after.agent(old.id()) else { continue };
            if old.max_spawn_depth() != new.max_spawn_depth() {
                let subagents = self.defaults_mut().subagents.get_or_insert_default();
                subagents.max_spawn_depth = Some(SpawnDepth::new(old.max_spawn_depth())?);
            }
            if old.workspace() != new.workspace() {
                let entries = self.agents.get_or_insert_default().entries.get_or_insert_default();
                let agent = entries.entry(old.id().to_string()).or_default();
                agent.workspace = Some(old.workspace().to_string_lossy().into_owned());
            }
        }
        Ok(())
    }
}

fn by_id(list: Vec<Agent>, cx: &mut Context) -> IndexMap<String, Agent> {
    let mut entries = IndexMap::new();
    for (index, mut agent) in list.into_iter().enumerate() {
        let Some(id) = agent.id.take().map(|id| AgentId::normalize(&id)) else {
            cx.within(index, |cx| record::missing_key("id", cx));
            continue;
        };
        if entries.insert(id.to_string(), agent).is_some() {
            cx.error(|| {
                let message = format!("an earlier agent has the id {}", words::quote(&id));
                let problem = Problem::new(Code::DUPLICATE_ITEM, message);
                problem.with_help("rename or remove this one").at(index).at("id")
            });
        }
    }
    entries
}

/// Leaves one mark: on the agent that was the default or, if there was none, on the first.
fn mark_default(entries: &mut IndexMap<String, Agent>, before: &Roster) {
    let was_default = before.default_agent().and_then(|it| entries.get_index_of(it.id().as_str()));
    let first_marked = || entries.values().position(|agent| agent.default == Some(true));
    let default = was_default.or_else(first_marked).unwrap_or(0);
    for (index, agent) in entries.values_mut().enumerate() {
        agent.default = if index == default { Some(true) } else { agent.default.filter(|it| !it) };
    }
}
