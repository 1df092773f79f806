//! Keys of `byProvider` that do not match the model they were written for.

use std::collections::{HashMap, HashSet};

use super::in_entry;
use crate::openclaw::policy::ProviderKeys;
use crate::openclaw::{Config, Roster, Scope, Tools};
use crate::problem::{Anchor, Code, Context, Pointer, Problem};
use crate::value::js;

/// A longer name is no model's, and folding it for each agent would be slow.
const MAX_MODEL_BYTES: usize = 512;

pub(super) fn check(config: &Config, roster: &Roster, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    if let Some(tools) = &config.tools {
        warn(tools, roster.agents(), None, cx);
    }
    for scope in roster.agents() {
        if let Some(tools) = &scope.entry().tools {
            warn(tools, std::slice::from_ref(scope), scope.pointer(), cx);
        }
    }
}

/// `agents` are those that `tools` applies to.
fn warn(tools: &Tools, agents: &[Scope], entry: Option<&Pointer>, cx: &mut Context) {
    let Some(policies) = &tools.by_provider else { return };
    let places = policies.keys().enumerate().map(|(place, key)| (folded(key), place));
    let places: HashMap<_, _> = places.collect();
    let keys = ProviderKeys::of(tools);
    // OpenClaw resolves an alias and drops any `@profile` before it looks a model up. So a key that
    // is written just like an agent's model (`meant`) need not be the one that it finds (`used`).
    let (mut meant, mut used) = (HashSet::<usize>::new(), HashSet::new());
    for scope in agents.iter().filter(|scope| !scope.is_model_unfilled()) {
        let Some(model) = scope.model().filter(|it| it.len() <= MAX_MODEL_BYTES) else { continue };
        let model = folded(model);
        let id = model.split_once('/').map_or(&*model, |(_, id)| id);
        meant.extend([&*model, id].into_iter().filter_map(|name| places.get(name)));
        used.extend(keys.for_model(&scope.main_model()));
    }
    for (place, key) in policies.keys().enumerate() {
        let (message, help) = if key.contains('*') {
            ("`*` is no wildcard in this key, so it matches no model", "name the provider alone")
        } else if meant.contains(&place) && !used.contains(&place) {
            (
                "this key is not the one that OpenClaw looks up for the agent's model",
                "name the provider, or `provider/model` with no alias, profile or former name",
            )
        } else {
            continue;
        };
        let problem = Problem::new(Code::UNKNOWN_REFERENCE, message).with_help(help);
        let problem = problem.at("tools").at("byProvider").at(key).anchored(Anchor::Key);
        cx.warn(|| in_entry(entry, problem));
    }
}

fn folded(name: &str) -> String {
    js::trim(name).to_lowercase()
}
