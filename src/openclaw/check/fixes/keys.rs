//! The fix for a key that a release does not have.

use super::moves::PathStart::{OwnObject, TopOfFile};
use super::{Site, moves, retired, values};
use crate::openclaw::Release;
use crate::openclaw::check::advice::{PathSegment, has_key, move_of};
use crate::openclaw::check::scalars::takes_kind;
use crate::openclaw::check::shape::{ObjectShape, Shape, Shapes};
use crate::problem::fix::{Action, TextChange, Way};
use crate::problem::{Fix, words};
use crate::syntax::json;
use crate::value::Tree;

pub(in crate::openclaw::check) fn for_key(
    site: &Site<'_>,
    object: &ObjectShape,
    release: Release,
) -> Option<Fix> {
    let Site { key, path, .. } = *site;
    if let Some((from, to)) = move_of(key, path, release) {
        let fix = moves::migration(site, from, to)?;
        return Some(if retired::was_in_force(site, release) { fix.into_migration() } else { fix });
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
    let place =
        site.path.iter().rfind(|step| **step != PathSegment::Any).map_or("", |step| step.as_str());
    let comment = || Fix::here("make it a comment", Action::CommentOut);
    let guess = |fix: Option<Fix>| Some(fix?.guess());
    match (place, site.key) {
        (_, key) if key.starts_with("//") => Some(comment()),
        (_, "_comment" | "$comment" | "_note" | "comment") => Some(comment()),
        ("entries", "id") if site.path.first() == Some(&PathSegment::Key("agents")) => {
            Some(comment())
        }
        ("list", "agentId") if !site.entries.contains_key("id") => guess(site.move_here("id")),
        ("entries" | "list" | "defaults", "thinking") => site.move_here("thinkingDefault"),
        ("identity", "avatarUrl") => site.move_here("avatar"),
        ("tts", "edge") => site.move_to(OwnObject, &["providers", "microsoft"]),
        ("tts", key @ ("openai" | "elevenlabs" | "microsoft")) => {
            site.move_to(OwnObject, &["providers", key])
        }
        ("search", "maxResults") => site.move_to(OwnObject, &["query", "maxResults"]),
        ("", "routing") => Some(moves::routing(site)),
        ("env", key) if site.path.len() == 1 => site.move_to(OwnObject, &["vars", key]),
        ("heartbeat", key @ ("showOk" | "showAlerts" | "useIndicator")) => {
            site.move_to(TopOfFile, &["channels", "defaults", "heartbeatVisibility", key])
        }
        ("bindings", key @ ("channel" | "accountId" | "peer" | "guildId" | "teamId" | "roles")) => {
            guess(site.move_to(OwnObject, &["match", key]))
        }
        ("bindings", "agent") => guess(site.move_here("agentId")),
        ("match", "agentId") => {
            let to = Way::new(2, ["agentId"]);
            Some(Fix::here("move it out of `match`", Action::Move(to)).guess())
        }
        ("gateway", key @ ("token" | "password")) => guess(site.move_to(OwnObject, &["auth", key])),
        ("defaults", "tools") => guess(site.move_to(TopOfFile, &["tools"])),
        ("defaults", "groupChat") => guess(site.move_to(TopOfFile, &["messages", "groupChat"])),
        ("tools", "subagents") => guess(site.move_to(TopOfFile, &["tools", "subagents"])),
        ("", "model") | ("models", "default") if site.path.len() <= 1 => {
            guess(site.move_to(TopOfFile, &["agents", "defaults", "model"]))
        }
        ("agents", key) if is_agent(site) => guess(site.move_to(OwnObject, &["entries", key])),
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

fn misspelt(site: &Site<'_>, object: &ObjectShape, release: Release) -> Option<Fix> {
    let key = site.key;
    let has = |key: &&str| object.keys.contains_key(*key);
    let has_items = !site.value.items().is_empty();
    let list = if has_items { list_meant(key) } else { None };
    // A guess that gave the key a value of the wrong kind would lead only to more guesses.
    let fits = |meant: &&str| {
        let forms = Shapes::of(release).forms(&object.keys[*meant]);
        words::is_respelling(key, meant)
            || words::may_restrict(meant)
            || forms
                .iter()
                .any(|form| takes_kind(form, site.value) && takes_a_key(form, site.value))
    };
    let nearest = words::nearest(key, object.keys.keys().map(String::as_str));
    let meant = nearest.filter(fits).or(list.filter(has));
    if let Some(meant) = meant {
        if !site.entries.contains_key(meant) {
            return Some(Fix::rename(key, meant));
        }
        if words::may_restrict(meant) {
            if !has_items {
                return None;
            }
            return site.move_here(meant).map(Fix::guess);
        }
    } else if let Some(list) = list
        && has(&"tools")
    {
        return site.move_to(OwnObject, &["tools", list]).map(Fix::guess);
    }
    move_or_remove(site, object, release)
}

/// The last resort, for an unknown key that cannot be renamed.
fn move_or_remove(site: &Site<'_>, object: &ObjectShape, release: Release) -> Option<Fix> {
    let path: Vec<_> = site.path.iter().map(|step| step.as_str()).collect();
    if matches!(path[..], ["bindings", _, "match", ..]) {
        return Some(values::without_binding(path.len() - 1));
    }
    if let Some(inner) = only_place(site, object, release) {
        return site.move_to(OwnObject, &[inner, site.key]).map(Fix::guess);
    }
    // Whatever its name, a key in a sandbox or a policy was meant to hold something back.
    if contradicts_its_successor(site) || path.iter().any(|step| words::may_restrict(step)) {
        return None;
    }
    Some(Fix::removal())
}

/// An object whose keys are all foreign to a shape was not meant to have it.
fn takes_a_key(shape: &Shape, value: &Tree) -> bool {
    let (Shape::Object(object), Tree::Object(entries)) = (shape, value) else { return true };
    let is_taken = |key: &String| {
        object.get(key).is_some() || object.keys.keys().any(|known| words::is_slip_of(key, known))
    };
    entries.is_empty() || entries.keys().any(is_taken)
}

/// The one object inside this one that takes the key and its value, if there is just one. The
/// settings of a plugin or a skill, whatever their keys, belong in its `config`.
fn only_place<'a>(site: &Site<'_>, object: &'a ObjectShape, release: Release) -> Option<&'a str> {
    if let [PathSegment::Key("plugins" | "skills"), PathSegment::Key("entries"), PathSegment::Any] =
        site.path
    {
        return Some("config");
    }
    let shapes = Shapes::of(release);
    let takes_it = |form: &&Shape| {
        let Shape::Object(inner) = form else { return false };
        let Some(shape) = inner.keys.get(site.key) else { return false };
        shapes.forms(shape).iter().any(|form| takes_kind(form, site.value))
    };
    let mut places =
        object.keys.iter().filter(|(_, shape)| shapes.forms(shape).iter().any(takes_it));
    match (places.next(), places.next()) {
        // Many objects take `enabled`, so a stray one may well be meant for the outer object.
        (Some((place, _)), None) if site.key != "enabled" => Some(place),
        _ => None,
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

/// Whether this is an `enabled` that could not be rewritten as `every` or `mode`, because that key
/// says the opposite. Only the author knows which of the two was meant.
fn contradicts_its_successor(site: &Site<'_>) -> bool {
    match (site.key, site.path.last().map(|step| step.as_str())) {
        ("enabled", Some("heartbeat")) => *site.value == Tree::Bool(false),
        ("enabled", Some("sandbox")) => true,
        _ => false,
    }
}

impl Site<'_> {
    pub(super) fn move_here(&self, key: &str) -> Option<Fix> {
        self.move_to(OwnObject, &[key])
    }

    /// Gives it another key and value.
    pub(super) fn replace_with(&self, key: &str, value: &impl serde::Serialize) -> Option<Fix> {
        let new = json::to_string(value);
        if let Some(there) = self.entries.get(key) {
            let is_off = |json: &str| matches!(json, "false" | r#""off""# | r#""0m""#);
            let there = json::to_string(there);
            let is_switch = matches!(key, "enabled" | "every") || self.key == "enabled";
            let fix =
                Fix::here(format!("take it out, as `{key}` is set"), Action::CommentOut).guess();
            return if !is_switch || is_off(&new) == is_off(&there) { Some(fix) } else { None };
        }
        let actions = [Action::Replace(new), Action::Rename(key.to_owned())];
        let steps = actions.map(|action| Way::default().with(action));
        Some(Fix::new(format!("write it as `{key}`"), TextChange::Steps(steps.into())))
    }
}
