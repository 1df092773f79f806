//! Short ways to make the records that most projects and harnesses have. Every other field is set directly.

use super::access::BUILT_IN_TOOLS;
use super::{
    AllowedTool, Build, Gateway, GatewayAuthorizerType, GatewayTarget, Harness, Model,
    ModelProvider, Project, RemoteMcp, RemoteMcpConfig, Runtime, RuntimeVersion, TargetType, Tool,
    ToolConfig, ToolType,
};
use crate::problem::{Code, Error, Problem, words};
use crate::value::Secret;

impl Project {
    /// An empty project, in version 1 of the file's format.
    ///
    /// # Errors
    ///
    /// If AgentCore does not take the name.
    pub fn named(name: &str) -> Result<Self, Error> {
        Ok(Self::new(name.parse()?, 1.try_into()?))
    }

    /// The runtime of this name, to edit.
    pub fn runtime_mut(&mut self, name: &str) -> Option<&mut Runtime> {
        self.runtimes.iter_mut().flatten().find(|runtime| runtime.name == name)
    }

    /// The gateway of this name, to edit.
    pub fn gateway_mut(&mut self, name: &str) -> Option<&mut Gateway> {
        self.gateways.iter_mut().flatten().find(|gateway| gateway.name == name)
    }
}

impl Runtime {
    /// A runtime that runs the `main.py` of a folder on Python 3.13.
    ///
    /// # Errors
    ///
    /// If AgentCore does not take the name, or the folder is empty.
    pub fn python(name: &str, folder: &str) -> Result<Self, Error> {
        let runtime = Self::new(name.parse()?, Build::CodeZip, "main.py".parse()?, folder.parse()?);
        Ok(Self { runtime_version: Some(RuntimeVersion::Python3_13), ..runtime })
    }

    /// A runtime that is built from the Dockerfile of a folder.
    ///
    /// # Errors
    ///
    /// As [`python`](Self::python).
    pub fn container(name: &str, folder: &str) -> Result<Self, Error> {
        // The CLI needs an entry point, and does not use it.
        Ok(Self::new(name.parse()?, Build::Container, "main.py".parse()?, folder.parse()?))
    }
}

impl Gateway {
    /// A gateway whose callers need IAM. One from [`new`](Self::new) takes any caller, as that is AgentCore's default.
    ///
    /// # Errors
    ///
    /// If AgentCore does not take the name.
    pub fn with_iam(
        name: &str,
        targets: impl IntoIterator<Item = GatewayTarget>,
    ) -> Result<Self, Error> {
        let gateway = Self::new(name.parse()?, targets.into_iter().collect());
        Ok(Self { authorizer_type: Some(GatewayAuthorizerType::AwsIam), ..gateway })
    }
}

impl GatewayTarget {
    /// An MCP server that runs elsewhere.
    ///
    /// # Errors
    ///
    /// If the name is empty, or `url` is no address.
    pub fn remote_mcp(name: &str, url: &str) -> Result<Self, Error> {
        Ok(Self { endpoint: Some(url.parse()?), ..Self::new(name.parse()?, TargetType::McpServer) })
    }
}

impl Harness {
    /// A harness on a model of Bedrock's. Until you set `allowed_tools`, it has every tool, the shell too.
    ///
    /// # Errors
    ///
    /// If AgentCore does not take the name, or the model's id is empty.
    pub fn on_bedrock(name: &str, model_id: &str) -> Result<Self, Error> {
        Ok(Self::new(name.parse()?, Model::new(ModelProvider::Bedrock, model_id.parse()?)))
    }

    /// Declares a tool, and [allows](Self::allow_tool) it.
    ///
    /// # Errors
    ///
    /// If it has a tool of that name, or the name is that of a built-in tool, which it would allow too. Nothing is
    /// then changed.
    pub fn add_tool(&mut self, tool: Tool) -> Result<(), Error> {
        if tool.name == "builtin" || BUILT_IN_TOOLS.contains(&tool.name.as_str()) {
            let message = format!("{} is the name of a built-in tool", words::quote(&tool.name));
            return Err(Problem::new(Code::CONFLICT, message).with_help("choose another").into());
        }
        if self.tools().iter().any(|it| it.name == tool.name) {
            let message = format!("the harness already has a tool {}", words::quote(&tool.name));
            return Err(Problem::new(Code::DUPLICATE_ITEM, message).into());
        }
        self.allow_tool(&tool.name)?;
        self.tools_mut().push(tool);
        Ok(())
    }

    /// Adds a name to `allowedTools`, and says whether that changed. A harness without a list, or with an empty
    /// one, has every tool and stays so.
    ///
    /// # Errors
    ///
    /// If AgentCore does not take the name.
    pub fn allow_tool(&mut self, name: &str) -> Result<bool, Error> {
        let name: AllowedTool = name.parse()?;
        let Some(list) =
            self.allowed_tools.as_mut().filter(|it| !it.is_empty() && !it.contains(&name))
        else {
            return Ok(false);
        };
        list.push(name);
        Ok(true)
    }
}

impl Tool {
    /// An MCP server that is reached over HTTP, with the headers of each request.
    ///
    /// # Errors
    ///
    /// If AgentCore does not take the name, or `url` is empty.
    pub fn remote_mcp(name: &str, url: &str, headers: &[(&str, &str)]) -> Result<Self, Error> {
        let mut server = RemoteMcp::new(Secret::new(url.parse()?));
        if !headers.is_empty() {
            server.headers = Some(
                headers.iter().map(|&(name, value)| (name.to_owned(), value.into())).collect(),
            );
        }
        let config = Some(ToolConfig::RemoteMcp(RemoteMcpConfig::new(server)));
        Ok(Self { config, ..Self::new(ToolType::RemoteMcp, name.parse()?) })
    }
}
