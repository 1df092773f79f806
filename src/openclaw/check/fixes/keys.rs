//! The fix for a key that a release does not have.

use indexmap::IndexMap;

use super::{moves, retired};
use crate::openclaw::Release;
use crate::openclaw::check::advice::{Step, has_key, move_of};
use crate::openclaw::check::shape::Object;
use crate::problem::fix::{Action, Change, Way};
use crate::problem::{Fix, words};
use crate::value::Tree;

/// The keys that grant, so that to make one work is never safe.
const GRANTING: [&str; 6] =
    ["alsoAllow", "allowAgents", "allowFrom", "elevated", "binds", "ownerAllowFrom"];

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
    retired::removal(site, release).or_else(|| misplaced(site)).or_else(|| misspelt(site, object))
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
        ("sandbox", "enabled") => {
            let mode = if *site.value == Tree::Bool(false) { "off" } else { "all" };
            guess(site.replace_with("mode", &mode))
        }
        _ => None,
    }
}

fn misspelt(site: &Site<'_>, object: &Object) -> Option<Fix> {
    let key = site.key;
    let has = |key: &&str| object.keys.contains_key(*key);
    let list = list_meant(key).filter(|_| !site.value.items().is_empty());
    let meant = words::nearest(key, object.keys.keys().map(String::as_str)).or(list.filter(has));
    match (meant, list) {
        (Some(meant), _) if !site.entries.contains_key(meant) => {
            let grants = GRANTING.contains(&meant) || meant.starts_with("dangerously");
            Some(Fix::rename(key, meant).safe_if(words::is_respelling(key, meant) && !grants))
        }
        (Some(meant), _) if words::may_restrict(meant) => {
            Some(site.move_here(meant).filter(|_| !site.value.items().is_empty())?.safe_if(false))
        }
        (None, Some(list)) if has(&"tools") => {
            Some(site.move_to(false, &["tools", list])?.safe_if(false))
        }
        _ => (!words::may_restrict(key) && !holds_restriction(site.value)).then(Fix::removal),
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

/// A whole policy in the wrong place is for its author to move.
fn holds_restriction(value: &Tree) -> bool {
    value.entries().any(|(key, _)| key == "deny")
}

impl Site<'_> {
    pub(super) fn move_here(&self, key: &str) -> Option<Fix> {
        self.move_to(false, &[key])
    }

    /// Gives it another key and value.
    pub(super) fn replace_with(&self, key: &str, value: &impl serde::Serialize) -> Option<Fix> {
        if self.entries.contains_key(key) {
            return Some(Fix::removal());
        }
        let actions = [
            Action::Replace(crate::syntax::json::to_string(value)),
            Action::Rename(key.to_owned()),
        ];
        let steps = actions.map(|action| Way::default().then(action));
        Some(Fix::new(format!("write it as `{key}`"), Change::Steps(steps.into())))
    }
}
