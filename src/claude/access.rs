//! What a subagent may do.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use super::frontmatter::misspelt_key;
use super::tools::{OF_MEMORY, is_known, never_given, tool_of};
use super::{Frontmatter, NameList, Subagent};
use crate::access::Part::{self, Files, McpServers, Sandbox, Skills, SubAgents, Tools};
use crate::access::Reading::{By, Keys, Level, Neutral, Opaque, Own};
use crate::access::{
    Access, Case, Entry, EntryList, Meaning, NameSet, Names, Opacity, Place, PlacedValue, Presence,
    Reading, Rule, Rules, Scale, Use, Walker,
};
use crate::problem::Error;
use crate::read::json;
use crate::secret::Sensitivity;
use crate::tooling::access::{HOOKS, MODES, Permissions};
use crate::tooling::tools::server_tools;
use crate::tooling::{SERVER, SERVERS, meaning};
use crate::value::Tree;

pub(crate) const FORMAT: &str = "claude";

#[rustfmt::skip]
pub(crate) static CLASSES: Reading = Keys(&[
    ("name description model maxTurns effort color initialPrompt autoCompactWindow omitClaudeMd
      observerMessage", Neutral),
    ("tools", Reading::OWN_LIMIT),
    ("disallowedTools", Reading::OWN_DENIALS),
    ("permissionMode", Level(Scale::new(Sandbox, MODES, None))),
    ("skills", By(skills, &Own)),
    ("mcpServers", By(servers, &Reading::items("", &SERVERS))),
    ("hooks", HOOKS),
    ("experimental", Keys(&[("cacheTtl", Neutral), ("*", Opaque(Part::Other))])),
    ("memory", Reading::grant(Files, "setting", &Opaque(Files))),
    ("background", Level(Scale::restricting(Tools, Some("false")))),
    ("isolation", Level(Scale::new(Sandbox, &["worktree remote", "none"], Some("none")))),
    ("observer", Opaque(SubAgents)),
]);

/// The keys under which people keep notes for one another.
const NOTES: &str = "author capabilities category created displayName emoji examples expertise icon keywords \
    last_updated license priority related role tags title triggers type updated version when_to_use whenToUse";

static TOOLS: Use = Use::tools(whole_tool);

fn whole_tool(entry: &str) -> Meaning {
    match tool_of(entry) {
        tool if !is_known(tool) && !tool.starts_with("mcp__") => Meaning::name(tool),
        tool => meaning(tool),
    }
}

/// Claude Code documents `mcp__*` as a pattern only for `disallowedTools`.
fn denial(entry: &str) -> Meaning {
    if entry == "mcp__*" { Meaning::pattern(entry) } else { whole_tool(entry) }
}

impl Subagent {
    /// What it may do, at most: it has no tool that its parent lacks, but for its own servers'. If a
    /// [`Workspace`](super::Workspace) found it in a plugin, its `hooks`, `mcpServers` and
    /// `permissionMode` do not count, as Claude Code ignores them there.
    ///
    /// # Errors
    ///
    /// Only if it is past one of the [`Limits`](crate::Limits).
    pub fn access(&self) -> Result<Access, Error> {
        self.access_at(None)
    }

    /// The tools that it is given, each whole: those of its list, its memory and its servers, less
    /// the denied. `None` means that no list limits them, though `disallowedTools` may: ask
    /// [`Access::allows`].
    ///
    /// # Errors
    ///
    /// As [`access`](Self::access).
    pub fn effective_tools(&self) -> Result<Option<Vec<String>>, Error> {
        let Some(list) = self.frontmatter.limit() else { return Ok(None) };
        let (access, agent) = (self.access()?, self.in_force());
        let tree = json::tree_of(&agent.frontmatter)?;
        let implied = implied(&agent.frontmatter, &PlacedValue::new(&tree, Place::of_file(None)));
        let all = list.iter().map(tool_of).chain(implied.iter().map(|entry| entry.shown.as_str()));
        let given = all.filter(|tool| access.allows(Tools, tool) != Some(false));
        Ok(Some(given.collect::<indexmap::IndexSet<_>>().into_iter().map(str::to_owned).collect()))
    }

    /// This subagent as Claude Code runs it. In a plugin, that is without its `hooks`, `mcpServers`
    /// and `permissionMode`.
    pub(crate) fn in_force(&self) -> Cow<'_, Self> {
        let mut agent = Cow::Borrowed(self);
        if self.is_in_plugin {
            let Frontmatter { hooks, mcp_servers, permission_mode, .. } =
                &mut agent.to_mut().frontmatter;
            (*hooks, *mcp_servers, *permission_mode) = (None, None, None);
        }
        agent
    }

    pub(crate) fn access_at(&self, file: Option<&Path>) -> Result<Access, Error> {
        let rules = self.rules(file, Standing::Subagent, &Permissions::default())?;
        Ok(Access::new(FORMAT, self.name().as_str(), Place::of_file(file), rules))
    }

    /// Its own rules, under the `permissions` of a session.
    pub(super) fn rules(
        &self,
        file: Option<&Path>,
        standing: Standing,
        permissions: &Permissions,
    ) -> Result<Rules, Error> {
        let agent = self.in_force();
        let frontmatter = &agent.frontmatter;
        let mut tree = json::tree_of(frontmatter)?;
        // To Claude Code, `manual` is another name for `default`.
        if let Some(mode) = tree.child_mut("permissionMode")
            && mode.as_str() == Some("manual")
        {
            *mode = Tree::String("default".to_owned());
        }
        // Claude Code ignores these. Any other unknown key may be a later release's, and is not judged.
        if let Tree::Object(entries) = &mut tree {
            entries.retain(|key, _| {
                misspelt_key(key).is_none() && !NOTES.split_ascii_whitespace().any(|it| it == key)
            });
        }
        let top = PlacedValue::new(&tree, Place::of_file(file));
        let place = top.place.at("tools");
        let usual = usual_tools(frontmatter, &top, standing);
        let mut cases = permissions.cases(&usual);
        cases.push(as_written(frontmatter, &top, permissions));
        let tools = Rule::names("tools", place.clone(), Names::by_case(&TOOLS, cases)).shared();
        let only_tools = Access::new(FORMAT, "", top.place.clone(), vec![tools.clone()]);
        let started = match (only_tools.allows(Tools, "Agent"), standing) {
            (Some(false), _) => Some(Vec::new()),
            (_, Standing::Main) => frontmatter.started_agents(),
            // Claude Code ignores the list in a subagent's `Agent(a, b)`, so it starts any agent or none.
            (_, Standing::Subagent) => None,
        };
        let entry = |name| Entry::new(Meaning::name(name), name, place.clone());
        let started = started.map(|names| {
            NameSet::only(EntryList::new(place.clone(), names.into_iter().map(entry).collect()))
        });
        let started = Names::new(&Use::SUB_AGENTS, started.unwrap_or_default());
        let mut rules = vec![tools, Rule::names("sub-agents", place, started).shared()];
        rules.extend(permissions.unasked("unasked tools", &usual));
        let skipped: &[&str] = match standing {
            Standing::Main => &["permissionMode", "background", "isolation"],
            Standing::Subagent => &[],
        };
        rules.extend(Walker::default().keys_but(&CLASSES, std::slice::from_ref(&top), skipped));
        Ok(rules)
    }
}

