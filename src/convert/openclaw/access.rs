//! What an OpenClaw agent may do, as one list of tools and the restrictions that no list holds.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::places::Places;
use crate::convert::import::Import;
use crate::convert::ledger::at;
use crate::openclaw::{LayerKind, Profile, Scope, Session, ToolLayer, holds_variable};
use crate::problem::Pointer;
use crate::value::Tree;

pub(super) fn tools(scope: &Scope, places: &Places, import: &mut Import) {
    let layers = scope.tool_layers(&Session::main());
    let unknown = unknown_restrictions(scope, places, import);
    for pointer in &unknown {
        import.ledger.widened(pointer.clone(), "it holds a variable, which may refuse any tool");
    }
    let is_known = |pointer: &&Pointer| !unknown.contains(pointer);
    let written: Vec<Pointer> =
        layers.iter().flat_map(ToolLayer::pointers).filter(is_known).cloned().collect();
    let denies_all =
        layers.iter().any(|layer| layer.expanded_deny().iter().any(|name| name == "*"));
    let lists: Vec<_> = layers.iter().filter_map(ToolLayer::expanded_allow).collect();
    if lists.is_empty() && !denies_all {
        for layer in &layers {
            for pointer in layer.pointers().filter(is_known) {
                let is_denial = pointer.as_str().ends_with("/deny")
                    || matches!(layer.kind(), LayerKind::LeanModel | LayerKind::ReadOnlyWorkspace);
                if is_denial && !layer.expanded_deny().is_empty() {
                    import
                        .ledger
                        .widened(pointer.clone(), "a definition has no list of tools to deny");
                } else {
                    import.ledger.changed(
                        pointer.clone(),
                        "it allows every tool, which a definition says with no list",
                    );
                }
            }
        }
        return;
    }

    let tools = permitted(scope, &layers, lists);
    let own = places.entry().join("tools");
    let is_as_written =
        |layer: &ToolLayer| layer.kind() == LayerKind::Agent && layer.allow() == tools;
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

/// The profiles and denials that wait for a variable. One in `allow` could only add a tool.
fn unknown_restrictions(scope: &Scope, places: &Places, import: &Import) -> Vec<Pointer> {
    if !scope.depends_on_variables().contains(&"tools") {
        return Vec::new();
    }
    let is_variable = |value: &Tree| value.as_str().is_some_and(holds_variable);
    let has_variable = |value: &Tree| is_variable(value) || value.items().iter().any(is_variable);
    [places.entry().join("tools"), at!("tools")]
        .iter()
        .flat_map(|tools| [tools.join("profile"), tools.join("deny")])
        .filter(|pointer| import.ledger.get(pointer).is_some_and(has_variable))
        .collect()
}

/// The tools that pass every layer, spelled as the config spells them.
fn permitted(scope: &Scope, layers: &[ToolLayer], lists: Vec<Vec<String>>) -> Vec<String> {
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

    let candidates: IndexSet<_> = written.iter().map(|name| name.as_str()).chain(implied).collect();
    let rules: Vec<_> = layers
        .iter()
        .map(|layer| (layer.expanded_allow().map(Names::new), Names::new(layer.expanded_deny())))
        .collect();
    let passes = |name: &&str| {
        let name = release.tool_name(name);
        let is_one_tool = !name.is_empty()
            && !name.contains('*')
            && !name.starts_with("group:")
            && name != "bundle-mcp";
        is_one_tool
            && rules.iter().all(|(allow, deny)| {
                !deny.has(&name) && allow.as_ref().is_none_or(|it| it.has(&name))
            })
    };
    candidates.into_iter().filter(passes).map(str::to_owned).collect()
}

/// A layer's list, arranged so that a long one is not scanned for each of its own names.
struct Names {
    exact: IndexSet<String>,
    patterns: Vec<String>,
}

impl Names {
    fn new(names: Vec<String>) -> Self {
        let (patterns, exact): (Vec<_>, Vec<_>) =
            names.into_iter().partition(|name| name.contains('*'));
        Self { exact: exact.into_iter().collect(), patterns }
    }

    fn has(&self, tool: &str) -> bool {
        self.exact.contains(tool)
            || self.patterns.iter().any(|pattern| crate::access::matches(pattern, tool))
    }
}

pub(super) fn other_restrictions(places: &Places, import: &mut Import) {
    if let Some((pointer, mode)) = places.find(&["sandbox", "mode"], import) {
        match mode.as_str() {
            Some("off") => import.ledger.carried(pointer),
            _ => import.ledger.widened(pointer, "a definition has no sandbox"),
        }
    }
    for tools in [places.entry().join("tools"), at!("tools")] {
        let exec = tools.join("exec");
        let settings: [(Pointer, &[&str], &str); 7] = [
            (tools.join("byProvider"), &[], "a definition's tools do not depend on the model"),
            (tools.join("toolsBySender"), &[], "a definition's tools do not depend on the sender"),
            (
                tools.join("fs").join("workspaceOnly"),
                &[],
                "a definition cannot keep tools inside a folder",
            ),
            (exec.join("security"), &["full"], "a definition cannot limit commands"),
            (exec.join("mode"), &["full"], "a definition cannot limit commands"),
            (exec.join("ask"), &["off"], "a definition cannot ask for approval"),
            (exec.join("host"), &["auto", "gateway", "node"], "a definition has no sandbox"),
        ];
        for (pointer, harmless, reason) in settings {
            let restricts = match import.ledger.get(&pointer) {
                Some(Tree::String(value)) => !harmless.contains(&value.as_str()),
                Some(Tree::Object(policies)) => !policies.is_empty(),
                value => value == Some(&Tree::Bool(true)),
            };
            if restricts {
                import.ledger.widened(pointer, reason);
            }
        }
    }
    let mut includes =
        vec![at!("$include"), at!("agents", "$include"), at!("agents", "entries", "$include")];
    for pointer in [at!("tools"), at!("agents", "defaults"), places.entry().clone()] {
        if let Some(tree) = import.ledger.get(&pointer) {
            find_includes(tree, &pointer, &mut includes);
        }
    }
    for pointer in includes {
        import
            .ledger
            .widened(pointer, "the included file was not read, and may restrict the agent");
    }
}

fn find_includes(tree: &Tree, pointer: &Pointer, found: &mut Vec<Pointer>) {
    let Tree::Object(entries) = tree else { return };
    for (key, value) in entries {
        match key.as_str() {
            "$include" => found.push(pointer.join(key)),
            _ => find_includes(value, &pointer.join(key), found),
        }
    }
}
