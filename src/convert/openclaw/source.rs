//! A config that agents are converted from. What takes a pass over all of it is done here, once.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use crate::access::{Access, Origin};
use crate::convert::import::Import;
use crate::convert::ledger::{Ledger, at};
use crate::openclaw::{Config, Release, Roster, Scope};
use crate::problem::{Code, Error, Pointer, Problem, words};
use crate::value::Tree;

/// The settings of the gateway's own listeners, accounts and stores, which stay behind with it.
#[rustfmt::skip]
const OF_THE_GATEWAY: &[&str] = &[
    "accessGroups", "auth", "bindings", "broadcast", "channels", "commands", "diagnostics",
    "discovery", "env", "gateway", "hooks", "logging", "memory", "messages", "models", "secrets",
    "session", "talk", "transcripts", "tts",
];

/// The settings of an agent that only supply something.
#[rustfmt::skip]
const SUPPLIES: &[&str] = &[
    "agentDir", "authInheritance", "cwd", "decisionModel", "heartbeat", "memory", "memorySearch", "params",
    "sessionStore", "systemAgent", "tts", "workspace",
];

pub(in crate::convert) struct SourceConfig {
    tree: Tree,
    access: HashMap<String, Access>,
    /// Whether the other agents are converted too, and so are no loss.
    pub(in crate::convert) is_whole: bool,
}

impl SourceConfig {
    pub(in crate::convert) fn new(config: &Config, release: Release) -> Result<Self, Error> {
        config.check_for(release).ensure_valid()?;
        let tree = config.to_tree()?;
        let team = config.team(&tree, release, Origin::default())?;
        let access =
            team.agents().map(|access| (access.agent().to_owned(), access.clone())).collect();
        Ok(Self { tree, access, is_whole: false })
    }

    pub(super) fn start(&self, scope: &Scope) -> Result<Import, Error> {
        let Some(access) = self.access.get(scope.id().as_str()) else {
            let message = format!("the config has no agent {}", words::quote(scope.id()));
            return Err(Problem::new(Code::UNKNOWN_REFERENCE, message).into());
        };
        let tree = if self.is_whole { self.part_for(scope) } else { self.tree.clone() };
        let mut includes =
            vec![at!("$include"), at!("agents", "$include"), at!("agents", "entries", "$include")];
        let levels: Vec<_> =
            scope.pointer().cloned().into_iter().chain([at!("agents", "defaults")]).collect();
        for pointer in levels.iter().chain([&at!("tools")]) {
            find_includes(tree.find(pointer).unwrap_or(&Tree::Null), pointer, &mut includes);
        }

        let mut import = Import::new(
            Ledger::new(tree),
            scope.id(),
            scope.id().parse()?,
            access.clone(),
            super::has_tool,
        )?;
        for pointer in includes {
            import
                .ledger
                .unproven(pointer, "the included file was not read, and may restrict the agent");
        }
        import.harmless.extend(OF_THE_GATEWAY.iter().map(|key| at!(key)));
        import
            .harmless
            .extend(levels.iter().flat_map(|level| SUPPLIES.iter().map(|key| level.join(key))));
        import.harmless.extend([
            at!("tools", "web", "search", "provider"),
            at!("tools", "web", "search", "apiKey"),
            at!("tools", "media"),
        ]);
        Ok(import)
    }

    /// The entries that OpenClaw passes over, as an earlier one has their id.
    pub(in crate::convert) fn shadowed(&self, roster: &Roster) -> Vec<Pointer> {
        let read: HashSet<_> = roster.agents().iter().filter_map(Scope::pointer).collect();
        let at = |key| self.tree.at(&["agents", key]);
        let listed =
            (0..at("list").map_or(0, |it| it.items().len())).map(|it| at!("agents", "list", it));
        let keyed =
            at("entries").into_iter().flat_map(Tree::entries).filter(|(id, _)| *id != "$include");
        let keyed = keyed.map(|(id, _)| at!("agents", "entries", id));
        listed.chain(keyed).filter(|entry| !read.contains(entry)).collect()
    }

    /// The config without the other agents, and with nothing inside the gateway's sections.
    fn part_for(&self, scope: &Scope) -> Tree {
        let own: Vec<_> = scope.pointer().iter().flat_map(|it| it.segments()).collect();
        let mut agents = IndexMap::new();
        for (key, value) in self.tree.get("agents").into_iter().flat_map(Tree::entries) {
            match (&own[..], scope.pointer().and_then(|it| self.tree.find(it))) {
                ([_, roster, step], Some(entry)) if roster == key => {
                    let include =
                        value.get("$include").map(|it| ("$include".to_owned(), it.clone()));
                    let entries = include.into_iter().chain([(step.to_string(), entry.clone())]);
                    agents.insert(key.to_owned(), Tree::Object(entries.collect()));
                }
                _ if key == "ownership" => {}
                _ => drop(agents.insert(key.to_owned(), value.clone())),
            }
        }
        let section = |(key, value): (&str, &Tree)| match key {
            "agents" => (key.to_owned(), Tree::Object(std::mem::take(&mut agents))),
            "tools" => (key.to_owned(), value.clone()),
            _ => (key.to_owned(), Tree::Null),
        };
        Tree::Object(self.tree.entries().map(section).collect())
    }
}

fn find_includes(tree: &Tree, pointer: &Pointer, found: &mut Vec<Pointer>) {
    for (index, item) in tree.items().iter().enumerate() {
        find_includes(item, &pointer.join(index), found);
    }
    for (key, value) in tree.entries() {
        match key {
            "$include" => found.push(pointer.join(key)),
            _ => find_includes(value, &pointer.join(key), found),
        }
    }
}
