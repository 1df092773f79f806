//! One agent's settings. Each is worked out when it is asked for, so that what many agents
//! inherit is held once.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::mentions;
use super::shared::Shared;
use crate::openclaw::model::filled;
use crate::openclaw::{
    Agent, AgentId, Defaults, Interval, Model, Release, Subagents, ThinkingLevel,
};
use crate::problem::Pointer;
use crate::secret::Masked;

const DEFAULT_TIMEOUT_SECONDS: u64 = 48 * 60 * 60;

/// What one agent can see and do: its entry, with the defaults and OpenClaw's rules applied.
///
/// It serializes as an object with a key for each setting, in camelCase. `fallbacksOverride` is
/// null where the agent inherits its `fallbacks`, and `tools` lists the layers of its main
/// session. The values of a container's variables are left out. `dependsOnVariables` is
/// [`depends_on_variables`](Self::depends_on_variables).
///
/// # How each setting is found
///
/// | Setting | Rule |
/// |---|---|
/// | Default agent | The marked or only one. Under explicit ownership, `defaults.systemAgent` or none. In 2026.7, the first marked or else the first. |
/// | `workspace` | The entry's. Else, for the marked or only agent, `defaults.workspace` or `<state>/workspace`; for others, `<defaults.workspace>/<id>` or `<state>/workspace-<id>`. |
/// | `agent_dir` | The entry's, or `<state>/agents/<id>/agent`. |
/// | `model`, `fallbacks` | The entry's, or the defaults'. An entry with its own model inherits no fallbacks. |
/// | `skills` | The entry's list replaces the default one. With neither, all skills. |
/// | `heartbeat` | Key by key, every 30 minutes unless set. It runs for the agents with a block of their own; if there are none, for `defaults.heartbeat.agentId`, else for all if `defaults.heartbeat` exists, else for the default or only agent. |
/// | `sandbox` | Key by key. Mounts, variables and ulimits add up. With the scope `shared`, the entry's `docker` is ignored. |
/// | `allowed_subagents` | The entry's `allowAgents`, or the defaults'. Unset is the agent itself, and `*` is all. |
/// | `mention_patterns` | The entry's, those of `messages.groupChat`, or ones made from the identity. |
///
/// Patterns made from a name with rare symbols or combining marks may be spelled otherwise than
/// 2026.9.6 spells them, as it goes by Unicode's full tables.
#[derive(Clone, PartialEq, Eq)]
pub struct Scope {
    pub(super) id: AgentId,
    pub(super) pointer: Option<Pointer>,
    pub(super) entry: Agent,
    pub(super) has_base_workspace: bool,
    pub(super) beat: Beat,
    pub(crate) shared: Arc<Shared>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beat {
    On,
    Off,
    /// Off, only because other agents have heartbeat blocks.
    Silenced,
}

/// Without the settings, in which variables may have put secrets.
impl std::fmt::Debug for Scope {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut scope = f.debug_struct("Scope");
        scope.field("id", &self.id).field("pointer", &Masked(&self.pointer));
        scope.field("release", &self.release()).finish_non_exhaustive()
    }
}

impl Scope {
    /// The id, in normal form.
    pub fn id(&self) -> &AgentId {
        &self.id
    }

    /// The release whose rules are followed.
    pub fn release(&self) -> Release {
        self.shared.release
    }

    /// Where the agent's entry stands. The `main` agent of a config without a roster has none.
    pub fn pointer(&self) -> Option<&Pointer> {
        self.pointer.as_ref()
    }

    /// The entry with its variables filled in, for what has no default: `identity`, `group_chat`,
    /// `extra`.
    pub fn entry(&self) -> &Agent {
        &self.entry
    }

    /// The name to show.
    pub fn name(&self) -> Option<&str> {
        self.entry.name.as_deref()
    }

    /// What the agent is for.
    pub fn description(&self) -> Option<&str> {
        self.entry.description.as_deref()
    }

    /// The folder that holds the agent's instructions and memory.
    pub fn workspace(&self) -> PathBuf {
        let environment = &self.shared.environment;
        let is_whole = self.has_base_workspace || filled(self.entry.workspace.as_deref()).is_some();
        let setting = self.workspace_setting().map(|folder| folder.replace('\0', ""));
        match (setting, is_whole) {
            (Some(folder), true) => environment.absolute(folder),
            (Some(folder), false) => environment.absolute(folder).join(self.id.as_str()),
            (None, true) => environment.base_workspace(self.release()),
            (None, false) => environment.state().join(format!("workspace-{}", self.id)),
        }
    }

    /// The folder that holds the agent's credentials, model registry and sessions.
    pub fn agent_dir(&self) -> PathBuf {
        let environment = &self.shared.environment;
        match filled(self.entry.agent_dir.as_deref()) {
            Some(folder) => environment.absolute(folder),
            None => environment.state().join("agents").join(self.id.as_str()).join("agent"),
        }
    }

