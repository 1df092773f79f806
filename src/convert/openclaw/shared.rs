//! The settings that OpenClaw keeps outside an agent's entry, and so gives to every agent.

use std::collections::HashSet;
use std::net::{Ipv4Addr, Ipv6Addr};

use serde_json::{Map, json};

use super::escape;
use crate::convert::Converter;
use crate::convert::export::Export;
use crate::convert::ledger::at;
use crate::definition::mcp::UntypedServers;
use crate::definition::{AgentDefinition, TimeoutSeconds};
use crate::openclaw::Config;
use crate::tooling::{McpTransport, RemoteServer};
use crate::value::js;

/// Keys that OpenClaw refuses, or reads as a directive.
const RESERVED: [&str; 4] = ["$include", "__proto__", "constructor", "prototype"];
const NOT_COMMON: &str = "OpenClaw would give it to every agent of the roster, and not all have it";

/// What all agents of a roster have alike.
pub(in crate::convert) struct RosterDefaults {
    /// The longest, if each has one.
    timeout: Option<TimeoutSeconds>,
    variables: HashSet<String>,
    servers: HashSet<String>,
}

impl RosterDefaults {
    pub(in crate::convert) fn of<'a>(converters: impl IntoIterator<Item = &'a Converter>) -> Self {
        let agents: Vec<&AgentDefinition> =
            converters.into_iter().map(|converter| &converter.hub).collect();
        let timeouts: Option<Vec<_>> =
            agents.iter().map(|agent| agent.timeout_seconds.value().copied()).collect();
        let mut variables =
            agents.first().map(|first| first.environment_variables().clone()).unwrap_or_default();
        let servers_of =
            |agent: &&AgentDefinition| UntypedServers::of(agent).unwrap_or_default().servers;
        let mut servers = agents.first().map(servers_of).unwrap_or_default();
        for agent in agents.iter().skip(1) {
            variables.retain(|name, value| agent.environment_variables().get(name) == Some(value));
            let own = servers_of(agent);
            servers.retain(|name, server| own.get(name) == Some(server));
        }
        Self {
            timeout: timeouts.and_then(|all| all.into_iter().max()),
            variables: variables.into_keys().collect(),
            servers: servers.into_keys().collect(),
        }
    }

    pub(super) fn add_to(&self, config: &mut Config, export: &mut Export<'_>) {
        const SHARED: &str =
            "in OpenClaw it belongs to the whole gateway, and to any agent added to it";
        let at = at!("timeoutSeconds");
        match self.timeout {
            None => export.ledger.dropped(
                at,
                "OpenClaw has one time limit for a roster, and not all agents have one",
            ),
            Some(timeout) if export.agent.timeout_seconds.value() == Some(&timeout) => {
                export.ledger.carried(at)
            }
            Some(_) => export
                .ledger
                .changed(at, "OpenClaw has one time limit for a roster, so the longest holds"),
        }
        if let Some(timeout) = self.timeout {
            config.defaults_mut().timeout_seconds = timeout.get().try_into().ok();
        }

        // A harness fills in no variable, so OpenClaw must not.
        let is_plain = export.source.format == "harness";
        let spelled = |text: &str| if is_plain { escape(text) } else { text.to_owned() };
        let mut variables = Map::new();
        export.variables(|name, value| {
            if RESERVED.contains(&name) {
                return Err("OpenClaw reserves this name");
            }
            if crate::openclaw::is_blocked(name) {
                return Err("OpenClaw lets no config set this variable");
            }
            if !self.variables.contains(name) {
                return Err(NOT_COMMON);
            }
            variables.insert(name.to_owned(), spelled(&value).into());
            Ok(())
        });
        if !variables.is_empty() {
            config.extra.insert("env".into(), json!({ "vars": variables }));
            export.ledger.changed(at!("environmentVariables"), SHARED);
        }

        let mut servers = Map::new();
        export.remote_servers(|name, server| {
            let entry = server_entry(name, server, &spelled)?;
            if !self.servers.contains(name) {
                return Err(NOT_COMMON);
            }
            servers.insert(name.to_owned(), entry);
            Ok(())
        });
        if !servers.is_empty() {
            config.extra.insert("mcp".into(), json!({ "servers": servers }));
            export.ledger.changed(at!("mcpServersConfig"), SHARED);
        }
    }
}

fn server_entry(
    name: &str,
    server: &RemoteServer,
    spelled: &dyn Fn(&str) -> String,
) -> Result<serde_json::Value, &'static str> {
    let transport = match server.transport {
        McpTransport::Http | McpTransport::StreamableHttp => "streamable-http",
        McpTransport::Sse => "sse",
        _ => return Err("OpenClaw does not have this transport"),
    };
    let mut keys = server.headers.iter().flatten().map(|(header, _)| header.as_str()).chain([name]);
    if keys.any(|key| RESERVED.contains(&js::trim(key)) || js::is_blank(key)) {
        return Err("OpenClaw does not allow its name, or that of a header");
    }
    if !is_plain_http_url(server.url.expose()) {
        return Err("its `url` is not a plain http or https address");
    }
    let mut entry = json!({ "url": spelled(server.url.expose()), "transport": transport });
    if let Some(headers) = &server.headers {
        entry["headers"] =
            headers.iter().map(|(name, value)| (name, spelled(value.expose()))).collect();
    }
    Ok(entry)
}

/// Whether every URL parser takes it. What is unusual is reported rather than risked.
fn is_plain_http_url(url: &str) -> bool {
    let Some(rest) = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://")) else {
        return false;
    };
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let host = authority
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok() && !port.starts_with('+'));
    let host = host.map_or(authority, |(host, _)| host);
    let is_name = host.bytes().all(|b| b.is_ascii_alphanumeric() || b"-._".contains(&b))
        && host
            .rsplit('.')
            .next()
            .is_some_and(|last| last.starts_with(|c: char| c.is_ascii_alphabetic()))
        && !host.to_ascii_lowercase().contains("xn--");
    let in_brackets = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
    is_name
        || host.parse::<Ipv4Addr>().is_ok()
        || in_brackets.is_some_and(|host| host.parse::<Ipv6Addr>().is_ok())
}
