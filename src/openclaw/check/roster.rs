//! The rules across agents that came with the keyed roster.

use std::collections::HashSet;

use super::fixes;
use super::in_entry;
use super::rules::names_channel;
use crate::openclaw::resolve::{RosterEntry, written_agents};
use crate::openclaw::variables::holds_variable;
use crate::openclaw::{AgentId, Agents, Config, Docker, Release, Roster, SandboxScope};
use crate::problem::{Anchor, Code, Context, Fix, Pointer, Problem};
use crate::value::{Tree, js};

pub(super) fn check(config: &Config, roster: &Roster, cx: &mut Context) {
    if !roster.release().has_keyed_roster() {
        return;
    }
    let Some(agents) = config.agents.as_ref() else {
        return;
    };
    let written = written_agents(agents, roster.release());
    check_ids(&written, cx);
    cx.within("agents", |cx| {
        let lacks_default = agents.ownership.is_none()
            && written.len() > 1
            && written.iter().filter(|it| it.is_marked()).count() != 1;
        check_list(config, agents, lacks_default || cx.errors() > 0, cx);
        check_ownership(agents, &written, cx);
    });
    check_container_variables(agents, roster, cx);
}

/// Before it checks, OpenClaw binds each channel to the marked agent of a team. That list of
/// bindings takes the place of a `null`.
pub(super) fn replace_null_bindings(config: &mut Tree, release: Release) {
    if matches!(config.get("bindings"), Some(Tree::Null))
        && release.has_keyed_roster()
        && is_team_with_default(config)
        && has_enabled_channel(config)
        && let Tree::Object(sections) = config
    {
        sections.insert("bindings".to_owned(), Tree::Array(Vec::new()));
    }
}

fn is_team_with_default(config: &Tree) -> bool {
    let listed = config.at(&["agents", "list"]).into_iter().flat_map(Tree::items);
    let keyed = config.at(&["agents", "entries"]).into_iter().flat_map(Tree::entries);
    let agents: Vec<_> = listed.chain(keyed.map(|(_, agent)| agent)).collect();
    agents.len() > 1
        && agents.iter().any(|agent| matches!(agent.get("default"), Some(Tree::Bool(true))))
}

fn has_enabled_channel(config: &Tree) -> bool {
    config.get("channels").into_iter().flat_map(Tree::entries).any(|(name, channel)| {
        !js::is_blank(name)
            && names_channel(js::trim(name))
            && !matches!(channel.get("enabled"), Some(Tree::Bool(false)))
    })
}

fn check_list(config: &Config, agents: &Agents, is_refused: bool, cx: &mut Context) {
    let at_list = |problem: Problem| problem.at("list").anchored(Anchor::Key);
    match (&agents.list, &agents.entries) {
        (Some(_), Some(_)) => cx.error(|| {
            at_list(Problem::new(Code::CONFLICT, "`list` cannot stand beside `entries`"))
                .with_help("move its agents into `entries`")
        }),
        (Some(list), None) => cx.warn(|| {
            at_list(Problem::new(Code::DEPRECATED, "`list` is the roster from before 2026.8"))
                .with_help("OpenClaw converts it as it loads; `entries` holds the agents by id")
                .with_optional_fix(fixes::for_list(config, list, is_refused))
        }),
        _ => {}
    }
}

