//! What can be wrong between the definitions of a bundle.

use std::collections::{HashMap, HashSet};

use semver::Version;

use super::Bundle;
use super::graph::{Graph, Links};
use super::nulls::InheritedLimits;
use crate::definition::{AgentDefinition, ResourceKey, RuntimeMethodScope, SkillRef, lint};
use crate::problem::{Code, Context, Pointer, Problem, Report, words};

/// How many agents of a cycle, or versions of a skill, a message names.
const MAX_NAMED: usize = 20;
/// Looking for the nearest key is linear in the bundle, so large bundles go without.
const MAX_SUGGESTED_FROM: usize = 200;

impl Bundle {
    /// Checks the references among the agents, and gives each agent's
    /// [`warnings`](AgentDefinition::warnings).
    ///
    /// Pointers start with the agent's key, as in `/support/parentAgentKey`. Time and memory are
    /// linear in the size of the bundle.
    pub fn check(&self) -> Report {
        self.check_against(None)
    }

    /// [`check`](Self::check), and also that every skill is one of `available`.
    pub fn check_with_skills(&self, available: &[SkillRef]) -> Report {
        self.check_against(Some(available))
    }

    /// The problems that `agent` would have under `key`, as a new agent or in the place of the one
    /// that has it. The bundle is not copied, and its other agents' problems are left out.
    pub fn check_agent(&self, key: &ResourceKey, agent: &AgentDefinition) -> Report {
        let others = self.iter().filter(|(other, _)| *other != key);
        let graph = Graph::of_agents(others.clone().chain([(key, agent)]));
        let cycle = |links| {
            let way = graph.links(links).cycle_from(graph.index(key)?)?;
            Some(way.into_iter().map(|node| graph.key(node)).collect::<Vec<_>>())
        };
        let cx = &mut Context::with_warnings();
        lint::key_length(key, cx);
        if let Some((first, _)) = others.clone().find(|(other, _)| other.eq_ignore_ascii_case(key))
        {
            cx.warn(|| case_clash(key, first));
        }
        let inherited = InheritedLimits::new(&graph);
        References { graph: &graph, bundle: self, unread: &HashSet::new(), inherited }
            .check(agent, cx);
        if let Some(cycle) = cycle(Links::Parent) {
            cx.error(|| parent_cycle(&cycle));
        }
        if let Some(cycle) = cycle(Links::SubAgents) {
            cx.warn(|| sub_agent_cycle(agent, &cycle));
        }
        // The map keeps the last use that it is given, so the agents are taken in reverse.
        let uses = others
            .rev()
            .flat_map(|(key, other)| other.skills().iter().map(move |skill| (key, skill)));
        let first_uses: HashMap<_, _> = uses.map(|used| (&used.1.skill_key, used)).collect();
        for (index, skill) in agent.skills().iter().enumerate() {
            if let Some(&first) = first_uses.get(&skill.skill_key) {
                cx.within("skills", |cx| {
                    cx.within(index, |cx| check_same_version((key, skill), first, cx))
                });
            }
        }
        lint::definition(agent, cx);
        std::mem::take(cx).finish()
    }

    /// [`check`](Self::check), with a report for each agent that has problems.
    pub(crate) fn check_each(&self) -> Vec<(&ResourceKey, Report)> {
        each(self, None, &HashSet::new())
    }

    fn check_against(&self, skills: Option<&[SkillRef]>) -> Report {
        let mut all = Report::default();
        for (key, report) in each(self, skills, &HashSet::new()) {
            all.merge(report.prefixed(&Pointer::root().join(Pointer::bounded_segment(key))));
        }
        all
    }
}

