//! What Claude Code refuses or ignores in a settings file.

use super::keys::{LENIENT, NOT_FOR_PROJECTS, PERMISSIONS, STRICT};
use crate::claude::hooks;
use crate::claude::json::ignored;
use crate::claude::json::shape::{Rows, Shape, shape_of};
use crate::problem::fix::{Action, Way};
use crate::problem::{Anchor, Code, Context, Fix, Problem, words};
use crate::tooling::rule_lint;
use crate::value::Tree;

/// Leaves in `settings` what Claude Code takes of them.
pub(in crate::claude) fn check(settings: &mut Tree, cx: &mut Context) {
    hooks::check_strays(settings, cx);
    let mut lost = Vec::new();
    for (key, value) in settings.entries() {
        if !cx.within(key, |cx| check_key(key, value, settings, cx)) {
            lost.push(key.to_owned());
        }
    }
    let Tree::Object(entries) = settings else { return };
    let lost: std::collections::HashSet<_> = lost.into_iter().collect();
    entries.retain(|key, _| !lost.contains(key));
    for key in ["enabledMcpjsonServers", "disabledMcpjsonServers"] {
        if let Some(name @ Tree::String(_)) = entries.get_mut(key) {
            *name = Tree::Array(vec![name.clone()]);
        }
    }
    if let Some(Tree::Object(permissions)) = entries.get_mut("permissions") {
        permissions.retain(|key, _| !is_comment(key));
        // A final `/` makes no other folder.
        if let Some(Tree::Array(folders)) = permissions.get_mut("additionalDirectories") {
            for folder in folders {
                if let Tree::String(path) = folder
                    && path.len() > 1
                    && path.ends_with('/')
                {
                    path.pop();
                }
            }
        }
    }
}

/// It gives whether the key stays. One that we do not know does, as a later release may read it.
fn check_key(key: &str, value: &Tree, settings: &Tree, cx: &mut Context) -> bool {
    if let Some(shape) = shape_of(STRICT, key) {
        shape.check(value, cx);
        return true;
    }
    if let Some(shape) = shape_of(LENIENT, key) {
        return shape.tolerate(value, "Claude Code passes over this key", cx);
    }
    match (key, value) {
        ("permissions", _) => check_permissions(value, cx),
        ("hooks", Tree::String(_)) => {
            return Shape::OBJECT.tolerate(value, "Claude Code passes over this key", cx);
        }
        ("hooks", _) => hooks::check_events(value, cx),
        _ if is_comment(key) => return false,
        // The check of hooks has spoken of an event.
        _ if hooks::is_event(key) => {}
        _ => cx.warn(|| unknown_key(key, settings).anchored(Anchor::Key)),
    }
    !matches!(key, "deny" | "ask")
}

fn is_comment(key: &str) -> bool {
    key.starts_with(['_', '/', '#']) || matches!(key, "$comment" | "comment")
}

fn check_permissions(permissions: &Tree, cx: &mut Context) {
    Shape::Object(PERMISSIONS, &[]).check(permissions, cx);
    if !cx.wants_warnings() {
        return;
    }
    for (key, _) in permissions.entries() {
        if shape_of(PERMISSIONS, key).is_none() && !is_comment(key) {
            cx.warn(|| misspelt(key, &[PERMISSIONS], &[]).at(key).anchored(Anchor::Key));
        }
    }
    rule_lint::check_lists(permissions, cx);
}

fn unknown_key(key: &str, settings: &Tree) -> Problem {
    let inside = match key {
        "allowedTools" => "allow",
        "disallowedTools" => "deny",
        _ => key,
    };
    if shape_of(PERMISSIONS, inside).is_some() {
        let help = format!("move it to `permissions.{inside}`");
        let fix = Fix::here(&*help, Action::Move(Way::new(1, ["permissions", inside])));
        let is_taken = settings.at(&["permissions", inside]).is_some();
        return ignored(format!("Claude Code ignores `{key}` outside `permissions`"))
            .with_help(help)
            .with_optional_fix(if is_taken { None } else { Some(fix) });
    }
    match key {
        "mcpServers" => ignored("settings have no `mcpServers`, so these never start")
            .with_help("move them to `.mcp.json`, at the top of the project"),
        "ignorePatterns" => ignored("Claude Code no longer reads `ignorePatterns`")
            .with_help("deny each with `Read(PATH)` in `permissions.deny`"),
        _ => misspelt(key, &[STRICT, LENIENT], &["permissions", "hooks"]),
    }
}

fn misspelt(key: &str, tables: &[Rows], others: &[&'static str]) -> Problem {
    let known = tables
        .iter()
        .flat_map(|rows| rows.iter())
        .flat_map(|(keys, _)| keys.split_ascii_whitespace());
    let meant = words::nearest(key, known.chain(others.iter().copied()));
    Problem::new(
        Code::UNKNOWN_KEY,
        format!("unknown key {}; Claude Code 2.1.358 ignores it", words::key(key)),
    )
    .with_optional_help(meant.map(|meant| format!("did you mean `{meant}`?")))
    .with_optional_fix(meant.map(|meant| Fix::rename(key, meant)))
}

/// What a project cannot set stays in `settings`, as earlier releases took some of it.
pub(in crate::claude) fn check_of_project(settings: &mut Tree, cx: &mut Context) {
    const HELP: &str = "it counts only in a user's own settings, or in managed ones";
    check(settings, cx);
    let in_project = |what: &str| {
        ignored(format!("Claude Code ignores {what} in a project's settings")).with_help(HELP)
    };
    for key in NOT_FOR_PROJECTS.split_ascii_whitespace().filter(|key| settings.get(key).is_some()) {
        cx.warn(|| in_project(&format!("`{key}`")).at(key).anchored(Anchor::Key));
    }
    if let Some(mode @ ("auto" | "bypassPermissions")) =
        settings.at(&["permissions", "defaultMode"]).and_then(Tree::as_str)
    {
        cx.warn(|| in_project(&format!("the mode `{mode}`")).at("permissions").at("defaultMode"));
    }
    if settings.at(&["permissions", "denyInsteadOfPrompting"]).is_some() {
        cx.warn(|| in_project("this").at("permissions").at("denyInsteadOfPrompting"));
    }
}

pub(in crate::claude) fn check_of_plugin(settings: &mut Tree, cx: &mut Context) {
    let Tree::Object(entries) = settings else { return };
    for key in ["permissions", "hooks", "env", "sandbox"]
        .into_iter()
        .filter(|key| entries.contains_key(*key))
    {
        cx.warn(|| {
            ignored(format!("Claude Code ignores `{key}` in a plugin's settings"))
                .at(key)
                .anchored(Anchor::Key)
        });
    }
    entries.retain(|key, _| matches!(key.as_str(), "agent" | "subagentStatusLine"));
}
