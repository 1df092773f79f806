//! MCP servers, as Claude Code and VS Code write them.

use indexmap::IndexMap;
use schemars::{Schema, SchemaGenerator, json_schema};

use super::EnvValue;
use crate::declare::{inline_schema, keyword, record, union};
use crate::problem::Context;
use crate::value::{JsonObject, Secret, Tree};

union! {
    /// How to reach one MCP server. Values may hold `${VAR}`, which stays as it was written.
    pub enum McpServer {
        /// A process: `type` is `stdio` or left out.
        Local(LocalServer),
        /// A URL. Without a `type` it is `http`, as in VS Code.
        Remote(RemoteServer),
        /// A `type` that this crate does not know, with all its keys.
        Other(Secret<JsonObject>),
    }
    choose read_server;
    schema server_schema;
}

/// The last form is only for a `type` that we do not know, so that a faulty server does not pass for one.
fn server_schema(generator: &mut SchemaGenerator) -> Schema {
    let unknown = json_schema!({
        "description": "A server of another type.",
        "type": "object",
        "required": ["type"],
        "properties": { "type": { "type": "string", "not": generator.subschema_for::<McpTransport>() } },
    });
    json_schema!({ "anyOf": [generator.subschema_for::<LocalServer>(), generator.subschema_for::<RemoteServer>(), unknown] })
}

/// Each is only the schema of a `type`.
struct LocalTransport;
struct RemoteTransport;

inline_schema!(LocalTransport, { "type": "string", "enum": ["stdio"] });
inline_schema!(RemoteTransport, { "type": "string", "enum": ["http", "streamable-http", "sse", "ws"] });

pub(crate) fn read_server(tree: &Tree, cx: &mut Context) -> Option<McpServer> {
    // A `url` without a `type` is a mistake to Claude Code, but VS Code accepts it.
    if let Tree::Object(entries) = tree
        && !entries.contains_key("type")
        && entries.contains_key("url")
        && !entries.contains_key("command")
    {
        let mut entries = entries.clone();
        entries.insert("type".to_owned(), Tree::String("http".to_owned()));
        return Tree::Object(entries).read_as(cx).map(McpServer::Remote);
    }
    match tree.get("type").and_then(Tree::as_str) {
        None | Some("stdio") => tree.read_as(cx).map(McpServer::Local),
        Some(name) if name.parse::<McpTransport>().is_ok() => {
            tree.read_as(cx).map(McpServer::Remote)
        }
        _ => tree.read_as(cx).map(McpServer::Other),
    }
}

keyword! {
    /// How messages travel to an MCP server.
    pub enum McpTransport {
        Stdio = "stdio",
        Http = "http",
        /// Another name for `http`.
        StreamableHttp = "streamable-http",
        Sse = "sse",
        Ws = "ws",
    }
}

record! { in "AgentDefinition";
    /// An MCP server that is started as a process.
    pub struct LocalServer + extra(Keep) {
        /// `stdio`, if it was written.
        transport: Option<McpTransport> = "type" schema(LocalTransport),
        /// The program.
        command: Secret = "command" required,
        /// Its arguments.
        args: Option<Vec<Secret>> = "args",
        /// Its environment.
        env: Option<IndexMap<String, EnvValue>> = "env",
    }
    schema "AgentDefinitionLocalMcpServer";

    /// An MCP server that is reached by URL.
    pub struct RemoteServer + extra(Keep) {
        /// The protocol.
        transport: McpTransport = "type" required schema(RemoteTransport),
        /// The address, which may hold a token.
        url: Secret = "url" required,
        /// The headers sent with each request.
        headers: Option<IndexMap<String, Secret>> = "headers",
    }
    schema "AgentDefinitionRemoteMcpServer";
}

/// The servers that Claude Code's settings turn off by name.
#[cfg(feature = "toolkit")]
pub(crate) fn turned_off_servers(settings: &Tree) -> Vec<&str> {
    let lists = ["disabledMcpjsonServers", "deniedMcpServers"]
        .into_iter()
        .filter_map(|key| settings.get(key));
    lists
        .flat_map(Tree::items)
        .filter_map(|item| item.get("serverName").unwrap_or(item).as_str())
        .collect()
}