    /// The folder that commands run in, where the config names one other than the workspace.
    pub fn cwd(&self) -> Option<PathBuf> {
        if !self.release().has_working_folder() {
            return None;
        }
        let folder =
            filled(self.entry.cwd.as_deref()).or(filled(self.defaults().cwd.as_deref()))?;
        Some(self.shared.environment.absolute(folder))
    }

    /// The model: the agent's, or else the default one. With neither, OpenClaw picks.
    pub fn model(&self) -> Option<&str> {
        self.own_model().or_else(|| self.defaults().model.as_ref()?.primary())
    }

    /// The models to try when that one fails. An agent with a model of its own inherits none.
    pub fn fallbacks(&self) -> &[String] {
        let inherited = || self.defaults().model.as_ref()?.fallbacks();
        self.own_fallbacks().or_else(inherited).unwrap_or_default()
    }

    /// How much the model thinks, unless that is left to OpenClaw.
    pub fn thinking(&self) -> Option<ThinkingLevel> {
        self.entry.thinking_default.or(self.defaults().thinking_default)
    }

    /// The time limit of a run, which is 48 hours unless set. `None` means that there is none.
    pub fn timeout(&self) -> Option<Duration> {
        let seconds = self.defaults().timeout_seconds.map_or(DEFAULT_TIMEOUT_SECONDS, Into::into);
        if seconds > 0 { Some(Duration::from_secs(seconds)) } else { None }
    }

    /// The skills that the agent may use. `None` means all of them.
    pub fn skills(&self) -> Option<Vec<&str>> {
        let skills = self.entry.skills.as_ref().or(self.defaults().skills.as_ref())?;
        Some(skills.iter().filter_map(|skill| filled(Some(skill))).collect())
    }

    /// The time between the agent's heartbeats, if it has them.
    pub fn heartbeat_interval(&self) -> Option<Duration> {
        if self.beat == Beat::On { self.interval() } else { None }
    }

    /// The model of the agent's sub-agents: from its `subagents`, the default `subagents`, or its
    /// own `model`. With none of these, the config does not say.
    pub fn subagent_model(&self) -> Option<&str> {
        self.subagent_setting(|it| it.model.as_ref()?.primary()).or_else(|| self.own_model())
    }

    /// How many levels of sub-agents there may be below the agent.
    pub fn max_spawn_depth(&self) -> u32 {
        let depth = self.defaults().subagents.as_ref().and_then(|it| it.max_spawn_depth);
        depth.map_or(if self.release().nests_subagents() { 5 } else { 1 }, Into::into)
    }

    /// The JavaScript regular expressions that count as a mention in a group: the agent's, those
    /// of `messages.groupChat`, or else ones made from its identity's name and emoji.
    pub fn mention_patterns(&self) -> Vec<String> {
        let own = self.entry.group_chat.as_ref().and_then(|it| it.mention_patterns.as_ref());
        match (own.or(self.shared.mention_patterns.as_ref()), &self.entry.identity) {
            (Some(patterns), _) => patterns.clone(),
            (None, Some(identity)) => mentions::derive(identity, self.release()),
            (None, None) => Vec::new(),
        }
    }

    pub(crate) fn defaults(&self) -> &Defaults {
        &self.shared.defaults
    }

    /// The written folder that the workspace comes from.
    pub(crate) fn workspace_setting(&self) -> Option<&str> {
        filled(self.entry.workspace.as_deref()).or(filled(self.defaults().workspace.as_deref()))
    }

    /// Whether the agent would have heartbeats, but for another agent's block.
    pub(crate) fn is_silenced(&self) -> bool {
        self.beat == Beat::Silenced && self.shared.default_interval.is_some()
    }

    pub(super) fn own_fallbacks(&self) -> Option<&[String]> {
        let model = self.entry.model.as_ref()?;
        // OpenClaw gives an agent with its own primary model none of the default fallbacks.
        if model.fallbacks().is_none() && model.primary().is_some() {
            return Some(&[]);
        }
        model.fallbacks()
    }

    pub(super) fn own_model(&self) -> Option<&str> {
        self.entry.model.as_ref().and_then(Model::primary)
    }

    fn interval(&self) -> Option<Duration> {
        let own = self.entry.heartbeat.as_ref().and_then(|heartbeat| heartbeat.every.as_ref());
        own.map_or(self.shared.default_interval, Interval::duration)
    }

    fn subagent_setting<'a, T>(&'a self, get: impl Fn(&'a Subagents) -> Option<T>) -> Option<T> {
        [&self.entry.subagents, &self.defaults().subagents].into_iter().flatten().find_map(get)
    }
}