/// The report of each agent that has problems. The `unread` keys exist but have no definition.
pub(super) fn each<'a>(
    bundle: &'a Bundle,
    skills: Option<&[SkillRef]>,
    unread: &HashSet<&str>,
) -> Vec<(&'a ResourceKey, Report)> {
    let graph = Graph::of(bundle);
    let cycles = |links| -> HashMap<usize, Vec<&ResourceKey>> {
        let named = |cycle: Vec<usize>| (cycle[0], cycle.iter().map(|&n| graph.key(n)).collect());
        graph.links(links).cycles().into_iter().map(named).collect()
    };
    let (parent_cycles, sub_agent_cycles) = (cycles(Links::Parent), cycles(Links::SubAgents));
    let mut references =
        References { graph: &graph, bundle, unread, inherited: InheritedLimits::new(&graph) };
    let available = skills.map(versions_by_key);
    let mut first_uses = HashMap::new();
    let mut spellings = HashMap::with_capacity(bundle.len());

    let mut reports = Vec::new();
    for (node, (key, agent)) in bundle.iter().enumerate() {
        let cx = &mut Context::with_warnings();
        lint::key_length(key, cx);
        let first = *spellings.entry(key.to_ascii_lowercase()).or_insert(key);
        if first != key {
            cx.warn(|| case_clash(key, first));
        }
        references.check(agent, cx);
        if let Some(cycle) = parent_cycles.get(&node) {
            cx.error(|| parent_cycle(cycle));
        }
        if let Some(cycle) = sub_agent_cycles.get(&node) {
            cx.warn(|| sub_agent_cycle(agent, cycle));
        }
        for (index, skill) in agent.skills().iter().enumerate() {
            cx.within("skills", |cx| {
                cx.within(index, |cx| {
                    if let Some(available) = &available {
                        check_available(skill, available, cx);
                    }
                    let first = *first_uses.entry(&skill.skill_key).or_insert((key, skill));
                    check_same_version((key, skill), first, cx);
                });
            });
        }
        lint::definition(agent, cx);
        let report = std::mem::take(cx).finish();
        if !report.is_empty() {
            reports.push((key, report));
        }
    }
    reports
}

/// Moves what the checks among agents look at to a definition of its own. The two parts have,
/// between them, the warnings of the whole.
pub(super) fn take_links(agent: &mut AgentDefinition) -> AgentDefinition {
    use std::mem::take;

    AgentDefinition {
        parent_agent_key: take(&mut agent.parent_agent_key),
        inherit_system_prompt: take(&mut agent.inherit_system_prompt),
        sub_agents: take(&mut agent.sub_agents),
        skills: take(&mut agent.skills),
        runtime_methods: take(&mut agent.runtime_methods),
        enabled_tools: take(&mut agent.enabled_tools),
        claude_json_config: take(&mut agent.claude_json_config),
        ..AgentDefinition::new(agent.config_name.clone())
    }
}

struct References<'a> {
    graph: &'a Graph<'a>,
    bundle: &'a Bundle,
    unread: &'a HashSet<&'a str>,
    inherited: InheritedLimits<'a>,
}

impl References<'_> {
    fn check(&mut self, agent: &AgentDefinition, cx: &mut Context) {
        if let Some(key) = agent.parent_agent_key.value() {
            match self.graph.index(key).map(|node| self.graph.agent(node)) {
                Some(parent) => {
                    check_not_wider(agent, parent, key, cx);
                    self.inherited.check_nulls(agent, key, cx);
                }
                None if self.unread.contains(key.as_str()) => {}
                None => cx.error(|| no_such_agent(key, self.bundle).at("parentAgentKey")),
            }
        }
        for (index, sub_agent) in agent.sub_agents().iter().enumerate() {
            let key = sub_agent.agent_key.as_str();
            if self.graph.index(key).is_none() && !self.unread.contains(key) {
                cx.error(|| {
                    no_such_agent(key, self.bundle).at("subAgents").at(index).at("agentKey")
                });
            }
        }
    }
}

pub(crate) fn no_such_agent(key: &str, bundle: &Bundle) -> Problem {
    let keys = bundle.iter().map(|(key, _)| key.as_str());
    let meant = if bundle.len() <= MAX_SUGGESTED_FROM { words::nearest(key, keys) } else { None };
    Problem::new(Code::UNKNOWN_REFERENCE, format!("the bundle has no agent {}", words::quote(key)))
        .suggesting(key, meant)
}

pub(super) fn parent_cycle(cycle: &[&ResourceKey]) -> Problem {
    Problem::new(Code::PARENT_CYCLE, format!("the parents form a cycle: {}", path(cycle)))
        .with_help("remove `parentAgentKey` from one of them")
        .at("parentAgentKey")
}

