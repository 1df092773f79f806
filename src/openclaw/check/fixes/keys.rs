//! The fix for a key that a release does not have.

use indexmap::IndexMap;

use super::grants::may_grant;
use super::{moves, retired, values};
use crate::openclaw::Release;
use crate::openclaw::check::advice::{Step, has_key, move_of};
use crate::openclaw::check::scalars::takes_kind;
use crate::openclaw::check::shape::{Object, Shapes};
use crate::problem::fix::{Action, Change, Way};
use crate::problem::{Fix, words};
use crate::syntax::json;
use crate::value::Tree;

/// A key, and all around it.
pub(in crate::openclaw::check) struct Site<'a> {
    pub(in crate::openclaw::check) config: &'a Tree,
    /// The way to the key's object.
    pub(in crate::openclaw::check) path: &'a [Step],
    pub(in crate::openclaw::check) entries: &'a IndexMap<String, Tree>,
    pub(in crate::openclaw::check) key: &'a str,
    pub(in crate::openclaw::check) value: &'a Tree,
}

pub(in crate::openclaw::check) fn for_key(
    site: &Site<'_>,
    object: &Object,
    release: Release,
) -> Option<Fix> {
    let Site { key, path, .. } = *site;
    if let Some((from, to)) = move_of(key, path, release) {
        return moves::migration(site, from, to);
    }
    if Release::ALL.iter().any(|later| *later > release && has_key(*later, path, key)) {
        return None;
    }
    retired::removal(site, release)
        .or_else(|| misplaced(site))
        .or_else(|| misspelt(site, object, release))
}

/// Keys from guides, and keys that stand in the wrong object.
fn misplaced(site: &Site<'_>) -> Option<Fix> {
    let place = site.path.iter().rfind(|step| **step != Step::Any).map_or("", |step| step.as_str());
    let comment = || Fix::here("make it a comment", Action::CommentOut);
    let guess = |fix: Option<Fix>| Some(fix?.safe_if(false));
    match (place, site.key) {
        (_, key) if key.starts_with("//") => Some(comment()),
        (_, "_comment" | "$comment" | "_note" | "comment") => Some(comment()),
        ("entries", "id") => Some(comment()),
        ("entries" | "list" | "defaults", "thinking") => site.move_here("thinkingDefault"),
        ("identity", "avatarUrl") => site.move_here("avatar"),
        ("tts", "edge") => site.move_to(false, &["providers", "microsoft"]),
        ("tts", key @ ("openai" | "elevenlabs" | "microsoft")) => {
            site.move_to(false, &["providers", key])
        }
        ("search", "maxResults") => site.move_to(false, &["query", "maxResults"]),
        ("", "routing") => Some(moves::routing(site)),
        ("env", key) if site.path.len() == 1 => site.move_to(false, &["vars", key]),
        ("heartbeat", key @ ("showOk" | "showAlerts" | "useIndicator")) => {
            site.move_to(true, &["channels", "defaults", "heartbeatVisibility", key])
        }
        ("bindings", key @ ("channel" | "accountId" | "peer" | "guildId" | "teamId" | "roles")) => {
            guess(site.move_to(false, &["match", key]))
        }
        ("gateway", key @ ("token" | "password")) => guess(site.move_to(false, &["auth", key])),
        ("defaults", "tools") => guess(site.move_to(true, &["tools"])),
        ("defaults", "groupChat") => guess(site.move_to(true, &["messages", "groupChat"])),
        ("tools", "subagents") => guess(site.move_to(true, &["tools", "subagents"])),
        ("", "model") | ("models", "default") if site.path.len() <= 1 => {
            guess(site.move_to(true, &["agents", "defaults", "model"]))
        }
        ("agents", key) if is_agent(site) => guess(site.move_to(false, &["entries", key])),
        ("heartbeat", "enabled") if *site.value == Tree::Bool(false) => {
            guess(site.replace_with("every", &"0m"))
        }
        ("sandbox", "enabled") => {
            let mode = if *site.value == Tree::Bool(false) { "off" } else { "all" };
            guess(site.replace_with("mode", &mode))
        }
        _ => None,
    }
}

