//! Which layers are in force for a session.

use super::ModelInput;
use super::in_force::InForce;
use super::models::ChosenModel;
use super::providers::normal_form;
use super::written::{ToolsLevel, WrittenPolicy};
use super::{LayerKind, ModelRef, ProviderKeys, Session, ToolLayer};
use crate::access::matches;
use crate::openclaw::{Release, SandboxMode, Scope};
use crate::problem::Pointer;

impl Scope {
    /// The layers of tool policy that are in force for a session, in OpenClaw's order, and then
    /// the settings that remove tools. Those that the config says nothing in are left out, so none
    /// means that every tool is allowed.
    pub fn tool_layers(&self, session: &Session) -> Vec<ToolLayer> {
        self.in_force(session).layers
    }

    /// The layers, and whether no variable without a value could bring in others.
    pub(crate) fn tool_layers_if_sure(&self, session: &Session) -> (Vec<ToolLayer>, bool) {
        let InForce { layers, unsure, .. } = self.in_force(session);
        (layers, unsure.is_empty())
    }

    /// The keys of each `byProvider` that applies to the agent, in normal form.
    pub(crate) fn provider_keys(&self) -> impl Iterator<Item = String> {
        let levels = self.entry().tools.iter().chain([&self.shared.tools]);
        levels.flat_map(|tools| tools.by_provider.iter().flatten()).map(|(key, _)| normal_form(key))
    }

    /// The lists as they are written for a session, with those that restrict nothing.
    pub(crate) fn written_layers(&self, session: &Session) -> Vec<ToolLayer> {
        let [agent, global] = self.levels();
        let by_provider = self.by_provider([&agent, &global], session, &mut InForce::default());
        let all = [agent.policy(), global.policy()].into_iter().chain(by_provider);
        all.map(|policy| policy.into_layer(LayerKind::Global, false, self.release())).collect()
    }

    pub(crate) fn in_force(&self, session: &Session) -> InForce {
        let release = self.release();
        let [agent, global] = self.levels();
        let mut force = InForce::default();
        let own = [agent.policy(), global.policy()];
        let by_provider = self.by_provider([&agent, &global], session, &mut force);

        add_profile(LayerKind::Profile, &own, release, &mut force);
        add_profile(LayerKind::ProviderProfile, &by_provider, release, &mut force);
        let [agent_policy, global_policy] = &own;
        let [agent_provider, global_provider] = &by_provider;
        let written = [
            (LayerKind::Global, global_policy),
            (LayerKind::GlobalProvider, global_provider),
            (LayerKind::Agent, agent_policy),
            (LayerKind::AgentProvider, agent_provider),
        ];
        force.layers.extend(written.iter().filter_map(|(kind, it)| list_layer(*kind, it, release)));

        if self.is_sandbox_unfilled("mode", |sandbox| sandbox.mode.is_some()) {
            force.unsure.extend([LayerKind::Sandbox, LayerKind::ReadOnlyWorkspace]);
        }
        let is_sandboxed = match self.sandbox_mode() {
            SandboxMode::Off => false,
            SandboxMode::NonMain => session.is_secondary,
            SandboxMode::All => true,
        };
        if is_sandboxed {
            let sections =
                [&agent, &global].map(|it| it.section("sandbox", |it| it.sandbox.as_ref()));
            force.layers.push(sandbox(WrittenPolicy::nearest(&sections), release));
        }
        if session.is_subagent() {
            let policy = global.section("subagents", |tools| tools.subagents.as_ref());
            force.layers.push(subagent(policy, session.depth >= self.max_spawn_depth(), release));
        }
        if is_sandboxed {
            self.add_read_only_workspace(&mut force);
        }
        self.add_lean_model(written.map(|(_, policy)| policy), &mut force);
        force
    }

    /// The model that the agent's main session runs on, as `byProvider` is searched for it.
    pub(crate) fn main_model(&self) -> ModelRef {
        self.shared.models.choose(self.model(), self.entry()).model
    }

    /// The model that a name in the agent's settings stands for, or that no name leaves it with.
    pub(crate) fn model_named(&self, name: Option<&str>) -> ModelRef {
        self.shared.models.choose(name, self.entry()).model
    }

