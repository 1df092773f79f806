//! The faults in `hooks`. Claude Code does not load a file with a faulty hook that may be a guard, so
//! those faults are errors. Those of other events are warnings.

use super::{EVENTS, matcher};
use crate::claude::json::ignored;
use crate::claude::json::shape::Shape::{self, By, Flag, List, Object, Positive, Text, Word};
use crate::problem::fix::{Action, Way};
use crate::problem::{Anchor, Code, Context, Expected, Fix, Problem, words};
use crate::read::record::missing_key;
use crate::value::Tree;

/// The events whose hooks can stop something.
const GUARDS: [&str; 3] = ["PreToolUse", "PermissionRequest", "PreSkillShellCommand"];

const GROUPS: Shape =
    List(&Object(&[("matcher", Text), ("hooks", List(&By(check_hook)))], &["hooks"]));

const HOOK: Shape = Object(
    &[
        ("type", Word(&["command", "prompt", "agent", "http", "mcp_tool"])),
        ("command prompt url server tool if statusMessage", Text),
        ("timeout", Positive),
        ("async once", Flag),
        ("shell", Word(&["bash", "powershell"])),
    ],
    &["type"],
);

/// A subagent's or a skill's.
pub(in crate::claude) fn check_frontmatter(frontmatter: &Tree, cx: &mut Context) {
    for (key, value) in frontmatter.entries() {
        check_stray(key, value, cx);
    }
    if let Some(hooks) = frontmatter.get("hooks") {
        cx.within("hooks", |cx| check_events(hooks, cx));
    }
}

/// A plugin's hooks.json.
pub(in crate::claude) fn check_file(file: &mut Tree, cx: &mut Context) {
    check_strays(file, cx);
    if let Some(hooks) = file.get("hooks") {
        cx.within("hooks", |cx| check_events(hooks, cx));
    }
}

/// Claude Code refuses a file with a guard anywhere but in its `hooks`, and ignores any other event there.
pub(in crate::claude) fn check_strays(file: &Tree, cx: &mut Context) {
    for (key, value) in file.entries().filter(|(key, _)| *key != "hooks") {
        check_stray(key, value, cx);
        cx.within(key, |cx| check_below(value, cx));
        if EVENTS.contains(&key) && !GUARDS.contains(&key) {
            let fix =
                Fix::here("move it inside `hooks`", Action::Move(Way::new(1, ["hooks", key])));
            let problem = ignored(format!("`{key}` belongs inside `hooks`, and never runs here"));
            cx.warn(|| problem.with_fix(fix).at(key).anchored(Anchor::Key));
        }
    }
}

fn check_below(value: &Tree, cx: &mut Context) {
    for (key, inner) in value.entries() {
        check_stray(key, inner, cx);
        cx.within(key, |cx| check_below(inner, cx));
    }
}

fn check_stray(key: &str, value: &Tree, cx: &mut Context) {
    if GUARDS.contains(&key) && is_set(value) && *value != Tree::Array(Vec::new()) {
        cx.error(|| {
            Problem::new(Code::UNKNOWN_KEY, format!("`{key}` belongs inside `hooks`"))
                .at(key)
                .anchored(Anchor::Key)
        });
    }
}

/// The context is at `hooks`.
pub(in crate::claude) fn check_events(hooks: &Tree, cx: &mut Context) {
    if is_set(hooks) && !matches!(hooks, Tree::Object(_)) {
        hooks.refuse_as::<()>(
            Expected::OBJECT.called("an object of events, such as `PreToolUse`"),
            cx,
        );
    }
    for (event, groups) in hooks.entries().filter(|(_, groups)| is_set(groups)) {
        if !EVENTS.contains(&event) {
            cx.within(event, |cx| check_below(groups, cx));
            if !matches!(groups, Tree::String(_)) {
                cx.warn(|| unknown_event(event));
            }
            continue;
        }
        cx.within(event, |cx| {
            if GUARDS.contains(&event) {
                GROUPS.check(groups, cx);
            } else {
                GROUPS.tolerate(groups, "Claude Code does not run this hook", cx);
            }
            if cx.wants_warnings() {
                for (index, group) in groups.items().iter().enumerate() {
                    cx.within(index, |cx| warn_of_group(event, group, cx));
                }
            }
        });
    }
}

