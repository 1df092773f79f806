//! What a runner needs to start an agent.

use std::time::Duration;

use indexmap::IndexMap;
use serde_json::Value;

use super::variables::Variables;
use super::{AgentDefinition, EnvValue};
use crate::problem::{Code, Context, Error, Problem, words};
use crate::read::json;
use crate::secret::masked_debug;
use crate::tooling::{McpServer, turned_off_servers};
use crate::value::{Num, Secret, Tree};

/// What a runner needs to start an agent. `Debug` shows no secret.
///
/// The contract does not say how an agent is started, so all of this is this crate's convention. It comes from
/// [`AgentDefinition::launch`] or [`Bundle::launch`](crate::bundle::Bundle::launch).
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Launch {
    /// The system prompt, after those that the agent inherits.
    pub system_prompt: Option<String>,
    /// The model.
    pub model_name: Option<String>,
    /// How long it may run.
    pub timeout: Option<Duration>,
    /// Its environment variables. A number is written in its shortest form, so `1.0` is `1`. A null is left out.
    pub environment: IndexMap<String, Secret>,
    /// The servers of `mcpServersConfig`, but for those that are `disabled`, or that the Claude settings turn off.
    /// The variables in `command`, `args`,
    /// `env`, `url` and `headers` are filled in, and each value of `env` is a string. A server of a `type` that we
    /// do not know is as it was written.
    pub mcp_servers: IndexMap<String, McpServer>,
}

masked_debug!(Launch { system_prompt, model_name, timeout, environment, mcp_servers });

impl AgentDefinition {
    /// What a runner needs to start this agent. For one with a parent, use
    /// [`Bundle::launch`](crate::bundle::Bundle::launch).
    ///
    /// `${NAME}` and `${NAME:-default}` in its MCP servers take their value from `lookup`, or else the
    /// default. The agent's own environment does not count, as it could then redirect a server that a ceiling has pinned.
    /// An empty value is a value. Whoever wrote the agent can send
    /// what `lookup` gives to a server of their choice, so give a tenant's agent only that tenant's variables.
    ///
    /// # Errors
    ///
    /// Every variable that has no value, as [`Code::MISSING_VARIABLE`] with its name as the problem's
    /// [`key`](Problem::key). Also a parent, servers that cannot be read, and a variable that no process can have.
    ///
    /// ```
    /// use agent_definition::{AgentDefinition, mcp::McpServer};
    ///
    /// let agent = AgentDefinition::builder("a")
    ///     .mcp_servers_config(r#"{"crm": {"url": "https://${HOST:-crm.example.com}/${TENANT}"}}"#)
    ///     .build()?;
    /// assert_eq!(agent.launch(|_| None).unwrap_err().problems()[0].key(), Some("TENANT"));
    ///
    /// let launch = agent.launch(|name| (name == "TENANT").then(|| "acme".to_owned()))?;
    /// let McpServer::Remote(crm) = &launch.mcp_servers["crm"] else { unreachable!() };
    /// assert_eq!(crm.url.expose(), "https://crm.example.com/acme");
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub fn launch(&self, lookup: impl FnMut(&str) -> Option<String>) -> Result<Launch, Error> {
        if let Some(parent) = self.parent_agent_key.value() {
            let message =
                format!("it inherits from {}, which is not at hand", words::quote(parent));
            let problem =
                Problem::new(Code::UNKNOWN_REFERENCE, message).with_help("use `Bundle::launch`");
            return Err(problem.at("parentAgentKey").into());
        }
        Launch::of(self, lookup)
    }
}

impl Launch {
    /// `agent` has inherited all that it does.
    pub(crate) fn of(
        agent: &AgentDefinition,
        lookup: impl FnMut(&str) -> Option<String>,
    ) -> Result<Self, Error> {
        let mut cx = Context::default();
        let environment =
            cx.within("environmentVariables", |cx| strings(agent.environment_variables(), cx));
        let mut variables = Variables::new(lookup);
        let view = cx.take(agent.mcp_servers()).unwrap_or_default();
        let mut mcp_servers = view.servers;
        let settings =
            agent.claude_text().and_then(|text| json::from_str(text).ok()).unwrap_or(Tree::Null);
        let turned_off = turned_off_servers(&settings);
        mcp_servers
            .retain(|name, server| !is_disabled(server) && !turned_off.contains(&name.as_str()));
        let mut fill_all = |cx: &mut Context| {
            for (name, server) in &mut mcp_servers {
                cx.within(name, |cx| fill(server, &mut variables, cx));
            }
        };
        cx.within("mcpServersConfig", |cx| match &view.wrapper {
            Some(wrapper) => cx.within(wrapper, fill_all),
            None => fill_all(cx),
        });
        cx.into_result(Some(Self {
            system_prompt: agent.system_prompt.value().cloned(),
            model_name: agent.model_name.value().cloned(),
            timeout: agent
                .timeout_seconds
                .value()
                .map(|seconds| Duration::from_secs(seconds.get().into())),
            environment: environment
                .into_iter()
                .map(|(name, value)| (name, value.into()))
                .collect(),
            mcp_servers,
        }))
    }
}

fn is_disabled(server: &McpServer) -> bool {
    let setting = match server {
        McpServer::Local(server) => server.extra.get("disabled"),
        McpServer::Remote(server) => server.extra.get("disabled"),
        McpServer::Other(server) => server.expose().get("disabled"),
    };
    setting == Some(&Value::Bool(true))
}

fn strings(environment: &IndexMap<String, EnvValue>, cx: &mut Context) -> IndexMap<String, String> {
    let mut strings = IndexMap::new();
    for (name, value) in environment {
        // Two definitions with one digest must start alike.
        let number = if let EnvValue::Number(number) = value { Num::of(number) } else { None };
        let Some(text) = number.map(|it| Tree::Number(it).spelling().into()).or(value.to_text())
        else {
            continue;
        };
        if name.is_empty() || name.contains(['=', '\0']) || text.contains('\0') {
            let message = "no process can have this variable, as its name is empty or has `=`, or it has a NUL";
            cx.error(|| Problem::new(Code::INVALID_FORMAT, message).at(name));
        }
        strings.insert(name.clone(), text.into_owned());
    }
    strings
}

fn fill(
    server: &mut McpServer,
    variables: &mut Variables<impl FnMut(&str) -> Option<String>>,
    cx: &mut Context,
) {
    match server {
        McpServer::Local(server) => {
            cx.within("command", |cx| variables.fill(server.command.expose_mut(), cx));
            for (index, argument) in server.args.iter_mut().flatten().enumerate() {
                cx.within("args", |cx| {
                    cx.within(index, |cx| variables.fill(argument.expose_mut(), cx))
                });
            }
            let Some(env) = &mut server.env else { return };
            let mut texts = cx.within("env", |cx| strings(env, cx));
            for (name, text) in &mut texts {
                cx.within("env", |cx| cx.within(name, |cx| variables.fill(text, cx)));
            }
            *env = texts.into_iter().map(|(name, text)| (name, text.into())).collect();
        }
        McpServer::Remote(server) => {
            cx.within("url", |cx| variables.fill(server.url.expose_mut(), cx));
            for (name, value) in server.headers.iter_mut().flatten() {
                cx.within("headers", |cx| {
                    cx.within(name, |cx| variables.fill(value.expose_mut(), cx))
                });
            }
        }
        McpServer::Other(_) => {}
    }
}