/// Some guides put each agent straight under `agents`.
fn is_agent(site: &Site<'_>) -> bool {
    let has = |key: &&str| site.value.get(key).is_some();
    site.path.len() == 1
        && !site.entries.contains_key("list")
        && words::nearest(site.key, ["defaults", "entries", "list"]).is_none()
        && ["model", "workspace", "name", "tools"].iter().any(has)
}

fn misspelt(site: &Site<'_>, object: &Object, release: Release) -> Option<Fix> {
    let key = site.key;
    let has = |key: &&str| object.keys.contains_key(*key);
    let list = list_meant(key).filter(|_| !site.value.items().is_empty());
    // A guess that gave the key a value of the wrong kind would lead only to more guesses.
    let fits = |meant: &&str| {
        let forms = Shapes::of(release).forms(&object.keys[*meant]);
        words::is_respelling(key, meant)
            || words::may_restrict(meant)
            || forms.iter().any(|form| takes_kind(form, site.value))
    };
    let nearest = words::nearest(key, object.keys.keys().map(String::as_str));
    let meant = nearest.filter(fits).or(list.filter(has));
    let path: Vec<_> = site.path.iter().map(|step| step.as_str()).collect();
    match (meant, list) {
        (Some(meant), _) if !site.entries.contains_key(meant) => {
            let grants = may_grant(&[&path[..], &[meant]].concat(), site.value);
            Some(Fix::rename(key, meant).safe_if(words::is_respelling(key, meant) && !grants))
        }
        (Some(meant), _) if words::may_restrict(meant) => {
            Some(site.move_here(meant).filter(|_| !site.value.items().is_empty())?.safe_if(false))
        }
        (None, Some(list)) if has(&"tools") => {
            Some(site.move_to(false, &["tools", list])?.safe_if(false))
        }
        _ if matches!(path[..], ["bindings", _, "match", ..]) => {
            Some(values::without_binding(path.len() - 1))
        }
        _ => (!words::may_restrict(key) && !holds_restriction(site)).then(Fix::removal),
    }
}

/// The list of a tool policy that other programs call so.
fn list_meant(key: &str) -> Option<&'static str> {
    let key = key.to_ascii_lowercase().replace(['_', '-'], "");
    match key.trim_end_matches("tools").trim_end_matches("list") {
        "deny" | "denied" | "block" | "blocked" | "black" | "disallowed" | "disabled"
        | "exclude" => Some("deny"),
        "allow" | "allowed" | "white" | "enabled" | "include" => Some("allow"),
        _ => None,
    }
}

/// A whole policy in the wrong place, or a switch that contradicts its successor, is for its author.
fn holds_restriction(site: &Site<'_>) -> bool {
    let is_contradicted = match (site.key, site.path.last().map(|step| step.as_str())) {
        ("enabled", Some("heartbeat")) => *site.value == Tree::Bool(false),
        ("enabled", Some("sandbox")) => true,
        _ => false,
    };
    is_contradicted || site.value.entries().any(|(key, _)| key == "deny")
}

impl Site<'_> {
    pub(super) fn move_here(&self, key: &str) -> Option<Fix> {
        self.move_to(false, &[key])
    }

    /// Gives it another key and value.
    pub(super) fn replace_with(&self, key: &str, value: &impl serde::Serialize) -> Option<Fix> {
        let new = json::to_string(value);
        if let Some(there) = self.entries.get(key) {
            let is_off = |json: &str| matches!(json, "false" | r#""off""# | r#""0m""#);
            let there = json::to_string(there);
            let is_switch = matches!(key, "enabled" | "every") || self.key == "enabled";
            return (!is_switch || is_off(&new) == is_off(&there)).then(Fix::removal);
        }
        let actions = [Action::Replace(new), Action::Rename(key.to_owned())];
        let steps = actions.map(|action| Way::default().then(action));
        Some(Fix::new(format!("write it as `{key}`"), Change::Steps(steps.into())))
    }
}
