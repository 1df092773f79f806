//! What to do about a key that a release does not have.

use super::shape::Object;
use crate::openclaw::Release;
use crate::problem::{Anchor, Code, Problem, words};

pub(super) fn unknown_key(key: &str, object: &Object, place: &str, release: Release) -> Problem {
    let keys: Vec<_> = object.keys(release).map(|(key, _)| key).collect();
    let help = other_release(key, object, release)
        .or_else(|| misplaced(key, place).map(str::to_owned))
        .or_else(|| words::did_you_mean(key, keys.iter().copied()))
        .or_else(|| {
            (keys.len() <= 6).then(|| format!("this object takes {}", words::alternatives(&keys)))
        });
    Problem::new(Code::UNKNOWN_KEY, format!("OpenClaw {release} has no key {}", words::quote(key)))
        .with_optional_help(help)
        .at(key)
        .anchored(Anchor::Key)
}

fn other_release(key: &str, object: &Object, release: Release) -> Option<String> {
    let other = *Release::ALL.iter().find(|other| object.get(key, **other).is_some())?;
    if release < other {
        let instead = if key == "entries" { "; before it, the roster is `list`" } else { "" };
        return Some(format!("this key came with a later release, and {other} has it{instead}"));
    }
    let successor = match key {
        "memorySearch" => "`memory.search`",
        "timeoutSec" => "`timeoutSeconds`",
        "enableNoVnc" => "`noVncEnabled`",
        "pdfMaxBytesMb" => "`pdfMaxMb`",
        "imageGenerationModel" => "`mediaModels.image`",
        "videoGenerationModel" => "`mediaModels.video`",
        "musicGenerationModel" => "`mediaModels.music`",
        _ => return Some("this key left in 2026.8; remove it".to_owned()),
    };
    Some(format!("this key left in 2026.8; see {successor}"))
}

/// Keys from guides, and keys that stand in the wrong object.
fn misplaced(key: &str, place: &str) -> Option<&'static str> {
    Some(match (place, key) {
        ("entries" | "list" | "defaults", "thinking") => "the key is `thinkingDefault`",
        ("entries", "id") => "in `entries`, an agent's key is its id; remove this one",
        ("entries" | "list", "timeoutSeconds") => "it is set for all agents, in `agents.defaults`",
        ("entries" | "list" | "defaults", "systemPrompt" | "instructions" | "prompt") => {
            "an agent's instructions are in `AGENTS.md`, in its workspace"
        }
        ("defaults", "tools") => "the tool policy of all agents is the top-level `tools`",
        ("defaults", "groupChat") => "for all agents, it is `messages.groupChat`",
        ("defaults", "identity" | "name" | "agentDir") => "it is set in each agent's entry",
        ("identity", "avatarUrl") => "the key is `avatar`",
        ("identity", "humanDelay") => {
            "`humanDelay` is an object beside `identity`, such as `{mode: \"natural\"}`"
        }
        ("identity", "perChannelPrefix") => {
            "a tutorial shows this key, but OpenClaw never had it; the nearest is a channel's \
             `responsePrefix`"
        }
        ("groupChat", "respondToMentions" | "respondToBotCommands" | "threadMode") => {
            "a tutorial shows this key, but OpenClaw never had it; remove it"
        }
        (
            "subagents",
            "maxConcurrent"
            | "maxSpawnDepth"
            | "maxChildrenPerAgent"
            | "archiveAfterMinutes"
            | "runTimeoutSeconds"
            | "announceTimeoutMs",
        ) => "it is set for all agents, in `agents.defaults.subagents`",
        ("heartbeat", "agentId") => "only `agents.defaults.heartbeat` takes it, since 2026.8",
        ("tools", "subagents") => "only the top-level `tools` takes it",
        _ => return None,
    })
}
