//! The keys that OpenClaw has dropped.

use super::Site;
use crate::openclaw::Release;
use crate::openclaw::check::advice::PathSegment::{self, Key};
use crate::openclaw::check::advice::has_key;
use crate::problem::Fix;
use crate::problem::fix::Action;

/// Dropped before the oldest release that this crate knows: the object, and its keys.
const LONG_GONE: [(&str, &str); 9] = [
    ("defaults", "llm silentReplyRewrite systemPromptOverride embeddedHarness agentRuntime"),
    ("list", "systemPromptOverride embeddedHarness agentRuntime"),
    ("entries", "systemPromptOverride embeddedHarness agentRuntime"),
    ("model", "timeoutMs"),
    ("gateway", "webchat"),
    ("controlUi", "toolTitles"),
    ("session", "parentForkMaxTokens"),
    ("store", "path"),
    ("search", "chunkSize chunkOverlap"),
];

/// These could hold something back, or were a prompt, and nothing takes their place.
const RESTRICTING: [(&str, &str); 9] = [
    ("", "crestodian marketplaces"),
    ("defaults", "cliBackends systemPromptOverride"),
    ("list", "systemPromptOverride"),
    ("entries", "systemPromptOverride"),
    ("internal", "handlers"),
    ("remote", "enabled"),
    ("session", "agentToAgent"),
    ("tailscale", "serviceName"),
    ("wideArea", "enabled"),
];

pub(super) fn removal(site: &Site<'_>, release: Release) -> Option<Fix> {
    let place =
        site.path.iter().rfind(|step| **step != PathSegment::Any).map_or("", |step| step.as_str());
    let is_in = |table: &[(&str, &str)]| {
        table
            .iter()
            .any(|(object, keys)| *object == place && keys.split(' ').any(|key| key == site.key))
    };
    if !is_in(&LONG_GONE) && !was_in_force(site, release) {
        return None;
    }
    let fix = Fix::here("make it a comment, as OpenClaw has retired it", Action::CommentOut);
    Some(fix.certain_if(!is_in(&RESTRICTING)).into_migration())
}

/// Whether an earlier release that this crate knows has the key.
pub(super) fn was_in_force(site: &Site<'_>, release: Release) -> bool {
    let paths = [site.path.to_vec(), former(site.path)];
    let had = |earlier: &Release| paths.iter().any(|path| has_key(*earlier, path, site.key));
    Release::ALL.iter().filter(|it| **it < release).any(had)
}

/// Where an object was, before a fix moved it with its retired keys.
fn former(path: &[PathSegment]) -> Vec<PathSegment> {
    let (start, rest): (&[_], _) = match path {
        [Key("memory"), Key("search"), rest @ ..]
        | [Key("agents"), _, PathSegment::Any, Key("memory"), Key("search"), rest @ ..] => {
            (&[Key("agents"), Key("defaults"), Key("memorySearch")], rest)
        }
        [Key("tts"), rest @ ..] => (&[Key("messages"), Key("tts")], rest),
        [Key("attachments"), rest @ ..] => (&[Key("media")], rest),
        [Key("logging"), Key("audit"), rest @ ..] => (&[Key("audit")], rest),
        _ => (&[], path),
    };
    [start, rest].concat()
}
