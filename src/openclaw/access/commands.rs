//! Which commands an agent may run on the host, and which need approval.

use std::sync::Arc;

use super::classes::ELEVATED;
use crate::access::Part::Sandbox;
use crate::access::{
    Case, Entry, EntryList, Meaning, NameSet, Names, Opacity, Place, PlacedValue, Presence, Rule,
    Rules, Scale, Unset, Use, Walker, inner,
};
use crate::openclaw::variables::holds_variable;
use crate::value::Tree;

static LISTED: Scale = Scale::new(Sandbox, &["refused", "asked", "run"], Some("run"));
static OTHERS: Scale =
    Scale::new(Sandbox, &["refused", "asked", "auto-reviewed", "run"], Some("run"));

/// What becomes of a command that is on the allowlist, and of any other. `levels` are the agent's
/// `tools.exec` and the top-level one, and `own` is where the first would stand.
pub(super) fn exec(levels: &[PlacedValue<'_>], own: &Place) -> Rules {
    let (mut security, mut ask, mut is_automatic) = ("full", "off", false);
    let mut place = own.clone();
    // The agent's own settings override the top-level ones, and so are applied last. OpenClaw
    // refuses `mode` beside `security` or `ask`, so a level has one form or the other.
    for level in levels.iter().rev() {
        let word = |key| level.tree.get(key).and_then(Tree::as_str);
        if ["mode", "security", "ask"].into_iter().all(|key| word(key).is_none()) {
            continue;
        }
        (security, ask) = match word("mode") {
            Some("ask" | "auto") => ("allowlist", "on-miss"),
            Some(mode) => (mode, "off"),
            None => (word("security").unwrap_or(security), word("ask").unwrap_or(ask)),
        };
        (is_automatic, place) = (word("mode") == Some("auto"), level.place.clone());
    }
    let (listed, others) = match (security, ask) {
        ("deny", _) => ("refused", "refused"),
        ("allowlist" | "full", "always") => ("asked", "asked"),
        ("allowlist", "off") => ("run", "refused"),
        ("allowlist", "on-miss") => ("run", if is_automatic { "auto-reviewed" } else { "asked" }),
        ("full", "off" | "on-miss") => ("run", "run"),
        // A variable without a value.
        _ => {
            let spelling = format!("{security} {ask}");
            return vec![
                Rule::opaque("exec policy", Sandbox, place, Opacity::Unread, spelling).shared(),
            ];
        }
    };
    let rule = |title, scale: &'static Scale, word| {
        Some(Rule::level(title, place.clone(), scale.level(word)?).shared())
    };
    let mut rules = Rules::new();
    rules.extend(rule("exec of listed commands", &LISTED, listed));
    rules.extend(rule("exec of other commands", &OTHERS, others));
    rules
}

static HOSTS: Use = Use {
    part: Sandbox,
    verb: "run commands on",
    anything: "run commands on the gateway or a node",
    unset: Unset::Everything,
    read: Meaning::name,
};

/// Where commands run, which `tools.exec.host` and the sandbox's `mode` decide together. There is no
/// rule for what holds with neither: the gateway, or any node that a call picks.
pub(super) fn hosts(
    host: Option<PlacedValue<'_>>,
    mode: Option<PlacedValue<'_>>,
) -> Option<Arc<Rule>> {
    let word = |node: &Option<PlacedValue<'_>>, unset: &str| {
        node.as_ref().and_then(|it| it.tree.as_str()).unwrap_or(unset).to_owned()
    };
    let (host_word, mode_word) = (word(&host, "auto"), word(&mode, "off"));
    if host_word == "auto" && mode_word == "off" {
        return None;
    }
    let place = host.or(mode)?.place;
    if holds_variable(&host_word) {
        return Some(
            Rule::opaque("exec host", Sandbox, place, Opacity::Unread, host_word).shared(),
        );
    }
    let reach = |is_sandboxed: bool| {
        // What runs on the gateway can reach all that a sandbox there can.
        let names: &[&str] = match (host_word.as_str(), is_sandboxed) {
            ("gateway", _) => &["gateway", "sandbox"],
            ("node", _) => &["node"],
            (_, true) => &["sandbox"],
            // A command that is pinned to a sandbox fails where there is none.
            ("sandbox", false) => &[],
            (_, false) => return NameSet::default(),
        };
        let entries =
            names.iter().map(|name| Entry::new(Meaning::name(name), *name, place.clone()));
        NameSet::only(EntryList::new(place.clone(), entries.collect()))
    };
    let cases = vec![
        Case::always(reach(mode_word == "all")),
        Case::when(
            vec!["other".to_owned()],
            " outside its main session",
            reach(mode_word != "off"),
        ),
    ];
    Some(Rule::names("exec hosts", place.clone(), Names::by_case(&HOSTS, cases)).shared())
}

/// Running commands outside the sandbox. `levels` are the agent's `tools.elevated` and the
/// top-level one, and both must allow it.
pub(super) fn elevated(levels: &[PlacedValue<'_>], own: &Place, walker: &mut Walker) -> Arc<Rule> {
    static ENABLED: Scale = Scale::granting(Sandbox, Some("true"));
    let off = inner(levels, "enabled").into_iter().find(|it| *it.tree == Tree::Bool(false));
    let (level, place) = match off {
        Some(off) => (ENABLED.level("false"), off.place),
        None => (ENABLED.level("true"), own.at("enabled")),
    };
    let mut rules =
        Rules::from_iter(level.map(|level| Rule::level("enabled", place, level).shared()));
    for level in levels {
        let Some(senders) = level.get("allowFrom") else { continue };
        let senders = Vec::from_iter(walker.read_key(&ELEVATED, "allowFrom", &[senders]));
        // The agent's own list can only narrow the top-level one.
        let (key, presence) =
            if level.is_shared { ("shared", Presence::Plain) } else { ("own", Presence::Limits) };
        let title = if level.is_shared { "" } else { "(its own senders)" };
        rules.push(
            Rule::group(key, Sandbox, level.place.at("allowFrom"), presence, senders)
                .titled(title)
                .shared(),
        );
    }
    Rule::group("elevated", Sandbox, own.clone(), Presence::Plain, rules)
        .titled("tools.elevated")
        .shared()
}

/// Whether any of `levels` of `tools.exec` holds commands back.
pub(super) fn are_guarded(levels: &[PlacedValue<'_>]) -> bool {
    let is_set = |&(key, open): &(&str, &str)| {
        inner(levels, key).iter().any(|node| node.tree.as_str() != Some(open))
    };
    [("mode", "full"), ("security", "full"), ("ask", "off")].iter().any(is_set)
}
