#![doc = include_str!("../../docs/openclaw.md")]

pub(crate) mod access;
pub(crate) mod adapter;
mod check;
mod codes;
mod config;
mod context;
mod entries;
mod migrate;
mod model;
mod policy;
mod release;
mod resolve;
mod text;
mod variables;

pub use config::Config;
pub use context::{BootstrapFile, ContextUsage, claude_files};
pub use model::{
    ActiveHours, Agent, AgentId, Agents, ChildLimit, ContextInjection, Count, Defaults, DelayMode,
    DelegationMode, DirectPolicy, Docker, GroupChat, Heartbeat, HumanDelay, Identity, Interval,
    Model, ModelChain, Ownership, PositiveInteger, Profile, Sandbox, SandboxMode, SandboxScope,
    SessionVisibility, SpawnDepth, Subagents, SystemAgent, ThinkingLevel, TimeOfDay, ToolPolicy,
    ToolSection, Tools, UnmentionedInbound, WorkspaceAccess,
};
pub use policy::{Caveat, LayerKind, Session, ToolAccess, ToolLayer, ToolRule};
pub use release::Release;
pub use resolve::{Environment, ResolvedSandbox, Roster, Scope};

pub(crate) use policy::cli_backend;
pub(crate) use variables::{holds_variable, is_blocked};
