//! What one agent may do, among the public tools and skills.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;

use super::classes::{MANIFEST, name};
use super::judge::ZhinJudge;
use super::skills::Offer;
use super::{FORMAT, Folders};
use crate::access::{
    Access, Case, Entry, EntryList, Meaning, NameSet, Names, Part, Place, PlacedValue, Presence,
    Rule, Rules, Scale, Unset, Use, Walker,
};
use crate::problem::Error;
use crate::read::json;
use crate::value::{Tree, js};
use crate::zhin::contacts::ENTRY_AGENT;
use crate::zhin::spawn::{LOAD_SKILL, MAIN_ONLY};
use crate::zhin::{Manifest, Package, Tool, Workspace};

static TOOLS: Use = Use::tools(own_or_public);
static SKILLS: Use = Use { read: own_or_public, ..Use::SKILLS };

static NEVER_GIVEN: LazyLock<Arc<EntryList>> = LazyLock::new(|| {
    let place = Place::of_file(None);
    EntryList::new(
        place.clone(),
        MAIN_ONLY.map(|tool| Entry::new(name(tool), tool, place.clone())).into(),
    )
});

/// A private name is compared without its agent's id, which is that of the folder.
fn own_or_public(listed: &str) -> Meaning {
    match listed.trim().strip_prefix("agent__").and_then(|rest| rest.split_once("__")) {
        Some((_, own)) => Meaning::name(&format!("agent____{own}")),
        None => name(listed),
    }
}

/// The public tools and skills.
#[derive(Default)]
pub(super) struct PublicOffers {
    tools: Option<Arc<EntryList>>,
    skills: IndexMap<String, Offer>,
    /// All the skills, for the agents that have no list: their names, and their details.
    all_skills: Option<(Arc<EntryList>, Arc<Rule>)>,
}

impl PublicOffers {
    pub(super) fn of(workspace: &Workspace, folders: Folders<'_>) -> Result<Self, Error> {
        let nowhere = Place::of_file(None);
        let mut skills = IndexMap::new();
        for skill in workspace.skills() {
            let folder = folders("skills", skill.id());
            skills.insert(
                skill.id().to_string(),
                Offer::new(skill, name(skill.id()), folder.as_deref())?,
            );
        }
        Ok(Self {
            tools: Some(tools_on_disk(workspace.tools(), &nowhere)),
            all_skills: Some(offered("public skills", skills.values(), &nowhere)),
            skills,
        })
    }

    pub(super) fn main_agent(&self, root: Option<&Path>) -> Option<Access> {
        let tools = self.tools.clone()?;
        let (skills, details) = self.all_skills.clone()?;
        if tools.entries.is_empty() && skills.entries.is_empty() {
            return None;
        }
        let place = Place::of_file(root);
        let all = |key, usage, list| {
            let cases = vec![
                Case::always(NameSet::default()),
                Case::inventory("public", NameSet::only(list)),
            ];
            Rule::names(key, place.clone(), Names::by_case(usage, cases)).shared()
        };
        let rules = vec![all("tools", &TOOLS, tools), all("skills", &SKILLS, skills), details];
        Some(Access::new(FORMAT, "(main)", place, rules).judged_by(ZhinJudge))
    }

    pub(super) fn access(
        &self,
        id: &str,
        manifest: &Manifest,
        package: Option<&Package>,
        file: Option<&Path>,
    ) -> Result<Access, Error> {
        let tree = Tree::Object(json::entries_of(manifest)?);
        let top = PlacedValue::new(&tree, Place::of_file(file));
        let mut rules = vec![self.tools(&top, package).shared()];
        rules.extend(self.skills(&top, package, file.and_then(Path::parent))?);
        rules.extend(contacts(id, &top));
        if id == ENTRY_AGENT {
            rules.extend(remote_peers(&top));
        }
        rules.extend(context_by_role(id, &top));
        rules.extend(Walker::default().keys(&MANIFEST, std::slice::from_ref(&top)));
        Ok(Access::new(FORMAT, id, top.place, rules).judged_by(ZhinJudge))
    }

