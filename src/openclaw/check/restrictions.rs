//! Tool lists that do not do what they seem to. No message quotes an entry, as a variable may have
//! put a secret there.

use std::collections::{HashMap, HashSet};

use crate::openclaw::Release;
use crate::openclaw::policy::{Miss, Speller};
use crate::openclaw::variables::holds_variable;
use crate::problem::fix::{Action, END, TextChange, Way};
use crate::problem::{Code, Context, Fix, Problem};
use crate::syntax::json;
use crate::value::{Tree, js};

/// Warns of every tool list in a whole config, whose own variables are filled in.
pub(super) fn check(config: &Tree, release: Release, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    let lists = ListChecker { release, speller: Speller::new(release), added: added_names(config) };
    each_policy(config, cx, &|policy, place, cx| lists.policy(policy, place, cx));
}

/// For a config of an earlier release: warns of the patterns that denied a tool by its former name.
pub(super) fn check_former_patterns(config: &Tree, release: Release, cx: &mut Context) {
    each_policy(config, cx, &|policy, _, cx| {
        let denials = items(policy, "deny");
        let covers =
            |entry: &Tree, tool| entry.as_str().is_some_and(|it| release.entry_covers(it, tool));
        for (former, tool) in release.other_names() {
            let is_pattern = |entry: &Tree| entry.as_str().is_some_and(|it| it.contains('*'));
            let found = denials.iter().position(|it| is_pattern(it) && covers(it, former));
            if let Some(index) = found
                && !denials.iter().any(|it| covers(it, tool))
            {
                cx.warn(|| renamed_denial(former, tool).at("deny").at(index));
            }
        }
    });
}

type PolicyVisitor<'a> = &'a dyn Fn(&Tree, PolicyKind, &mut Context);

fn each_policy(config: &Tree, cx: &mut Context, visit: PolicyVisitor<'_>) {
    within(config, &["tools"], cx, &|tools, cx| in_tools(tools, cx, visit));
    for roster in ["entries", "list"] {
        within(config, &["agents", roster, ANY, "tools"], cx, &|it, cx| in_tools(it, cx, visit));
    }
    within(config, &["channels"], cx, &|channels, cx| in_channel(channels, cx, visit));
    within(config, &["gateway", "tools"], cx, &|it, cx| visit(it, PolicyKind::Gateway, cx));
}

fn in_tools(tools: &Tree, cx: &mut Context, visit: PolicyVisitor<'_>) {
    let nested: [(&[&str], PolicyKind); 5] = [
        (&[], PolicyKind::Ordinary),
        (&["byProvider", ANY], PolicyKind::Ordinary),
        (&["toolsBySender", ANY], PolicyKind::Ordinary),
        (&["sandbox", "tools"], PolicyKind::Sandbox),
        (&["subagents", "tools"], PolicyKind::Ordinary),
    ];
    for (path, place) in nested {
        within(tools, path, cx, &|policy, cx| visit(policy, place, cx));
    }
}

/// Each channel nests its accounts, groups and topics in its own way.
fn in_channel(settings: &Tree, cx: &mut Context, visit: PolicyVisitor<'_>) {
    for path in [&["tools"][..], &["toolsBySender", ANY]] {
        within(settings, path, cx, &|policy, cx| visit(policy, PolicyKind::Ordinary, cx));
    }
    within(settings, &[ANY], cx, &|inner, cx| in_channel(inner, cx, visit));
}

/// In a path, every key or index.
const ANY: &str = "*";

fn within(tree: &Tree, path: &[&str], cx: &mut Context, visit: &dyn Fn(&Tree, &mut Context)) {
    match (path, tree) {
        ([], _) => visit(tree, cx),
        ([ANY, rest @ ..], Tree::Object(entries)) => {
            for (key, value) in entries {
                cx.within(key, |cx| within(value, rest, cx, visit));
            }
        }
        ([ANY, rest @ ..], Tree::Array(items)) => {
            for (index, item) in items.iter().enumerate() {
                cx.within(index, |cx| within(item, rest, cx, visit));
            }
        }
        ([key, rest @ ..], _) => {
            if let Some(value) = tree.get(key) {
                cx.within(key, |cx| within(value, rest, cx, visit));
            }
        }
    }
}

