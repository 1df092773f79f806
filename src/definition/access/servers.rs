//! What `mcpServersConfig` grants.

use crate::access::Part::McpServers;
use crate::access::Reading::Keys;
use crate::access::{
    Access, Answer, Decision, Opacity, Place, PlacedValue, Reading, Rule, Rules, Walker,
};
use crate::definition::mcp::UntypedServers;
use crate::definition::{AgentDefinition, McpServersConfig};
use crate::syntax::json;
use crate::tooling::tools::server_tools;
use crate::tooling::{SERVER, SERVERS, turned_off_servers};
use crate::value::Tree;

pub(super) const CLASSES: Reading = Keys(&[("mcpServers servers", SERVERS), ("*", SERVER)]);

pub(super) fn rules(agent: &AgentDefinition, key: &str, top: &Place) -> Rules {
    let Some(config) = agent.mcp_servers_config.value() else { return Rules::new() };
    let place = top.at(key);
    let Ok(UntypedServers { servers, wrapper, beside }) = UntypedServers::of(agent) else {
        let text = match config {
            McpServersConfig::String(text) => text.clone(),
            McpServersConfig::Object(object) => json::to_string(object),
        };
        return vec![Rule::opaque(key, McpServers, place, Opacity::NotUnderstood, text).shared()];
    };
    let (servers, beside) = (Tree::Object(servers), Tree::Object(beside));
    let inside = wrapper.map_or(place.clone(), |wrapper| place.at(wrapper));
    let walker = &mut Walker::default();
    let servers = walker.read("mcpServers", &SERVERS, &PlacedValue::new(&servers, inside));
    let beside = walker.read(key, &Keys(&[]), &PlacedValue::new(&beside, place));
    servers.into_iter().chain(beside).collect()
}

/// What keeps a server's tool from the agent, or may. `settings` are those of `claudeJsonConfig`.
pub(super) fn holding_back(
    access: &Access,
    settings: Option<PlacedValue<'_>>,
    tool: &str,
) -> Option<Decision> {
    // Claude Code writes `_` for any other sign in these names, and another runner may not.
    let tool = server_tools(tool.strip_prefix("mcp__")?);
    let own_name = |server: &str| tool.strip_prefix(&server_tools(server))?.strip_prefix("__");
    let of_settings = access.rule("claudeJsonConfig").and_then(|it| it.child("mcpServers"));
    for server in access.rule("mcpServers").into_iter().chain(of_settings).flat_map(Rule::children)
    {
        let Some(own) = own_name(server.key()) else { continue };
        if let Some(switch) = server.child("disabled").filter(|it| it.word() == Some("true")) {
            return Some(
                Decision::new(Answer::Deny, "its server is turned off").at(switch.place()),
            );
        }
        let denials =
            server.child("disabledTools").and_then(Rule::as_names).and_then(|it| it.usual());
        for entry in denials.into_iter().flat_map(|set| &set.deny).flat_map(|list| &list.entries) {
            if server_tools(&entry.shown) == server_tools(own) {
                return Some(
                    Decision::new(Answer::Deny, "its server disables it")
                        .by_rule(&entry.shown, &entry.place),
                );
            }
            if entry.shown.contains('*') {
                return Some(
                    Decision::new(Answer::Unknown, "its server disables tools by a pattern")
                        .at(&entry.place),
                );
            }
        }
    }
    if let Some(settings) = settings {
        if turned_off_servers(settings.tree).into_iter().any(|server| own_name(server).is_some()) {
            return Some(
                Decision::new(Answer::Deny, "the settings turn its server off").at(&settings.place),
            );
        }
        let denies_by_command = |list: &PlacedValue<'_>| {
            list.tree.items().iter().any(|it| it.get("serverName").is_none())
        };
        if let Some(list) = settings
            .get("allowedMcpServers")
            .or(settings.get("deniedMcpServers").filter(denies_by_command))
        {
            return Some(
                Decision::new(Answer::Unknown, "the settings may leave its server out")
                    .at(&list.place),
            );
        }
    }
    access.doubt_of(McpServers)
}
