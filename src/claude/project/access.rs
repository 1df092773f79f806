//! What the agents of a project may do.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::Project;
use crate::access::Part::{McpServers, Other, Sandbox, Skills, Tools};
use crate::access::PlacedValue;
use crate::access::spelling_of;
use crate::access::{
    Access, Member, Opacity, Place, Presence, Rule, Rules, Team, Verdict, Walker, inner,
};
use crate::access::{Unread, UnreadKind, inner_at, quote};
use crate::claude::Subagent;
use crate::claude::access::{FORMAT, Standing, unlimited};
use crate::claude::parts::{JsonPart, Parts, placed};
use crate::claude::places::{PLUGIN_MARK, PROJECT_MARK};
use crate::claude::plugin::{MANIFEST_CLASSES, Plugin};
use crate::claude::skill::FoundSkill;
use crate::fs::with_slashes;
use crate::problem::{Error, Limits, limits};
use crate::tooling::SERVERS;
use crate::tooling::access::{Permissions, SETTINGS, hooks};
use crate::tooling::split_rule;
use crate::tooling::tools::tool_of;

/// No subagent can have this name's place, as it has a key of its own.
pub(in crate::claude) const MAIN_AGENT: &str = "(main)";
const MAIN_KEY: &str = ":main";

/// What a project or a plugin gives to all its agents.
pub(crate) struct Session<'a> {
    parts: &'a Parts,
    permissions: Permissions,
    shared: Rules,
    /// These are only for agents that can use a server's tools.
    servers: Option<Arc<Rule>>,
}

impl Project {
    /// What each agent may do. The main agent is `(main)`, and what a plugin adds to a session is
    /// `(plugin NAME)`. A folder with only subagents has just those.
    ///
    /// # Errors
    ///
    /// If the [`report`](Self::report) has errors, or the agents' rules are past a limit.
    pub fn access(&self) -> Result<Team, Error> {
        self.report().clone().ensure_valid()?;
        for workspace in self.workspaces() {
            workspace.ensure_whole()?;
        }
        Ok(self.with_judges(self.loaded_access()?))
    }

    /// That of the files that Claude Code loads, whatever the errors of the others.
    pub(super) fn loaded_access(&self) -> Result<Team, Error> {
        let mut team = Team::default();
        for link in &self.read.links_out {
            let way = link.strip_prefix(&self.folder).unwrap_or(link);
            let words = format!(
                "did not follow {}, which leads out of the project",
                quote(&way.to_string_lossy())
            );
            let target = with_slashes(&self.files.read_link(link).unwrap_or_default());
            let unread = Unread::new(UnreadKind::Agent, way.to_owned(), link, words)
                .with_content(Some(target));
            team.unread.push(Unread { key: "link".to_owned(), ..unread });
        }
        let members = Session::of(&self.parts, Rules::new()).members(MAIN_AGENT, true)?;
        team.add(Team::of(members).bound_to_its_folder(), PROJECT_MARK.as_ref());
        for plugin in self.plugins.iter().filter(|plugin| !plugin.is_dropped) {
            let members = Session::of(&plugin.parts, plugin_rules(plugin))
                .members(&format!("(plugin {})", plugin.name), false)?;
            team.add(Team::of(members), &plugin.folder.join(PLUGIN_MARK));
        }
        if let Some(first) = self.elsewhere.first() {
            let top = Place::of_file(first.place.origin().file.as_deref());
            let mut member = Member::new(Access::new(
                FORMAT,
                "(marketplace)",
                top.clone(),
                self.elsewhere.iter().map(offered).collect(),
            ));
            member.built_in = Some(Access::new(FORMAT, "(marketplace)", top, Rules::new()));
            team.add(Team::of(vec![member]), &Path::new(PLUGIN_MARK).join("marketplace"));
        }
        Ok(team)
    }

    pub(crate) fn session_rules(&self) -> Session<'_> {
        Session::of(&self.parts, Rules::new())
    }
}

