//! The environment and the MCP servers, as targets that have both take them.

use std::borrow::Cow;

use super::export::Export;
use super::ledger::at;
use crate::definition::{McpServer, McpServersConfig, RemoteServer, UntypedServers};
use crate::problem::Context;

impl<'a> Export<'a> {
    /// Offers each variable as text to `take`, which gives a reason if it cannot have it.
    pub(super) fn variables(
        &mut self,
        mut take: impl FnMut(&'a str, Cow<'a, str>) -> Result<(), &'static str>,
    ) {
        for (name, value) in self.agent.environment_variables() {
            let at = at!("environmentVariables", name);
            match value
                .to_text()
                .ok_or("the target has no null variable")
                .and_then(|text| take(name, text))
            {
                Ok(()) if value.as_str().is_some() => self.ledger.carried(at),
                Ok(()) => self.ledger.changed(at, "the target's variables are strings"),
                Err(reason) => self.ledger.dropped(at, reason),
            }
        }
    }

    /// Offers each remote server to `take`, which gives a reason if it cannot have it.
    pub(super) fn remote_servers(
        &mut self,
        mut take: impl FnMut(&str, &RemoteServer) -> Result<(), &'static str>,
    ) {
        let config = at!("mcpServersConfig");
        let is_text = match self.agent.mcp_servers_config.value() {
            Some(config) => matches!(config, McpServersConfig::String(_)),
            None => return,
        };
        let Ok(view) = UntypedServers::of(self.agent) else {
            return self.ledger.dropped(config, "the string does not hold a JSON object");
        };
        if view.servers.is_empty() {
            return self.ledger.dropped(config, "it names no server");
        }
        if is_text || view.wrapper.is_some() {
            self.ledger.changed(
                config.clone(),
                "only the servers are carried, not the form that they are written in",
            );
        }
        let inside = view.wrapper.map_or(config.clone(), |wrapper| config.join(wrapper));
        for (name, tree) in &view.servers {
            let taken = match tree.read_as(&mut Context::default()) {
                Some(McpServer::Remote(server)) => take(name, &server).map(|()| server),
                _ => Err("only a server that is reached by a `url` is carried"),
            };
            let at = inside.join(name);
            match taken {
                // No pointer leads into a string.
                Err(reason) if is_text => {
                    let name = crate::problem::words::key(name);
                    self.ledger.dropped(config.clone(), format!("the server {name}: {reason}"));
                }
                Err(reason) => self.ledger.dropped(at, reason),
                Ok(server) => {
                    self.ledger.carried(at.clone());
                    if tree.get("type").is_none() {
                        self.ledger
                            .changed(at.clone(), "it has no `type`, and is taken for `http`");
                    }
                    if server.transport == crate::definition::McpTransport::StreamableHttp {
                        self.ledger.changed(at.join("type"), "it is the same as `http`");
                    }
                    for key in server.extra.keys() {
                        self.ledger.dropped(
                            at.join(key),
                            "only a server's `url` and `headers` are carried",
                        );
                    }
                }
            }
        }
    }
}
