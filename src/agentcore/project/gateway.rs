use super::{GatewayTarget, TargetType};
use crate::agentcore::declare::defaults;
use crate::agentcore::rules;
use crate::agentcore::shared::AuthorizerConfig;
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::{Code, Context, Problem};

record! { in "AgentCore";
    /// One endpoint in front of many tools.
    pub struct Gateway {
        /// The gateway's name.
        name: GatewayName = "name" required,
        /// The name to deploy it under, in place of the project's name and its own.
        resource_name: Option<GatewayName> = "resourceName",
        /// What it speaks. `httpRuntime` and `passthrough` targets need `None`.
        protocol_type: Option<GatewayProtocol> = "protocolType",
        /// What the gateway is for.
        description: Option<String> = "description",
        /// The sources of its tools.
        targets: Vec<GatewayTarget> = "targets" required,
        /// How callers prove who they are.
        authorizer_type: Option<GatewayAuthorizerType> = "authorizerType" default("NONE"),
        /// The accepted tokens, which `CUSTOM_JWT` needs.
        authorizer_configuration: Option<AuthorizerConfig> = "authorizerConfiguration",
        /// Whether its tools can be searched by meaning.
        enable_semantic_search: Option<bool> = "enableSemanticSearch" default(true),
        /// How much its errors tell callers.
        exception_level: Option<ExceptionLevel> = "exceptionLevel" default("NONE"),
        /// The policies that apply to calls.
        policy_engine_configuration: Option<PolicyEngineRef> = "policyEngineConfiguration",
        /// An existing IAM role to run as.
        execution_role_arn: Option<GatewayRoleArn> = "executionRoleArn",
        /// The gateway's tags.
        tags: Option<Tags> = "tags",
    }
    rule check_authorizer(authorizer_type, authorizer_configuration);
    rule check_protocol(protocol_type, targets);
    rule warn_of_repeats(targets);

    /// The policy engine of a gateway.
    pub struct PolicyEngineRef {
        /// The engine, by its name in the project.
        policy_engine_name: NonEmpty = "policyEngineName" required,
        /// Whether its decisions take effect.
        mode: PolicyEngineMode = "mode" required,
    }
}

defaults!(Gateway {
    authorizer_type: GatewayAuthorizerType = GatewayAuthorizerType::None;
    enable_semantic_search: bool = true;
    exception_level: ExceptionLevel = ExceptionLevel::None;
});

keyword! {
    /// What a gateway speaks: MCP, or plain HTTP.
    pub enum GatewayProtocol {
        Mcp = "MCP",
        None = "None",
    }

    /// How the callers of a gateway prove who they are.
    pub enum GatewayAuthorizerType {
        None = "NONE",
        AwsIam = "AWS_IAM",
        CustomJwt = "CUSTOM_JWT",
    }

    /// How much a gateway's errors tell callers.
    pub enum ExceptionLevel {
        None = "NONE",
        Debug = "DEBUG",
    }

    /// Whether a policy engine's decisions take effect.
    pub enum PolicyEngineMode {
        LogOnly = "LOG_ONLY",
        Enforce = "ENFORCE",
    }
}

const SEPARATOR: &str = "___";

/// The name under which a gateway offers a target's tool, to agents and in Cedar actions.
///
/// ```
/// use agent_definition::agentcore::join_tool_name;
///
/// assert_eq!(join_tool_name("Weather", "get_forecast"), "Weather___get_forecast");
/// ```
pub fn join_tool_name(target: &str, tool: &str) -> String {
    format!("{target}{SEPARATOR}{tool}")
}

/// The target and the tool in a gateway's name for a tool. It splits at the first `___`, and is
/// `None` if there is none or a side is empty.
///
/// ```
/// use agent_definition::agentcore::split_tool_name;
///
/// assert_eq!(split_tool_name("Weather___get_forecast"), Some(("Weather", "get_forecast")));
/// assert_eq!(split_tool_name("get_forecast"), None);
/// ```
pub fn split_tool_name(name: &str) -> Option<(&str, &str)> {
    name.split_once(SEPARATOR).filter(|(target, tool)| !target.is_empty() && !tool.is_empty())
}

fn check_authorizer(
    kind: &Option<GatewayAuthorizerType>,
    config: &Option<AuthorizerConfig>,
    cx: &mut Context,
) {
    if *kind == Some(GatewayAuthorizerType::CustomJwt) {
        AuthorizerConfig::require(config.as_ref(), cx);
    }
}

fn check_protocol(protocol: &Option<GatewayProtocol>, targets: &[GatewayTarget], cx: &mut Context) {
    for (index, GatewayTarget { target_type, .. }) in targets.iter().enumerate() {
        let is_http = matches!(target_type, TargetType::HttpRuntime | TargetType::Passthrough);
        if is_http && *protocol != Some(GatewayProtocol::None) {
            cx.error(|| {
                let message =
                    format!("an MCP gateway cannot have a target of type `{target_type}`");
                Problem::new(Code::CONFLICT, message)
                    .with_help("give the gateway `protocolType` `None`")
                    .at("targets")
                    .at(index)
                    .at("targetType")
            });
        }
    }
}

fn warn_of_repeats(targets: &[GatewayTarget], cx: &mut Context) {
    rules::warn_of_repeats("targets", targets, |target| &target.name, cx);
}