impl<'a> Session<'a> {
    pub(in crate::claude) fn of(parts: &'a Parts, mut shared: Rules) -> Self {
        let (settings, mut walker) = (placed(&parts.settings), Walker::default());
        // A main agent that is among the files is judged by its tools, and not by its name.
        let skipped: &[&str] =
            if main_subagent(parts).is_some() { &["hooks", "agent"] } else { &["hooks"] };
        shared.extend(walker.keys_but(&SETTINGS, &settings, skipped));
        shared.extend(hooks("hooks", &placed(&parts.hooks)).map(Rule::shared));
        shared.extend(skill_rules(&parts.skills, &settings));
        // A subagent has keys of the same names, so these lie in groups that show no title.
        let apart = |key, part, rules: Rules| {
            let group = Rule::group(key, part, Place::of_file(None), Presence::Plain, rules);
            group.titled("").shared()
        };
        let servers = walker.overlay("mcpServers", &SERVERS, &placed(&parts.servers));
        Self {
            parts,
            permissions: Permissions::of(&inner(&settings, "permissions")),
            shared: if shared.is_empty() { shared } else { vec![apart(":session", Other, shared)] },
            servers: servers.map(|rule| apart(":servers", McpServers, vec![rule])),
        }
    }

    /// `stays` is whether the main agent is still there once these files are gone.
    pub(in crate::claude) fn members(&self, name: &str, stays: bool) -> Result<Vec<Member>, Error> {
        let subagents = &self.parts.subagents;

        let most = Limits::current().total_values;
        if self.permissions.size().saturating_mul(subagents.agents().len()) > most {
            let message = format!(
                "the permission rules, counted once for each subagent, are more than the limit of {most}"
            );
            return Err(limits::past_limit("total_values", message).into());
        }
        let mut members = Vec::new();
        if self.first_file().is_some() || !self.shared.is_empty() {
            let mut main = Member::new(self.main_agent(name)?);
            let built_in = unlimited(&Permissions::default(), &Place::of_file(None));
            main.built_in = Some(Access::new(FORMAT, name, Place::of_file(None), built_in));
            (main.key, main.overrides) = (MAIN_KEY.into(), stays);
            members.push(main);
        }
        members
            .extend(subagents.members(members.len(), &|agent, file| self.subagent(agent, file))?);
        let denied = HashSet::<_>::from_iter(named_by(
            &placed(&self.parts.settings),
            "permissions.deny",
            "Agent",
        ));
        for member in &mut members {
            member.is_tied_to_key |= denied.contains(member.access.agent());
        }
        Ok(members)
    }

    fn first_file(&self) -> Option<&Path> {
        let Parts { settings, hooks, servers, skills, .. } = self.parts;
        let mut parts = settings.iter().rev().chain(hooks).chain(servers);
        parts
            .find_map(|it| it.place.origin().file.as_deref())
            .or(skills.first().map(|it| it.file.as_path()))
    }

    pub(in crate::claude) fn main_agent(&self, name: &str) -> Result<Access, Error> {
        let top = Place::of_file(self.first_file());
        let mut rules = match main_subagent(self.parts) {
            Some((agent, file)) => agent.rules(Some(file), Standing::Main, &self.permissions)?,
            None => unlimited(&self.permissions, &top),
        };
        rules.extend(self.shared.iter().chain(&self.servers).cloned());
        Ok(Access::new(FORMAT, name, top, rules))
    }

    pub(in crate::claude) fn subagent(
        &self,
        agent: &Subagent,
        file: &Path,
    ) -> Result<Access, Error> {
        let mut rules = agent.rules(Some(file), Standing::Subagent, &self.permissions)?;
        rules.extend(self.shared.iter().cloned());
        if agent
            .frontmatter
            .limit()
            .is_none_or(|tools| tools.iter().any(|it| it.starts_with("mcp__")))
        {
            rules.extend(self.servers.clone());
        }
        Ok(Access::new(FORMAT, agent.name().as_str(), Place::of_file(Some(file)), rules))
    }
}

impl Session<'_> {
    /// What in the settings holds a subagent back, if anything does.
    pub(crate) fn restraint_of(
        &self,
        agent: &Subagent,
        file: &Path,
    ) -> Result<Option<&'static str>, Error> {
        let review = self.subagent(agent, file)?.review(&agent.access_at(Some(file))?);
        if review.findings().iter().any(|it| it.verdict() == Verdict::Wider && it.part() == Tools) {
            return Ok(Some("a rule of the project's settings holds it back"));
        }
        if !inner(&placed(&self.parts.hooks), "PreToolUse").is_empty() {
            return Ok(Some("a `PreToolUse` hook of the project's settings may hold it back"));
        }
        Ok(None)
    }
}

