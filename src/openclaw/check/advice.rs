//! What to do about a key that a release does not have.

use super::shape::{ObjectShape, Shape, Shapes};
use crate::openclaw::Release;
use crate::problem::{Anchor, Code, Problem, words};

/// A step on the way to a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PathSegment {
    Key(&'static str),
    /// An item of a list, or a key that the config's author chose.
    Any,
}

impl PathSegment {
    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::Key(key) => key,
            Self::Any => "#",
        }
    }
}

/// `path` leads to `object`.
pub(super) fn unknown_key(
    key: &str,
    object: &ObjectShape,
    path: &[PathSegment],
    release: Release,
) -> Problem {
    let keys: Vec<_> = object.keys.keys().map(String::as_str).collect();
    let place =
        path.iter().rfind(|step| **step != PathSegment::Any).map_or("", |step| step.as_str());
    let help = moved(key, path, release)
        .or_else(|| other_release(key, path, release))
        .or_else(|| misplaced(key, place).map(str::to_owned))
        .or_else(|| words::did_you_mean(key, keys.iter().copied()))
        .or_else(|| {
            let is_few = (1..=6).contains(&keys.len());
            if is_few {
                Some(format!("this object takes {}", words::alternatives(&keys)))
            } else {
                None
            }
        });
    refused_key(key, release).with_optional_help(help)
}

pub(super) fn refused_key(key: &str, release: Release) -> Problem {
    Problem::new(Code::UNKNOWN_KEY, format!("OpenClaw {release} has no key {}", words::key(key)))
        .at(key)
        .anchored(Anchor::Key)
}

fn moved(key: &str, path: &[PathSegment], release: Release) -> Option<String> {
    let (from, to) = move_of(key, path, release)?;
    let start = if from.starts_with('/') { "from the top of the file" } else { "in this object" };
    Some(format!("its place is `{to}`, {start}{}", change_of_value(from)))
}

/// The row of the release's moves that is about this key.
pub(super) fn move_of(
    key: &str,
    path: &[PathSegment],
    release: Release,
) -> Option<(&'static str, &'static str)> {
    let steps = || path.iter().map(|step| step.as_str()).chain([key]).rev();
    let is_about = |from: &str| match from.strip_prefix('/') {
        Some(whole) => whole.rsplit('.').eq(steps()),
        None => from.rsplit('.').eq(steps().take(from.split('.').count())),
    };
    let moves = Shapes::of(release).moves.iter();
    moves.map(|(from, to)| (from.as_str(), to.as_str())).find(|(from, _)| is_about(from))
}

/// For the moves after which the same value would mean something else, or be refused.
fn change_of_value(from: &str) -> &'static str {
    match from {
        "servers.#.disabled" => ", with the opposite value",
        "servers.#.timeout" | "servers.#.connectTimeout" | "servers.#.connect_timeout" => {
            ", in milliseconds where this has seconds"
        }
        "maintenance.pruneDays" => ", as a duration such as \"30d\"",
        "sandbox.perSession" => ", as `session` for true and `shared` for false",
        "autonomous.enabled" | "message.allowCrossContextSend" | "codeMode.runtime" => {
            ", which takes other values"
        }
        _ => "",
    }
}

fn other_release(key: &str, path: &[PathSegment], release: Release) -> Option<String> {
    let other =
        *Release::ALL.iter().find(|other| **other != release && has_key(**other, path, key))?;
    if other < release {
        return Some(format!("{other} had this key, and it has no successor; remove it"));
    }
    let instead = if key == "entries" { "; before it, the roster is `list`" } else { "" };
    Some(format!("this key came with a later release, and {other} has it{instead}"))
}

pub(super) fn has_key(release: Release, path: &[PathSegment], key: &str) -> bool {
    let shapes = Shapes::of(release);
    let mut here = shapes.forms(&shapes.root);
    for step in path {
        let below = here.into_iter().filter_map(|shape| below(shape, *step));
        here = below.flat_map(|shape| shapes.forms(shape)).collect();
    }
    let is_entry_id = key == "id" && path.contains(&PathSegment::Key("entries"));
    let has = |shape: &Shape| matches!(shape, Shape::Object(it) if it.keys.contains_key(key));
    !is_entry_id && here.into_iter().any(has)
}

fn below(shape: &Shape, step: PathSegment) -> Option<&Shape> {
    match (shape, step) {
        (Shape::List(list), PathSegment::Any) => Some(&list.of),
        // An agent is an agent in either roster.
        (Shape::Object(object), PathSegment::Key("entries")) => {
            object.get("entries").or(object.get("list"))
        }
        (Shape::Object(object), _) => object.get(step.as_str()),
        _ => None,
    }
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
        ("", "identity") => "it is set in each agent's entry",
        ("", "routing") => "agents are chosen in `bindings`, and senders allowed in `channels`",
        ("env", _) => "variables go in `env.vars`",
        (_, "//" | "_comment" | "$comment" | "_note" | "comment") => {
            "the file is JSON5, so write a comment as `// ...`"
        }
        _ => return None,
    })
}
