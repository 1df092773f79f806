//! What OpenClaw takes, but does not mean as its author probably does.

use std::collections::HashSet;

use serde_json::Value;

use super::in_entry;
use crate::openclaw::model::filled;
use crate::openclaw::variables::{holds_variable, is_blocked};
use crate::openclaw::{AgentId, Config, Model, Roster, Scope, Subagents};
use crate::problem::{Anchor, Code, Context, Problem, words};

pub(super) fn check(config: &Config, roster: &Roster, cx: &mut Context) {
    silenced_heartbeats(config, roster, cx);
    dropped_fallbacks(roster, cx);
    unknown_subagents(config, roster, cx);
    blocked_variables(config, cx);
    let is_explicit = config.agents.as_ref().is_some_and(|agents| agents.ownership.is_some());
    if is_explicit && roster.release().has_keyed_roster() {
        moved_workspace(roster, cx);
    }
}

fn silenced_heartbeats(config: &Config, roster: &Roster, cx: &mut Context) {
    let agents = roster.agents();
    let Some(cause) = agents.iter().find(|scope| scope.entry().heartbeat.is_some()) else { return };
    let mut silenced = agents.iter().filter(|scope| scope.is_silenced());
    let Some(first) = silenced.next() else { return };
    let others = match silenced.count() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    cx.warn(|| {
        let id = name_of(first, config);
        let message = format!("this block turns off the heartbeat of {id}{others}");
        let problem = Problem::new(Code::HEARTBEAT_SILENCED, message).with_help(
            "once one agent has a `heartbeat`, only those with one beat; `heartbeat: {}` is enough",
        );
        in_entry(cause.pointer(), problem.at("heartbeat").anchored(Anchor::Key))
    });
}

/// The `id` of a listed agent may come from `env`, and so be a secret.
fn name_of(scope: &Scope, config: &Config) -> String {
    match scope.pointer() {
        Some(pointer) if scope.entry().id.is_some() && config.extra.contains_key("env") => {
            format!("the agent at {}", words::quote(pointer.as_str()))
        }
        _ => words::quote(scope.id()),
    }
}

fn dropped_fallbacks(roster: &Roster, cx: &mut Context) {
    for scope in roster.agents() {
        let Some(model) = &scope.entry().model else { continue };
        let inherited = scope.defaults().model.as_ref().and_then(Model::fallbacks);
        let drops = model.primary().is_some() && model.fallbacks().is_none();
        if drops && inherited.is_some_and(|it| !it.is_empty()) && !scope.is_model_unfilled() {
            cx.warn(|| {
                let message = "with a model of its own, this agent loses the default fallbacks";
                let problem = Problem::new(Code::FALLBACKS_DROPPED, message).with_help(
                    "write `{primary, fallbacks}` with those that it should have, or with `[]`",
                );
                in_entry(scope.pointer(), problem.at("model"))
            });
        }
    }
}

fn unknown_subagents(config: &Config, roster: &Roster, cx: &mut Context) {
    let Some(known) = startable_agents(config, roster) else { return };
    let unknown = |subagents: Option<&Subagents>| {
        let names = subagents.and_then(|it| it.allow_agents.as_deref()).unwrap_or_default();
        let is_unknown = |name: &str| {
            filled(Some(name)).is_some_and(|name| name != "*" && !holds_variable(name))
                && !known.contains(&AgentId::normalize(name))
        };
        (0..names.len()).filter(|&index| is_unknown(&names[index])).collect::<Vec<_>>()
    };
    let problem = |index| {
        Problem::new(Code::UNKNOWN_REFERENCE, "this entry of `allowAgents` names no agent")
            .with_help("add that agent to the roster, or remove the entry")
            .at("subagents")
            .at("allowAgents")
            .at(index)
    };
    let defaults = config.agents.as_ref().and_then(|agents| agents.defaults.as_ref());
    for index in unknown(defaults.and_then(|defaults| defaults.subagents.as_ref())) {
        cx.warn(|| problem(index).under("defaults").under("agents"));
    }
    for scope in roster.agents() {
        for index in unknown(scope.entry().subagents.as_ref()) {
            cx.warn(|| in_entry(scope.pointer(), problem(index)));
        }
    }
}

/// The agents on the roster and those that run through ACP, unless a variable hides one.
fn startable_agents(config: &Config, roster: &Roster) -> Option<HashSet<AgentId>> {
    let mut names = Vec::new();
    if let Some(acp) = config.extra.get("acp") {
        let allowed = acp["allowedAgents"].as_array().into_iter().flatten();
        names.extend(allowed.chain([&acp["defaultAgent"]]).filter_map(Value::as_str));
    }
    for scope in roster.agents() {
        names.push(scope.entry().id.as_deref().unwrap_or(scope.id()));
        let runtime = scope.entry().extra.get("runtime");
        names.extend(runtime.and_then(|runtime| runtime["acp"]["agent"].as_str()));
    }
    if names.iter().any(|name| holds_variable(name)) {
        return None;
    }
    let names = names.into_iter().filter_map(|name| filled(Some(name))).filter(|name| *name != "*");
    let ids = roster.agents().iter().map(|scope| scope.id().clone());
    Some(names.map(AgentId::normalize).chain(ids).collect())
}

fn blocked_variables(config: &Config, cx: &mut Context) {
    let Some(env) = config.extra.get("env") else { return };
    let warn = |variables: &Value, cx: &mut Context| {
        let names = variables.as_object().into_iter().flat_map(|it| it.keys());
        for name in names.filter(|name| is_blocked(name)) {
            let problem = || {
                Problem::new(Code::SKIPPED, "OpenClaw lets no config set this variable")
                    .with_help("set it for the gateway's process")
            };
            cx.warn(|| problem().at(name).anchored(Anchor::Key));
        }
    };
    cx.within("env", |cx| {
        warn(env, cx);
        cx.within("vars", |cx| warn(&env["vars"], cx));
    });
}

fn moved_workspace(roster: &Roster, cx: &mut Context) {
    if roster.agents().len() < 2 {
        return;
    }
    let Some(main) = roster.agent("main") else { return };
    if filled(main.entry().workspace.as_deref()).is_some() {
        return;
    }
    let folders = match main.workspace_setting() {
        Some(_) => "`main` inside `defaults.workspace`, not that folder itself",
        None => "`workspace-main` in the state folder, not `workspace`",
    };
    cx.warn(|| {
        let message = format!("under explicit ownership, this agent's workspace is {folders}");
        let problem = Problem::new(Code::WORKSPACE_MOVED, message)
            .with_help("to keep the files that it has, give it a `workspace`");
        in_entry(main.pointer(), problem.anchored(Anchor::Key))
    });
}
