use indexmap::IndexMap;

use crate::declare::{keyword, record};
use crate::value::Secret;

record! { in "OpenClaw";
    /// Where an agent's tools run. The `ssh`, `browser` and `prune` blocks are in `extra`.
    pub struct Sandbox + extra(Salvage) {
        /// Which sessions run in the sandbox.
        mode: Option<SandboxMode> = "mode" default("off"),
        /// What provides it, such as `docker`, `podman` or `ssh`.
        backend: Option<String> = "backend" default("docker"),
        /// What it sees of the agent's workspace.
        workspace_access: Option<WorkspaceAccess> = "workspaceAccess" default("none"),
        /// Which sessions its session tools see.
        session_tools_visibility: Option<SessionVisibility> = "sessionToolsVisibility",
        /// Who shares one sandbox.
        scope: Option<SandboxScope> = "scope" default("agent"),
        /// The folder that holds the sandboxes' own workspaces.
        workspace_root: Option<String> = "workspaceRoot",
        /// The container's settings.
        docker: Option<Docker> = "docker",
    }

    /// The settings of a sandbox's container. Its resource limits and the rest are in `extra`.
    pub struct Docker + extra(Salvage) {
        /// The image.
        image: Option<String> = "image",
        /// The working folder inside the container.
        workdir: Option<String> = "workdir" default("/workspace"),
        /// Whether the root file system is read-only.
        read_only_root: Option<bool> = "readOnlyRoot" default(true),
        /// The network. `host` is refused.
        network: Option<String> = "network" default("none"),
        /// The user that commands run as.
        user: Option<String> = "user",
        /// The Linux capabilities to drop.
        cap_drop: Option<Vec<String>> = "capDrop" default(["ALL"]),
        /// Environment variables, by name.
        env: Option<IndexMap<String, Secret>> = "env",
        /// Mounts, each `host:container[:options]` with an absolute host path.
        binds: Option<Vec<String>> = "binds",
    }
}

keyword! {
    /// Which of an agent's sessions run in a sandbox.
    pub enum SandboxMode {
        Off = "off",
        /// All but its main session.
        NonMain = "non-main",
        All = "all",
    }

    /// Who shares one sandbox.
    pub enum SandboxScope {
        Session = "session",
        Agent = "agent",
        /// All agents. An agent's own `docker` block is then ignored.
        Shared = "shared",
    }

    /// What a sandbox sees of the agent's workspace.
    pub enum WorkspaceAccess {
        None = "none",
        ReadOnly = "ro",
        ReadWrite = "rw",
    }

    /// Which sessions a sandboxed agent's session tools see.
    pub enum SessionVisibility {
        /// Those that it started.
        Spawned = "spawned",
        All = "all",
    }
}
