use std::net::{Ipv4Addr, Ipv6Addr};

use serde_json::{Map, json};

use super::{INSTRUCTIONS, escape};
use crate::convert::export::Export;
use crate::convert::ledger::at;
use crate::convert::{Converted, Converter, Options};
use crate::definition::{McpTransport, RemoteServer};
use crate::openclaw::{Agent, AgentId, Config, Release, Subagents, Tools};
use crate::problem::Error;
use crate::value::js;

/// Keys that OpenClaw refuses, or reads as a directive.
const RESERVED: [&str; 4] = ["$include", "__proto__", "constructor", "prototype"];

impl Converter {
    /// Converts to a whole config of the newest release, with this one agent. The prompt is in
    /// the file `workspace/AGENTS.md`. It needs the option `key`.
    ///
    /// # Errors
    ///
    /// Every option that is needed and not given, and every restriction that OpenClaw cannot
    /// express, unless the options allow that.
    pub fn to_openclaw(&self, options: &Options) -> Result<Converted<Config>, Error> {
        let mut export = Export::new(self, options)?;
        export.leave_baijimu();
        let id = export.key("an id for the agent");
        let agent = agent(&mut export);
        let mut config = id.map(|id| Config::with_agent(id, agent));
        if let Some(config) = &mut config {
            surroundings(config, &mut export);
            config.validate()?;
        }
        export.finish("an OpenClaw agent", config)
    }
}

fn agent(export: &mut Export<'_>) -> Agent {
    let source = export.agent;
    let mut text = |key: &str, text: Option<&str>| {
        let text = text.map(escape)?;
        export.ledger.carried(at!(key));
        Some(text)
    };
    let model =
        source.model_name.as_deref().filter(|name| !name.is_empty() && js::trim(name) == *name);
    let agent = Agent {
        name: text("configName", Some(&source.config_name)),
        description: text("description", source.description.as_deref()),
        model: text("modelName", model).map(|name| name.as_str().into()),
        // Left out, it would mean every skill.
        skills: Some(export.skill_names().into_iter().map(str::to_owned).collect()),
        subagents: Some(Subagents { allow_agents: Some(sub_agents(export)), ..Subagents::new() }),
        tools: tools(export),
        ..Agent::new()
    };
    if let Some(prompt) = source.system_prompt.as_deref().filter(|prompt| !js::is_blank(prompt)) {
        export.files.insert(format!("workspace/{INSTRUCTIONS}"), prompt.to_owned());
        let reason = "it is in workspace/AGENTS.md, of which OpenClaw adds up to 20,000 characters to a prompt of its own";
        export.ledger.changed(at!("systemPrompt"), reason);
    }
    agent
}

fn tools(export: &mut Export<'_>) -> Option<Tools> {
    let names = export.tools(|tool| match Release::NEWEST.tool_name(tool) {
        name if name.contains('*') || name.starts_with("group:") || name == "bundle-mcp" => {
            Some("OpenClaw would take this name for many tools")
        }
        _ if tool.is_empty() || js::trim(tool) != tool || escape(tool) != tool => {
            Some("OpenClaw would read this as another name")
        }
        _ => None,
    })?;
    let has = |tool: &str| names.iter().any(|name| Release::NEWEST.tool_name(name) == tool);
    // An empty `allow` permits everything, and `write` brings `apply_patch` with it.
    let deny = if names.is_empty() {
        Some("*")
    } else {
        (has("write") && !has("apply_patch")).then_some("apply_patch")
    };
    let allow = (!names.is_empty()).then(|| names.iter().map(ToString::to_string).collect());
    Some(Tools { allow, deny: deny.map(|tool| vec![tool.to_owned()]), ..Tools::new() })
}

fn sub_agents(export: &mut Export<'_>) -> Vec<String> {
    let keys = export.agent.sub_agents().iter().map(|sub| &sub.agent_key).enumerate();
    let kept = keys.filter(|(index, key)| {
        let is_id = key.parse::<AgentId>().is_ok();
        if is_id {
            export.ledger.changed(
                at!("subAgents", index, "agentKey"),
                "OpenClaw ignores it until that agent is on the roster",
            );
        } else {
            export
                .ledger
                .dropped(at!("subAgents", index), "OpenClaw would read its key as another id");
        }
        is_id
    });
    kept.map(|(_, key)| key.to_string()).collect()
}

/// The settings that OpenClaw keeps outside an agent's entry.
fn surroundings(config: &mut Config, export: &mut Export<'_>) {
    const SHARED: &str =
        "in OpenClaw it belongs to the whole gateway, and to any agent added to it";
    if let Some(timeout) = export.agent.timeout_seconds.value() {
        config.defaults_mut().timeout_seconds = timeout.get().try_into().ok();
        export.ledger.carried(at!("timeoutSeconds"));
    }

    let mut variables = Map::new();
    export.variables(|name, value| {
        if RESERVED.contains(&name) {
            return Err("OpenClaw reserves this name");
        }
        variables.insert(name.to_owned(), value.into());
        Ok(())
    });
    if !variables.is_empty() {
        config.extra.insert("env".into(), json!({ "vars": variables }));
        export.ledger.changed(at!("environmentVariables"), SHARED);
    }

    let mut servers = Map::new();
    export.remote_servers(|name, server| {
        server_entry(name, server).map(|entry| drop(servers.insert(name.to_owned(), entry)))
    });
    if !servers.is_empty() {
        config.extra.insert("mcp".into(), json!({ "servers": servers }));
        export.ledger.changed(at!("mcpServersConfig"), SHARED);
    }
}

fn server_entry(name: &str, server: &RemoteServer) -> Result<serde_json::Value, &'static str> {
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
    let mut entry = json!({ "url": server.url, "transport": transport });
    if let Some(headers) = &server.headers {
        entry["headers"] = json!(headers);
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
