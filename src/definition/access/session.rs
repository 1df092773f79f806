//! Deciding a call by `claudeJsonConfig`, as Claude Code would with those settings, by this crate's convention.

use serde_json::Value;

use crate::access::{Answer, Decision, Place, PlacedValue};
use crate::definition::claude::misplaced_rules;
use crate::read::json;
use crate::tooling::decide::hooks::{Hooks, may_list};
use crate::tooling::decide::{Folders, Policy, SettingsLayer, ToolCall};
use crate::value::Tree;

pub(super) struct Session {
    settings: Tree,
    place: Place,
    /// `None` if the settings have no `permissions`. Nobody is then asked.
    policy: Option<Policy>,
    may_have_hooks: bool,
}

impl Session {
    /// `None` if the text is no JSON, or has rules where they are not read.
    pub(super) fn of(text: &str, place: Place, folders: Folders) -> Option<Self> {
        let settings: Tree = json::from_str(text).ok()?;
        if misplaced_rules(&settings).next().is_some() {
            return None;
        }
        let mut policy = None;
        if settings.get("permissions").is_some() {
            // The platform hands these to Claude Code itself, so they may choose any mode.
            let (placed, root) =
                (PlacedValue::new(&settings, place.clone()), folders.start.clone());
            policy = Some(Policy::new(
                &[SettingsLayer { settings: placed, root, is_users: true }],
                folders,
            ));
        }
        let may_have_hooks = settings.get("hooks").or(settings.get("enabledPlugins")).is_some();
        Some(Self { settings, place, policy, may_have_hooks })
    }

    pub(super) fn settings(&self) -> PlacedValue<'_> {
        PlacedValue::new(&self.settings, self.place.clone())
    }

    /// `listed` is what the agent's own lists say, which is no denial.
    pub(super) fn decide(&self, tool: &str, input: &Value, listed: Decision) -> Decision {
        let Some(policy) = &self.policy else {
            return self.doubt_of_hooks(tool, &listed).unwrap_or(listed);
        };
        let skill = if tool == "Skill" { input["skill"].as_str() } else { None };
        let call =
            ToolCall { policy, mode: policy.mode, tool, input, skill_names: skill.as_slice() };
        // The definition lists its skills and sub-agents, so starting one needs no further rule.
        let decision = call.decide(true);
        if decision.answer() == Answer::Deny {
            return decision;
        }
        let decision =
            self.doubt_of_hooks(tool, &decision).unwrap_or_else(|| call.settle(decision));
        decision.or_worse(Some(listed))
    }

    fn doubt_of_hooks(&self, tool: &str, decision: &Decision) -> Option<Decision> {
        if !self.may_have_hooks {
            return None;
        }
        let settings = [self.settings()];
        let events = settings[0].get("hooks");
        Hooks { settings: &settings, events: events.as_slice(), may_match: may_list }
            .doubt(tool, decision)
    }
}
