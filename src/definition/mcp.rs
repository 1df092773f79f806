//! A typed view of `mcpServersConfig`.

use indexmap::IndexMap;

use super::{AgentDefinition, McpServersConfig};
use crate::problem::{Context, Error, Report};
use crate::read::{from_deserializer, json};
use crate::secret::masked_debug;
use crate::tooling::McpServer;
use crate::value::{Extra, JsonObject, Tree, js};

/// The MCP servers of a definition.
///
/// The contract leaves `mcpServersConfig` open. Reading it as Claude Code and VS Code write it
/// is this crate's convention.
#[derive(Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct McpServers {
    /// The servers, by name.
    pub servers: IndexMap<String, McpServer>,
    /// The key that the servers stood under, `mcpServers` or `servers`, unless they were bare.
    pub wrapper: Option<String>,
    /// The keys beside the wrapper, such as VS Code's `inputs`.
    pub extra: Extra,
}

masked_debug!(McpServers { servers, wrapper, extra });

impl AgentDefinition {
    /// Reads `mcpServersConfig` as servers, from the object or the string, bare or wrapped in
    /// `mcpServers` or `servers`. Absent, null or a blank string is no server.
    ///
    /// No `type` means `stdio`, or `http` for a server that has only a `url`. Unknown keys and
    /// unknown types are kept.
    ///
    /// The contract takes any settings, so a check only warns, and judges each server by itself. It
    /// warns of a server that `mcp_servers` cannot read, a blank `command` or `url`, a `type` that
    /// is one slip from a known one, and `servers` beside `mcpServers`. Claude Code needs a `type`
    /// beside a `url`, so the lack of one is a warning except under VS Code's `servers`.
    ///
    /// # Errors
    ///
    /// If the settings are not in that form. The definition is valid all the same. For a string,
    /// pointers go on into the JSON that it holds.
    ///
    /// ```
    /// use agent_definition::{AgentDefinition, mcp::McpServer};
    ///
    /// let agent = AgentDefinition::builder("a")
    ///     .mcp_servers_config(r#"{"mcpServers": {"orders": {"command": "node"}}}"#)
    ///     .build()?;
    /// let view = agent.mcp_servers()?;
    /// assert!(matches!(&view.servers["orders"], McpServer::Local(s) if s.command.expose() == "node"));
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub fn mcp_servers(&self) -> Result<McpServers, Error> {
        let mut cx = Context::default();
        let view = cx.within("mcpServersConfig", |cx| {
            let UntypedServers { servers, wrapper, beside } = cx.take(UntypedServers::of(self))?;
            let servers = Tree::Object(servers);
            let servers = match wrapper {
                Some(wrapper) => cx.within(wrapper, |cx| servers.read_as(cx)),
                None => servers.read_as(cx),
            }?;
            let extra: JsonObject =
                beside.into_iter().map(|(key, tree)| (key, tree.into())).collect();
            Some(McpServers { servers, wrapper: wrapper.map(str::to_owned), extra: extra.into() })
        });
        cx.into_result(view)
    }
}

/// The servers by name, whatever each holds.
#[derive(Default)]
pub(crate) struct UntypedServers {
    pub(crate) servers: IndexMap<String, Tree>,
    pub(crate) wrapper: Option<&'static str>,
    pub(crate) beside: IndexMap<String, Tree>,
}

impl UntypedServers {
    pub(crate) fn of(agent: &AgentDefinition) -> Result<Self, Error> {
        let mut beside = IndexMap::<String, Tree>::new();
        match agent.mcp_servers_config.value() {
            Some(McpServersConfig::String(text)) if !js::is_blank(text) => {
                beside = json::from_str(text).map_err(|it| it.map(Report::without_locations))?;
            }
            Some(McpServersConfig::Object(object)) => {
                for (key, value) in object.iter() {
                    beside.insert(key.clone(), from_deserializer(value)?);
                }
            }
            _ => {}
        }
        Ok(Self::of_entries(beside))
    }

    pub(super) fn of_entries(mut beside: IndexMap<String, Tree>) -> Self {
        // A server may itself be called `servers`.
        let is_server = |tree: &Tree| {
            ["command", "url"].iter().any(|key| tree.get(key).and_then(Tree::as_str).is_some())
        };
        let wraps = |key: &&str| {
            beside.get(*key).is_some_and(|tree| matches!(tree, Tree::Object(_)) && !is_server(tree))
        };
        let wrapper = ["mcpServers", "servers"].into_iter().find(wraps);
        match wrapper.and_then(|key| beside.shift_remove(key)) {
            Some(Tree::Object(servers)) => Self { servers, wrapper, beside },
            _ => Self { servers: beside, ..Self::default() },
        }
    }
}
