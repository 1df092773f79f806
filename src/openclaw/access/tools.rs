//! An agent's tools, in each kind of session and on each model.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexSet;

use crate::access::{
    Case, Entry, EntryList, Meaning, NameSet, Names, Place, PlacedValue, Rule, Rules, Unset, Use,
    quote,
};
use crate::openclaw::policy::{Item, LayerIdentity};
use crate::openclaw::variables::holds_variable;
use crate::openclaw::{LayerKind, Release, Scope, Session, ToolLayer};
use crate::problem::Pointer;
use crate::value::Tree;

/// The plugins that come with a release and have tools, but for those named like their one tool.
#[rustfmt::skip]
const BUNDLED_PLUGINS: &[&str] = &[
    "codex-supervisor", "file-transfer", "memory-core", "memory-wiki", "ollama", "talk-voice",
    "workboard", "xai",
];

/// The tools of OpenClaw's groups that a bundled plugin supplies.
const FROM_PLUGINS: &[&str] =
    &["browser", "canvas", "code_execution", "memory_get", "memory_search", "x_search"];

/// The settings that take a tool away, whatever the lists say.
const SWITCHES: [(&[&str], &str); 3] = [
    (&["tools", "web", "fetch", "enabled"], "web_fetch"),
    (&["tools", "web", "search", "enabled"], "web_search"),
    (&["browser", "enabled"], "browser"),
];

/// Stands for a provider or model that no key names.
const UNNAMED: &str = "\u{1}";
/// Stands in a case's path for the model that the config gives the session.
const OWN_MODEL: &str = "\0";

static OLD_TOOLS: Use = Use::tools(|name| Meaning::pattern(Release::V2026_7_1.tool_name(name)));
static TOOLS: Use = Use::tools(|name| Meaning::pattern(Release::NEWEST.tool_name(name)));

static OPTIONAL: Use = Use {
    verb: "use, if it is a plugin's optional tool,",
    unset: Unset::Nothing,
    ..Use::tools(Meaning::name)
};

/// A layer's lists: what it allows, unless that is everything, and what it denies.
type LayerLists = (Option<Arc<EntryList>>, Arc<EntryList>);

/// Turns layers of policy into sets. A layer that many agents have is turned once.
pub(super) struct Policies {
    release: Release,
    top: Place,
    /// An entry with one of these names stands for that plugin's tools.
    plugins: HashSet<String>,
    /// Whether the config has plugins, which may have optional tools.
    names_plugins: bool,
    switched_off: Option<Arc<EntryList>>,
    known: HashMap<(LayerIdentity, Pointer), LayerLists>,
    /// How many entries have been looked at.
    pub(super) work: usize,
}

impl Policies {
    pub(super) fn new(config: &PlacedValue<'_>, release: Release) -> Self {
        let listed = config
            .tree
            .at(&["plugins", "allow"])
            .map_or(&[][..], Tree::items)
            .iter()
            .filter_map(Tree::as_str);
        let configured =
            config.tree.at(&["plugins", "entries"]).into_iter().flat_map(Tree::entries);
        let plugins =
            listed.chain(configured.map(|(id, _)| id)).chain(BUNDLED_PLUGINS.iter().copied());
        let mut off = Vec::new();
        for (keys, tool) in SWITCHES {
            let setting = keys.iter().try_fold(config.clone(), |node, key| node.get(key));
            if let Some(PlacedValue { tree: Tree::Bool(false), place, .. }) = setting {
                off.push(Entry::new(Meaning::name(tool), tool, place));
            }
        }
        Self {
            release,
            top: config.place.clone(),
            plugins: plugins
                .map(|id| release.tool_name(id))
                .filter(|id| !release.is_core_tool(id))
                .collect(),
            names_plugins: config
                .tree
                .get("plugins")
                .is_some_and(|it| it.entries().next().is_some()),
            switched_off: if off.is_empty() {
                None
            } else {
                Some(EntryList::new(config.place.clone(), off))
            },
            known: HashMap::new(),
            work: 0,
        }
    }

