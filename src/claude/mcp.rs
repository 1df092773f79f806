//! `.mcp.json`.

use indexmap::IndexMap;

use super::json::shape::Shape::{self, By, Map, Number, Object, Text, Word};
use super::json::{JsonFile, ignored, json_document};
use crate::access::Reading;
use crate::declare::record;
use crate::problem::{Anchor, Code, Context, Fix, Problem};
use crate::tooling::{McpServer, SERVER, SERVERS};
use crate::value::Tree;

pub(super) static CLASSES: Reading = Reading::Keys(&[("mcpServers", SERVERS), ("*", SERVER)]);

/// Other programs have these keys.
const FOREIGN_KEYS: [&str; 5] =
    ["disabled", "enabled", "alwaysAllow", "autoApprove", "disabledTools"];

const LOCAL: Shape = Object(
    &[("command", Text), ("args", Shape::TEXTS), ("env", Map(&Text)), ("timeout", Number)],
    &["command"],
);
const REMOTE: Shape =
    Object(&[("url headersHelper", Text), ("headers", Map(&Text)), ("timeout", Number)], &["url"]);
pub(super) const ANY_SERVER: Shape = By(check_server);

record! { in "Claude";
    /// A project's or a plugin's `.mcp.json`.
    ///
    /// A plugin's may leave out the key `mcpServers`. A check takes that form, and this type does not.
    pub struct McpConfig + extra(Keep) {
        /// The servers, by name.
        mcp_servers: IndexMap<String, McpServer> = "mcpServers" required,
    }
}

json_document!(McpConfig, JsonFile::Servers);

pub(super) fn check_of_project(file: &mut Tree, cx: &mut Context) {
    if let Some(servers) = file.child_mut("mcpServers") {
        return cx.within("mcpServers", |cx| check_servers(servers, cx));
    }
    if file.get("servers").is_some() {
        let problem = Problem::new(Code::UNKNOWN_KEY, "`servers` is the key of other programs")
            .with_help("it is called `mcpServers`");
        cx.error(|| {
            problem
                .with_fix(Fix::rename("servers", "mcpServers"))
                .at("servers")
                .anchored(Anchor::Key)
        });
    } else if file.entries().next().is_some() {
        cx.error(|| {
            Problem::new(Code::MISSING_KEY, "missing key `mcpServers`")
                .with_key("mcpServers")
                .with_help("put the servers inside it")
        });
    }
}

pub(super) fn check_of_plugin(file: &mut Tree, cx: &mut Context) {
    if file.get("mcpServers").is_some() {
        check_of_project(file, cx)
    } else {
        check_servers(file, cx)
    }
}

/// Leaves in `servers` those that Claude Code starts, with the keys that it reads.
pub(super) fn check_servers(servers: &mut Tree, cx: &mut Context) {
    let Tree::Object(entries) = servers else { return Shape::OBJECT.check(servers, cx) };
    entries.retain(|name, server| {
        cx.within(name, |cx| {
            let is_sound = ANY_SERVER.tolerate(server, "Claude Code leaves this server out", cx);
            if let Tree::Object(keys) = server {
                keys.retain(|key, _| !FOREIGN_KEYS.contains(&key.as_str()));
            }
            is_sound
        })
    });
}

fn check_server(server: &Tree, cx: &mut Context) {
    match server.get("type") {
        None if server.get("url").is_some() && server.get("command").is_none() => cx.error(|| {
            Problem::new(Code::MISSING_KEY, "a server with a `url` needs a `type`")
                .with_key("type")
                .with_help(r#"add `"type": "http"`"#)
        }),
        None => LOCAL.check(server, cx),
        Some(kind) => {
            cx.within("type", |cx| {
                Word(&["stdio", "http", "streamable-http", "sse", "ws"]).check(kind, cx)
            });
            match kind.as_str() {
                Some("stdio") => LOCAL.check(server, cx),
                Some("http" | "streamable-http" | "sse" | "ws") => REMOTE.check(server, cx),
                _ => {}
            }
        }
    }
    if server.get("command").and_then(Tree::as_str) == Some("") {
        cx.error(|| Problem::new(Code::BLANK, "must not be empty").at("command"));
    }
    if cx.wants_warnings() {
        warn_of_server(server, cx);
    }
}

fn warn_of_server(server: &Tree, cx: &mut Context) {
    for (key, value) in server.entries() {
        let (cause, help) = match (key, value) {
            ("disabled", Tree::Bool(true)) | ("enabled", Tree::Bool(false)) => (
                "so the server still starts",
                "name it in `disabledMcpjsonServers` of the settings",
            ),
            ("alwaysAllow" | "autoApprove", Tree::Array(tools)) if !tools.is_empty() => {
                ("so it still asks", "allow `mcp__SERVER__TOOL` in the settings")
            }
            ("disabledTools", Tree::Array(tools)) if !tools.is_empty() => {
                ("so the tools are still there", "deny `mcp__SERVER__TOOL` in the settings")
            }
            _ => continue,
        };
        cx.warn(|| {
            ignored(format!("Claude Code ignores `{key}`, {cause}"))
                .with_help(help)
                .at(key)
                .anchored(Anchor::Key)
        });
    }
    let command = server.get("command").and_then(Tree::as_str).unwrap_or_default();
    if command.split_once(' ').is_some_and(|(program, _)| !program.contains(['/', '\\', '$'])) {
        let problem =
            ignored("all of this is taken for the program's name, so the server fails to start");
        cx.warn(|| problem.with_help("put its arguments in `args`").at("command"));
    }
    for key in ["env", "headers"] {
        for (name, value) in server.get(key).iter().flat_map(|values| values.entries()) {
            if value.as_str().is_some_and(is_foreign_variable) {
                let problem = ignored("Claude Code does not fill in a variable of this form");
                cx.warn(|| problem.with_help("write `${NAME}`").at(key).at(name));
            }
        }
    }
}

fn is_foreign_variable(text: &str) -> bool {
    let last = text.rsplit(' ').next().unwrap_or(text);
    let is_name =
        |name: &str| name.len() > 1 && name.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    text.contains("${env:")
        || text.contains("${input:")
        || last.strip_prefix('$').is_some_and(is_name)
}
