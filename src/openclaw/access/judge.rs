//! What would become of a call in one of an agent's own sessions, as opposed to a sub-agent's.

use serde_json::Value;

use crate::access::{
    Access, Answer, Call, Case, Decision, Judge, Listing, Meaning, Part, Place, PlacedValue, Rule,
    inner_at,
};
use crate::openclaw::{AgentId, Release, Scope};
use crate::value::Tree;

const FILE_TOOLS: [&str; 4] = ["read", "write", "edit", "apply_patch"];

pub(super) struct OpenClawJudge {
    release: Release,
    /// Whether a variable without a value decides which lists are in force.
    has_unknown_layers: bool,
    has_channel_policy: bool,
    may_be_sandboxed: bool,
    /// The setting that keeps its tools for files within the workspace.
    confinement: Option<Place>,
    /// Whether `tools.exec.applyPatch` turns that tool off for all models, or for some.
    patching_limit: Option<(Answer, Place)>,
    /// A setting that turns an MCP server off, or filters its tools.
    server_limit: Option<Place>,
    /// The settings that limit whom the tool `message` reaches.
    message_limit: Option<Place>,
    /// A review leaves the agent itself out of its own list, and out of the default.
    starts_itself: bool,
}

impl OpenClawJudge {
    /// `settings` are the agent's and the defaults, and `tools` are its `tools` and the top-level one.
    pub(super) fn new(
        scope: &Scope,
        settings: &[PlacedValue<'_>],
        tools: &[PlacedValue<'_>],
        has_unknown_layers: bool,
        server_limit: Option<Place>,
    ) -> Self {
        let nearest = |levels, path| inner_at(levels, path).into_iter().next();
        let is_itself = |item: &Tree| {
            item.as_str().is_some_and(|id| {
                AgentId::normalize(id) == *scope.id() && !id.contains('$') && !id.trim().is_empty()
            })
        };
        let confinement =
            nearest(tools, "fs.workspaceOnly").filter(|it| *it.tree != Tree::Bool(false));
        let patching_off =
            nearest(tools, "exec.applyPatch.enabled").filter(|it| *it.tree == Tree::Bool(false));
        let patching_for_some =
            nearest(tools, "exec.applyPatch.allowModels").map(|it| (Answer::Unknown, it.place));
        Self {
            patching_limit: patching_off.map(|it| (Answer::Deny, it.place)).or(patching_for_some),
            server_limit,
            message_limit: nearest(tools, "message").map(|it| it.place),
            release: scope.release(),
            has_unknown_layers,
            has_channel_policy: scope.shared.surroundings.has_channel_policy,
            may_be_sandboxed: nearest(settings, "sandbox.mode")
                .is_some_and(|it| it.tree.as_str() != Some("off")),
            confinement: confinement.map(|it| it.place),
            starts_itself: nearest(settings, "subagents.allowAgents")
                .is_none_or(|list| !list.is_shared && list.tree.items().iter().any(is_itself)),
        }
    }

    fn tool(&self, access: &Access, name: &str, input: &Value) -> Decision {
        let tool = self.release.tool_name(name);
        let Some(lists) = access.rule("tools").and_then(Rule::as_names) else {
            return access.by_lists(Call::tool(name, input));
        };
        let decision = lists.decide(&Meaning::name(&tool), is_own_session);
        if self.has_unknown_layers {
            return decision
                .but(Answer::Unknown, "a variable without a value decides which lists hold");
        }
        if tool == "message"
            && let Some(setting) = access.rule("replies").and_then(|it| it.children().next())
        {
            return decision
                .but(Answer::Unknown, "OpenClaw may add it for replies")
                .at(setting.place());
        }
        if !decision.is_allowed() {
            return decision;
        }
        let by_input = match tool.as_str() {
            "exec" => self.command(access, input),
            "sessions_spawn" => {
                Some(self.target(access, input["agentId"].as_str().unwrap_or(access.agent())))
            }
            tool if FILE_TOOLS.contains(&tool) => self.file(input),
            _ => None,
        };
        let doubt = self
            .doubt_of_session(access, &tool)
            .map(|cause| decision.clone().but(Answer::Unknown, cause));
        decision.or_worse(by_input).or_worse(self.by_own_settings(&tool)).or_worse(doubt)
    }

    fn by_own_settings(&self, tool: &str) -> Option<Decision> {
        let unknown = |reason| Decision::new(Answer::Unknown, reason);
        match tool {
            "apply_patch" => {
                let (answer, place) = self.patching_limit.as_ref()?;
                Some(Decision::new(*answer, "`tools.exec.applyPatch` limits it").at(place))
            }
            "message" => Some(
                unknown("`tools.message` may keep it from that chat")
                    .at(self.message_limit.as_ref()?),
            ),
            "sessions_send" | "sessions_history" => {
                Some(unknown("that depends on whose session it names"))
            }
            _ if tool.contains("__") => Some(
                unknown("a server is off, or filters its tools").at(self.server_limit.as_ref()?),
            ),
            _ => None,
        }
    }

    /// What may take an allowed tool away from some sessions.
    fn doubt_of_session(&self, access: &Access, tool: &str) -> Option<&'static str> {
        let name = Meaning::name(tool);
        let mut by_sender = access
            .rule("toolsBySender")
            .into_iter()
            .flat_map(Rule::children)
            .filter_map(Rule::as_names);
        if by_sender.any(|lists| !lists.decide(&name, |_| true).is_allowed()) {
            return Some("`toolsBySender` keeps it from some senders");
        }
        if self.release.is_for_owner(tool) {
            return Some("OpenClaw gives it only to the gateway's owner");
        }
        if self.has_channel_policy {
            return Some("a channel has a policy for tools too");
        }
        let opted_in =
            access.rule("optional tools").and_then(Rule::as_names).and_then(|it| it.usual());
        if self.may_be_optional(tool)
            && opted_in.is_some_and(|set| matches!(set.listing(&name), Listing::Unlisted(_)))
        {
            return Some("it may be a plugin's optional tool, which no list names");
        }
        None
    }

    fn may_be_optional(&self, tool: &str) -> bool {
        !self.release.is_core_tool(tool) && !tool.contains("__")
    }

    fn command(&self, access: &Access, input: &Value) -> Option<Decision> {
        let unknown = |reason| Decision::new(Answer::Unknown, reason);
        let levels =
            access.rule("exec of listed commands").zip(access.rule("exec of other commands"));
        let Some((listed, others)) = levels else {
            return Some(unknown("a variable without a value decides which commands run"));
        };
        let decision = match (listed.word()?, others.word()?) {
            ("run", "run")
                if ["elevated", "host", "node"].iter().any(|key| input.get(key).is_some()) =>
            {
                return Some(unknown("the call chooses where it runs, which OpenClaw may refuse"));
            }
            ("run", "run") => {
                // A command that is pinned to a sandbox fails where there is none.
                let hosts = access.rule("exec hosts")?;
                let may_run = |host| access.lists_have(Part::Sandbox, host) != Some(false);
                if ["gateway", "sandbox", "node"].into_iter().any(may_run) {
                    return None;
                }
                return Some(
                    Decision::new(Answer::Deny, "it is pinned to a sandbox that is off")
                        .at(hosts.place()),
                );
            }
            _ if self.may_be_sandboxed => {
                unknown("`tools.exec` holds commands back, but perhaps not in the sandbox")
            }
            ("refused", _) => Decision::new(Answer::Deny, "`tools.exec` refuses every command"),
            ("asked", _) => Decision::new(Answer::Ask, "`tools.exec` asks before every command"),
            _ => unknown("that depends on the host's list of approved commands, which is not read"),
        };
        Some(decision.at(others.place()))
    }

    fn file(&self, input: &Value) -> Option<Decision> {
        let place = self.confinement.as_ref()?;
        let is_inside = |path: &str| {
            path.starts_with(|c: char| c.is_alphanumeric() || c == '.')
                && !path.contains("..")
                && !path.contains([':', '\\'])
        };
        if input["path"].as_str().is_some_and(is_inside) && input.get("file_path").is_none() {
            return None;
        }
        Some(Decision::new(Answer::Unknown, "the path may be outside the workspace").at(place))
    }

    fn target(&self, access: &Access, id: &str) -> Decision {
        if self.starts_itself && AgentId::normalize(id) == access.agent() {
            return Decision::new(Answer::Allow, "an agent may start a copy of itself");
        }
        access.by_lists(Call::SubAgent(id))
    }
}

/// The first setting that turns an MCP server off, or filters its tools.
pub(super) fn server_limit(config: &PlacedValue<'_>) -> Option<Place> {
    let servers = config.get("mcp")?.get("servers")?;
    let limit = |server: PlacedValue<'_>| {
        let off = server.get("enabled").filter(|it| *it.tree != Tree::Bool(true));
        Some(off.or_else(|| server.get("toolFilter"))?.place)
    };
    servers.entries().find_map(|(_, server)| limit(server))
}

fn is_own_session(case: &Case) -> bool {
    case.path.first().is_none_or(|kind| matches!(kind.as_str(), "" | "other"))
}

impl Judge for OpenClawJudge {
    fn decide(&self, access: &Access, call: Call<'_>) -> Decision {
        match call {
            Call::Tool { name, input } => self.tool(access, name, input),
            Call::SubAgent(id) => {
                let by_tool =
                    self.tool(access, "sessions_spawn", &serde_json::json!({ "agentId": id }));
                self.target(access, id).or_worse(Some(by_tool))
            }
            _ => access.by_lists(call),
        }
    }

    /// The list of optional tools says nothing of OpenClaw's own.
    fn allows(&self, access: &Access, part: Part, name: &str) -> Option<bool> {
        if part != Part::Tools || self.may_be_optional(&self.release.tool_name(name)) {
            return access.lists_have(part, name);
        }
        let lists = access.rule("tools")?;
        lists.as_names()?.has(name, lists.place())
    }
}
