//! What `mcpServersConfig` grants.

use crate::access::Part::McpServers;
use crate::access::Reading::Keys;
use crate::access::{Opacity, Place, PlacedValue, Reading, Rule, Rules, Walker};
use crate::definition::mcp::UntypedServers;
use crate::definition::{AgentDefinition, McpServersConfig};
use crate::syntax::json;
use crate::tooling::{SERVER, SERVERS};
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
