//! The fixes for values that OpenClaw refuses.

use indexmap::IndexSet;

use crate::problem::fix::{Action, TextChange, Way};
use crate::problem::{Anchor, Code, Fix, JsonType, Problem, words};
use crate::syntax::json;
use crate::value::Tree;

/// Without a value in or under one of these, an agent may do more than its author meant.
const GUARDS: [&str; 10] = [
    "enabled",
    "profile",
    "auth",
    "ask",
    "elevated",
    "exec",
    "fs",
    "match",
    "skills",
    "byProvider",
];

/// Gives an error the value that has taken this one's place or, if it has no fix, a last resort.
pub(in crate::openclaw::check) fn with_value_fix(problem: Problem, config: &Tree) -> Problem {
    if !problem.is_error() || problem.anchor() != Anchor::Value {
        return problem;
    }
    let Some(value) = config.find(problem.pointer()) else { return problem };
    let steps: Vec<_> = problem.pointer().segments().collect();
    let path: Vec<_> = steps.iter().map(|step| &**step).collect();
    let fix = renamed(&path, value).or(problem.fix().cloned());
    let fix = fix
        .or_else(|| guess(&problem, &path, value, config))
        .or_else(|| removal(&problem, &path, value));
    problem.with_optional_fix(fix)
}

/// What OpenClaw's doctor writes for a retired keyword.
fn renamed(path: &[&str], value: &Tree) -> Option<Fix> {
    let old = value.as_str()?;
    let new = match (path, old) {
        (["gateway", "bind"], "0.0.0.0" | "::" | "[::]" | "*") => "lan",
        (["gateway", "bind"], "127.0.0.1" | "localhost" | "::1" | "[::1]") => "loopback",
        (["bindings", _, "match", "peer", "kind"], "dm") => "direct",
        (["messages", "queue", ..], "queue") => "steer",
        (["messages", "queue", ..], "steer-backlog" | "steer+backlog") => "followup",
        _ => return None,
    };
    Some(Fix::respell(old, new).certain_if(true))
}

fn guess(problem: &Problem, path: &[&str], value: &Tree, config: &Tree) -> Option<Fix> {
    let is_missing = |key| problem.code() == Code::MISSING_KEY && problem.key() == Some(key);
    let (description, step) = match path {
        ["models", "providers", _, "models", _] if is_missing("name") => (
            "give it its id for a name",
            Way::new(0, ["name"]).with(Action::Insert(json::to_string(value.get("id")?))),
        ),
        ["models", "providers", _] if is_missing("models") => {
            ("give it no models", Way::new(0, ["models"]).with(Action::Insert("[]".to_owned())))
        }
        ["models", "providers", _, "models", _] if value.as_str().is_some() => {
            let model = json::to_string(&serde_json::json!({"id": value, "name": value}));
            ("make it the id and name of a model", Way::default().with(Action::Replace(model)))
        }
        _ if problem.expected().contains(&JsonType::Boolean) => {
            let flag = flag_meant(value)?;
            (
                "write `true` or `false` for it",
                Way::default().with(Action::Replace(flag.to_string())),
            )
        }
        ["tools", "agentToAgent", "allow", "0"] => return ids_of_pairs(config.at(&path[..3])?),
        _ => return None,
    };
    Some(Fix::new(description, TextChange::Steps(vec![step])).guess())
}

fn flag_meant(value: &Tree) -> Option<bool> {
    match json::to_string(value).to_ascii_lowercase().trim_matches('"') {
        "yes" | "on" | "1" | "enabled" => Some(true),
        "no" | "off" | "0" | "disabled" => Some(false),
        _ => None,
    }
}

/// Some guides list `{from, to}`, where OpenClaw takes the agents that may all talk to one another.
fn ids_of_pairs(pairs: &Tree) -> Option<Fix> {
    let mut ids = IndexSet::new();
    for pair in pairs.items() {
        ids.extend([pair.get("from")?.as_str()?, pair.get("to")?.as_str()?]);
    }
    let steps = vec![
        Way::new(1, [""; 0]).with(Action::CommentOut),
        Way::new(1, [""; 0]).with(Action::Follow(json::to_string(&ids))),
    ];
    Some(Fix::new("list the agents in place of the pairs", TextChange::Steps(steps)).guess())
}

fn removal(problem: &Problem, path: &[&str], value: &Tree) -> Option<Fix> {
    let is_guard = |step: &&str| GUARDS.contains(step) || words::may_limit(step);
    if let ["bindings", _, inside @ ..] = path {
        return if has_missing_key_elsewhere(problem, value) {
            None
        } else {
            Some(without_binding(inside.len()))
        };
    }
    let is_section = matches!(
        path,
        [] | [_]
            | ["agents" | "channels", _]
            | ["agents", "list" | "entries", _]
            | ["agents", .., "tools" | "id"]
            | ["agents", .., "tools", _]
    );
    let is_for_author =
        [Code::CONFLICT, Code::DUPLICATE_ITEM, Code::TOO_LARGE].contains(&problem.code());
    if !is_section && !is_for_author && !path.iter().any(is_guard) {
        Some(Fix::removal())
    } else {
        None
    }
}

/// Whether the key that a binding lacks is there under another name or in another place, so that
/// its own fix will supply it. Without the binding, its messages would go to the default agent.
fn has_missing_key_elsewhere(problem: &Problem, binding: &Tree) -> bool {
    let has = |path: &[&str]| binding.at(path).is_some();
    if problem.code() != Code::MISSING_KEY {
        return false;
    }
    match problem.key() {
        Some(key) if binding.entries().any(|(own, _)| words::is_slip_of(own, key)) => true,
        Some("agentId") => has(&["agent"]) || has(&["match", "agentId"]),
        Some("match") => has(&["channel"]),
        _ => false,
    }
}

/// Without part of its match, a binding would take more messages. It is `up` steps above the problem.
pub(super) fn without_binding(up: usize) -> Fix {
    let step = Way::new(up, [""; 0]).with(Action::CommentOut);
    Fix::new("take the binding out", TextChange::Steps(vec![step])).guess()
}
