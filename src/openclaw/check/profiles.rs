//! Settings for tools that the profile in force does not have. Once they added their tools to it,
//! and OpenClaw's doctor warns that they no longer do.

use indexmap::IndexMap;
use serde_json::Value;

use super::in_entry;
use crate::openclaw::policy::ProviderKeys;
use crate::openclaw::variables::holds_variable;
use crate::openclaw::{Config, Profile, Release, Roster, Scope, ToolPolicy, Tools};
use crate::problem::{Anchor, Code, Context, Problem};

/// Each key of `tools`, with the tools that it is for.
const SECTIONS: [(&str, &[&str]); 2] =
    [("exec", &["exec", "process"]), ("fs", &["read", "write", "edit"])];

/// What an object says that bears on those tools.
#[derive(Clone, Default)]
struct ProfileGrant {
    profile: Option<Profile>,
    /// Those of the tools that `alsoAllow` names, if it is written.
    added: Option<Vec<&'static str>>,
}

impl ProfileGrant {
    fn new(profile: Option<Profile>, also_allow: &Option<Vec<String>>, release: Release) -> Self {
        let added = also_allow.as_ref().map(|entries| {
            let may_add = |it: &String, tool| holds_variable(it) || release.entry_covers(it, tool);
            let tools = SECTIONS.iter().flat_map(|(_, tools)| *tools).copied();
            tools.filter(|tool| entries.iter().any(|entry| may_add(entry, tool))).collect()
        });
        Self { profile, added }
    }

    fn of_provider(policy: &ToolPolicy, release: Release) -> Self {
        // A profile that was not read, such as a variable, may have every tool.
        let unread = policy.extra.get("profile").map(|_| Profile::Full);
        Self::new(policy.profile.or(unread), &policy.also_allow, release)
    }

    fn of_tools(tools: &Tools, release: Release) -> Self {
        let unread = tools.extra.get("profile").map(|_| Profile::Full);
        Self::new(tools.profile.or(unread), &tools.also_allow, release)
    }

    fn over(self, base: Option<&Self>) -> Self {
        let Some(base) = base else { return self };
        Self { profile: self.profile.or(base.profile), added: self.added.or(base.added.clone()) }
    }

    /// The warning for a section, if the profile lacks some of its tools.
    fn problem(&self, (key, tools): (&str, &[&str]), release: Release) -> Option<Problem> {
        let profile = self.profile.filter(|profile| *profile != Profile::Full)?;
        let added = self.added.as_deref().unwrap_or_default();
        let has = |tool| release.profile_tools(profile).contains(tool) || added.contains(tool);
        let lacking = tools.iter().filter(|tool| !has(tool)).map(|tool| format!("`{tool}`"));
        let lacking = lacking.collect::<Vec<_>>().join(", ");
        if lacking.is_empty() {
            return None;
        }
        let message =
            format!("the profile `{profile}` lacks {lacking}, which `{key}` does not add");
        let help = format!("name the tools in `alsoAllow`, or remove the settings in `{key}`");
        Some(Problem::new(Code::NOT_IN_PROFILE, message).with_help(help).anchored(Anchor::Key))
    }
}

/// The top-level `tools`, read once for all agents.
struct Global<'a> {
    tools: &'a Tools,
    grant: ProfileGrant,
    keys: &'a ProviderKeys,
    by_provider: Vec<ProfileGrant>,
}

pub(super) fn check(config: &Config, roster: &Roster, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    let (release, none) = (roster.release(), Tools::new());
    let tools = config.tools.as_ref().unwrap_or(&none);
    let global = Global {
        tools,
        grant: ProfileGrant::of_tools(tools, release),
        keys: &ProviderKeys::of(tools),
        by_provider: providers(tools)
            .map(|(_, it)| ProfileGrant::of_provider(it, release))
            .collect(),
    };
    for section in SECTIONS.into_iter().filter(|(key, _)| has_section(tools, key)) {
        if let Some(problem) = global.grant.problem(section, release) {
            cx.warn(|| problem.at("tools").at(section.0));
        }
        for ((key, _), grant) in providers(tools).zip(&global.by_provider) {
            if let Some(problem) = grant.problem(section, release) {
                cx.warn(|| problem.at("tools").at("byProvider").at(key).at("profile"));
            }
        }
    }
    for scope in roster.agents() {
        let Some(tools) = &scope.entry().tools else { continue };
        let mut warn =
            |problem: Problem| cx.warn(|| in_entry(scope.pointer(), problem.under("tools")));
        check_agent(scope, tools, &global, &mut warn);
        check_own_providers(tools, &global, release, &mut warn);
    }
}

fn check_agent(scope: &Scope, tools: &Tools, global: &Global<'_>, warn: &mut dyn FnMut(Problem)) {
    let release = scope.release();
    let own = ProfileGrant::of_tools(tools, release);
    let only_replaces_additions = own.profile.is_none() && own.added.is_some();
    let grant = own.over(Some(&global.grant));
    for section in SECTIONS {
        let problem = grant.problem(section, release);
        if has_section(tools, section.0) {
            let inherited = || inherited_provider(scope, tools, global)?.problem(section, release);
            if let Some(problem) = problem.or_else(inherited) {
                warn(problem.at(section.0));
            }
        } else if let Some(problem) = problem
            && only_replaces_additions
            && has_section(global.tools, section.0)
            // Otherwise the top level has the warning.
            && global.grant.problem(section, release).is_none()
        {
            warn(problem.at("alsoAllow"));
        }
    }
}

/// The top-level `byProvider` entry for the agent's model, unless its own has a profile.
fn inherited_provider(scope: &Scope, tools: &Tools, global: &Global<'_>) -> Option<ProfileGrant> {
    if global.by_provider.is_empty() || scope.is_model_unfilled() {
        return None;
    }
    let model = scope.main_model();
    let inherited = global.by_provider.get(global.keys.for_model(&model)?);
    let own = ProviderKeys::of(tools).for_model(&model).and_then(|it| providers(tools).nth(it));
    let own = own.map(|(_, it)| ProfileGrant::of_provider(it, scope.release())).unwrap_or_default();
    if own.profile.is_none() { Some(own.over(inherited)) } else { None }
}

fn check_own_providers(
    tools: &Tools,
    global: &Global<'_>,
    release: Release,
    warn: &mut dyn FnMut(Problem),
) {
    let is_set = |key| has_section(tools, key) || has_section(global.tools, key);
    for (key, policy) in providers(tools).filter(|(_, policy)| policy.profile.is_some()) {
        let inherited = global.keys.for_key(key).and_then(|place| global.by_provider.get(place));
        let grant = ProfileGrant::of_provider(policy, release).over(inherited);
        for section in SECTIONS.into_iter().filter(|(key, _)| is_set(key)) {
            if let Some(problem) = grant.problem(section, release) {
                warn(problem.at("byProvider").at(key).at("profile"));
            }
        }
    }
}

fn providers(tools: &Tools) -> impl Iterator<Item = (&String, &ToolPolicy)> {
    tools.by_provider.iter().flat_map(IndexMap::iter)
}

fn has_section(tools: &Tools, key: &str) -> bool {
    tools.extra.get(key).is_some_and(Value::is_object)
}
