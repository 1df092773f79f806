//! What a new agent may do, in one sentence that starts with the gravest.

use std::sync::Arc;

use super::rule::{Opaque, Value};
use super::{Access, EntryList, NameSet, Names, Opacity, Part, Presence, Rule, wording};

const MAX_SAID: usize = 5;

/// The tools that run commands, write files or reach the network, in any format.
#[rustfmt::skip]
const GRAVE_TOOLS: [&str; 10] = [
    "bash", "exec", "shell", "powershell", "process", "write", "edit", "apply_patch", "webfetch", "web_fetch",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gravity {
    /// It is less confined, or less often asked about, than it could be.
    Unconfined,
    Tools,
    /// Servers, hooks and runtime methods.
    RunsCode,
    Reach,
    Other,
}

/// Follows the agent's name.
pub(super) fn of_new(access: &Access) -> String {
    let mut summary = Summary { access, titles: Vec::new(), said: Vec::new(), listed: Vec::new() };
    summary.add_rules(&access.rules);
    let mut said = summary.said;
    if said.is_empty() {
        return "is new, and is granted nothing".to_owned();
    }
    said.sort_by_key(|(gravity, _)| *gravity);
    let mut phrases: Vec<_> = said.iter().take(MAX_SAID).map(|(_, it)| it.clone()).collect();
    if said.len() > MAX_SAID {
        phrases.push(format!("and {} more", said.len() - MAX_SAID));
    }
    format!("is new: it {}", phrases.join("; "))
}

struct Summary<'a> {
    access: &'a Access,
    titles: Vec<&'a str>,
    said: Vec<(Gravity, String)>,
    /// The parts of which a list has been said.
    listed: Vec<Part>,
}

impl<'a> Summary<'a> {
    fn add_rules(&mut self, rules: &'a [Arc<Rule>]) {
        for rule in rules {
            // What a project's settings give to every agent does not come with this one.
            let origin = rule.place.origin();
            if origin.owner.is_none()
                && origin.file.is_some()
                && origin.file.as_deref() != self.access.file()
            {
                continue;
            }
            self.titles.push(&rule.title);
            self.add_rule(rule);
            self.titles.pop();
        }
    }

    fn add_rule(&mut self, rule: &'a Rule) {
        let (mut gravity, path) = (gravity_of(rule.part), wording::path(&self.titles));
        let phrase = match &rule.value {
            // A further list of one part only details the first.
            Value::Names(_) if self.listed.contains(&rule.part) && rule.part == Part::Tools => None,
            Value::Names(names) => {
                self.listed.push(rule.part);
                doing(rule, names).map(|doing| format!("may {doing}"))
            }
            Value::Group(Presence::Plain | Presence::Detail | Presence::Unordered, rules) => {
                return self.add_rules(rules);
            }
            // What a whole config sets is no more this agent's than any other's.
            _ if !rule
                .place
                .pointer()
                .as_str()
                .starts_with(self.access.place.pointer().as_str()) =>
            {
                None
            }
            Value::Level(level) if !level.is_above_least() || level.is_default() => None,
            Value::Level(level) => {
                if rule.part == Part::Sandbox && level.is_top() {
                    gravity = Gravity::Unconfined;
                }
                level.word.map(|word| format!("has {path} at `{word}`"))
            }
            Value::Opaque(Opaque { kind: Opacity::Plain, spelling }) => Some(format!(
                "has {path} at {}",
                wording::quote(spelling.expose().trim_matches('"'))
            )),
            Value::Opaque(_) => Some(format!("sets {path}")),
            Value::Group(
                Presence::Grants(noun) | Presence::Brings(noun) | Presence::Claims(noun),
                _,
            ) => Some(format!("has {}", wording::thing(noun, &self.titles))),
            Value::Group(Presence::Limits | Presence::Asks | Presence::Caveat, _) => None,
        };
        self.said.extend(phrase.map(|phrase| (gravity, phrase)));
    }
}

fn gravity_of(part: Part) -> Gravity {
    match part {
        Part::Tools => Gravity::Tools,
        Part::McpServers | Part::Sandbox | Part::RuntimeMethods => Gravity::RunsCode,
        Part::Credentials | Part::Network | Part::Files | Part::Callers => Gravity::Reach,
        _ => Gravity::Other,
    }
}

/// The names of the usual case. `None` among them stands for all.
pub(super) fn gravest_first(rule: &Rule, names: &Names) -> Option<Vec<Option<String>>> {
    let all = names
        .usual()?
        .beyond(&NameSet::only(EntryList::new(rule.place.clone(), Vec::new())))
        .ok()?;
    let mut shown: Vec<_> = all.into_iter().map(|surplus| surplus.shown).collect();
    shown.sort_by_key(|name| {
        let tool = name.as_deref().and_then(|it| it.split('(').next()).unwrap_or_default();
        GRAVE_TOOLS.iter().position(|it| it.eq_ignore_ascii_case(tool)).unwrap_or(GRAVE_TOOLS.len())
    });
    Some(shown)
}

/// Completes "may …", for the usual case.
fn doing(rule: &Rule, names: &Names) -> Option<String> {
    let (set, shown) = (names.usual()?, gravest_first(rule, names)?);
    if shown.is_empty() || names.is_filter {
        return None;
    }
    let has_denials = set.deny.iter().flat_map(|list| &list.entries).any(|it| !it.place.is_top());
    let ending = if shown.contains(&None) && has_denials { " that is not denied" } else { "" };
    Some(wording::doing(names.usage, &shown, None) + ending)
}