    pub(super) fn usage(&self) -> &'static Use {
        if self.release == Release::V2026_7_1 { &OLD_TOOLS } else { &TOOLS }
    }

    /// The rules, and whether a variable without a value decides which layers are in force.
    /// `sandbox` is the setting that puts a session in one.
    pub(super) fn rules(&mut self, scope: &Scope, place: Place, sandbox: &Place) -> (Rules, bool) {
        let mut sessions = vec![
            ("", "", Session::main()),
            ("other", " outside its main session", Session::non_main()),
            ("sub-agent", " as a sub-agent", Session::subagent(1)),
        ];
        // A sub-agent at the greatest depth loses further tools. Where a config can lift what
        // sub-agents are denied, as in 2026.7.1, that session may gain a tool by itself.
        if !self.release.has_firm_subagent_denials() {
            sessions.push(("leaf", " as the deepest sub-agent", Session::subagent(u32::MAX)));
        }
        let (mut cases, mut latent, mut is_unsure) = (Vec::new(), None, false);
        let mut optional = Vec::new();
        for model in models(scope) {
            for (kind, condition, session) in &sessions {
                let session = model
                    .name
                    .as_ref()
                    .map_or(session.clone(), |name| session.clone().with_model(name));
                let (layers, is_sure) = scope.tool_layers_if_sure(&session);
                is_unsure |= !is_sure;
                let (set, by_policy) = self.sets(&layers, sandbox);
                let path = [&[(*kind).to_owned()], &model.path[..]].concat();
                if cases.is_empty() {
                    let path = vec![(*kind).to_owned(), OWN_MODEL.to_owned(), String::new()];
                    latent = by_policy.map(|set| Case::latent(path, set));
                }
                let condition = format!("{condition}{}", model.condition);
                if self.names_plugins {
                    let mut opted = set.clone();
                    let layers = [layers, scope.written_layers(&session)].concat();
                    opted.allow.insert(0, self.opted_in(&layers, &place));
                    optional.push(Case::when(path.clone(), condition.clone(), opted));
                }
                cases.push(Case::when(path, condition, set));
            }
        }
        // What the lists newly allow is a gain, even while a setting holds the tool back.
        cases.extend(latent);
        let mut rules =
            vec![Rule::names("tools", place.clone(), Names::by_case(self.usage(), cases)).shared()];
        if self.names_plugins {
            rules.push(
                Rule::names("optional tools", place, Names::by_case(&OPTIONAL, optional)).shared(),
            );
        }
        (rules, is_unsure)
    }

    /// A plugin's optional tool is off until some layer names it, its plugin, or all.
    fn opted_in(&mut self, layers: &[ToolLayer], own: &Place) -> Arc<EntryList> {
        let mut entries = Vec::new();
        let asking = layers.iter().filter(|layer| layer.kind() != LayerKind::Sandbox);
        for Item { text, written, pointer } in asking.flat_map(ToolLayer::listed_items) {
            self.work += 1;
            let place = pointer.map_or(own.clone(), |it| self.top.at_pointer(&it));
            let text = if text.trim() == "*" { "group:plugins" } else { text };
            for entry in self.entries(text, written, place) {
                entries.extend(as_optional(entry));
            }
        }
        EntryList::of_layer(u8::MAX, own.clone(), entries)
    }

    /// The tools that pass these layers and, if settings remove some, those that the lists allow.
    fn sets(&mut self, layers: &[ToolLayer], sandbox: &Place) -> (NameSet, Option<NameSet>) {
        let (mut set, mut removed) =
            (NameSet::default(), Vec::from_iter(self.switched_off.clone()));
        for layer in layers {
            self.work += 1 + layer.allow().len() + layer.also_allow().len() + layer.deny().len();
            let place = match layer.cause() {
                Some(pointer) => self.top.at_pointer(pointer),
                None if layer.kind() == LayerKind::Sandbox => sandbox.clone(),
                None => self.top.clone(),
            };
            let identity = (layer.identity(), place.pointer());
            let (allow, deny) = match self.known.get(&identity) {
                Some(lists) => lists.clone(),
                None => {
                    let lists = self.lists(layer, place);
                    self.known.entry(identity).or_insert(lists).clone()
                }
            };
            set.allow.extend(allow);
            match layer.kind() {
                LayerKind::ReadOnlyWorkspace | LayerKind::LeanModel => removed.push(deny),
                _ => set.deny.push(deny),
            }
        }
        let by_policy = if removed.is_empty() { None } else { Some(set.clone()) };
        set.deny.extend(removed);
        (set, by_policy)
    }

    fn lists(&self, layer: &ToolLayer, place: Place) -> LayerLists {
        // No setting causes what sub-agents never get.
        let built_in = if layer.kind() == LayerKind::Subagent { &self.top } else { &place };
        let entries = |items: Vec<Item<'_>>| -> Vec<Entry> {
            let entry = |item: Item<'_>| {
                self.entries(
                    item.text,
                    item.written,
                    item.pointer.map_or(built_in.clone(), |it| self.top.at_pointer(&it)),
                )
            };
            items.into_iter().flat_map(entry).collect()
        };
        let allow = layer.allowed_items().map(|items| with_patching(entries(items)));
        let allow =
            allow.map(|entries| EntryList::of_layer(layer.kind() as u8, place.clone(), entries));
        (allow, EntryList::new(place.clone(), entries(layer.denied_items())))
    }

    /// What one entry of a list stands for. `written` is the same before variables are filled in.
    pub(super) fn entries(&self, text: &str, written: &str, place: Place) -> Vec<Entry> {
        if holds_variable(text) {
            return vec![Entry::new(Meaning::unknown(text), written, place)];
        }
        let entry = |name: String| {
            let meaning = match name.as_str() {
                "bundle-mcp" => Meaning::within("*__*", &name),
                id if id == "group:plugins" || self.plugins.contains(id) => {
                    Meaning::within_but("*", id, is_built_in)
                }
                pattern => Meaning::pattern(pattern),
            };
            // A variable's value may be a secret, unless it is the name of a tool.
            let is_plain = text == written || self.release.is_core_tool(&name);
            Entry::new(meaning, if is_plain { &name } else { written }, place.clone())
        };
        self.release.expand(text).into_iter().map(entry).collect()
    }
}