fn unknown_event(event: &str) -> Problem {
    let meant = words::nearest(event, EVENTS);
    let message =
        format!("Claude Code 2.1.358 has no event {}, so these hooks never run", words::key(event));
    Problem::new(Code::UNKNOWN_KEY, message)
        .with_optional_help(meant.map(|meant| format!("did you mean `{meant}`?")))
        .with_optional_fix(meant.map(|meant| Fix::rename(event, meant)))
        .at(event)
        .anchored(Anchor::Key)
}

/// As JavaScript has it.
fn is_set(value: &Tree) -> bool {
    match value {
        Tree::Null | Tree::Bool(false) => false,
        Tree::String(text) => !text.is_empty(),
        Tree::Number(number) => number.as_f64() != 0.0,
        _ => true,
    }
}

fn check_hook(hook: &Tree, cx: &mut Context) {
    HOOK.check(hook, cx);
    let needed: &[&str] = match hook.get("type").and_then(Tree::as_str) {
        Some("command") => &["command"],
        Some("prompt" | "agent") => &["prompt"],
        Some("http") => &["url"],
        Some("mcp_tool") => &["server", "tool"],
        _ => &[],
    };
    for key in needed.iter().filter(|key| hook.get(key).is_none()) {
        missing_key(key, cx);
    }
    if needed == ["url"]
        && hook.get("url").and_then(Tree::as_str).is_some_and(|it| url::Url::parse(it).is_err())
    {
        cx.error(|| {
            Problem::new(Code::INVALID_FORMAT, "this is no URL")
                .with_help("start it with `http://` or `https://`")
                .at("url")
        });
    }
}

fn warn_of_group(event: &str, group: &Tree, cx: &mut Context) {
    if let Some(problem) =
        group.get("matcher").and_then(Tree::as_str).and_then(|it| matcher::flaw(event, it))
    {
        cx.warn(|| problem.at("matcher"));
    }
    for (key, _) in group.entries().filter(|(key, _)| *key != "matcher") {
        let is_matcher = words::is_slip_of(key, "matcher")
            || matches!(key, "match" | "tool" | "tools" | "pattern");
        let help = match key {
            "if" => "move it into each hook",
            _ if is_matcher && group.get("matcher").is_none() => "write `matcher`",
            _ => continue,
        };
        let cause =
            format!("Claude Code ignores {} here, so these hooks run every time", words::key(key));
        cx.warn(|| ignored(cause).with_help(help).at(key).anchored(Anchor::Key));
    }
    for (index, hook) in group.get("hooks").map_or(&[][..], Tree::items).iter().enumerate() {
        if hook.get("if").is_some() && !matcher::is_about_tools(event) {
            let problem = ignored(format!(
                "`{event}` has no call for `if` to match, so this hook never runs"
            ));
            cx.warn(|| problem.with_help("remove it").at("hooks").at(index).at("if"));
        }
        let command = hook.get("command").and_then(Tree::as_str).unwrap_or_default();
        let may_block =
            ["exit 2", "permissionDecision", "\"decision"].iter().any(|it| command.contains(it));
        if event == "PreToolUse"
            && exits_with_one(command)
            && !may_block
            && hook.get("onFailure").is_none()
        {
            let problem = ignored("a hook that exits with 1 stops nothing, and the call runs");
            cx.warn(|| {
                problem
                    .with_help("to stop the call, exit with 2")
                    .at("hooks")
                    .at(index)
                    .at("command")
            });
        }
    }
}

fn exits_with_one(command: &str) -> bool {
    command.split("exit 1").skip(1).any(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}
