//! The names of agents and models that must lead somewhere.

use std::collections::HashSet;

use super::notation::split_model;
use super::rules::{is_channel_peer, text};
use super::{in_entry, unjudged};
use crate::openclaw::resolve::written_agents;
use crate::openclaw::variables::holds_variable;
use crate::openclaw::{Config, Roster};
use crate::problem::{Code, Context, Pointer, Problem, words};
use crate::value::{Tree, js};

/// Past this many agents, a misspelt id gets no guess, which would cost a pass over them all.
const MAX_GUESSES: usize = 1_000;

pub(super) fn check(tree: &Tree, config: &Config, roster: &Roster, cx: &mut Context) {
    let written = config.agents.as_ref().map(|agents| written_agents(agents, roster.release()));
    let written = written.unwrap_or_default();
    let mut ids = HashSet::new();
    for entry in &written {
        let key = if entry.is_listed { None } else { entry.pointer.segments().last() };
        ids.extend(key.map(String::from).or(entry.agent.id.clone()));
    }
    if roster.release().has_keyed_roster() {
        owners(tree, roster, cx);
        model_policies(tree, roster, cx);
        if ids.is_empty() {
            ids.insert("main".to_owned());
        }
    }
    if !ids.is_empty() {
        cx.within("bindings", |cx| bindings(tree, roster, cx));
        cx.within("broadcast", |cx| broadcasts(tree, &ids, roster, cx));
    }
}

fn no_agent(id: &str, roster: &Roster) -> Problem {
    let ids = roster.agents().iter().take(MAX_GUESSES).map(|scope| scope.id().as_str());
    Problem::quoting(Code::UNKNOWN_REFERENCE, id, |id| format!("there is no agent {id}"))
        .suggesting(id, words::nearest(id, ids))
}

fn owners(tree: &Tree, roster: &Roster, cx: &mut Context) {
    let owners: [&[&str]; 3] =
        [&["agents", "defaults", "heartbeat"], &["agents", "defaults", "systemAgent"], &["talk"]];
    for keys in owners {
        let id = tree.at(keys).and_then(|owner| text(owner, "agentId"));
        if let Some(id) = id.filter(|id| !js::is_blank(id) && roster.agent(id).is_none()) {
            cx.error(|| keys.iter().fold(no_agent(id, roster), Problem::at).at("agentId"));
        }
    }
}

fn bindings(tree: &Tree, roster: &Roster, cx: &mut Context) {
    let bindings = tree.get("bindings").map(Tree::items).unwrap_or_default();
    for (index, binding) in bindings.iter().enumerate() {
        let Some(id) = binding.get("agentId").and_then(Tree::as_str) else { continue };
        let placed = |problem: Problem| problem.at(index).at("agentId");
        if holds_variable(id) {
            cx.warn(|| placed(unjudged::variable()));
        } else if roster.agent(id).is_some() {
            continue;
        } else if id == "main" && roster.release().has_keyed_roster() {
            let help =
                "OpenClaw loads a binding to `main` all the same; name an agent of the roster";
            cx.warn(|| placed(no_agent(id, roster).with_help(help)));
        } else {
            cx.error(|| placed(no_agent(id, roster)));
        }
    }
}

/// Here alone, an id must be spelt as the roster spells it.
fn broadcasts(tree: &Tree, ids: &HashSet<String>, roster: &Roster, cx: &mut Context) {
    let check_list = |list: &Tree, cx: &mut Context| {
        for (index, id) in list.items().iter().enumerate() {
            match id.as_str() {
                Some(id) if holds_variable(id) => cx.warn(|| unjudged::variable().at(index)),
                Some(id) if !ids.contains(id) => cx.error(|| no_agent(id, roster).at(index)),
                _ => {}
            }
        }
    };
    for (peer, entry) in tree.get("broadcast").into_iter().flat_map(Tree::entries) {
        cx.within(peer, |cx| match entry.get("agents") {
            Some(list) if is_channel_peer(peer) => cx.within("agents", |cx| check_list(list, cx)),
            _ => check_list(entry, cx),
        });
    }
}

fn model_policies(tree: &Tree, roster: &Roster, cx: &mut Context) {
    let defaults = Pointer::root().join("agents").join("defaults");
    let shared = tree.find(&defaults).map(aliases).unwrap_or_default();
    let entries = roster.agents().iter().filter_map(|scope| scope.pointer());
    for pointer in [&defaults].into_iter().chain(entries) {
        let Some(settings) = tree.find(pointer) else { continue };
        let Some(allowed) = settings.at(&["modelPolicy", "allow"]) else { continue };
        let own = aliases(settings);
        for (index, model) in allowed.items().iter().enumerate() {
            let Some(model) = model.as_str() else { continue };
            let placed =
                |it: Problem| in_entry(Some(pointer), it.at("modelPolicy").at("allow").at(index));
            let name = js::trim(model).to_lowercase();
            if holds_variable(model) {
                cx.warn(|| placed(unjudged::variable()));
            } else if !is_model_or_prefix(&name) && !shared.contains(&name) && !own.contains(&name)
            {
                cx.error(|| placed(no_model(model)));
            }
        }
    }
}

fn aliases(settings: &Tree) -> HashSet<String> {
    let models = settings.get("models").into_iter().flat_map(Tree::entries);
    let aliases = models.filter_map(|(_, model)| model.get("alias")?.as_str());
    aliases.map(|alias| js::trim(alias).to_lowercase()).filter(|it| !it.is_empty()).collect()
}

fn is_model_or_prefix(name: &str) -> bool {
    let is_odd = |c: char| c == '*' || c.is_ascii_control() || js::is_whitespace(c);
    let is_step = |step: &str| !step.is_empty() && !step.contains(is_odd);
    if let Some((prefix, _)) = name.rsplit_once('/').filter(|(_, last)| js::trim(last) == "*") {
        return prefix.split('/').map(js::trim).all(is_step);
    }
    match split_model(name) {
        Some((provider, model)) => is_step(provider) && model.split('/').all(is_step),
        None => matches!(name, "openrouter:auto" | "openrouter:free"),
    }
}

fn no_model(model: &str) -> Problem {
    Problem::quoting(Code::UNKNOWN_REFERENCE, model, |model| {
        format!("{model} is no model or alias")
    })
    .with_help("write `provider/model`, `provider/*`, or an `alias` from `models`")
}
