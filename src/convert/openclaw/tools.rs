//! An OpenClaw agent's layers of policy, as one list of tools.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::places::SettingPlaces;
use crate::access::Access;
use crate::convert::import::Import;
use crate::convert::ledger::at;
use crate::openclaw::{LayerKind, Profile, Scope, Session, ToolLayer, holds_variable};
use crate::problem::Pointer;

pub(super) fn tools(scope: &Scope, places: &SettingPlaces, import: &mut Import) {
    let layers = scope.tool_layers(&Session::main());
    let written: Vec<Pointer> = layers.iter().flat_map(ToolLayer::pointers).cloned().collect();
    let denies_all =
        layers.iter().any(|layer| layer.expanded_deny().iter().any(|name| name == "*"));
    let lists: Vec<_> = layers.iter().filter_map(ToolLayer::expanded_allow).collect();
    if lists.is_empty() && !denies_all {
        for pointer in written {
            import
                .ledger
                .changed(pointer, "of the layers of policy, only what they deny is carried");
        }
        return;
    }

    let tools = permitted(scope, import.access(), &layers, lists);
    let own = places.entry().join("tools");
    let is_as_written = |layer: &ToolLayer| {
        layer.kind() == LayerKind::Agent
            && layer.allow() == tools
            && layer.listed_items().iter().all(|item| item.text == item.written)
    };
    for pointer in &written {
        if *pointer == own.join("allow") && layers.iter().any(is_as_written) {
            import.ledger.carried(pointer.clone());
        } else {
            import.ledger.changed(
                pointer.clone(),
                "the layers of policy become one list, of the known tools that pass them all",
            );
        }
    }
    import.origin(written.last().cloned().unwrap_or_default(), None, at!("enabledTools"));
    import.agent.enabled_tools = tools.into();
}

/// The tools that pass every layer, spelled as the config spells them.
fn permitted(
    scope: &Scope,
    access: &Access,
    layers: &[ToolLayer],
    lists: Vec<Vec<String>>,
) -> Vec<String> {
    let release = scope.release();
    let written =
        layers.iter().rev().flat_map(|layer| layer.allow().iter().chain(layer.also_allow()));
    let written: Vec<_> = written.filter(|name| !name.trim().starts_with("group:")).collect();
    let names: HashMap<_, _> =
        written.iter().map(|name| (name.as_str(), release.tool_name(name))).collect();
    let spelled: IndexSet<_> = names.values().map(String::as_str).collect();

    // A pattern stands for the tools of OpenClaw's own that it matches.
    let groups = ["group:fs", "group:runtime", "group:ui", "group:openclaw"];
    let known = groups.into_iter().filter_map(|group| release.group_tools(group)).flatten();
    let known = known.chain(release.profile_tools(Profile::Coding)).copied();
    let implied = lists
        .iter()
        .flatten()
        .map(String::as_str)
        .chain(known)
        .filter(|name| !spelled.contains(name));

    // A variable's value may be a secret, unless it is the name of a tool.
    let filled = layers.iter().flat_map(ToolLayer::listed_items).filter(|it| it.text != it.written);
    let hidden: IndexSet<_> = filled
        .map(|it| release.tool_name(it.text))
        .filter(|it| !release.is_core_tool(it))
        .collect();

    let candidates: IndexSet<_> = written.iter().map(|name| name.as_str()).chain(implied).collect();
    let passes = |name: &&str| {
        let name = release.tool_name(name);
        let is_one_tool = !name.is_empty()
            && !name.contains('*')
            && !name.starts_with("group:")
            && name != "bundle-mcp";
        let by_name_alone = || scope.tool_access(&name, &Session::main()).is_allowed();
        is_one_tool
            && !hidden.contains(&name)
            && !holds_variable(&name.to_uppercase())
            && access.usually_allows(&name).unwrap_or_else(by_name_alone)
    };
    candidates.into_iter().filter(passes).map(str::to_owned).collect()
}