/// What a subagent's file is run as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Subagent,
    /// The setting `agent` names it.
    Main,
}

/// The rules of a main agent that has every tool.
pub(super) fn unlimited(permissions: &Permissions, top: &Place) -> Rules {
    let all = NameSet::default();
    let tools = Rule::names("tools", top.clone(), Names::by_case(&TOOLS, permissions.cases(&all)));
    let started = Rule::names("sub-agents", top.clone(), Names::new(&Use::SUB_AGENTS, all.clone()));
    [tools.shared(), started.shared()]
        .into_iter()
        .chain(permissions.unasked("unasked tools", &all))
        .collect()
}

/// An agent is given or denied each tool whole, whatever pattern follows the tool's name.
fn usual_tools(frontmatter: &Frontmatter, top: &PlacedValue<'_>, standing: Standing) -> NameSet {
    let allowed = allow_list(frontmatter, top, |entry| (whole_tool(entry), tool_of(entry)));
    let mut deny = vec![deny_list(frontmatter, top, denial)];
    if standing == Standing::Subagent {
        deny.push(main_agent_only(frontmatter, top));
    }
    NameSet { allow: Vec::from_iter(allowed), deny }
}

/// The same file may be the main agent, and a release may enforce its patterns. So a review also
/// compares the lists as they are written.
fn as_written(frontmatter: &Frontmatter, top: &PlacedValue<'_>, permissions: &Permissions) -> Case {
    let allowed = allow_list(frontmatter, top, |entry| {
        (if entry.contains('(') { meaning(entry) } else { whole_tool(entry) }, entry)
    });
    let denied = deny_list(frontmatter, top, |entry| {
        if entry.contains('(') { meaning(entry) } else { denial(entry) }
    });
    let as_written = NameSet { allow: Vec::from_iter(allowed), deny: vec![denied] };
    let mut literal = Case::latent(vec!["literal".to_owned()], permissions.undenied(&as_written));
    literal.condition = ", wherever its list holds as it is written".into();
    literal
}

