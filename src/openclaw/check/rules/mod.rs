//! Rules between the keys of one object. A release's data says where each applies.
//!
//! They read the tree, as they reach keys that have no field in our records. A value of the wrong
//! kind is passed over, since the walk has reported it, and so is one that holds a variable.

mod agent;
mod gateway;
mod read;
mod routing;
mod sandbox;
mod services;

use serde::Deserialize;

pub(super) use self::read::text;
pub(super) use self::routing::{is_channel_peer, names_channel};
pub(super) use self::sandbox::starts_with_drive;
use crate::openclaw::Release;
use crate::problem::Context;
use crate::value::Tree;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum CrossKeyRule {
    ActiveHours,
    ActiveHoursWhileBeating,
    Binding,
    Broadcast,
    BrowserProfile,
    Channels,
    CommandLine,
    Container,
    Docker,
    EdgeHeaders,
    ExactModels,
    Exec,
    Gateway,
    HealthChecks,
    HookSessions,
    LoopThresholds,
    McpCommand,
    McpIdentity,
    ModelProviders,
    Plugin,
    RetryBounds,
    Roles,
    Sandbox,
    SearchProviders,
    TalkProvider,
    ToolLists,
    WorkerSettings,
}

impl CrossKeyRule {
    pub(super) fn check(self, tree: &Tree, release: Release, cx: &mut Context) {
        if !matches!(tree, Tree::Object(_) | Tree::Array(_)) {
            return;
        }
        match self {
            Self::ActiveHours => agent::active_hours(tree, cx),
            Self::ActiveHoursWhileBeating => agent::active_hours_while_beating(tree, cx),
            Self::Binding => routing::binding(tree, cx),
            Self::Broadcast => routing::broadcast(tree, cx),
            Self::BrowserProfile => services::browser_profile(tree, cx),
            Self::Channels => routing::channels(tree, cx),
            Self::CommandLine => services::command_line(tree, cx),
            Self::Container => sandbox::container(tree, release, cx),
            Self::Docker => sandbox::docker(tree, release, cx),
            Self::EdgeHeaders => gateway::edge_headers(tree, cx),
            Self::ExactModels => agent::exact_models(tree, cx),
            Self::Exec => agent::exec(tree, cx),
            Self::Gateway => gateway::gateway(tree, cx),
            Self::HealthChecks => gateway::health_checks(tree, cx),
            Self::HookSessions => routing::hook_sessions(tree, cx),
            Self::LoopThresholds => agent::loop_thresholds(tree, cx),
            Self::McpCommand => services::mcp_command(tree, cx),
            Self::McpIdentity => services::mcp_identity(tree, cx),
            Self::ModelProviders => services::model_providers(tree, release, cx),
            Self::Plugin => services::plugin(tree, cx),
            Self::RetryBounds => agent::retry_bounds(tree, cx),
            Self::Roles => gateway::roles(tree, cx),
            Self::Sandbox => sandbox::sandbox(tree, cx),
            Self::SearchProviders => services::search_providers(tree, release, cx),
            Self::TalkProvider => services::talk_provider(tree, cx),
            Self::ToolLists => agent::tool_lists(tree, cx),
            Self::WorkerSettings => services::worker_settings(tree, cx),
        }
    }
}
