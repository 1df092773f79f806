//! What the agents of a config may do.

mod agent;
mod bindings;
mod built;
mod chat;
mod classes;
mod commands;
mod gateway;
mod judge;
mod models;
mod sandbox;
mod senders;
mod tools;

pub(crate) use gateway::CONFIG;

use super::text::INCLUDE;
use super::variables::fill_own_variables;
use super::{Config, Environment, Release};
use crate::access::{Origin, Place, PlacedValue, Team};

use crate::problem::{Code, Error, Limits, Problem, limits};
use crate::value::Tree;

impl Config {
    /// [`access_for`](Self::access_for) the newest release.
    ///
    /// # Errors
    ///
    /// As that.
    pub fn access(&self) -> Result<Team, Error> {
        self.access_for(Release::NEWEST)
    }

    /// What each agent may do under `release`. The variables that the config's own `env` sets are
    /// filled in, and what hangs on any other is unknown.
    ///
    /// # How two configs are compared
    ///
    /// - Tools are compared in the main session, in others, and as a sub-agent; on the agent's
    ///   model, its fallbacks and any that `byProvider` names; and for each key of `toolsBySender`.
    /// - Where the config has `plugins`, to name a tool or plugin in an allow list counts, since
    ///   that turns on an optional tool.
    /// - Only other agents count as sub-agents, as a copy of itself gives an agent nothing more.
    /// - A change of model is neutral, unless something hangs on it: a list, a runtime,
    ///   `applyPatch.allowModels`, or the tools that OpenClaw builds only for a model that takes
    ///   images. A model that runs in another program, such as `claude-cli/…`, is wider, as no list
    ///   limits that program's tools.
    /// - Some settings bring a tool whatever the lists say. A first image, PDF or media model is
    ///   wider, and so are replies through the tool `message`.
    /// - `tools.exec.host` and the sandbox's mode are compared together, as the machines on which
    ///   commands can run.
    /// - What only decides when an admitted sender is answered, or what is in the prompt, is
    ///   neutral: `mentionPatterns`, `contextInjection` and the like.
    /// - To turn a sandbox on is narrower. It is `unknown` if that brings binds, environment values
    ///   or a dangerous flag, or lets commands that needed approval reach the workspace or a
    ///   network.
    /// - Includes are merged, and the config's own `env` is filled in. A finding names the included
    ///   file, with the pointer into the merged config.
    /// - Channels, MCP servers, plugins and the gateway's settings count for every agent. Of a
    ///   channel's own keys, the DM and group policies and the lists of senders are ordered. To
    ///   remove a binding is `unknown`, as its messages go to another agent, and so is a new order
    ///   among bindings that may match one message. So is any change to `plugins`, as a plugin may
    ///   also restrict.
    /// - Where we do not rely on a default, to write a setting's widest value is wider, and its
    ///   narrowest narrower.
    ///
    /// The lists that all agents share count against `Limits::total_values` once for each agent,
    /// session and model.
    ///
    /// # Errors
    ///
    /// If that release would refuse the config, or it still has an `$include`:
    /// [`from_path`](Self::from_path) follows those.
    pub fn access_for(&self, release: Release) -> Result<Team, Error> {
        self.validate_for(release)?;
        let tree = self.to_tree()?;
        refuse_includes(&tree)?;
        self.team(&tree, release, Origin::default())
    }

    /// What an `$include` would bring is left out.
    pub(crate) fn team(
        &self,
        written: &Tree,
        release: Release,
        origin: Origin,
    ) -> Result<Team, Error> {
        let mut filled = written.clone();
        fill_own_variables(&mut filled)?;
        let top =
            PlacedValue { tree: &filled, written, place: Place::top(origin), is_shared: true };
        let roster = self.resolve_for(&Environment::placeholder(), release);
        let mut reader = agent::Reader::new(top, release);
        let (mut members, limit) = (Vec::new(), Limits::current().total_values);
        for scope in roster.agents() {
            let is_default = roster.default_agent().is_some_and(|it| it.id() == scope.id());
            members.push(reader.member(scope, is_default));
            if reader.work() > limit {
                let message =
                    format!("the agents' access takes more than the limit of {limit} values");
                return Err(limits::past_limit("total_values", message).into());
            }
        }
        Ok(Team::of(members))
    }
}

pub(super) fn refuse_includes(tree: &Tree) -> Result<(), Problem> {
    if tree.get(INCLUDE).is_some() {
        let message = "the included file was not read, and may grant anything";
        return Err(
            Problem::new(Code::MISSING_FILE, message).with_help("read the config from its file")
        );
    }
    for (index, item) in tree.items().iter().enumerate() {
        refuse_includes(item).map_err(|problem| problem.under(index))?;
    }
    for (key, value) in tree.entries() {
        refuse_includes(value).map_err(|problem| problem.under(key))?;
    }
    Ok(())
}