fn sub_agent_cycle(agent: &AgentDefinition, cycle: &[&ResourceKey]) -> Problem {
    let next = cycle[1 % cycle.len()];
    let index = agent.sub_agents().iter().position(|sub| sub.agent_key == *next).unwrap_or(0);
    Problem::new(Code::SUB_AGENT_CYCLE, format!("the sub-agents form a cycle: {}", path(cycle)))
        .at("subAgents")
        .at(index)
        .at("agentKey")
}

fn path(cycle: &[&ResourceKey]) -> String {
    let mut steps: Vec<_> = cycle.iter().take(MAX_NAMED).map(|key| words::clip(key, 64)).collect();
    if cycle.len() > MAX_NAMED {
        steps.push(format!("({} more)", cycle.len() - MAX_NAMED).into());
    }
    steps.extend(steps.first().cloned());
    steps.join(" -> ")
}

fn case_clash(key: &str, other: &str) -> Problem {
    let (key, other) = (words::quote(key), words::quote(other));
    Problem::new(Code::KEY_CASE_CLASH, format!("the keys {key} and {other} differ only by case"))
        .with_help("rename one: on macOS and Windows their files are the same file")
}

fn check_not_wider(agent: &AgentDefinition, parent: &AgentDefinition, key: &str, cx: &mut Context) {
    if agent.runtime_methods.value().is_none()
        && *parent.runtime_methods() != RuntimeMethodScope::All
    {
        cx.warn(|| {
            let message = format!(
                "without `runtimeMethods` this agent gets all methods, though its parent {} has fewer",
                words::quote(key)
            );
            Problem::new(Code::WIDER_THAN_PARENT, message)
                .with_help(r#"repeat the parent's scope here, or write `{"mode": "all"}` if that is meant"#)
                .at("runtimeMethods")
        });
    }
}

/// The versions of each skill, in order.
type Available<'a> = HashMap<&'a str, Vec<&'a Version>>;

fn versions_by_key(skills: &[SkillRef]) -> Available<'_> {
    let mut versions = Available::new();
    for skill in skills {
        versions.entry(&skill.skill_key).or_default().push(&skill.semantic_version);
    }
    for of_skill in versions.values_mut() {
        of_skill.sort();
        of_skill.dedup();
    }
    versions
}

fn check_available(skill: &SkillRef, available: &Available<'_>, cx: &mut Context) {
    let key = || words::quote(&skill.skill_key);
    match available.get(skill.skill_key.as_str()) {
        Some(versions) if versions.binary_search(&&skill.semantic_version).is_ok() => {}
        Some(versions) => cx.error(|| {
            let newest: Vec<_> =
                versions.iter().rev().take(MAX_NAMED).map(ToString::to_string).collect();
            let newest: Vec<_> = newest.iter().map(String::as_str).collect();
            let version = words::quote(&skill.semantic_version.to_string());
            Problem::new(
                Code::UNKNOWN_SKILL,
                format!("the skill {} has no version {version}", key()),
            )
            .with_help(format!("use {}", words::alternatives(&newest)))
            .at("semanticVersion")
        }),
        None => cx.error(|| {
            let mut keys = Vec::new();
            if available.len() <= MAX_SUGGESTED_FROM {
                keys.extend(available.keys().copied());
                keys.sort();
            }
            Problem::new(Code::UNKNOWN_SKILL, format!("there is no skill {}", key()))
                .suggesting(&skill.skill_key, words::nearest(&skill.skill_key, keys))
                .at("skillKey")
        }),
    }
}

/// Warns if another agent uses the skill at another version. A skill that one agent repeats is left
/// to that agent's own warnings.
fn check_same_version(
    (agent, here): (&ResourceKey, &SkillRef),
    (first_agent, first): (&ResourceKey, &SkillRef),
    cx: &mut Context,
) {
    if agent != first_agent && here != first {
        cx.warn(|| {
            let version = |skill: &SkillRef| words::quote(&skill.semantic_version.to_string());
            let (skill, other) = (words::quote(&here.skill_key), words::quote(first_agent));
            let message = format!(
                "the skill {skill} is at {} here, but at {} in {other}",
                version(here),
                version(first)
            );
            Problem::new(Code::SKILL_VERSION_CONFLICT, message).at("semanticVersion")
        });
    }
}
