use indexmap::IndexMap;

use super::{
    Count, GroupChat, Heartbeat, HumanDelay, Identity, Model, PositiveInteger, Sandbox, Subagents,
    Tools,
};
use crate::declare::{keyword, record};

record! { in "OpenClaw";
    /// The `agents` section: the roster, in either shape, and what its agents share.
    pub struct Agents + extra(Salvage) {
        /// Set to say that no agent is the default. Since 2026.8.
        ownership: Option<Ownership> = "ownership",
        /// The settings of every agent that lacks its own.
        defaults: Option<Defaults> = "defaults",
        /// The roster, by id. Since 2026.8.
        entries: Option<IndexMap<String, Agent>> = "entries",
        /// The older roster, in which each agent has an `id`.
        list: Option<Vec<Agent>> = "list",
    }

    /// One agent's entry, as it is written.
    ///
    /// For the settings in force, see [`Scope`](crate::openclaw::Scope).
    pub struct Agent + extra(Salvage) {
        /// The agent's id, in `agents.list` only.
        id: Option<String> = "id",
        /// Whether this is the default agent.
        default: Option<bool> = "default",
        /// The name to show.
        name: Option<String> = "name",
        /// What the agent is for.
        description: Option<String> = "description",
        /// The folder that holds the agent's instructions and memory. It is not a boundary.
        workspace: Option<String> = "workspace",
        /// The folder that commands run in, if not the workspace. Since 2026.8.
        cwd: Option<String> = "cwd",
        /// The folder that holds the agent's credentials, model registry and sessions.
        agent_dir: Option<String> = "agentDir",
        /// The model, with any fallbacks.
        model: Option<Model> = "model",
        /// How much the model thinks.
        thinking_default: Option<ThinkingLevel> = "thinkingDefault",
        /// When the workspace's bootstrap files enter the prompt.
        context_injection: Option<ContextInjection> = "contextInjection",
        /// The most characters taken from one bootstrap file.
        bootstrap_max_chars: Option<PositiveInteger> = "bootstrapMaxChars",
        /// The most characters taken from all bootstrap files.
        bootstrap_total_max_chars: Option<PositiveInteger> = "bootstrapTotalMaxChars",
        /// The skills that the agent may use, in place of the default list. Empty means none.
        skills: Option<Vec<String>> = "skills",
        /// The agent's periodic turn. Once one agent has this, those without it have none.
        heartbeat: Option<Heartbeat> = "heartbeat",
        /// How the agent starts sub-agents.
        subagents: Option<Subagents> = "subagents",
        /// The agent's tool policy.
        tools: Option<Tools> = "tools",
        /// Where the agent's tools run.
        sandbox: Option<Sandbox> = "sandbox",
        /// How the agent presents itself.
        identity: Option<Identity> = "identity",
        /// The pause between the blocks of a reply.
        human_delay: Option<HumanDelay> = "humanDelay",
        /// How the agent behaves in groups.
        group_chat: Option<GroupChat> = "groupChat",
    }

    /// `agents.defaults`: the settings of every agent that lacks its own.
    pub struct Defaults + extra(Salvage) {
        /// The default agent's workspace. Each other agent gets a folder inside it.
        workspace: Option<String> = "workspace",
        /// The folder that commands run in, if not the workspace. Since 2026.8.
        cwd: Option<String> = "cwd",
        /// The model, with any fallbacks.
        model: Option<Model> = "model",
        /// How much the model thinks.
        thinking_default: Option<ThinkingLevel> = "thinkingDefault",
        /// The time limit of a run. Zero means none, and is refused by 2026.7.
        timeout_seconds: Option<Count> = "timeoutSeconds" default(172800),
        /// When the workspace's bootstrap files enter the prompt.
        context_injection: Option<ContextInjection> = "contextInjection",
        /// The most characters taken from one bootstrap file.
        bootstrap_max_chars: Option<PositiveInteger> = "bootstrapMaxChars" default(20000),
        /// The most characters taken from all bootstrap files.
        bootstrap_total_max_chars: Option<PositiveInteger> = "bootstrapTotalMaxChars" default(60000),
        /// The skills that agents may use. Absent means all, and empty means none.
        skills: Option<Vec<String>> = "skills",
        /// The agents' periodic turn.
        heartbeat: Option<Heartbeat> = "heartbeat",
        /// How agents start sub-agents.
        subagents: Option<Subagents> = "subagents",
        /// Where the agents' tools run.
        sandbox: Option<Sandbox> = "sandbox",
        /// The pause between the blocks of a reply.
        human_delay: Option<HumanDelay> = "humanDelay",
        /// The agent that takes work which names none. Since 2026.8.
        system_agent: Option<SystemAgent> = "systemAgent",
    }

    /// The agent that takes work which names none.
    pub struct SystemAgent + extra(Salvage) {
        /// An id on the roster.
        agent_id: Option<String> = "agentId",
    }
}

keyword! {
    /// How a roster assigns work that names no agent.
    pub enum Ownership {
        /// No agent is marked as the default: each channel and service names its own.
        Explicit = "explicit",
    }

    /// How much a model thinks before it answers.
    pub enum ThinkingLevel {
        Off = "off",
        Minimal = "minimal",
        Low = "low",
        Medium = "medium",
        High = "high",
        ExtraHigh = "xhigh",
        Adaptive = "adaptive",
        Max = "max",
        Ultra = "ultra",
    }

    /// When a workspace's bootstrap files enter the prompt.
    pub enum ContextInjection {
        Always = "always",
        /// Not on turns that continue a finished one.
        ContinuationSkip = "continuation-skip",
        Never = "never",
    }
}
