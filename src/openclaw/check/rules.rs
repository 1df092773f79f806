//! Rules between the keys of one object, and on the form of its strings.
//!
//! They read the tree, as they reach keys that have no field in our records. A value of the wrong
//! kind is passed over: the walk has reported it.

use crate::openclaw::Release;
use crate::openclaw::model::{check_roster_key, check_time, milliseconds};
use crate::openclaw::text::INCLUDE;
use crate::problem::{Anchor, Code, Context, Problem};
use crate::value::{Tree, js};

const JOIN_NAMESPACE: &str = "dangerouslyAllowContainerNamespaceJoin";

fn text<'a>(object: &'a Tree, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str()
}

fn folded(object: &Tree, key: &str) -> String {
    js::trim(text(object, key).unwrap_or_default()).to_lowercase()
}

fn items<'a>(object: &'a Tree, key: &str) -> Option<&'a [Tree]> {
    match object.get(key)? {
        Tree::Array(items) => Some(items),
        _ => None,
    }
}

fn number(object: &Tree, key: &str) -> Option<f64> {
    match object.get(key)? {
        Tree::Number(number) => Some(number.as_f64()),
        _ => None,
    }
}

pub(super) fn roster_keys(agents: &Tree, release: Release, cx: &mut Context) {
    let (Some(Tree::Object(entries)), false) = (agents.get("entries"), release.is_old()) else {
        return;
    };
    for key in entries.keys().filter(|key| *key != INCLUDE) {
        if let Err(problem) = check_roster_key(key) {
            cx.error(|| problem.at("entries").at(key).anchored(Anchor::Key));
        }
    }
}

pub(super) fn heartbeat(heartbeat: &Tree, release: Release, cx: &mut Context) {
    let every = text(heartbeat, "every").unwrap_or_default();
    cx.within("every", |cx| cx.accept(milliseconds(every)));
    // 2026.7 stops looking when there is no interval.
    let hours = heartbeat.get("activeHours").filter(|_| !(release.is_old() && every.is_empty()));
    let Some(hours) = hours else { return };
    cx.within("activeHours", |cx| {
        for key in ["start", "end"] {
            cx.within(key, |cx| cx.accept(check_time(text(hours, key).unwrap_or_default())));
        }
        if text(hours, "start") == Some("24:00") {
            let problem = Problem::new(Code::OUT_OF_RANGE, "only `end` may be `24:00`");
            cx.error(|| problem.with_help("write `00:00`").at("start"));
        }
    });
}

pub(super) fn decision_model(settings: &Tree, release: Release, cx: &mut Context) {
    let model = js::trim(text(settings, "decisionModel").unwrap_or_default());
    let has_both_parts = model.split_once('/').is_some_and(|(a, b)| !a.is_empty() && !b.is_empty());
    if !release.is_old() && !model.is_empty() && (!has_both_parts || js::length(model) > 512) {
        let message = "must be `provider/model` in at most 512 characters, or empty";
        cx.error(|| Problem::new(Code::INVALID_FORMAT, message).at("decisionModel"));
    }
}

pub(super) fn tool_lists(policy: &Tree, _: Release, cx: &mut Context) {
    if let (Some([_, ..]), Some([_, ..])) = (items(policy, "allow"), items(policy, "alsoAllow")) {
        cx.error(|| {
            Problem::new(Code::CONFLICT, "`allow` and `alsoAllow` cannot stand in one object")
                .with_help("move these into `allow`, or drop `allow` and start from a `profile`")
                .at("alsoAllow")
        });
    }
}

/// The one key that an agent's `tools` takes and the top level does not.
pub(super) fn top_level_tools(tools: &Tree, release: Release, cx: &mut Context) {
    let key = "approvalRunningNoticeMs";
    if release.is_old() && tools.get("exec").is_some_and(|exec| exec.get(key).is_some()) {
        cx.error(|| {
            let message = format!("OpenClaw {release} takes `{key}` only in an agent's `tools`");
            Problem::new(Code::UNKNOWN_KEY, message).at("exec").at(key).anchored(Anchor::Key)
        });
    }
}

pub(super) fn exec(exec: &Tree, _: Release, cx: &mut Context) {
    if exec.get("mode").is_some() && exec.get("security").or(exec.get("ask")).is_some() {
        cx.error(|| {
            Problem::new(Code::CONFLICT, "`mode` cannot stand beside `security` or `ask`")
                .with_help("keep either `mode` or the other two")
                .at("mode")
        });
    }
}

pub(super) fn loop_detection(settings: &Tree, release: Release, cx: &mut Context) {
    let rising = ["warningThreshold", "criticalThreshold", "globalCircuitBreakerThreshold"];
    for (lower, higher) in rising.into_iter().zip(&rising[1..]).filter(|_| release.is_old()) {
        if number(settings, lower).zip(number(settings, higher)).is_some_and(|(a, b)| a >= b) {
            cx.error(|| {
                Problem::new(Code::CONFLICT, format!("must be above `{lower}`")).at(higher)
            });
        }
    }
}

pub(super) fn sandbox(sandbox: &Tree, _: Release, cx: &mut Context) {
    if let Some(browser) = sandbox.get("browser") {
        cx.within("browser", |cx| joined_namespace(browser, sandbox.get("docker"), cx));
    }
}

pub(super) fn docker(docker: &Tree, release: Release, cx: &mut Context) {
    container(docker, release, cx);
    joined_namespace(docker, Some(docker), cx);
    for key in ["seccompProfile", "apparmorProfile"] {
        if folded(docker, key) == "unconfined" {
            cx.error(|| unsafe_setting("an unconfined container", "name a profile", key));
        }
    }
}

/// What the `docker` and `browser` blocks have in common.
pub(super) fn container(container: &Tree, _: Release, cx: &mut Context) {
    if folded(container, "network") == "host" {
        cx.error(|| unsafe_setting("the host's network", "write `bridge` or `none`", "network"));
    }
    for (index, bind) in items(container, "binds").unwrap_or_default().iter().enumerate() {
        if bind.as_str().is_some_and(|bind| !has_absolute_source(bind)) {
            cx.error(|| {
                Problem::new(Code::INVALID_FORMAT, "a mount must start with an absolute path")
                    .with_help("write `/on/the/host:/in/the/container`")
                    .at("binds")
                    .at(index)
            });
        }
    }
}

fn has_absolute_source(bind: &str) -> bool {
    let path = bind.strip_prefix(r"\\?\").or(bind.strip_prefix("//?/")).unwrap_or(bind);
    path.starts_with('/') || starts_with_drive(path)
}

pub(super) fn starts_with_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b':', b'/' | b'\\', ..])
}

fn joined_namespace(container: &Tree, docker: Option<&Tree>, cx: &mut Context) {
    let is_allowed = matches!(docker.and_then(|it| it.get(JOIN_NAMESPACE)), Some(Tree::Bool(true)));
    if !is_allowed && folded(container, "network").starts_with("container:") {
        let remedy = format!("use a bridge network, or set `docker.{JOIN_NAMESPACE}`");
        cx.error(|| unsafe_setting("another container's network", &remedy, "network"));
    }
}

fn unsafe_setting(what: &str, remedy: &str, key: &str) -> Problem {
    Problem::new(Code::UNSAFE_SANDBOX, format!("OpenClaw refuses {what} for a sandbox"))
        .with_help(remedy)
        .at(key)
}
