//! What an MCP server stands for in a review.

use crate::access::Part::{Credentials, McpServers};
use crate::access::Reading::{Allow, By, Command, Deny, Keys, Level, Neutral, Secret};
use crate::access::VARIABLES;
use crate::access::{
    Meaning, Opacity, Part, PlacedValue, Presence, Reading, Rule, Scale, Unset, Use, Walker,
};
use crate::value::Tree;

const NOUN: &str = "MCP server";

pub(crate) const SERVERS: Reading = Keys(&[("*", SERVER)]);
pub(crate) const SERVER: Reading = By(server, &SETTINGS);

#[rustfmt::skip]
const SETTINGS: Reading = Keys(&[
    ("description timeout", Neutral),
    ("type command args cwd url headersHelper", Command(McpServers)),
    ("oauth", Secret(McpServers)),
    ("env", VARIABLES),
    ("headers", Keys(&[("*", Secret(Credentials))])),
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

fn server(walker: &mut Walker, name: &str, node: &PlacedValue<'_>) -> Option<Rule> {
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
    // A `type` that the other keys imply, and an empty `args`, say nothing. They are dropped, so
    // that a review does not take writing them out for a change.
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
    let rules =
        walker.keys(&SETTINGS, &[PlacedValue::new(&Tree::Object(entries), node.place.clone())]);
    Some(Rule::group(name, McpServers, node.place.clone(), Presence::Grants(NOUN), rules))
}
