//! Commands that are pinned to a sandbox where there is none. OpenClaw falls back on no other host.

use super::{AgentSettings, Warnings, known_text};
use crate::access::inner_at;
use crate::openclaw::Session;
use crate::problem::{Code, Problem, words};

pub(super) fn check(agent: &AgentSettings<'_>, warnings: &mut Warnings<'_>) {
    let Some(host) = inner_at(&agent.tools(), "exec.host").into_iter().next() else { return };
    // A role may require a sandbox, whatever the mode.
    if known_text(&host) != Some("sandbox") || agent.config.tree.at(&["gateway", "roles"]).is_some()
    {
        return;
    }
    let mode = inner_at(&agent.levels(), "sandbox.mode").into_iter().next();
    let sessions = match mode.as_ref().map_or(Some("off"), known_text) {
        Some("off") => "the sandbox is off",
        Some("non-main") => "the main session has none",
        _ => return,
    };
    if !agent.scope.tool_access("exec", &Session::main()).is_allowed() {
        return;
    }
    let message = format!(
        "this host needs a sandbox, but for {} {sessions}, so commands fail unless they are elevated",
        words::quote(agent.scope.id())
    );
    let help = "set `sandbox.mode` to `all`, or `host` to `auto` or `gateway`";
    warnings.add(&host.place, Problem::new(Code::NO_SANDBOX, message).with_help(help));
}
