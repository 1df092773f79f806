//! Which answers rest on a `${NAME}` that got no value.

use super::{Roster, Scope};
use crate::openclaw::variables::Marks;
use crate::openclaw::{Model, Sandbox, Session};

impl Scope {
    /// The settings that depend on a `${NAME}` which got no value, by their keys in the serialized
    /// scope. Such a string is given as written; a keyword or an interval counts as unset.
    ///
    /// ```
    /// use agent_definition::openclaw::{Config, Environment};
    ///
    /// let config = Config::from_json(
    ///     "{env: {vars: {A: 'p/m'}}, agents: {defaults: {model: '${A}', workspace: '${B}'}}}",
    /// )?;
    /// let roster = config.resolve(&Environment::new("/home/ada", "/"));
    /// assert_eq!(roster.agents()[0].model(), Some("p/m"));
    /// assert_eq!(roster.agents()[0].depends_on_variables(), ["workspace"]);
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub fn depends_on_variables(&self) -> Vec<&'static str> {
        if !self.shared.marks.is_unfilled() {
            return Vec::new();
        }
        let entry = &self.entry;
        let own = |key| self.marks().at(key).is_unfilled();
        let has_fallbacks = entry.model.as_ref().and_then(Model::fallbacks).is_some();
        let has_interval = entry.heartbeat.as_ref().is_some_and(|it| it.every.is_some());
        let has_targets = entry.subagents.as_ref().is_some_and(|it| it.allow_agents.is_some());
        let fallbacks = self.is_unfilled(&["model", "fallbacks"], has_fallbacks);
        let heartbeat = self.is_unfilled(&["heartbeat", "every"], has_interval)
            || self.is_unfilled(&["heartbeat", "agentId"], entry.heartbeat.is_some());
        let sandbox = self.is_sandbox_unfilled("mode", |it| it.mode.is_some())
            || self.is_sandbox_unfilled("scope", |it| it.scope.is_some())
            || self.is_sandbox_unfilled("workspaceAccess", |it| it.workspace_access.is_some())
            || self.is_sandbox_unfilled("backend", |it| it.backend.is_some());
        let thinking = self.is_unfilled(&["thinkingDefault"], entry.thinking_default.is_some());
        let settings = [
            ("id", own("id")),
            ("name", own("name")),
            ("description", own("description")),
            ("workspace", self.is_unfilled(&["workspace"], entry.workspace.is_some())),
            ("agentDir", own("agentDir")),
            ("cwd", self.is_unfilled(&["cwd"], entry.cwd.is_some())),
            ("model", self.is_model_unfilled()),
            ("fallbacks", fallbacks && !self.fallbacks().is_empty()),
            ("thinking", thinking),
            ("skills", self.is_unfilled(&["skills"], entry.skills.is_some())),
            ("sandbox", sandbox),
            ("heartbeatMs", heartbeat),
            ("allowedSubagents", self.is_unfilled(&["subagents", "allowAgents"], has_targets)),
            ("subagentModel", self.is_subagent_model_unfilled()),
            ("mentionPatterns", self.are_mentions_unfilled()),
            ("tools", self.in_force(&Session::main()).has_variable()),
        ];
        settings.into_iter().filter(|(_, depends)| *depends).map(|(key, _)| key).collect()
    }

    /// Where the agent's entry had variables.
    pub(crate) fn marks(&self) -> &Marks {
        self.pointer().map_or(Marks::none(), |pointer| self.shared.marks.at_pointer(pointer))
    }

    pub(crate) fn is_model_unfilled(&self) -> bool {
        self.is_unfilled(&["model", "primary"], self.own_model().is_some())
    }

    pub(crate) fn is_subagent_model_unfilled(&self) -> bool {
        let [own, default] = [&self.entry.subagents, &self.defaults().subagents]
            .map(|it| it.as_ref().and_then(|it| it.model.as_ref()?.primary()).is_some());
        if own || default {
            return self.is_unfilled(&["subagents", "model", "primary"], own);
        }
        self.marks().at_path(&["model", "primary"]).is_unfilled()
    }

    pub(crate) fn is_sandbox_unfilled(&self, key: &str, is_set: fn(&Sandbox) -> bool) -> bool {
        self.is_unfilled(&["sandbox", key], self.entry.sandbox.as_ref().is_some_and(is_set))
    }

    fn are_mentions_unfilled(&self) -> bool {
        let patterns = &["groupChat", "mentionPatterns"];
        if self.entry.group_chat.as_ref().is_some_and(|it| it.mention_patterns.is_some()) {
            return self.marks().at_path(patterns).is_unfilled();
        }
        if self.shared.mention_patterns.is_some() {
            return self.shared.marks.at("messages").at_path(patterns).is_unfilled();
        }
        ["name", "emoji"].iter().any(|key| self.marks().at("identity").at(key).is_unfilled())
    }

    /// For a setting that comes from the defaults unless the agent has its own.
    fn is_unfilled(&self, path: &[&str], has_own: bool) -> bool {
        let defaults = self.shared.marks.at_path(&["agents", "defaults"]);
        self.marks().at_path(path).is_unfilled() || !has_own && defaults.at_path(path).is_unfilled()
    }
}

impl Roster {
    pub(super) fn is_default_agent_unfilled(&self) -> bool {
        let agents = self.shared.marks.at("agents");
        agents.at("ownership").is_unfilled()
            || agents.at_path(&["defaults", "systemAgent"]).is_unfilled()
            || self.default_agent().is_some_and(|scope| scope.marks().at("id").is_unfilled())
    }
}