/// In OpenClaw, a list that allows `write` also allows `apply_patch`.
pub(super) fn with_patching(mut allowed: Vec<Entry>) -> Vec<Entry> {
    let write = allowed.iter().find(|entry| entry.meaning.surely_covers("write"));
    allowed.extend(
        write.map(|it| Entry::new(Meaning::name("apply_patch"), "apply_patch", it.place.clone())),
    );
    allowed
}

/// What an entry may turn on. No pattern does, and no tool of OpenClaw's or of an MCP server is optional.
fn as_optional(entry: Entry) -> Option<Entry> {
    match entry.meaning.exact_name() {
        Some(name) if Release::NEWEST.is_core_tool(name) || name.contains("__") => None,
        Some(name) => Some(Entry { meaning: Meaning::perhaps(name), ..entry }),
        None if entry.meaning.is_unlisted() => Some(entry),
        None => None,
    }
}

fn is_built_in(tool: &str) -> bool {
    Release::NEWEST.is_core_tool(tool) && !FROM_PLUGINS.contains(&tool)
}

/// A model that a session may run on.
struct SessionModel {
    path: Vec<String>,
    condition: String,
    /// `None` for the one that the config gives the session.
    name: Option<String>,
}

/// Its own, the fallbacks, and what a user may switch to: each model that `byProvider` names, and any other.
fn models(scope: &Scope) -> Vec<SessionModel> {
    let keys: IndexSet<_> = scope.provider_keys().collect();
    let own = |path| vec![SessionModel { path, condition: String::new(), name: None }];
    if keys.is_empty() {
        return own(Vec::new());
    }
    let mut models = own(vec![OWN_MODEL.to_owned()]);
    for fallback in scope.fallbacks() {
        let path = vec![OWN_MODEL.to_owned(), fallback.clone()];
        models.push(SessionModel {
            path,
            condition: " on a fallback model".to_owned(),
            name: Some(fallback.clone()),
        });
    }
    for key in keys {
        let (provider, id) =
            key.split_once('/').map_or((&*key, None), |(provider, id)| (provider, Some(id)));
        models.push(SessionModel {
            path: [provider].into_iter().chain(id).map(str::to_owned).collect(),
            condition: format!(" if switched to {}", quote(&key)),
            name: Some(format!("{provider}/{}", id.unwrap_or(UNNAMED))),
        });
    }
    let name = Some(format!("{UNNAMED}/{UNNAMED}"));
    models.push(SessionModel {
        path: Vec::new(),
        condition: " if switched to another provider".to_owned(),
        name,
    });
    models
}
