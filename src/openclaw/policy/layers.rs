//! Which layers are in force for a session.

use super::catalog::matches;
use super::layer::List;
use super::{LayerKind, Session, ToolLayer};
use crate::openclaw::{Profile, Release, SandboxMode, Scope, ToolPolicy, ToolSection, Tools};
use crate::problem::Pointer;
use crate::value::js;

/// What one object of the config says, and where.
#[derive(Clone, Default)]
struct Policy {
    profile: Option<(Profile, Pointer)>,
    allow: List,
    also_allow: List,
    deny: List,
}

/// A `tools` object, and where it stands.
struct Level<'a> {
    tools: Option<&'a Tools>,
    pointer: Pointer,
}

impl Scope {
    /// The layers of tool policy that are in force for a session, in OpenClaw's order. Those that
    /// the config says nothing in are left out, so none means that every tool is allowed.
    pub fn tool_layers(&self, session: &Session) -> Vec<ToolLayer> {
        let release = self.release();
        let global =
            Level { tools: Some(&self.shared.tools), pointer: Pointer::root().join("tools") };
        let pointer = self.pointer().cloned().unwrap_or_default().join("tools");
        let agent = Level { tools: self.entry().tools.as_ref(), pointer };
        let model = self.session_model(session);
        let own = [agent.policy(), global.policy()];
        let by_provider = [agent.for_model(model), global.for_model(model)];
        let is_sandboxed = match self.sandbox_mode() {
            SandboxMode::Off => false,
            SandboxMode::NonMain => session.is_secondary,
            SandboxMode::All => true,
        };
        let layers = [
            profile(LayerKind::Profile, &own, release),
            profile(LayerKind::ProviderProfile, &by_provider, release),
            lists(LayerKind::Global, &own[1], release),
            lists(LayerKind::GlobalProvider, &by_provider[1], release),
            lists(LayerKind::Agent, &own[0], release),
            lists(LayerKind::AgentProvider, &by_provider[0], release),
            is_sandboxed.then(|| {
                let section =
                    |level: &Level<'_>| level.section("sandbox", |it| it.sandbox.as_ref());
                sandbox(nearest(&[section(&agent), section(&global)]), release)
            }),
            session.is_subagent().then(|| {
                let policy = global.section("subagents", |tools| tools.subagents.as_ref());
                subagent(policy, session.depth >= self.max_spawn_depth(), release)
            }),
        ];
        layers.into_iter().flatten().collect()
    }

    pub(super) fn session_model<'a>(&'a self, session: &'a Session) -> Option<&'a str> {
        let as_subagent = || self.subagent_model().filter(|_| session.is_subagent());
        session.model.as_deref().or_else(as_subagent).or_else(|| self.model())
    }
}

impl Level<'_> {
    fn policy(&self) -> Policy {
        let Some(Tools { profile, allow, also_allow, deny, .. }) = self.tools else {
            return Policy::default();
        };
        Policy::new(&self.pointer, *profile, [allow, also_allow, deny])
    }

    fn section(&self, key: &str, get: fn(&Tools) -> Option<&ToolSection>) -> Policy {
        let policy = self.tools.and_then(get).and_then(|section| section.tools.as_ref());
        Policy::of(policy, &self.pointer.join(key).join("tools"))
    }

    /// The `byProvider` entry for the whole `provider/model`, or else for the provider.
    fn for_model(&self, model: Option<&str>) -> Policy {
        let found = self.tools.zip(model).and_then(|(tools, model)| {
            let entries = tools.by_provider.as_ref()?;
            let model = provider_key(model);
            let find = |wanted: &str| entries.iter().find(|(key, _)| provider_key(key) == wanted);
            let (provider, _) = model.split_once('/')?;
            find(&model).or_else(|| find(provider))
        });
        let Some((key, policy)) = found else { return Policy::default() };
        Policy::of(Some(policy), &self.pointer.join("byProvider").join(key))
    }
}

fn provider_key(text: &str) -> String {
    let key = js::trim(text).to_lowercase();
    match key.split_once('/') {
        Some((provider, "")) => js::trim(provider).to_owned(),
        Some((provider, model)) => format!("{}/{model}", js::trim(provider)),
        None => key,
    }
}