    /// `provider/model`, if `name` is one of the config's aliases.
    pub(crate) fn model_of_alias(&self, name: &str) -> Option<String> {
        let model = self.shared.models.of_alias(name, self.entry())?;
        Some(format!("{}/{}", model.provider, model.id))
    }

    /// Whether the main session's model takes images, as far as the config says.
    pub(crate) fn has_sight(&self) -> bool {
        self.input_of(&self.main_model()) == ModelInput::Images
    }

    pub(crate) fn input_of(&self, model: &ModelRef) -> ModelInput {
        self.shared.models.input_of(model)
    }

    /// The agent's `tools`, and the top-level one.
    fn levels(&self) -> [ToolsLevel<'_>; 2] {
        let agent = ToolsLevel {
            tools: self.entry().tools.as_ref(),
            pointer: self.pointer().cloned().unwrap_or_default().join("tools"),
            marks: self.marks().at("tools"),
        };
        let global = ToolsLevel {
            tools: Some(&self.shared.tools),
            pointer: Pointer::root().join("tools"),
            marks: self.shared.marks.at("tools"),
        };
        [agent, global]
    }

    fn by_provider(
        &self,
        [agent, global]: [&ToolsLevel<'_>; 2],
        session: &Session,
        force: &mut InForce,
    ) -> [WrittenPolicy; 2] {
        if !agent.has_providers() && !global.has_providers() {
            return Default::default();
        }
        let as_subagent = if session.is_subagent() { self.subagent_model() } else { None };
        let (name, is_unfilled) = match (session.model.as_deref(), as_subagent) {
            (Some(name), _) => (Some(name), false),
            (None, Some(name)) => (Some(name), self.is_subagent_model_unfilled()),
            (None, None) => (self.model(), self.is_model_unfilled()),
        };
        if is_unfilled {
            use LayerKind::{AgentProvider, GlobalProvider, ProviderProfile};
            force.unsure.extend([ProviderProfile, GlobalProvider, AgentProvider]);
        }
        let ChosenModel { model, is_guess } = self.shared.models.choose(name, self.entry());
        force.may_use_other_model =
            is_guess || session.model.is_none() && !self.fallbacks().is_empty();
        let own_keys = agent.tools.map(ProviderKeys::of).unwrap_or_default();
        [agent.for_model(&own_keys, &model), global.for_model(&self.shared.provider_keys, &model)]
    }
}

fn add_profile(
    kind: LayerKind,
    policies: &[WrittenPolicy; 2],
    release: Release,
    force: &mut InForce,
) {
    let WrittenPolicy { profile, also_allow, is_profile_unfilled, .. } =
        WrittenPolicy::nearest(policies);
    if is_profile_unfilled {
        force.unsure.push(kind);
    }
    if profile.is_some() {
        let layer = ToolLayer::new(kind, release);
        force.layers.push(ToolLayer { profile, also_allow, is_closed: true, ..layer });
    }
}

fn list_layer(kind: LayerKind, policy: &WrittenPolicy, release: Release) -> Option<ToolLayer> {
    if policy.allow.pointer.is_none() && policy.deny.pointer.is_none() {
        return None;
    }
    // OpenClaw takes an empty `allow` to permit every tool, just as a missing one does.
    let is_closed = !policy.allow.entries.is_empty() && policy.names_any();
    Some(policy.clone().into_layer(kind, is_closed, release))
}

fn sandbox(policy: WrittenPolicy, release: Release) -> ToolLayer {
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

fn subagent(policy: WrittenPolicy, is_leaf: bool, release: Release) -> ToolLayer {
    let catalog = release.catalog();
    let leaf_deny = if is_leaf { catalog.leaf_deny } else { &[] };
    // OpenClaw withholds some tools from every sub-agent. In 2026.7, an explicit allow in
    // `tools.subagents.tools` lifted that block. In 2026.9.6 it does not.
    let is_lifted = |tool: &str| {
        !release.has_firm_subagent_denials()
            && policy.allowing().any(|it| release.tool_name(it) == tool)
    };
    let blocked = catalog.subagent_deny.iter().chain(leaf_deny).copied();
    let built_in_deny = blocked.filter(|tool| !is_lifted(tool)).collect();
    let is_closed = policy.allow.pointer.is_some() && policy.names_any();
    ToolLayer { built_in_deny, ..policy.into_layer(LayerKind::Subagent, is_closed, release) }
}
