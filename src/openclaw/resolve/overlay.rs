//! The blocks that an agent inherits key by key.

use super::Scope;
use crate::openclaw::model::filled;
use crate::openclaw::{
    Docker, Heartbeat, HumanDelay, Sandbox, SandboxMode, SandboxScope, WorkspaceAccess,
};

/// The sandbox in force for an agent.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ResolvedSandbox {
    /// Which sessions run in it.
    pub mode: SandboxMode,
    /// Who shares it.
    pub scope: SandboxScope,
    /// What it sees of the agent's workspace.
    pub workspace_access: WorkspaceAccess,
    /// What provides it.
    pub backend: String,
    /// The container's settings, with OpenClaw's defaults for the image, working folder, root file
    /// system, network and capabilities. It is not serialized, as it may hold credentials.
    #[serde(skip)]
    pub docker: Docker,
}

/// A copy of `$base`, with each field and extra key that `$own` sets replaced.
macro_rules! overlay {
    ($name:ident, $base:expr, $own:expr, $($field:ident)+) => {{
        let mut merged: $name = $base.cloned().unwrap_or_default();
        // No `..`, so that a new field cannot be forgotten.
        if let Some($name { $($field,)+ extra }) = $own.cloned() {
            $(merged.$field = $field.or(merged.$field);)+
            merged.extra.extend(extra.iter().map(|(key, value)| (key.clone(), value.clone())));
        }
        merged
    }};
}

impl Scope {
    /// The agent's heartbeat settings over the default ones, if it has heartbeats.
    pub fn heartbeat(&self) -> Option<Heartbeat> {
        self.heartbeat_interval()?;
        Some(overlay!(
            Heartbeat, self.defaults().heartbeat.as_ref(), self.entry.heartbeat.as_ref(),
            every active_hours model session target direct_policy to account_id prompt
            timeout_seconds light_context isolated_session agent_id
        ))
    }

    /// The agent's pause between the blocks of a reply, over the default one.
    pub fn human_delay(&self) -> HumanDelay {
        let (base, own) = (self.defaults().human_delay.as_ref(), self.entry.human_delay.as_ref());
        overlay!(HumanDelay, base, own, mode min_ms max_ms)
    }

    /// The agent's sandbox settings over the default ones.
    pub fn sandbox(&self) -> ResolvedSandbox {
        self.sandbox_with(self.docker())
    }

    /// For callers that can do without the container's settings, which are copied for each agent.
    pub(super) fn sandbox_with(&self, docker: Docker) -> ResolvedSandbox {
        let access = self.sandbox_setting(|sandbox| sandbox.workspace_access);
        ResolvedSandbox {
            mode: self.sandbox_mode(),
            scope: self.sandbox_scope(),
            workspace_access: access.unwrap_or(WorkspaceAccess::None),
            backend: self.backend().to_owned(),
            docker,
        }
    }

    pub(crate) fn sandbox_mode(&self) -> SandboxMode {
        self.sandbox_setting(|sandbox| sandbox.mode).unwrap_or(SandboxMode::Off)
    }

    pub(crate) fn sandbox_scope(&self) -> SandboxScope {
        self.sandbox_setting(|sandbox| sandbox.scope).unwrap_or(SandboxScope::Agent)
    }

    pub(crate) fn backend(&self) -> &str {
        self.sandbox_setting(|sandbox| filled(sandbox.backend.as_deref())).unwrap_or("docker")
    }

    fn sandbox_setting<'a, T>(&'a self, get: impl Fn(&'a Sandbox) -> Option<T>) -> Option<T> {
        [&self.entry.sandbox, &self.defaults().sandbox].into_iter().flatten().find_map(get)
    }

    fn docker(&self) -> Docker {
        let base = self.defaults().sandbox.as_ref().and_then(|sandbox| sandbox.docker.as_ref());
        let own = self.entry.sandbox.as_ref().and_then(|sandbox| sandbox.docker.as_ref());
        // Where all agents share one sandbox, OpenClaw ignores an agent's own `docker` block.
        let own = if self.sandbox_scope() == SandboxScope::Shared { None } else { own };
        let mut docker = overlay!(
            Docker, base, own, image workdir read_only_root network user cap_drop env binds
        );
        if let Some((base, own)) = base.zip(own) {
            add_up(&mut docker, base, own);
        }
        docker.image.get_or_insert_with(|| "openclaw-sandbox:bookworm-slim".to_owned());
        docker.workdir.get_or_insert_with(|| "/workspace".to_owned());
        docker.read_only_root.get_or_insert(true);
        docker.network.get_or_insert_with(|| "none".to_owned());
        docker.cap_drop.get_or_insert_with(|| vec!["ALL".to_owned()]);
        docker
    }
}

/// The keys in which an agent adds to the defaults, and does not replace them.
fn add_up(docker: &mut Docker, base: &Docker, own: &Docker) {
    if let Some((base, own)) = base.binds.as_deref().zip(own.binds.as_deref()) {
        docker.binds = Some([base, own].concat());
    }
    if let Some((base, own)) = base.env.clone().zip(own.env.clone()) {
        docker.env = Some(base.into_iter().chain(own).collect());
    }
    let limits = |docker: &Docker| docker.extra.get("ulimits")?.as_object().cloned();
    if let Some((base, own)) = limits(base).zip(limits(own)) {
        docker.extra.insert("ulimits".to_owned(), base.into_iter().chain(own).collect());
    }
}
