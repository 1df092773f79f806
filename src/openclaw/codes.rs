use crate::problem::code::codes;

codes! {
    /// an OpenClaw config is YAML, which OpenClaw itself does not read.
    NOT_JSON5 = "not-json5";
    /// an OpenClaw roster has several agents, and does not say which one is the default.
    NO_DEFAULT_AGENT = "no-default-agent";
    /// an OpenClaw sandbox setting would undo the sandbox.
    UNSAFE_SANDBOX = "unsafe-sandbox";
    /// an OpenClaw `$include` leads back to a file that is being read.
    INCLUDE_CYCLE = "include-cycle";
    /// one OpenClaw agent's heartbeat block turns off the heartbeats of others.
    HEARTBEAT_SILENCED = "heartbeat-silenced";
    /// explicit ownership gives OpenClaw's `main` agent another workspace than it had.
    WORKSPACE_MOVED = "workspace-moved";
    /// part of an OpenClaw config can be judged only by a plugin, or once a variable is set.
    UNJUDGED = "unjudged";
    /// a string in an OpenClaw config has a single backslash, which JSON5 does not keep.
    LOST_BACKSLASH = "lost-backslash";
    /// an empty OpenClaw `allow` list permits every tool.
    EMPTY_ALLOW = "empty-allow";
    /// an OpenClaw agent's own model leaves it without the default fallbacks.
    FALLBACKS_DROPPED = "fallbacks-dropped";
    /// OpenClaw's `tools.exec` or `tools.fs` is set under a profile that lacks those tools.
    NOT_IN_PROFILE = "not-in-profile";
    /// an OpenClaw config of an earlier release leaves out a key whose default now allows more.
    DEFAULT_CHANGED = "default-changed";
    /// an OpenClaw profile and an `allow` list share no tool.
    NO_TOOL_LEFT = "no-tool-left";
    /// an OpenClaw binding matches no account of its channel.
    NO_SUCH_ACCOUNT = "no-such-account";
    /// an OpenClaw channel's `dmPolicy` contradicts its `allowFrom`.
    DM_POLICY_CONFLICT = "dm-policy-conflict";
    /// a bind mount keeps an OpenClaw sandbox from starting.
    REFUSED_MOUNT = "refused-mount";
    /// OpenClaw is to run commands in a sandbox, and there is none.
    NO_SANDBOX = "no-sandbox";
}