/// The subagent whose tools the main agent takes.
pub(super) fn main_subagent(parts: &Parts) -> Option<(&Subagent, &Path)> {
    let name = parts.setting("agent")?.tree.as_str()?;
    parts.subagents.with_file(name)
}

fn skill_rules(skills: &[FoundSkill], settings: &[PlacedValue<'_>]) -> Rules {
    let named = [
        named_by(settings, "permissions.allow", "Skill"),
        named_by(settings, "permissions.deny", "Skill"),
    ]
    .concat();
    let (mut rules, mut counts) = (Rules::new(), HashMap::<_, usize>::new());
    for skill in skills {
        // A command that a skill hides comes to light once that is gone, so it counts too.
        let earlier = counts.entry(&skill.name).and_modify(|count| *count += 1).or_default();
        let (place, mut limits) = (Place::of_file(Some(&skill.file)), skill.limits());
        // A rule of the settings finds a skill by either of its names.
        let has_rule = |name: &&str| {
            named.iter().any(|it| name.starts_with(it.trim_matches(['/', ' ', ':', '*'])))
        };
        if let Some(other) = skill.names().filter(|name| *name != skill.name).find(has_rule) {
            limits.push(
                Rule::opaque("name", Skills, place.at("name"), Opacity::Plain, other.to_owned())
                    .shared(),
            );
        }
        let grants = skill.grants();
        // Under another name it is the same skill if all else is, and no rule has either name.
        let description = skill.frontmatter.get("description").and_then(|it| it.as_str());
        let likeness = format!("{} {} {description:?}", spelling_of(&grants), spelling_of(&limits));
        let group = |kind: &str, presence, inside| {
            Rule::group(
                &format!(":{kind} {earlier} {}", skill.name),
                Skills,
                place.clone(),
                presence,
                inside,
            )
            .titled(&*skill.name)
        };
        let mut grants = group("grants", Presence::Plain, grants);
        if !skill.names().any(|name| has_rule(&name)) {
            grants = grants.known_by(likeness);
        }
        rules.extend([grants.shared(), group("limits", Presence::Detail, limits).shared()]);
    }
    rules
}

/// The specifiers of a tool's rules in one list of the settings.
fn named_by<'a>(settings: &[PlacedValue<'a>], list: &str, tool: &str) -> Vec<&'a str> {
    let rules = inner_at(settings, list)
        .into_iter()
        .flat_map(|list| list.tree.items())
        .filter_map(|it| it.as_str());
    rules.filter(|rule| tool_of(rule) == tool).filter_map(|rule| split_rule(rule).1).collect()
}

/// What its manifests say beyond its parts, and what else it runs.
fn plugin_rules(plugin: &Plugin) -> Rules {
    const READ_AS_PARTS: [&str; 4] = ["commands", "hooks", "mcpServers", "source"];
    let mut rules = Rules::new();
    for (index, manifest) in plugin.manifests.iter().enumerate() {
        let keys =
            Walker::default().keys_but(&MANIFEST_CLASSES, &[manifest.placed()], &READ_AS_PARTS);
        if !keys.is_empty() {
            let group = Rule::group(
                &format!(":manifest {index}"),
                Other,
                manifest.place.clone(),
                Presence::Plain,
                keys,
            );
            rules.push(group.titled("").shared());
        }
    }
    for (index, (name, part)) in plugin.others.iter().enumerate() {
        let rule = Rule::of_tree(
            &format!(":{name} {index}"),
            Sandbox,
            part.place.clone(),
            Opacity::Secret,
            &part.tree,
        );
        rules.push(rule.titled(&**name).shared());
    }
    rules
}

/// A marketplace's entry for a plugin that we cannot read.
fn offered(entry: &JsonPart) -> Arc<Rule> {
    let name = entry.tree.get("name").and_then(|it| it.as_str()).unwrap_or_default();
    let keys = Walker::default().keys(&MANIFEST_CLASSES, &[entry.placed()]);
    Rule::group(name, Tools, entry.place.clone(), Presence::Grants("plugin"), keys).shared()
}
