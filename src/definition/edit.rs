//! Writing an edited definition into the text that it came from.

use indexmap::IndexMap;

use super::mcp::{McpServers, UntypedServers};
use super::{AgentDefinition, McpServersConfig};
use crate::problem::{Code, Context, Error, Problem};
use crate::read::json;
use crate::syntax::edit::Grammar;
use crate::tooling::read_server;
use crate::value::{Field, JsonObject, Tree};

impl AgentDefinition {
    /// Writes this definition as a minimal edit of `original`.
    ///
    /// Only the values that differ are written anew, in the style of their neighbours. Key order,
    /// indentation, line ends, escapes and the spelling of numbers stay everywhere else.
    ///
    /// # Errors
    ///
    /// If `original` is not a valid definition, or the result would pass a limit of the reader.
    ///
    /// ```
    /// use agent_definition::AgentDefinition;
    ///
    /// let text = "{\r\n\t\"timeoutSeconds\": 6e2,\r\n\t\"configName\": \"old\"\r\n}";
    /// let mut agent = AgentDefinition::from_json(text)?;
    /// agent.config_name = "new".parse()?;
    /// assert_eq!(agent.to_json_like(text)?, text.replace("old", "new"));
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub fn to_json_like(&self, original: &str) -> Result<String, Error> {
        let old = Tree::Object(json::entries_of(&Self::from_json(original)?)?);
        let new = Tree::Object(json::entries_of(self)?);
        Grammar::Json.rewrite(original, &old, &new)
    }

    /// Writes a view back. The settings stay a string or an object, and a server that has not
    /// changed stays as it was written.
    ///
    /// # Errors
    ///
    /// If the result would not read as `view`, as when it has `extra` keys but no `wrapper`.
    pub fn set_mcp_servers(&mut self, view: &McpServers) -> Result<(), Error> {
        if self.mcp_servers().is_ok_and(|old| old == *view) {
            return Ok(());
        }
        let written = UntypedServers::of(self).unwrap_or_default().servers;
        let mut servers = IndexMap::new();
        for (name, server) in &view.servers {
            let is_same =
                |old: &&Tree| read_server(old, &mut Context::default()).as_ref() == Some(server);
            let kept = written.get(name).filter(is_same).cloned();
            servers.insert(name.clone(), kept.map_or_else(|| json::tree_of(server), Ok)?);
        }
        if let Some(wrapper) = &view.wrapper {
            servers = IndexMap::from([(wrapper.clone(), Tree::Object(servers))]);
        }
        servers.extend(json::entries_of(&view.extra)?);
        let config = match self.mcp_servers_config.value() {
            Some(McpServersConfig::String(text)) => text_like(text, &Tree::Object(servers)).into(),
            _ => {
                servers.into_iter().map(|(key, it)| (key, it.into())).collect::<JsonObject>().into()
            }
        };
        let mut trial = Self::new(self.config_name.clone());
        trial.mcp_servers_config = Field::Value(config);
        if trial.mcp_servers()? != *view {
            let problem = Problem::new(Code::CONFLICT, "these servers would read back as others");
            let help = "set `wrapper` to `mcpServers` or `servers`";
            return Err(problem.with_help(help).at("mcpServersConfig").into());
        }
        self.mcp_servers_config = trial.mcp_servers_config;
        Ok(())
    }
}

/// A minimal edit of `original`, if that is JSON.
fn text_like(original: &str, new: &Tree) -> String {
    let edited =
        json::from_str(original).and_then(|old| Grammar::Json.rewrite(original, &old, new));
    edited.unwrap_or_else(|_| crate::syntax::json::to_string(new))
}
