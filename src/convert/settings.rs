//! The environment and the MCP servers, as targets that have both take them.

use std::borrow::Cow;

use super::export::Export;
use super::ledger::{Ledger, at};
use crate::definition::McpServersConfig;
use crate::definition::mcp::UntypedServers;
use crate::problem::{Context, Pointer, words};
use crate::tooling::{McpServer, McpTransport, RemoteServer};
use crate::value::Tree;

const PLAIN_TEXT: &str = "{target} takes this `${…}` for plain text";

impl<'a> Export<'a> {
    /// Whether a text has a reference to a variable that the target would not fill in.
    fn loses_variable(&self, text: &str) -> bool {
        if self.source.format == "harness" {
            return false;
        }
        let mut references = text.match_indices("${").map(|(start, _)| &text[start..]);
        #[cfg(feature = "openclaw")]
        if self.target == super::target::Target::OpenClaw {
            return references.any(|rest| !super::openclaw::starts_with_variable(rest));
        }
        references.next().is_some()
    }

    /// How the target reads a server's `${…}` otherwise than the source. Claude Code fills in
    /// only those of the headers.
    fn misread_variable(&self, server: &McpServer) -> Option<&'static str> {
        let (mut texts, mut headers) = (Vec::<&str>::new(), Vec::<&str>::new());
        match server {
            McpServer::Local(local) => {
                texts.push(local.command.expose());
                texts.extend(local.args.iter().flatten().map(|it| it.expose().as_str()));
                texts.extend(local.env.iter().flatten().filter_map(|(_, value)| value.as_str()));
            }
            McpServer::Remote(remote) => {
                texts.push(remote.url.expose());
                headers.extend(remote.headers.iter().flatten().map(|(_, it)| it.expose().as_str()));
            }
            McpServer::Other(_) => {}
        }
        if self.target.format() != "claude" {
            texts.extend(headers);
        } else if self.source.format == "harness" && headers.iter().any(|it| it.contains("${")) {
            return Some("{target} takes this `${…}` for a variable of its own");
        }
        if texts.iter().any(|text| self.loses_variable(text)) { Some(PLAIN_TEXT) } else { None }
    }

    /// Offers each variable as text to `take`, which gives a reason if it cannot have it.
    pub(super) fn variables(
        &mut self,
        mut take: impl FnMut(&'a str, Cow<'a, str>) -> Result<(), &'static str>,
    ) {
        for (name, value) in self.agent.environment_variables() {
            let at = at!("environmentVariables", name);
            match value
                .to_text()
                .ok_or("{target} has no null variable")
                .and_then(|text| take(name, text))
            {
                Ok(()) if value.as_str().is_some_and(|text| self.loses_variable(text)) => {
                    self.ledger.changed(at, PLAIN_TEXT)
                }
                Ok(()) if value.as_str().is_some() => self.ledger.carried(at),
                Ok(()) => self.ledger.changed(at, "the variables of {target} are strings"),
                Err(reason) => self.ledger.dropped(at, reason),
            }
        }
    }

    /// [`servers`](Self::servers), for a target that starts no process.
    pub(super) fn remote_servers(
        &mut self,
        mut take: impl FnMut(&str, &RemoteServer) -> Result<(), &'static str>,
    ) {
        self.servers(|name, server| match server {
            McpServer::Remote(server) => take(name, server),
            _ => Err("only a server that is reached by a `url` is carried"),
        });
    }

    /// Offers each server to `take`, which gives a reason if it cannot have it.
    pub(super) fn servers(
        &mut self,
        mut take: impl FnMut(&str, &McpServer) -> Result<(), &'static str>,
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
            let at = inside.join(name);
            // No pointer leads into a string.
            let report = |ledger: &mut Ledger, at: Pointer, reason: &str| {
                if is_text {
                    ledger.dropped_inside(
                        config.clone(),
                        at,
                        format!("the server {}: {reason}", words::key(name)),
                    );
                } else {
                    ledger.dropped(at, reason);
                }
            };
            let taken = match tree.read_as(&mut Context::default()) {
                _ if tree.get("disabled") == Some(&Tree::Bool(true)) => {
                    Err("it is disabled, and would come out live")
                }
                Some(server) => take(name, &server).map(|()| server),
                None => Err("it has no `command` or `url` that can be read"),
            };
            let server = match taken {
                Ok(server) => server,
                Err(reason) => {
                    report(&mut self.ledger, at, reason);
                    continue;
                }
            };
            self.ledger.carried(at.clone());
            if let Some(reason) = self.misread_variable(&server) {
                self.ledger.changed(if is_text { config.clone() } else { at.clone() }, reason);
            }
            if let McpServer::Local(server) = &server {
                for key in server.extra.keys() {
                    report(
                        &mut self.ledger,
                        at.join(key),
                        "only its `command`, `args` and `env` are carried",
                    );
                }
            }
            let McpServer::Remote(server) = server else { continue };
            if tree.get("type").is_none() {
                self.ledger.changed(at.clone(), "it has no `type`, and is taken for `http`");
            }
            if server.transport == McpTransport::StreamableHttp {
                self.ledger.changed(at.join("type"), "it is the same as `http`");
            }
            for key in server.extra.keys() {
                report(&mut self.ledger, at.join(key), "only its `url` and `headers` are carried");
            }
        }
        for key in view.beside.keys() {
            self.ledger.dropped_inside(
                config.clone(),
                config.join(key),
                "only the servers are carried".to_owned(),
            );
        }
    }
}
