//! One agent of a config, whichever form its roster has.

use super::{Agent, AgentId, Config};
use crate::problem::{Code, Error, Problem, words};

impl Config {
    /// The entry of the agent `id`, in `agents.entries` or `agents.list`. Ids are compared as OpenClaw compares them.
    /// For its settings with the defaults applied, see [`resolve`](Self::resolve).
    pub fn agent(&self, id: &str) -> Option<&Agent> {
        let agents = self.agents.as_ref()?;
        let keyed = agents.entries.iter().flatten().map(|(key, agent)| (Some(key), agent));
        let listed = agents.list.iter().flatten().map(|agent| (agent.id.as_ref(), agent));
        Some(keyed.chain(listed).find(|(key, _)| is_id(*key, id))?.1)
    }

    /// The same, to edit.
    pub fn agent_mut(&mut self, id: &str) -> Option<&mut Agent> {
        let agents = self.agents.as_mut()?;
        let keyed = agents.entries.iter_mut().flatten().find(|(key, _)| is_id(Some(key), id));
        let listed = agents.list.iter_mut().flatten().find(|agent| is_id(agent.id.as_ref(), id));
        keyed.map(|(_, agent)| agent).or(listed)
    }

    /// Adds an agent to the roster, in the form that the roster has. The agent that has got all messages so far, which is
    /// `main` if there is no roster, goes on getting them: it is marked as the default.
    ///
    /// # Errors
    ///
    /// If an agent has this id, if both it and another are the default, or if the roster was not read, as when it is in an `$include`. Nothing is then changed.
    pub fn add_agent(&mut self, id: AgentId, mut agent: Agent) -> Result<(), Error> {
        if self.agent(&id).is_some() {
            let message = format!("the config already has an agent {}", words::quote(&id));
            return Err(Problem::new(Code::DUPLICATE_ITEM, message).into());
        }
        let has_unread = |extra: &crate::value::Extra, keys: &[&str]| {
            keys.iter().any(|key| extra.contains_key(*key))
        };
        if has_unread(&self.extra, &["agents", "$include"])
            || self
                .agents
                .as_ref()
                .is_some_and(|it| has_unread(&it.extra, &["entries", "list", "$include"]))
        {
            return Err(Problem::new(
                Code::CONFLICT,
                "the roster is in another file, or has faults",
            )
            .at("agents")
            .into());
        }
        let agents = self.agents.get_or_insert_default();
        let mut others =
            agents.entries.iter().flat_map(|it| it.values()).chain(agents.list.iter().flatten());
        if agent.default == Some(true) && others.any(|it| it.default == Some(true)) {
            let problem = Problem::new(Code::CONFLICT, "another agent is the default already");
            return Err(problem.with_help("take its `default` out first").at("agents").into());
        }
        let is_listed = agents.entries.is_none() && agents.list.is_some();
        let count = if is_listed {
            agents.list.iter().flatten().count()
        } else {
            agents.entries.iter().flatten().count()
        };
        if count == 0 && id != AgentId::main() {
            self.add_agent(AgentId::main(), Agent::new())?;
            return self.add_agent(id, agent);
        }
        let marks_first = count == 1 && agent.default != Some(true) && agents.ownership.is_none();
        let first = if is_listed {
            agent.id = Some(id.into());
            let list = agents.list.get_or_insert_default();
            list.push(agent);
            list.first_mut()
        } else {
            let entries = agents.entries.get_or_insert_default();
            entries.insert(id.into(), Agent { id: None, ..agent });
            entries.values_mut().next()
        };
        if let (Some(first), true) = (first, marks_first) {
            first.default = Some(true);
        }
        Ok(())
    }
}

fn is_id(written: Option<&String>, id: &str) -> bool {
    let Some(written) = written else { return false };
    // OpenClaw makes `main` of a text that has no such character, but whoever asks for it does not mean `main`.
    let has_own_id = id.contains(|c: char| c.is_ascii_alphanumeric() || c == '_');
    written == id || has_own_id && AgentId::normalize(written) == AgentId::normalize(id)
}