/// The plugins, MCP servers and channels that the config names, each of which may name tools.
fn added_names(config: &Tree) -> HashSet<String> {
    let section = |name, key| config.get(name).and_then(|section| section.get(key));
    let sources = [
        section("plugins", "entries"),
        section("plugins", "installs"),
        section("plugins", "allow"),
        section("mcp", "servers"),
        config.get("channels"),
    ];
    let mut names = Vec::new();
    for source in sources.into_iter().flatten() {
        match source {
            Tree::Object(entries) => names.extend(entries.keys().map(String::as_str)),
            Tree::Array(items) => names.extend(items.iter().filter_map(Tree::as_str)),
            _ => {}
        }
    }
    names.into_iter().map(|name| js::trim(name).to_lowercase().replace('-', "_")).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum PolicyKind {
    Ordinary,
    Sandbox,
    /// The tools that HTTP callers get. Its `allow` only lifts built-in denials.
    Gateway,
}

struct ListChecker {
    release: Release,
    speller: Speller,
    added: HashSet<String>,
}

impl ListChecker {
    fn policy(&self, policy: &Tree, place: PolicyKind, cx: &mut Context) {
        self.denials(items(policy, "deny"), place, cx);
        for key in ["allow", "alsoAllow"] {
            for (index, miss) in self.misses(items(policy, key)) {
                // A list that is shared with another product allows nothing more by that.
                if !matches!(miss, Miss::OtherName(_) | Miss::Renamed { .. }) {
                    cx.warn(|| {
                        problem(&miss, &items(policy, key)[index], "allow").at(key).at(index)
                    });
                }
            }
        }
        if place != PolicyKind::Gateway {
            empty_allow(policy, cx);
        }
    }

    fn denials(&self, entries: &[Tree], place: PolicyKind, cx: &mut Context) {
        let mut known_denials = HashMap::new();
        let mut is_denied = |tool: &'static str| {
            let mut entries = entries.iter().filter_map(Tree::as_str);
            let search = || entries.any(|entry| self.release.entry_covers(entry, tool));
            *known_denials.entry(tool).or_insert_with(search)
        };
        for (index, miss) in self.misses(entries) {
            match (&miss, place) {
                (Miss::Renamed { tool, .. }, _) if is_denied(tool) => {}
                // A sandbox still takes `image` for it.
                (Miss::Renamed { tool: "view_image", .. }, PolicyKind::Sandbox) => {}
                // OpenClaw's own list for the gateway has such names, and people copy it.
                (Miss::OtherName(_), PolicyKind::Gateway) => {}

                (Miss::OtherName(tool), _) if is_denied(tool) => {}
                (Miss::Renamed { former, tool }, _) => {
                    cx.warn(|| renamed_denial(former, tool).at("deny").at(index))
                }
                _ => cx.warn(|| problem(&miss, &entries[index], "deny").at("deny").at(index)),
            }
        }
    }

    fn misses<'a>(&'a self, entries: &'a [Tree]) -> impl Iterator<Item = (usize, Miss)> {
        entries.iter().enumerate().filter_map(|(index, entry)| {
            let entry = entry.as_str().filter(|it| !holds_variable(it) && !self.is_added(it))?;
            Some((index, self.speller.miss(entry)?))
        })
    }

    fn is_added(&self, entry: &str) -> bool {
        self.added.contains(&js::trim(entry).to_lowercase().replace('-', "_"))
    }
}

fn items<'a>(policy: &'a Tree, key: &str) -> &'a [Tree] {
    match policy.get(key) {
        Some(Tree::Array(items)) => items,
        _ => &[],
    }
}

fn problem(miss: &Miss, entry: &Tree, verb: &str) -> Problem {
    let entry = entry.as_str().unwrap_or_default();
    let fix = match miss {
        Miss::Slip(meant) | Miss::OtherName(meant) => Some(Fix::respell(entry, meant).guess()),
        Miss::Joined => Some(split(entry)),
        _ => None,
    };
    let (message, help) = match miss {
        Miss::Slip(meant) | Miss::OtherName(meant) | Miss::Renamed { tool: meant, .. } => (
            format!("this does not {verb} `{meant}`"),
            format!("write `{meant}`, unless a plugin has a tool of this name"),
        ),
        Miss::Pattern(tool) => (
            format!("this pattern does not {verb} `{tool}`"),
            "`*` stands for any text, and every other character for itself".to_owned(),
        ),
        Miss::UnknownGroup => (
            format!("there is no such group, so this does not {verb} anything"),
            "write a whole name, such as `group:fs`, `group:runtime` or `group:web`".to_owned(),
        ),
        Miss::NoVariable => (
            format!("OpenClaw does not fill this in, so it does not {verb} anything"),
            "a variable is `${NAME}`, in capitals and with no default".to_owned(),
        ),
        Miss::Joined => (
            format!("this is read as one name, so it does not {verb} anything"),
            "give each tool a string of its own".to_owned(),
        ),
    };
    Problem::new(Code::UNKNOWN_REFERENCE, message).with_help(help).with_optional_fix(fix)
}

/// The former name stays, as a plugin may have a tool of that name.
fn renamed_denial(former: &str, tool: &str) -> Problem {
    let step = Way::new(1, [END]).with(Action::Insert(json::to_string(&tool)));
    Problem::new(Code::UNKNOWN_REFERENCE, format!("this does not deny `{tool}`"))
        .with_help(format!("add `{tool}`, which another release calls `{former}`"))
        .with_fix(
            Fix::new(format!("deny `{tool}` too"), TextChange::Steps(vec![step])).into_migration(),
        )
}

fn split(entry: &str) -> Fix {
    let names = entry.split([',', ' ', ';', '|', '，', '、']).filter(|name| !name.is_empty());
    let added = names.map(|name| Way::new(1, [END]).with(Action::Insert(json::to_string(&name))));
    let steps = added.chain([Way::default().with(Action::Remove)]).collect();
    Fix::new("give each name a string of its own", TextChange::Steps(steps)).guess()
}

fn empty_allow(policy: &Tree, cx: &mut Context) {
    let is = |entry: &Tree, text| entry.as_str().map(js::trim) == Some(text);
    let Some(Tree::Array(allow)) = policy.get("allow") else { return };
    let is_empty = allow.iter().all(|entry| is(entry, "")) && items(policy, "alsoAllow").is_empty();
    // A variable may be the `*` that denies everything.
    let may_deny_all = |entry: &Tree| is(entry, "*") || entry.as_str().is_some_and(holds_variable);
    if is_empty && !items(policy, "deny").iter().any(may_deny_all) {
        cx.warn(|| {
            Problem::new(Code::EMPTY_ALLOW, "an empty `allow` permits every tool")
                .with_help("to permit none, write `deny: [\"*\"]`")
                .at("allow")
        });
    }
}