impl Policy {
    fn new(at: &Pointer, profile: Option<Profile>, lists: [&Option<Vec<String>>; 3]) -> Self {
        let list = |index: usize, key| List {
            entries: lists[index].clone().unwrap_or_default(),
            pointer: lists[index].as_ref().map(|_| at.join(key)),
        };
        Self {
            profile: profile.map(|profile| (profile, at.join("profile"))),
            allow: list(0, "allow"),
            also_allow: list(1, "alsoAllow"),
            deny: list(2, "deny"),
        }
    }

    fn of(policy: Option<&ToolPolicy>, at: &Pointer) -> Self {
        policy.map_or_else(Self::default, |it| {
            Self::new(at, it.profile, [&it.allow, &it.also_allow, &it.deny])
        })
    }

    fn into_layer(self, kind: LayerKind, is_closed: bool, release: Release) -> ToolLayer {
        let Self { allow, also_allow, deny, .. } = self;
        ToolLayer { allow, also_allow, deny, is_closed, ..ToolLayer::new(kind, release) }
    }

    fn allowing(&self) -> impl Iterator<Item = &String> {
        self.allow.entries.iter().chain(&self.also_allow.entries)
    }

    /// Blank entries are dropped before a list is found to be empty.
    fn names_any(&self) -> bool {
        self.allowing().any(|entry| !js::is_blank(entry))
    }
}

/// Each part from the agent if it writes it, and else from the top level.
fn nearest([agent, global]: &[Policy; 2]) -> Policy {
    let pick = |own: &List, other: &List| if own.pointer.is_some() { own } else { other }.clone();
    Policy {
        profile: agent.profile.as_ref().or(global.profile.as_ref()).cloned(),
        allow: pick(&agent.allow, &global.allow),
        also_allow: pick(&agent.also_allow, &global.also_allow),
        deny: pick(&agent.deny, &global.deny),
    }
}

fn profile(kind: LayerKind, policies: &[Policy; 2], release: Release) -> Option<ToolLayer> {
    let Policy { profile: profile @ Some(_), also_allow, .. } = nearest(policies) else {
        return None;
    };
    Some(ToolLayer { profile, also_allow, is_closed: true, ..ToolLayer::new(kind, release) })
}

fn lists(kind: LayerKind, policy: &Policy, release: Release) -> Option<ToolLayer> {
    policy.allow.pointer.as_ref().or(policy.deny.pointer.as_ref())?;
    let is_closed = !policy.allow.entries.is_empty() && policy.names_any();
    Some(policy.clone().into_layer(kind, is_closed, release))
}

fn sandbox(policy: Policy, release: Release) -> ToolLayer {
    let catalog = release.catalog();
    let spell_out = |entries: &mut dyn Iterator<Item = &String>| -> Vec<String> {
        entries.flat_map(|entry| release.expand_groups(entry)).collect()
    };
    let (allowed, denied) =
        (spell_out(&mut policy.allowing()), spell_out(&mut policy.deny.entries.iter()));
    let covers = |patterns: &[String], tool| patterns.iter().any(|it| matches(it, tool));

    let (has_allow, has_deny) = (policy.allow.pointer.is_some(), policy.deny.pointer.is_some());
    let is_closed = !has_allow || !policy.allow.entries.is_empty() && policy.names_any();
    let mut layer = policy.into_layer(LayerKind::Sandbox, is_closed, release);
    layer.built_in_allow =
        if has_allow { vec![catalog.image_tool] } else { catalog.sandbox_allow.into() };
    if !has_deny {
        let unlifted = catalog.sandbox_deny.iter().filter(|tool| !covers(&allowed, tool));
        layer.built_in_deny = unlifted.copied().collect();
    } else if covers(&denied, "image") {
        // `image` is that tool's name before 2026.8.
        layer.built_in_deny = vec![catalog.image_tool];
    }
    layer
}

fn subagent(policy: Policy, is_leaf: bool, release: Release) -> ToolLayer {
    let catalog = release.catalog();
    let leaf_deny = if is_leaf { catalog.leaf_deny } else { &[] };
    let is_lifted =
        |tool: &str| release.is_old() && policy.allowing().any(|it| release.tool_name(it) == tool);
    let blocked = catalog.subagent_deny.iter().chain(leaf_deny).copied();
    let built_in_deny = blocked.filter(|tool| !is_lifted(tool)).collect();
    let is_closed = policy.allow.pointer.is_some() && policy.names_any();
    ToolLayer { built_in_deny, ..policy.into_layer(LayerKind::Subagent, is_closed, release) }
}
