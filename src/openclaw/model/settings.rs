use super::{Interval, TimeOfDay, filled};
use crate::declare::{integer, keyword, record, union};
use crate::problem::Expected;
use crate::value::Tree;
use crate::value::js::MAX_SAFE_INTEGER;

integer! {
    /// A whole number from 0 to the largest that JavaScript holds exactly.
    pub struct Count(u64) in 0, MAX_SAFE_INTEGER;
    /// A whole number from 1 to the largest that JavaScript holds exactly.
    pub struct PositiveInteger(u64) in 1, MAX_SAFE_INTEGER;
    /// How many levels of sub-agents there may be: 1 to 5.
    pub struct SpawnDepth(u32) in 1, 5;
    /// How many sub-agents one session may have at once: 1 to 20.
    pub struct ChildLimit(u32) in 1, 20;
}

union! {
    /// A model, with or without fallbacks.
    pub enum Model {
        /// `provider/model`, or an alias.
        Name(String),
        /// A first choice, and others to try when it fails.
        Chain(ModelChain),
    }
    choose |tree, cx| match tree {
        Tree::String(_) => tree.read_as(cx).map(Model::Name),
        Tree::Object(_) => tree.read_as(cx).map(Model::Chain),
        _ => tree.refuse_as(Expected::STRING_OR_OBJECT, cx),
    };
}

impl Model {
    /// The first choice, trimmed, unless it is absent or blank.
    pub fn primary(&self) -> Option<&str> {
        filled(match self {
            Self::Name(name) => Some(name),
            Self::Chain(chain) => chain.primary.as_deref(),
        })
    }

    /// The fallbacks, if they are written.
    pub fn fallbacks(&self) -> Option<&[String]> {
        match self {
            Self::Name(_) => None,
            Self::Chain(chain) => chain.fallbacks.as_deref(),
        }
    }
}

impl From<String> for Model {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl From<&str> for Model {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

record! { in "OpenClaw";
    /// A model, and others to try when it fails.
    pub struct ModelChain + extra(Salvage) {
        /// The first choice: `provider/model`, or an alias.
        primary: Option<String> = "primary",
        /// The others, in order.
        fallbacks: Option<Vec<String>> = "fallbacks",
    }

    /// A turn that an agent takes by itself, at intervals.
    pub struct Heartbeat + extra(Salvage) {
        /// The time between turns.
        every: Option<Interval> = "every" default("30m"),
        /// The part of the day in which they happen.
        active_hours: Option<ActiveHours> = "activeHours",
        /// The model for these turns.
        model: Option<String> = "model",
        /// The session that they run in.
        session: Option<String> = "session",
        /// Where replies go.
        target: Option<String> = "target",
        /// Whether replies may go to direct messages.
        direct_policy: Option<DirectPolicy> = "directPolicy",
        /// The recipient on that channel.
        to: Option<String> = "to",
        /// The channel account to send from.
        account_id: Option<String> = "accountId",
        /// The message that starts a turn.
        prompt: Option<String> = "prompt",
        /// The time limit of a turn.
        timeout_seconds: Option<PositiveInteger> = "timeoutSeconds",
        /// Whether a turn starts with less context.
        light_context: Option<bool> = "lightContext",
        /// Whether each turn has a fresh session.
        isolated_session: Option<bool> = "isolatedSession",
        /// The one agent that has heartbeats. In `agents.defaults` only, since 2026.8.
        agent_id: Option<String> = "agentId",
    }

    /// The part of the day in which heartbeats happen.
    pub struct ActiveHours + extra(Salvage) {
        /// When it starts, which cannot be `24:00`.
        start: Option<TimeOfDay> = "start",
        /// When it ends.
        end: Option<TimeOfDay> = "end",
        /// The time zone of both.
        timezone: Option<String> = "timezone",
    }

    /// How sub-agents are started. The limits may stand in `agents.defaults` only.
    pub struct Subagents + extra(Salvage) {
        /// How strongly the agent is told to delegate.
        delegation_mode: Option<DelegationMode> = "delegationMode",
        /// The ids of the agents that may be started, or `*`. Absent means only the agent itself.
        allow_agents: Option<Vec<String>> = "allowAgents",
        /// The model of sub-agents.
        model: Option<Model> = "model",
        /// How much sub-agents think. OpenClaw takes any string here.
        thinking: Option<String> = "thinking",
        /// Whether the agent must name the agent that it starts.
        require_agent_id: Option<bool> = "requireAgentId",
        /// The limit on sub-agents that run at once.
        max_concurrent: Option<PositiveInteger> = "maxConcurrent",
        /// The limit on levels of sub-agents: by default 5, or 1 in 2026.7.
        max_spawn_depth: Option<SpawnDepth> = "maxSpawnDepth",
        /// The limit on one session's sub-agents.
        max_children_per_agent: Option<ChildLimit> = "maxChildrenPerAgent",
        /// The limit on how long a finished session is kept.
        archive_after_minutes: Option<Count> = "archiveAfterMinutes",
        /// The limit on a sub-agent's run.
        run_timeout_seconds: Option<Count> = "runTimeoutSeconds",
        /// The limit on delivering its result.
        announce_timeout_ms: Option<PositiveInteger> = "announceTimeoutMs",
    }

    /// How an agent presents itself.
    pub struct Identity + extra(Salvage) {
        /// The name that it answers to.
        name: Option<String> = "name",
        /// Its character, in a few words.
        theme: Option<String> = "theme",
        /// Its emoji.
        emoji: Option<String> = "emoji",
        /// Its picture: an http(s) URL, a data URI, or a path inside the workspace.
        avatar: Option<String> = "avatar",
    }

    /// The pause between the blocks of a reply.
    pub struct HumanDelay + extra(Salvage) {
        /// Whether to pause, and for how long.
        mode: Option<DelayMode> = "mode",
        /// The shortest custom pause.
        min_ms: Option<Count> = "minMs",
        /// The longest custom pause.
        max_ms: Option<Count> = "maxMs",
    }

    /// How an agent behaves in groups.
    pub struct GroupChat + extra(Salvage) {
        /// JavaScript regular expressions that count as a mention. Empty means none.
        mention_patterns: Option<Vec<String>> = "mentionPatterns",
        /// How many earlier messages the agent sees. 2026.7 refuses zero.
        history_limit: Option<Count> = "historyLimit",
        /// What a message without a mention is to the agent.
        unmentioned_inbound: Option<UnmentionedInbound> = "unmentionedInbound",
    }
}

keyword! {
    /// Whether a heartbeat's reply may go to a direct message.
    pub enum DirectPolicy {
        Allow = "allow",
        Block = "block",
    }

    /// How strongly an agent is told to delegate.
    pub enum DelegationMode {
        Suggest = "suggest",
        Prefer = "prefer",
    }

    /// Whether an agent pauses between the blocks of a reply.
    pub enum DelayMode {
        Off = "off",
        Natural = "natural",
        /// From `minMs` to `maxMs`.
        Custom = "custom",
    }

    /// What a group message without a mention is to an agent.
    pub enum UnmentionedInbound {
        UserRequest = "user_request",
        RoomEvent = "room_event",
    }
}
