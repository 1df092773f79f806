//! The settings that choose a model, where more than its tool lists hang on that choice.

use std::sync::Arc;

use crate::access::Part::Tools;
use crate::access::{Place, PlacedValue, Presence, Reading, Rule, Rules, Walker, inner, inner_at};
use crate::openclaw::Scope;

const FAILOVER: &str = "embeddedAgent.cyberFailover";

static CHOICE: Reading = Reading::Secret(Tools);

/// `settings` are the agent's and the defaults, and `tools` its `tools` and the top-level one.
pub(super) fn rules(
    scope: &Scope,
    config: &PlacedValue<'_>,
    settings: &[PlacedValue<'_>],
    tools: &[PlacedValue<'_>],
    own: &Place,
    walker: &mut Walker,
) -> Rules {
    let migrated = inner_at(std::slice::from_ref(config), "meta.migrations.modelPolicyAllowlist");
    let listed = inner(settings, "models");
    let models: Vec<_> = listed.iter().flat_map(PlacedValue::entries).collect();
    walker.work += models.len();
    let has_runtime = |(_, model): &(&str, PlacedValue<'_>)| {
        ["agentRuntime", "codeMode"].iter().any(|key| model.tree.get(key).is_some())
    };
    let has_patch_models =
        tools.iter().any(|it| it.tree.at(&["exec", "applyPatch", "allowModels"]).is_some());

    let mut choices = |key, paths: &[&str]| -> Arc<Rule> {
        let read = |path: &&str| walker.overlay(path, &CHOICE, &inner_at(settings, path));
        let mut rules: Rules = paths.iter().filter_map(read).collect();
        // Without this mark, the keys of `models` are the only models that may be switched to.
        rules.extend(walker.overlay("modelPolicyAllowlist", &CHOICE, &migrated));
        // What makes the choice count is judged by itself, so this is only its details.
        Rule::group(key, Tools, own.clone(), Presence::Detail, rules).titled("").shared()
    };
    let mut rules = Rules::new();
    if has_patch_models || models.iter().any(has_runtime) {
        let paths = ["model", "subagents.model", "heartbeat.model", "modelPolicy", FAILOVER];
        rules.push(choices("models with settings", &paths));
    }
    // The lists are compared on the session's own model, and on those that they name.
    if scope.provider_keys().next().is_some() {
        rules.push(choices("models with lists", &["heartbeat.model", "modelPolicy", FAILOVER]));
    }
    rules
}