fn check_ids(written: &[RosterEntry<'_>], cx: &mut Context) {
    let mut seen = HashSet::new();
    for entry in written {
        let at_id = |problem: Problem| {
            if entry.is_listed {
                in_entry(Some(&entry.pointer), problem.at("id"))
            } else {
                in_entry(Some(&entry.pointer), problem.anchored(Anchor::Key))
            }
        };
        if entry.is_listed {
            let Some(id) = entry.agent.id.as_ref().filter(|id| !holds_variable(id)) else {
                continue;
            };
            // OpenClaw converts a list only if no id would change.
            if let Err(error) = AgentId::new(id.as_str()) {
                for problem in error.problems() {
                    cx.error(|| {
                        at_id(problem.clone().with_fix(
                            Fix::respell(id, &entry.id).certain_if(true).into_migration(),
                        ))
                    });
                }
                continue;
            }
        }
        if !seen.insert(&entry.id) {
            cx.error(|| {
                let message = |id: &str| format!("an earlier agent has the id {id}");
                at_id(Problem::quoting(Code::DUPLICATE_ITEM, &entry.id, message))
                    .with_help("rename one; ids are compared in lower case")
            });
        }
    }
}

fn check_ownership(agents: &Agents, written: &[RosterEntry<'_>], cx: &mut Context) {
    let marked = written.iter().filter(|entry| entry.is_marked()).count();
    let roster_key = if agents.list.is_some() { "list" } else { "entries" };
    let at_roster = |problem: Problem| problem.at(roster_key).anchored(Anchor::Key);
    if marked > 1 {
        let message = format!("{marked} agents have `default: true`");
        cx.error(|| at_roster(Problem::new(Code::CONFLICT, message)).with_help("keep it on one"));
    }
    match (agents.ownership, written.len(), marked) {
        (Some(_), 0, _) => cx.error(|| {
            Problem::new(Code::CONFLICT, "explicit ownership needs at least one agent")
                .with_help("add one to `entries`, or remove `ownership`")
                .at("ownership")
        }),
        (Some(_), _, 1..) => cx.error(|| {
            Problem::new(Code::CONFLICT, "explicit ownership cannot go with `default: true`")
                .with_help("remove one of the two")
                .at("ownership")
        }),
        (None, count @ 2.., 0) => cx.error(|| {
            let message = format!("none of the {count} agents is the default");
            at_roster(Problem::new(Code::NO_DEFAULT_AGENT, message))
                .with_help("give one `default: true`, or set `agents.ownership` to `explicit`")
                .with_optional_fix(
                    written[0]
                        .pointer
                        .segments()
                        .last()
                        .map(|step| fixes::for_default(&step, written[0].is_listed)),
                )
        }),
        _ => {}
    }
}

/// Only variables that reach a Docker or Podman container count, as they go through a file of lines.
fn check_container_variables(agents: &Agents, roster: &Roster, cx: &mut Context) {
    let sandbox = agents.defaults.as_ref().and_then(|defaults| defaults.sandbox.as_ref());
    let mut unreported = unportable(sandbox.and_then(|sandbox| sandbox.docker.as_ref()));
    let defaults = Pointer::root().join("agents").join("defaults");
    for scope in roster.agents().iter().filter(|it| matches!(it.backend(), "docker" | "podman")) {
        let own = scope.entry().sandbox.as_ref().and_then(|sandbox| sandbox.docker.as_ref());
        let own = if scope.sandbox_scope() == SandboxScope::Shared { None } else { own };
        unreported.retain(|name| {
            let is_replaced = own.and_then(|own| own.env.as_ref()?.get(*name)).is_some();
            if !is_replaced {
                cx.error(|| unportable_variable(name).prefixed(&defaults));
            }
            is_replaced
        });
        for name in unportable(own) {
            cx.error(|| in_entry(scope.pointer(), unportable_variable(name)));
        }
    }
}

fn unportable(docker: Option<&Docker>) -> Vec<&str> {
    let variables = docker.and_then(|docker| docker.env.as_ref()).into_iter().flatten();
    variables
        .filter(|(name, value)| !is_portable(name) || value.expose().contains(['\r', '\n', '\0']))
        .map(|(name, _)| name.as_str())
        .collect()
}

fn is_portable(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn unportable_variable(name: &str) -> Problem {
    let message = if is_portable(name) {
        "a container's variable must be one line, without a null character"
    } else {
        "a variable's name is ASCII letters, digits and `_`, and starts with no digit"
    };
    let problem = Problem::new(Code::INVALID_FORMAT, message).anchored(Anchor::Key);
    problem.at("sandbox").at("docker").at("env").at(name)
}
