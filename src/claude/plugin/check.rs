//! What Claude Code refuses in a plugin's or a marketplace's manifest.

use super::manifest::check_path;
use crate::claude::json::shape::Shape::{self, Any, By, List, Map, Object, OneOrList, Text};
use crate::claude::{hooks, mcp};
use crate::problem::fix::Action;
use crate::problem::{Code, Context, Fix, Problem};
use crate::value::Tree;

#[rustfmt::skip]
const PARTS: Shape = Object(&[
    ("name", By(name)),
    ("version", Text),
    ("agents", OneOrList(&By(agent_file))),
    ("skills", OneOrList(&By(path))),
    ("commands", OneOrList(&By(commands))),
    ("hooks", OneOrList(&By(hooks))),
    ("mcpServers", OneOrList(&By(servers))),
    ("dependencies", List(&Any)),
], &["name"]);

const MARKETPLACE: Shape = Object(
    &[("name", By(name)), ("owner", Object(&[("name", Text)], &["name"])), ("plugins", List(&Any))],
    &["name", "owner", "plugins"],
);

const ENTRY: Shape = By(|entry, cx| {
    PARTS.check(entry, cx);
    if matches!(entry, Tree::Object(_)) {
        Object(&[], &["source"]).check(entry, cx);
    }
});

pub(in crate::claude) fn check_manifest(manifest: &mut Tree, cx: &mut Context) {
    PARTS.check(manifest, cx);
}

pub(in crate::claude) fn check_marketplace(marketplace: &mut Tree, cx: &mut Context) {
    MARKETPLACE.check(marketplace, cx);
    for (index, entry) in marketplace.get("plugins").map_or(&[][..], Tree::items).iter().enumerate()
    {
        cx.within("plugins", |cx| {
            cx.within(index, |cx| {
                ENTRY.tolerate(entry, "Claude Code cannot install this plugin", cx)
            })
        });
    }
}

fn name(value: &Tree, cx: &mut Context) {
    if value.read_as::<String>(cx).is_some_and(|name| name.is_empty() || name.contains(' ')) {
        cx.error(|| {
            Problem::new(Code::INVALID_FORMAT, "a name cannot be empty or have a space")
                .with_help("write `-` between its words")
        });
    }
}

fn path(value: &Tree, cx: &mut Context) {
    let Some(path) = value.read_as::<String>(cx) else { return };
    if let Err(problem) = check_path(&path) {
        let to = format!("./{path}");
        let is_relative =
            path.starts_with(|c: char| c.is_alphanumeric() || c == '.') && !path.starts_with("..");
        let fix = Fix::here("put `./` before it", Action::Respell { from: path, to });
        cx.error(|| problem.with_optional_fix(if is_relative { Some(fix) } else { None }));
    }
}

/// A path that must end in `ending`.
fn file(value: &Tree, ending: &str, help: &str, cx: &mut Context) {
    path(value, cx);
    if value.as_str().is_some_and(|path| !path.ends_with(ending)) {
        cx.error(|| {
            Problem::new(
                Code::INVALID_FORMAT,
                format!("this must name a `{ending}` file, and no folder"),
            )
            .with_help(help)
        });
    }
}

fn agent_file(value: &Tree, cx: &mut Context) {
    file(
        value,
        ".md",
        "list each file, or leave `agents` out to have the folder `agents` read",
        cx,
    );
}

fn commands(value: &Tree, cx: &mut Context) {
    match value {
        Tree::Object(_) => Map(&Shape::OBJECT).check(value, cx),
        _ => path(value, cx),
    }
}

fn hooks(value: &Tree, cx: &mut Context) {
    match value {
        Tree::Object(_) => hooks::check_events(value, cx),
        _ => file(value, ".json", "`./hooks/hooks.json` is read without being named", cx),
    }
}

fn servers(value: &Tree, cx: &mut Context) {
    match value {
        Tree::Object(_) => Map(&mcp::ANY_SERVER).check(value, cx),
        // It may be the address of a packed server.
        Tree::String(text) if text.contains("://") => {}
        _ => path(value, cx),
    }
}
