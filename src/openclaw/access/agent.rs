//! What each agent of a roster may do.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use super::built::BuiltTools;
use super::classes::{AGENT, TOOLS, star_or_name};
use super::gateway::CONFIG;
use super::judge::{OpenClawJudge, server_limit};
use super::tools::Policies;
use super::{bindings, chat, commands, models, sandbox, senders};
use crate::access::Part::{Callers, Other, SubAgents, Tools};
use crate::access::{
    Access, EntryList, Meaning, Member, NameSet, Names, Opacity, Place, PlacedValue, Presence,
    Reading, Rule, Rules, Scale, Use, Walker, inner, inner_at,
};
use crate::openclaw::variables::holds_variable;
use crate::openclaw::{AgentId, Release, Scope};

static SKILLS: Use = Use { read: |name| Meaning::name(name.trim()), ..Use::SKILLS };
static SUB_AGENTS: Use = Use {
    read: |id| {
        if matches!(id.trim(), "*" | "") {
            star_or_name(id)
        } else {
            Meaning::name(&AgentId::normalize(id))
        }
    },
    ..Use::SUB_AGENTS
};
static OWN_SKILLS: Reading =
    Reading::By(|walker, key, node| only(walker, key, node, &SKILLS), &Reading::Own);
static OWN_SUB_AGENTS: Reading =
    Reading::By(|walker, key, node| only(walker, key, node, &SUB_AGENTS), &Reading::Own);
static UNREAD: Reading = Reading::By(
    |_, key, node| Some(Rule::of_tree(key, Tools, node.place.clone(), Opacity::Unread, node.tree)),
    &Reading::Own,
);
/// The values of `maxSpawnDepth`. Its default is 5 in OpenClaw 2026.9.6, and 1 in 2026.7.1.
const DEPTHS: &[&str] = &["1", "2", "3", "4", "5"];
static DEPTH_WITH_NESTING: Scale = Scale::new(SubAgents, DEPTHS, Some("5"));
static DEPTH_WITHOUT_NESTING: Scale = Scale::new(SubAgents, DEPTHS, Some("1"));
static IS_ON: Scale = Scale::granting(Callers, Some("false"));

fn only(
    walker: &mut Walker,
    key: &str,
    node: &PlacedValue<'_>,
    usage: &'static Use,
) -> Option<Rule> {
    Some(Rule::names(
        key,
        node.place.clone(),
        Names::new(usage, NameSet::only(walker.list(usage, node)?)),
    ))
}

