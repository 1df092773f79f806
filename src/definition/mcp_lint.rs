//! Warning of MCP servers that cannot start. The contract takes any settings, so none is an error.

use super::mcp::UntypedServers;
use super::{AgentDefinition, McpServersConfig};
use crate::problem::fix::{Action, TextChange, Way};
use crate::problem::{Code, Context, Fix, Problem, Report, words};
use crate::read::from_deserializer;
use crate::tooling::McpServer;
use crate::value::{Tree, js};

/// Each server is judged by itself, so that an odd one hides nothing about the rest.
pub(super) fn servers(agent: &AgentDefinition, cx: &mut Context) {
    let view = match UntypedServers::of(agent) {
        Ok(view) => view,
        Err(error) => {
            for problem in Report::from(error) {
                cx.warn(|| problem);
            }
            with_last_of_each_key(agent).unwrap_or_default()
        }
    };
    if view.wrapper == Some("mcpServers") && view.beside.contains_key("servers") {
        cx.warn(|| {
            Problem::new(Code::CONFLICT, "beside `mcpServers`, these servers were not checked")
                .with_help("put all servers under one key")
                .at("servers")
        });
    }
    let check_all = |cx: &mut Context| {
        for (name, tree) in &view.servers {
            let is_setting =
                name == "$schema" || (name == "inputs" && matches!(tree, Tree::Array(_)));
            if !is_setting {
                cx.within(name, |cx| server(tree, view.wrapper == Some("servers"), cx));
            }
        }
    };
    match view.wrapper {
        Some(wrapper) => cx.within(wrapper, check_all),
        None => check_all(cx),
    }
}

fn server(tree: &Tree, is_for_vs_code: bool, cx: &mut Context) {
    let (server, faults) = cx.aside(|cx| crate::tooling::read_server(tree, cx));
    for fault in faults {
        let help = if fault.code() == Code::MISSING_KEY { misspelt_key(tree) } else { None };
        cx.warn(|| match help {
            Some(help) => fault.with_help(help),
            None => fault,
        });
    }
    match server {
        Some(McpServer::Local(local)) => not_blank("command", local.command.expose(), cx),
        Some(McpServer::Remote(remote)) => {
            not_blank("url", remote.url.expose(), cx);
            if !is_for_vs_code && tree.get("type").is_none() {
                cx.warn(|| {
                    let add = Way::new(0, ["type"]).with(Action::Insert(r#""http""#.to_owned()));
                    Problem::new(Code::MISSING_KEY, "Claude Code needs a `type` beside a `url`")
                        .with_key("type")
                        .with_help(r#"add `"type": "http"`"#)
                        .with_fix(
                            Fix::new("add the type `http`", TextChange::Steps(vec![add])).guess(),
                        )
                });
            }
        }
        Some(McpServer::Other(_)) => misspelt_type(tree, cx),
        None => {}
    }
}

/// Our reader refuses a repeated key, where JavaScript keeps the last value. This reads a string of
/// settings as JavaScript does, so that its servers can still be checked.
fn with_last_of_each_key(agent: &AgentDefinition) -> Option<UntypedServers> {
    let McpServersConfig::String(text) = agent.mcp_servers_config.value()? else { return None };
    let value: serde_json::Value = serde_json::from_str(text).ok()?;
    from_deserializer(&value).ok().map(UntypedServers::of_entries)
}

fn not_blank(key: &str, text: &str, cx: &mut Context) {
    if js::is_blank(text) {
        cx.warn(|| Problem::new(Code::BLANK, format!("the server's `{key}` is blank")).at(key));
    }
}

fn misspelt_key(server: &Tree) -> Option<String> {
    let Tree::Object(entries) = server else { return None };
    for key in entries.keys() {
        let meant = ["command", "url"].into_iter().find(|meant| words::is_slip_of(key, meant));
        if let Some(meant) = meant
            && key != meant
        {
            return Some(format!("did you mean `{meant}` for {}?", words::key(key)));
        }
    }
    None
}

/// Clients have types of their own, so only one that is close to a known type is suspect.
fn misspelt_type(server: &Tree, cx: &mut Context) {
    let written = server.get("type").and_then(Tree::as_str).unwrap_or_default();
    let mut known = ["stdio", "http", "streamable-http", "sse", "ws"].into_iter();
    if let Some(meant) = known.find(|meant| words::is_slip_of(written, meant)) {
        cx.warn(|| {
            Problem::new(Code::UNKNOWN_VALUE, "this is no known type of server")
                .suggesting(written, Some(meant))
                .at("type")
        });
    }
}
