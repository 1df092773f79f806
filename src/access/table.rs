//! A team as a Markdown table, with a row for each agent.

use indexmap::IndexSet;

use super::level::Level;
use super::rule::Value;
use super::summary::gravest_first;
use super::{Access, Member, Part, Presence, Rule, Team, Unit, wording};
use crate::secret::masked_key;

/// How many names a cell has.
const MAX_NAMED: usize = 6;

const LISTED: [(&str, Part); 5] = [
    ("Tools", Part::Tools),
    ("Runtime methods", Part::RuntimeMethods),
    ("Skills", Part::Skills),
    ("MCP servers", Part::McpServers),
    ("Sub-agents", Part::SubAgents),
];

impl Team {
    /// A Markdown table with a row for each agent, as an overview: a cell names six things at most, the gravest first,
    /// an empty cell means none, and a column that would be empty is left out. Whatever comes from the files is in code spans, and shows no secret.
    pub fn to_markdown(&self) -> String {
        let mut headings = vec!["Agent", "Folder", "Parent"];
        headings.extend(LISTED.map(|(heading, _)| heading));
        headings.push("Other settings");
        let mut rows = Vec::new();
        for unit in &self.units {
            rows.extend(unit.members.iter().map(|member| row(member, unit, self.units.len() > 1)));
        }
        let is_used =
            |column: &usize| *column == 0 || rows.iter().any(|row| !row[*column].is_empty());
        let columns: Vec<_> = (0..headings.len()).filter(is_used).collect();
        let line = |cell: &dyn Fn(usize) -> String| {
            format!("| {} |\n", Vec::from_iter(columns.iter().map(|&it| cell(it))).join(" | "))
        };
        let mut text = line(&|column| headings[column].to_owned()) + &line(&|_| "---".to_owned());
        for row in &rows {
            // Renderers disagree on a backslash before an escaped `|`.
            text += &line(&|column| row[column].replace("\\|", "\\\\u{7c}").replace('|', "\\|"));
        }
        text
    }
}

fn row(member: &Member, unit: &Unit, shows_folder: bool) -> Vec<String> {
    let access = &member.access;
    let folder = if shows_folder {
        wording::quote(&crate::fs::or_current(&unit.home).to_string_lossy())
    } else {
        String::new()
    };
    let parent = member.parent.map(|parent| wording::quote(unit.members[parent].access.agent()));
    let mut cells = vec![wording::quote(access.agent()), folder, parent.unwrap_or_default()];
    cells.extend(LISTED.map(|(_, part)| cell(access, part)));
    let mut others = Vec::new();
    access.rules.iter().for_each(|rule| add_settings(rule, &mut Vec::new(), &mut others));
    // What confines an agent, or frees it, comes first.
    others.sort_by_key(|(part, _)| *part != Part::Sandbox);
    cells.push(listed(&others.into_iter().map(|(_, setting)| setting).collect()));
    cells
}

fn cell(access: &Access, part: Part) -> String {
    let (mut names, mut denied, mut is_open) = (IndexSet::new(), IndexSet::new(), false);
    let lists = access
        .rules
        .iter()
        .filter(|rule| rule.part == part)
        .filter_map(|rule| Some((rule, rule.as_names()?)));
    let has_list = lists.clone().next().is_some();
    for (index, (rule, list)) in lists.enumerate() {
        // A further list only details the first, or takes names away from it.
        if index == 0 {
            let Some(shown) = gravest_first(rule, list) else {
                return "too intricate to list".to_owned();
            };
            is_open = shown.contains(&None);
            names.extend(shown.into_iter().flatten());
        }
        let denials =
            list.usual().into_iter().flat_map(|set| &set.deny).flat_map(|list| &list.entries);
        denied.extend(denials.filter(|it| !it.place.is_top()).map(|it| it.shown.to_string()));
    }
    access.rules.iter().for_each(|rule| add_granted(rule, part, &mut names));
    names.retain(|name| !denied.contains(name));
    let mut text = if is_open { "**any**".to_owned() } else { listed(&names) };
    if !text.is_empty() && !denied.is_empty() {
        text += &format!("; not {}", listed(&denied));
    }
    if access.doubt_of(part).is_some() {
        text += if text.is_empty() { "not known" } else { "; partly not known" };
    }
    if text.is_empty() && part == Part::Tools && has_list {
        text += "none";
    }
    text
}

fn listed(names: &IndexSet<String>) -> String {
    let mut shown: Vec<_> = names.iter().take(MAX_NAMED).map(|name| wording::quote(name)).collect();
    if names.len() > MAX_NAMED {
        shown.push(format!("and {} more", names.len() - MAX_NAMED));
    }
    shown.join(", ")
}

/// The things that are granted one by one, such as servers.
fn add_granted(rule: &Rule, part: Part, names: &mut IndexSet<String>) {
    match &rule.value {
        Value::Group(Presence::Plain, _) => {
            rule.children().for_each(|it| add_granted(it, part, names))
        }
        Value::Group(Presence::Grants(_) | Presence::Brings(_), _)
            if rule.part == part && part != Part::Tools =>
        {
            names.insert(masked_key(&rule.title).into_owned());
        }
        _ => {}
    }
}

/// What the agent's files set in the parts that have no column: a step with its word, and anything else by its
/// outermost key.
fn add_settings<'a>(rule: &'a Rule, keys: &mut Vec<&'a str>, settings: &mut Vec<(Part, String)>) {
    let depth = keys.len();
    if !rule.title.is_empty() {
        keys.push(&rule.title);
    }
    match &rule.value {
        Value::Group(Presence::Plain | Presence::Detail, _) => {
            rule.children().for_each(|it| add_settings(it, keys, settings))
        }
        Value::Level(level) if level.is_default() => {}
        _ if LISTED.iter().any(|(_, part)| *part == rule.part) => {}
        Value::Level(Level { word: Some(word), .. }) => {
            let keys = Vec::from_iter(keys.iter().map(|key| masked_key(key)));
            settings.push((rule.part, format!("{}: {word}", keys.join("."))));
        }
        _ => settings.extend(keys.first().map(|key| (rule.part, masked_key(key).into_owned()))),
    }
    keys.truncate(depth);
}

/// Whether no list limits whom it may start.
pub(super) fn may_start_any(access: &Access) -> bool {
    let mut lists = access.rules.iter().filter(|rule| rule.part == Part::SubAgents);
    let shown = lists.find_map(|rule| gravest_first(rule, rule.as_names()?));
    shown.is_some_and(|names| names.contains(&None))
}
