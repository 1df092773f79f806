//! The faults in `hooks`. Claude Code does not load a subagent with a faulty `PreToolUse` or
//! `PermissionRequest` hook, so those faults are errors. Those of other events are warnings.

use crate::problem::{Code, Context, Expected, Problem};
use crate::read::record::missing_key;
use crate::read::unknown_value;
use crate::value::Tree;

/// The events whose hooks can stop a tool.
const GUARDS: [&str; 2] = ["PreToolUse", "PermissionRequest"];

/// Each `type` of hook, with the strings that it needs.
const KINDS: [(&str, &[&str]); 5] = [
    ("command", &["command"]),
    ("prompt", &["prompt"]),
    ("agent", &["prompt"]),
    ("http", &["url"]),
    ("mcp_tool", &["server", "tool"]),
];

pub(super) fn check(frontmatter: &Tree, cx: &mut Context) {
    for event in GUARDS {
        if frontmatter.get(event).is_some_and(|it| is_set(it) && *it != Tree::Array(Vec::new())) {
            cx.error(|| {
                Problem::new(Code::UNKNOWN_KEY, format!("`{event}` belongs inside `hooks`"))
                    .at(event)
                    .anchored(crate::problem::Anchor::Key)
            });
        }
    }
    let Some(hooks) = frontmatter.get("hooks").filter(|hooks| is_set(hooks)) else { return };
    cx.within("hooks", |cx| {
        if !matches!(hooks, Tree::Object(_)) {
            hooks.refuse_as::<()>(
                Expected::OBJECT.called("an object of events, such as `PreToolUse`"),
                cx,
            );
        }
        for (event, groups) in hooks.entries().filter(|(_, groups)| is_set(groups)) {
            let ((), faults) = cx.aside(|cx| cx.within(event, |cx| each(groups, check_group, cx)));
            if GUARDS.contains(&event) {
                cx.absorb(faults);
                continue;
            }
            for fault in faults {
                cx.warn(|| fault);
            }
        }
    });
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

fn each(list: &Tree, check: fn(&Tree, &mut Context), cx: &mut Context) {
    if !matches!(list, Tree::Array(_)) {
        list.refuse_as::<()>(Expected::ARRAY.called("a list"), cx);
    }
    for (index, item) in list.items().iter().enumerate() {
        cx.within(index, |cx| match item {
            Tree::Object(_) => check(item, cx),
            _ => drop(item.refuse_as::<()>(Expected::OBJECT, cx)),
        });
    }
}

fn check_group(group: &Tree, cx: &mut Context) {
    if group.get("matcher").is_some() {
        required_string(group, "matcher", cx);
    }
    match group.get("hooks") {
        Some(hooks) => cx.within("hooks", |cx| each(hooks, check_hook, cx)),
        None => missing_key("hooks", cx),
    }
}

fn check_hook(hook: &Tree, cx: &mut Context) {
    if let Some(timeout) = hook.get("timeout") {
        cx.within("timeout", |cx| timeout.read_as::<serde_json::Number>(cx));
    }
    let Some(kind) = required_string(hook, "type", cx) else { return };
    let Some((_, needed)) = KINDS.iter().find(|(name, _)| *name == kind) else {
        return cx.error(|| unknown_value(&kind, &KINDS.map(|(name, _)| name)).at("type"));
    };
    for key in *needed {
        required_string(hook, key, cx);
    }
}

fn required_string(object: &Tree, key: &str, cx: &mut Context) -> Option<String> {
    let Some(value) = object.get(key) else {
        missing_key(key, cx);
        return None;
    };
    cx.within(key, |cx| value.read_as(cx))
}
