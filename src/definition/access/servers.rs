//! MCP servers, as Claude Code and VS Code write them.

use crate::access::Part::{Credentials, McpServers};
use crate::access::Reading::{Allow, By, Deny, Keys, Level, Secret, Unseen};
use crate::access::{
    Meaning, Node, Opacity, Part, Place, Presence, Reading, Rule, Rules, Scale, Unset, Use, Walker,
};
use crate::definition::mcp::Untyped;
use crate::definition::{AgentDefinition, McpServersConfig};
use crate::syntax::json;
use crate::value::Tree;

const NOUN: &str = "MCP server";

pub(super) const CLASSES: Reading =
    Keys(&[("mcpServers servers", SERVERS), ("*", By(server, &SERVER))]);
pub(super) const SERVERS: Reading = Keys(&[("*", By(server, &SERVER))]);

#[rustfmt::skip]
const SERVER: Reading = Keys(&[
    ("description timeout", Unseen),
    ("type command args cwd url headersHelper oauth", Secret(McpServers)),
    ("env headers", Keys(&[("*", Secret(Credentials))])),
    ("disabled", Level(Scale::restricting(McpServers, Some("false")))),
    ("disabledTools", Deny(Use { part: McpServers, ..Use::tools(tool) })),
    ("alwaysAllow autoApprove", Allow(Use {
        part: Part::Sandbox,
        verb: "skip approval for",
        anything: "skip approval for any tool",
        unset: Unset::Nothing,
        read: tool,
    })),
]);

/// Clients differ on whether `*` is a wildcard.
fn tool(name: &str) -> Meaning {
    if name.contains('*') { Meaning::within("*", name) } else { Meaning::name(name) }
}

pub(super) fn rules(agent: &AgentDefinition, key: &str, top: &Place) -> Rules {
    let Some(config) = agent.mcp_servers_config.value() else { return Rules::new() };
    let place = top.at(key);
    let Ok(Untyped { servers, wrapper, beside }) = Untyped::of(agent) else {
        let text = match config {
            McpServersConfig::String(text) => text.clone(),
            McpServersConfig::Object(object) => json::to_string(object),
        };
        return vec![Rule::opaque(key, McpServers, place, Opacity::NotUnderstood, text).shared()];
    };
    let (servers, beside) = (Tree::Object(servers), Tree::Object(beside));
    let inside = wrapper.map_or(place.clone(), |wrapper| place.at(wrapper));
    let walker = &mut Walker::default();
    let servers = walker.read("mcpServers", &SERVERS, &Node::new(&servers, inside));
    let beside = walker.read(key, &Keys(&[]), &Node::new(&beside, place));
    servers.into_iter().chain(beside).collect()
}

fn server(walker: &mut Walker, name: &str, node: &Node<'_>) -> Option<Rule> {
    let Tree::Object(entries) = node.tree else {
        return Some(Rule::of_tree(
            name,
            McpServers,
            node.place.clone(),
            Opacity::NotUnderstood,
            node.tree,
        ));
    };
    let mut entries = entries.clone();
    let kind = entries.get("type").and_then(Tree::as_str);
    let is_implied = match (entries.contains_key("command"), entries.contains_key("url")) {
        (true, false) => kind == Some("stdio"),
        (false, true) => matches!(kind, Some("http" | "streamable-http")),
        _ => false,
    };
    if is_implied {
        entries.shift_remove("type");
    }
    if entries.get("args") == Some(&Tree::Array(Vec::new())) {
        entries.shift_remove("args");
    }
    let rules = walker.keys(&SERVER, &[Node::new(&Tree::Object(entries), node.place.clone())]);
    Some(Rule::group(name, McpServers, node.place.clone(), Presence::Grants(NOUN), rules))
}
