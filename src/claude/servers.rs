//! What is probably wrong in a subagent's own MCP servers.

use crate::problem::{Code, Context, Problem};
use crate::value::Tree;

/// Claude Code fills in the variables of such a server only in its `headers`. An argument is not
/// warned of, as a shell or the server may fill that in.
pub(super) fn check_variables(frontmatter: &Tree, cx: &mut Context) {
    let items = frontmatter.get("mcpServers").map(Tree::items).unwrap_or_default();
    for (index, item) in items.iter().enumerate() {
        for (name, server) in item.entries() {
            cx.within("mcpServers", |cx| {
                cx.within(index, |cx| cx.within(name, |cx| check_server(server, cx)))
            });
        }
    }
}

fn check_server(server: &Tree, cx: &mut Context) {
    for (key, value) in server.entries().filter(|(key, _)| ["command", "url"].contains(key)) {
        cx.within(key, |cx| check_text(value, cx));
    }
    for (name, value) in server.get("env").iter().flat_map(|env| env.entries()) {
        cx.within("env", |cx| cx.within(name, |cx| check_text(value, cx)));
    }
}

fn check_text(value: &Tree, cx: &mut Context) {
    if value.as_str().is_some_and(|text| text.contains("${")) {
        cx.warn(|| {
            Problem::new(Code::IGNORED_BY_CLAUDE, "Claude Code takes this `${…}` for plain text")
                .with_help("set the server up in Claude Code's own settings, and name it here")
        });
    }
}