/// `tools` and the implied tools, if `tools` sets a limit. `read` gives an entry's meaning, and the
/// text that is shown for it.
fn allow_list(
    frontmatter: &Frontmatter,
    top: &PlacedValue<'_>,
    read: fn(&str) -> (Meaning, &str),
) -> Option<Arc<EntryList>> {
    let list = frontmatter.limit()?;
    let place = top.place.at("tools");
    let mut entries = Vec::new();
    for (index, entry) in list.listed() {
        let (meaning, shown) = read(entry);
        entries.push(Entry::new(meaning, shown, item_place(&place, index)));
    }
    entries.extend(implied(frontmatter, top));
    Some(EntryList::new(place, entries))
}

fn deny_list(
    frontmatter: &Frontmatter,
    top: &PlacedValue<'_>,
    read: fn(&str) -> Meaning,
) -> Arc<EntryList> {
    let place = top.place.at("disallowedTools");
    let mut entries = Vec::new();
    for (index, entry) in frontmatter.denials() {
        entries.push(Entry::new(read(entry), tool_of(entry), item_place(&place, index)));
    }
    EntryList::new(place, entries)
}

/// A list that is written as one string has no indexes.
fn item_place(list: &Place, index: Option<usize>) -> Place {
    index.map_or_else(|| list.clone(), |index| list.at(index))
}

/// The tools that Claude Code keeps from a subagent, even if they are listed.
fn main_agent_only(frontmatter: &Frontmatter, top: &PlacedValue<'_>) -> Arc<EntryList> {
    let mode = if frontmatter.limit().is_some() { frontmatter.permission_mode } else { None };
    let entry = |tool: &&str| Entry::new(meaning(tool), *tool, top.place.clone());
    EntryList::new(top.place.clone(), never_given(mode).iter().map(entry).collect())
}

/// The tools that come with a memory or a server, whatever the list says.
fn implied(frontmatter: &Frontmatter, top: &PlacedValue<'_>) -> Vec<Entry> {
    let of_memory = if frontmatter.memory.is_some() { &OF_MEMORY[..] } else { &[] };
    let mut entries: Vec<_> = of_memory
        .iter()
        .map(|tool| Entry::new(meaning(tool), *tool, top.place.at("memory")))
        .collect();
    for item in top.get("mcpServers").iter().flat_map(PlacedValue::items) {
        for server in item.tree.entries().map(|(name, _)| name).chain(item.tree.as_str()) {
            let tools = server_tools(server);
            let shown = server_tools(&Sensitivity::Command.masked(server));
            entries.push(Entry::new(meaning(&format!("{tools}__*")), shown, item.place.clone()));
        }
    }
    entries
}

fn granted(
    key: &str,
    name: &str,
    part: Part,
    noun: &'static str,
    node: &PlacedValue<'_>,
) -> Arc<Rule> {
    // A command or an address may stand in the place of a name.
    let shown = Sensitivity::Command.masked(name);
    let rule = Rule::group(key, part, node.place.clone(), Presence::Grants(noun), Vec::new());
    rule.titled(shown).shared()
}

fn skills(_: &mut Walker, key: &str, node: &PlacedValue<'_>) -> Option<Rule> {
    let list = NameList(node.tree.clone());
    let names: indexmap::IndexSet<_> = list.listed().map(|(_, name)| name).collect();
    let rules = names.into_iter().map(|name| granted(name, name, Skills, "preloaded skill", node));
    Some(Rule::group(key, Skills, node.place.clone(), Presence::Plain, rules.collect()))
}

/// Of two servers with one name, either may count.
fn servers(walker: &mut Walker, key: &str, node: &PlacedValue<'_>) -> Option<Rule> {
    let is_server = |item: &Tree| matches!(item, Tree::String(_) | Tree::Object(_));
    let mut names = std::collections::HashSet::new();
    let mut rules = Vec::new();
    for item in node.items() {
        if let Some(name) = item.tree.as_str() {
            let key = format!("session {name}");
            if names.insert(key.clone()) {
                rules.push(granted(&key, name, McpServers, "MCP server", &item));
            }
        }
        for (name, server) in item.entries() {
            let is_first = names.insert(name.to_owned());
            let key =
                if is_first { name.to_owned() } else { format!("{name} ({})", rules.len() + 1) };
            rules.extend(walker.read(&key, &SERVER, &server));
        }
    }
    if !matches!(node.tree, Tree::Array(items) if items.iter().all(is_server)) {
        rules.push(
            Rule::of_tree("", McpServers, node.place.clone(), Opacity::NotUnderstood, node.tree)
                .shared(),
        );
    }
    Some(Rule::group(key, McpServers, node.place.clone(), Presence::Plain, rules))
}