    fn tools(&self, top: &PlacedValue<'_>, package: Option<&Package>) -> Rule {
        let place = top.place.at("tools");
        let (declared, denied) =
            (list(top, "tools", package), list(top, "disallowed_tools", package));
        let deny: Vec<_> = denied.into_iter().chain([NEVER_GIVEN.clone()]).collect();
        let set = |allow: Vec<Arc<EntryList>>| NameSet { allow, deny: deny.clone() };
        let own = tools_on_disk(package.map_or(&[], Package::tools), &place);
        let limit = declared.as_ref().map(|declared| joined(declared, &own));
        let public =
            self.tools.clone().unwrap_or_else(|| EntryList::new(place.clone(), Vec::new()));
        let mut cases = vec![
            Case::always(set(Vec::from_iter(limit))),
            Case::inventory("own", set(vec![own.clone()])),
            Case::inventory("public", set(declared.iter().cloned().chain([public]).collect())),
        ];
        // Zhin adds an agent's private tools to its list. So an agent that declares no `tools` but
        // has private ones has a list after all, and Zhin limits it to that list as it starts it.
        if declared.is_none() && package.is_some_and(|package| package.tool_list().is_some()) {
            cases.push(Case::when(
                vec!["spawned".to_owned()],
                " as Zhin starts it",
                set(vec![own]),
            ));
        }
        Rule::names("tools", place, Names::by_case(&TOOLS, cases))
    }

    fn skills(
        &self,
        top: &PlacedValue<'_>,
        package: Option<&Package>,
        folder: Option<&Path>,
    ) -> Result<Rules, Error> {
        let (place, declared) = (top.place.at("skills"), list(top, "skills", package));
        let mut private = Vec::new();
        for skill in package.map_or(&[][..], Package::skills) {
            let folder = folder.map(|folder| folder.join("skills").join(skill.id().as_str()));
            private.push(Offer::new(
                skill,
                own_or_public(&skill.listed_name()),
                folder.as_deref(),
            )?);
        }
        let (own, own_details) = offered("own skills", private.iter(), &place);
        let (public, public_details) = match (&declared, &self.all_skills) {
            (None, Some(all)) => all.clone(),
            _ => {
                let names = declared.iter().flat_map(|list| &list.entries);
                offered(
                    "public skills",
                    names.filter_map(|it| self.skills.get(it.shown.trim())),
                    &place,
                )
            }
        };
        // Without this tool an agent loads no skill. Only a private one becomes active by its keywords.
        if let Some(denial) = denial_of(LOAD_SKILL, top)
            && private.is_empty()
        {
            let nothing = NameSet::only(EntryList::new(denial.clone(), Vec::new()));
            return Ok(vec![Rule::names("skills", denial, Names::new(&SKILLS, nothing)).shared()]);
        }
        let allowed = match declared {
            Some(declared) => NameSet::only(joined(&declared, &own)),
            None => NameSet::default(),
        };
        let cases = vec![
            Case::always(allowed),
            Case::inventory("own", NameSet::only(own)),
            Case::inventory("public", NameSet::only(public)),
        ];
        Ok(vec![
            Rule::names("skills", place, Names::by_case(&SKILLS, cases)).shared(),
            own_details,
            public_details,
        ])
    }
}

fn denial_of(tool: &str, top: &PlacedValue<'_>) -> Option<Place> {
    let denials = top.get("disallowed_tools")?;
    let denial = denials.items().find(|it| it.tree.as_str().map(js::trim) == Some(tool))?;
    Some(denial.place)
}

/// `self` counts too, as any contact brings the tools for collaboration.
fn contacts(id: &str, top: &PlacedValue<'_>) -> Option<Arc<Rule>> {
    static CONTACTS: Use = Use { read: name, ..Use::SUB_AGENTS };
    // The entry agent reaches all the others until it lists some.
    static OF_ENTRY_AGENT: Use = Use { unset: Unset::Everything, read: name, ..Use::SUB_AGENTS };
    let node = top.get("collaboration")?.get("contacts")?;
    let usage = if id == ENTRY_AGENT { &OF_ENTRY_AGENT } else { &CONTACTS };
    // Zhin drops `human` here.
    let list = Walker::default().list(usage, &node)?.filtered(|it| js::trim(&it.shown) != "human");
    Some(Rule::names("contacts", node.place, Names::new(usage, NameSet::only(list))).shared())
}

