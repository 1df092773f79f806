//! The sandbox that an agent's sessions run in.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::classes::SANDBOX;
use super::commands;
use crate::access::Part::{Files, Sandbox};
use crate::access::{
    Opacity, Place, PlacedValue, Presence, Rule, Rules, Scale, Walker, inner, inner_at,
};
use crate::value::Tree;

/// Where a container has the workspace.
const WORKSPACES: [&str; 2] = ["/workspace", "/agent"];

/// `levels` are the agent's `sandbox` and the default one, and `tools` its `tools` and the top-level one.
pub(super) fn rule(
    levels: &[PlacedValue<'_>],
    tools: &[PlacedValue<'_>],
    own: &Place,
    walker: &mut Walker,
) -> Arc<Rule> {
    let word = |key| inner(levels, key).first().and_then(|node| node.tree.as_str());
    let in_force = |key| {
        let mut nodes = inner(levels, key);
        // With the scope `shared`, OpenClaw ignores an agent's own `docker` block.
        let is_shared_container =
            matches!(key, "docker" | "browser") && word("scope") == Some("shared");
        if is_shared_container || key == "sessionToolsVisibility" {
            nodes.retain(|node| node.is_shared);
        }
        nodes
    };
    let mut read = |key| {
        walker.read_key(&SANDBOX, key, &in_force(key)).or_else(|| SANDBOX.default_rule(key, own))
    };
    let detail = |key, rules| {
        Rule::group(key, Sandbox, own.clone(), Presence::Detail, rules).titled("").shared()
    };

    let mut rules = Rules::from_iter(read("mode"));
    if let Some(mode) = word("mode").filter(|&mode| mode != "off") {
        // A sandbox on another machine may give more than none at all.
        rules.extend(["backend", "ssh"].into_iter().filter_map(&mut read));
        let keys = [
            "workspaceAccess",
            "sessionToolsVisibility",
            "scope",
            "workspaceRoot",
            "docker",
            "browser",
        ];
        let mut details: Rules = keys.into_iter().filter_map(read).collect();
        let (docker, browser) = (in_force("docker"), in_force("browser"));
        details.extend(mounts(&docker, walker));
        rules.push(detail("", details));

        let mut openings = openings(&docker, &browser);
        if commands::are_guarded(&inner(tools, "exec")) {
            openings.extend(unguarded(levels, &docker));
        }
        // A sandboxed session sees the sessions that it has started, even where it otherwise would not.
        for visibility in inner_at(tools, "sessions.visibility") {
            if matches!(visibility.tree.as_str(), Some("self" | "agent")) {
                openings.push(caveat("tools.sessions.visibility", visibility));
            }
        }
        if mode != "non-main" {
            rules.push(detail("main session", openings.clone()));
        }
        rules.push(detail("other sessions", openings));
    }
    Rule::group("sandbox", Sandbox, own.clone(), Presence::Plain, rules).shared()
}

/// The settings by which a sandbox may give what the host did not.
fn openings(docker: &[PlacedValue<'_>], browser: &[PlacedValue<'_>]) -> Rules {
    let is_set = |tree: &Tree| {
        *tree == Tree::Bool(true) || !tree.items().is_empty() || tree.entries().next().is_some()
    };
    let mut rules = Rules::new();
    for (section, levels) in [("docker", docker), ("browser", browser)] {
        for (key, node) in levels.iter().flat_map(PlacedValue::entries) {
            let opens = matches!(key, "binds" | "env") || key.starts_with("dangerously");
            if opens && is_set(node.tree) {
                rules.push(caveat(&format!("{section}.{key}"), node));
            }
        }
    }
    rules
}

/// Commands in a sandbox need no approval, and these settings let them reach out of it.
fn unguarded(levels: &[PlacedValue<'_>], docker: &[PlacedValue<'_>]) -> Rules {
    let nearest = |levels, key| inner(levels, key).into_iter().next();
    let files = nearest(levels, "workspaceAccess").filter(|it| it.tree.as_str() != Some("none"));
    let network = nearest(docker, "network").filter(|it| it.tree.as_str() != Some("none"));
    let files = files.map(|node| caveat("workspaceAccess", node));
    files.into_iter().chain(network.map(|node| caveat("docker.network", node))).collect()
}

fn caveat(title: &str, node: PlacedValue<'_>) -> Arc<Rule> {
    Rule::group(title, Sandbox, node.place, Presence::Caveat, Rules::new()).shared()
}

/// The binds of all levels add up.
fn mounts(docker: &[PlacedValue<'_>], walker: &mut Walker) -> Rules {
    static MODE: Scale = Scale::new(Files, &["ro", "rw"], Some("rw"));
    let lists = inner(docker, "binds");
    let binds: Vec<_> = lists.iter().flat_map(PlacedValue::items).collect();
    walker.work += binds.len();
    let texts = || binds.iter().map(|bind| split(bind.tree));
    let writable = texts().filter(|(_, mode)| *mode != "ro").map(|(paths, _)| target(paths));
    let writable: HashSet<_> = writable.chain(WORKSPACES.map(Path::new)).collect();

    let (mut rules, mut seen) = (Rules::new(), HashSet::new());
    for (bind, (paths, mode)) in binds.iter().zip(texts()) {
        if !seen.insert((paths, mode)) {
            continue;
        }
        let (place, shown) = (bind.place.clone(), split(bind.written).0);
        let covers_writable =
            mode == "ro" && target(paths).ancestors().any(|outer| writable.contains(outer));
        let rule = if covers_writable {
            // It gives some files, and guards others.
            Rule::opaque(paths, Files, place, Opacity::Secret, String::new())
        } else {
            let mode = MODE.level(mode).map(|it| Rule::level("mode", place.clone(), it).shared());
            Rule::group(paths, Files, place, Presence::Grants("mount"), Rules::from_iter(mode))
        };
        rules.push(rule.titled(shown).shared());
    }
    rules
}

/// `SOURCE:TARGET`, with any options that we do not know, and the mode.
fn split(bind: &Tree) -> (&str, &str) {
    let text = bind.as_str().unwrap_or_default();
    text.rsplit_once(':').filter(|(_, mode)| matches!(*mode, "ro" | "rw")).unwrap_or((text, "rw"))
}

fn target(paths: &str) -> &Path {
    Path::new(paths.rsplit(':').find(|part| part.starts_with('/')).unwrap_or(paths))
}