/// Reads the agents of one config, each with what they share.
pub(super) struct Reader<'a> {
    config: PlacedValue<'a>,
    walker: Walker,
    policies: Policies,
    built: BuiltTools<'a>,
    /// The rules of the rest of the config.
    gateway: Arc<Rule>,
    bindings: HashMap<AgentId, Rules>,
    server_limit: Option<Place>,
    /// The lists of sub-agents that several agents have, by address.
    calls: HashMap<*const usize, Arc<[usize]>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(config: PlacedValue<'a>, release: Release) -> Self {
        let mut walker = Walker::with_variables(holds_variable);
        let others =
            config.entries().filter(|(key, _)| !matches!(*key, "agents" | "tools" | "bindings"));
        let mut rules: Rules =
            others.filter_map(|(key, node)| walker.read_key(&CONFIG, key, &[node])).collect();
        if let Some(commands) = config.get("commands") {
            rules.extend(chat::rules(&commands, release, &mut walker));
        }
        let bindings = bindings::rules(&config, &mut rules, &mut walker);
        let gateway = Rule::group("", Other, config.place.clone(), Presence::Plain, rules).shared();
        Self {
            policies: Policies::new(&config, release),
            built: BuiltTools::new(&config),
            server_limit: server_limit(&config),
            config,
            walker,
            gateway,
            bindings,
            calls: HashMap::new(),
        }
    }

    pub(super) fn work(&self) -> usize {
        self.walker.work + self.policies.work
    }

    pub(super) fn member(&mut self, scope: &Scope, is_default: bool) -> Member {
        let found = scope.pointer().and_then(|it| {
            it.segments().try_fold(self.config.clone(), |node, key| node.child(&key))
        });
        let entry = found.map(|node| PlacedValue { is_shared: false, ..node });
        let place = entry.as_ref().map_or(self.config.place.clone(), |entry| entry.place.clone());
        let defaults = self.config.get("agents").and_then(|agents| agents.get("defaults"));
        let settings: Vec<_> = entry.iter().cloned().chain(defaults).collect();
        let tools =
            inner(&entry.iter().cloned().chain([self.config.clone()]).collect::<Vec<_>>(), "tools");
        // The `main` agent of a config without a roster has no place but the defaults.
        let own = if entry.is_some() { place.clone() } else { place.at("agents").at("defaults") };

        let (mut rules, has_unknown_layers) =
            self.tools(scope, &tools, &settings, &place.at("tools"));
        let listed = rules[0].clone();
        rules.extend(self.built.rules(scope, &settings, &own, listed));
        rules.push(self.skills(&settings, &own));
        rules.extend(self.sub_agents(scope, &settings, &own));
        let nearest = |levels, path| inner_at(levels, path).into_iter().next();
        rules.extend(commands::hosts(
            nearest(&tools, "exec.host"),
            nearest(&settings, "sandbox.mode"),
        ));
        rules.push(sandbox::rule(
            &inner(&settings, "sandbox"),
            &tools,
            &own.at("sandbox"),
            &mut self.walker,
        ));
        // In a heartbeat the agent uses its tools with nobody asking it to.
        if scope.heartbeat_interval().is_some() {
            let place = nearest(&settings, "heartbeat").map_or(own.at("heartbeat"), |it| it.place);
            rules.extend(
                IS_ON.level("true").map(|on| Rule::level("heartbeats", place, on).shared()),
            );
        }
        rules.extend(models::rules(scope, &self.config, &settings, &tools, &own, &mut self.walker));
        rules.extend(self.walker.keys_but(&AGENT, &settings, &["tools", "sandbox"]));
        let default = IS_ON.level(if is_default { "true" } else { "false" });
        rules.extend(
            default.map(|level| Rule::level("default", place.at("default"), level).shared()),
        );
        rules.extend(self.bindings.remove(scope.id()).unwrap_or_default());
        rules.push(self.gateway.clone());

        let calls = match scope.target_places() {
            Cow::Borrowed(shared) => {
                self.calls.entry(shared.as_ptr()).or_insert_with(|| shared.into()).clone()
            }
            Cow::Owned(own) => own.into(),
        };
        let judge = OpenClawJudge::new(
            scope,
            &settings,
            &tools,
            has_unknown_layers,
            self.server_limit.clone(),
        );
        let access = Access::new("openclaw", scope.id().as_str(), place, rules).judged_by(judge);
        Member { calls: Some(calls), ..Member::new(access) }
    }

    /// `levels` are the agent's `tools` and the top-level one. The first rule is that of the lists. It also
    /// says whether a variable decides which of those are in force.
    fn tools(
        &mut self,
        scope: &Scope,
        levels: &[PlacedValue<'a>],
        settings: &[PlacedValue<'a>],
        own: &Place,
    ) -> (Rules, bool) {
        let mode = inner(&inner(settings, "sandbox"), "mode").into_iter().next();
        let (mut rules, is_unsure) =
            self.policies.rules(scope, own.clone(), &mode.map_or(own.clone(), |it| it.place));

        if is_unsure {
            // We cannot tell which layers are in force, so any change to them counts.
            let causes = [
                ("tools", levels.to_vec()),
                ("model", inner(settings, "model")),
                ("subagents", inner(settings, "subagents")),
                ("sandbox", inner(settings, "sandbox")),
            ];
            for (kind, nodes) in causes {
                for node in nodes {
                    let key = format!("{kind} {}", node.is_shared);
                    let rule = Vec::from_iter(self.walker.read("", &UNREAD, &node));
                    rules.push(
                        Rule::group(&key, Tools, node.place, Presence::Plain, rule)
                            .titled(kind)
                            .shared(),
                    );
                }
            }
        }
        let by_sender = senders::rules(&inner(levels, "toolsBySender"), &mut self.policies);
        rules.push(
            Rule::group(
                "toolsBySender",
                Tools,
                own.at("toolsBySender"),
                Presence::Plain,
                by_sender,
            )
            .shared(),
        );
        rules.extend(commands::exec(&inner(levels, "exec"), &own.at("exec")));
        rules.push(commands::elevated(
            &inner(levels, "elevated"),
            &own.at("elevated"),
            &mut self.walker,
        ));
        let others = self.walker.keys_but(&TOOLS, levels, &["elevated"]);
        rules.push(
            Rule::group("tool settings", Tools, own.clone(), Presence::Plain, others)
                .titled("tools")
                .shared(),
        );
        (rules, is_unsure)
    }

    fn skills(&mut self, settings: &[PlacedValue<'a>], own: &Place) -> Arc<Rule> {
        let listed = inner(settings, "skills")
            .first()
            .and_then(|node| self.walker.read("skills", &OWN_SKILLS, node));
        listed.unwrap_or_else(|| {
            Rule::names("skills", own.at("skills"), Names::new(&SKILLS, NameSet::default()))
                .shared()
        })
    }

    /// To start itself gives an agent nothing more, so that is not counted.
    fn sub_agents(&mut self, scope: &Scope, settings: &[PlacedValue<'a>], own: &Place) -> Rules {
        let (levels, place) = (inner(settings, "subagents"), own.at("subagents"));
        let others = |list: Arc<EntryList>| {
            list.filtered(|it| !it.meaning.is_same(&Meaning::name(scope.id())))
        };
        let listed = match inner(&levels, "allowAgents").first() {
            Some(node) if node.is_shared => self.walker.read("subAgents", &OWN_SUB_AGENTS, node),
            node => {
                let list = node.and_then(|node| self.walker.list(&SUB_AGENTS, node)).map(others);
                let list =
                    list.unwrap_or_else(|| EntryList::new(place.at("allowAgents"), Vec::new()));
                Some(
                    Rule::names(
                        "subAgents",
                        list.place.clone(),
                        Names::new(&SUB_AGENTS, NameSet::only(list)),
                    )
                    .shared(),
                )
            }
        };
        let scale = if scope.release().nests_subagents() {
            &DEPTH_WITH_NESTING
        } else {
            &DEPTH_WITHOUT_NESTING
        };
        let depth = scale.level(&scope.max_spawn_depth().to_string());
        let at = self.config.place.at("agents").at("defaults").at("subagents").at("maxSpawnDepth");
        listed
            .into_iter()
            .chain(depth.map(|depth| Rule::level("maxSpawnDepth", at, depth).shared()))
            .collect()
    }
}