/// Without its lists the entry agent works with all agents of its own host, and with none of another.
fn remote_peers(top: &PlacedValue<'_>) -> Rules {
    let mut rules = Rules::new();
    for key in ["contacts", "accepts_from"] {
        let list = top.get("collaboration").and_then(|it| it.get(key));
        for item in list.iter().flat_map(PlacedValue::items) {
            let name = js::trim(item.tree.as_str().unwrap_or_default());
            if name.starts_with("remote://") {
                let presence = Presence::Grants("remote peer");
                let rule = Rule::group(
                    &format!("{key} {name}"),
                    Part::Network,
                    item.place,
                    presence,
                    Rules::new(),
                );
                rules.push(rule.titled(name).shared());
            }
        }
    }
    rules
}

/// Without `context_mode`, Zhin before `collaboration` went by the role or, for a role that it did not
/// know, by the agent's name.
fn context_by_role(id: &str, top: &PlacedValue<'_>) -> Option<Arc<Rule>> {
    static CONTEXT: Scale = Scale::new(Part::Files, &["fresh", "fork"], Some("fork"));
    const FRESH: [&str; 3] = ["evaluator", "reviewer", "planner"];
    const FORKED: [&str; 4] = ["subtask", "worker", "researcher", "executor"];
    if top.get("context_mode").is_some() {
        return None;
    }
    let role = top.tree.get("role").and_then(Tree::as_str).map_or("", js::trim);
    let is_fresh = FRESH.contains(&role) || !FORKED.contains(&role) && FRESH.contains(&id);
    let (place, mut rules) = (top.place.at("role"), Rules::new());
    if is_fresh {
        rules.push(Rule::level("context by role", place.clone(), CONTEXT.level("fresh")?).shared());
    }
    Some(Rule::group("role", Part::Files, place, Presence::Detail, rules).titled("").shared())
}

/// A list of the manifest's, unless it is empty. Another agent's private name is not this one's.
fn list(top: &PlacedValue<'_>, key: &str, package: Option<&Package>) -> Option<Arc<EntryList>> {
    let node = top.get(key)?;
    if node.tree.items().is_empty() {
        return None;
    }
    let own_start = package.map(|package| format!("agent__{}__", package.id()));
    let entry = |item: PlacedValue<'_>| {
        let listed = item.tree.as_str().unwrap_or_default();
        let is_own = own_start.as_ref().is_none_or(|start| listed.trim().starts_with(start));
        Entry::new(if is_own { own_or_public(listed) } else { name(listed) }, listed, item.place)
    };
    Some(EntryList::new(node.place.clone(), node.items().map(entry).collect()))
}

fn joined(declared: &EntryList, own: &EntryList) -> Arc<EntryList> {
    EntryList::new(declared.place.clone(), [&declared.entries[..], &own.entries].concat())
}

fn tools_on_disk(tools: &[Tool], place: &Place) -> Arc<EntryList> {
    let entry = |tool: &Tool| {
        let listed = tool.listed_name();
        Entry::new(own_or_public(&listed), listed, Place::of_file(Some(tool.module())))
    };
    EntryList::of_layer(1, place.clone(), tools.iter().map(entry).collect())
}

fn offered<'a>(
    key: &str,
    skills: impl Iterator<Item = &'a Offer>,
    place: &Place,
) -> (Arc<EntryList>, Arc<Rule>) {
    let (entries, details) =
        skills.map(|skill| (skill.entry.clone(), skill.details.clone())).unzip();
    let details = Rule::group(key, Part::Skills, place.clone(), Presence::Plain, details);
    (EntryList::new(place.clone(), entries), details.titled("skills").shared())
}
