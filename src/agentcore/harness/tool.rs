use indexmap::IndexMap;

use crate::agentcore::declare::first_that_fits;
use crate::agentcore::rules::{self, DROPPED};
use crate::agentcore::values::*;
use crate::declare::{keyword, record, union};
use crate::problem::Context;
use crate::tooling::secrets;
use crate::value::{JsonObject, Secret};

record! { in "AgentCore";
    /// A tool of a harness.
    pub struct Tool + extra(Warn(DROPPED)) {
        /// What the tool is.
        kind: ToolType = "type" required,
        /// The tool's name.
        name: ToolName = "name" required,
        /// The settings for its type. Only a browser or code interpreter can do without.
        config: Option<ToolConfig> = "config",
    }
    rule check_tool(kind, config);

    /// The settings of a `remote_mcp` tool.
    pub struct RemoteMcpConfig + extra(Warn(DROPPED)) {
        /// The server.
        remote_mcp: RemoteMcp = "remoteMcp" required,
    }

    /// An MCP server that is reached over HTTP.
    pub struct RemoteMcp + extra(Warn(DROPPED)) {
        /// Its address.
        url: Secret<NonEmpty> = "url" required,
        /// The headers of each request.
        headers: Option<IndexMap<String, Secret>> = "headers",
    }
    rule warn_of_secrets(headers);

    /// The settings of an `agentcore_browser` tool.
    pub struct BrowserConfig + extra(Warn(DROPPED)) {
        /// The browser.
        browser: Browser = "agentCoreBrowser" required,
    }

    /// A browser that a harness drives.
    pub struct Browser + extra(Warn(DROPPED)) {
        /// The browser, if not AWS's own.
        browser_arn: Option<String> = "browserArn",
    }

    /// The settings of an `agentcore_code_interpreter` tool.
    pub struct CodeInterpreterConfig + extra(Warn(DROPPED)) {
        /// The code interpreter.
        code_interpreter: CodeInterpreter = "agentCoreCodeInterpreter" required,
    }

    /// A code interpreter that a harness uses.
    pub struct CodeInterpreter + extra(Warn(DROPPED)) {
        /// The code interpreter, if not AWS's own.
        code_interpreter_arn: Option<String> = "codeInterpreterArn",
    }

    /// The settings of an `inline_function` tool.
    pub struct InlineFunctionConfig + extra(Warn(DROPPED)) {
        /// The function.
        inline_function: InlineFunction = "inlineFunction" required,
    }

    /// A function that the harness's caller runs.
    pub struct InlineFunction + extra(Warn(DROPPED)) {
        /// What it does.
        description: NonEmpty = "description" required,
        /// Its arguments, as a JSON Schema, which upstream leaves free-form.
        input_schema: JsonObject = "inputSchema" required,
    }

    /// The settings of an `agentcore_gateway` tool.
    pub struct GatewayToolConfig + extra(Warn(DROPPED)) {
        /// The gateway.
        gateway: Box<GatewayTool> = "agentCoreGateway" required,
    }

    /// A gateway whose tools a harness uses. Upstream keeps further keys.
    pub struct GatewayTool + extra(Keep) {
        /// The gateway.
        gateway_arn: NonEmpty = "gatewayArn" required,
        /// How calls to it are authorized.
        outbound_auth: Option<ToolAuth> = "outboundAuth",
    }
    rules check_gateway;

    /// Authorization by the harness's IAM role.
    pub struct ToolAuthIam + extra(Warn(DROPPED)) {
        /// It has no settings.
        aws_iam: NoSettings = "awsIam" required,
    }

    /// No authorization.
    pub struct ToolAuthNone + extra(Warn(DROPPED)) {
        /// It has no settings.
        none: NoSettings = "none" required,
    }

    /// An object whose keys, if it has any, upstream ignores.
    pub struct NoSettings + extra(Warn(DROPPED)) {}

    /// Authorization by an OAuth token.
    pub struct ToolAuthOAuth + extra(Warn(DROPPED)) {
        /// How the token is obtained.
        oauth: ToolOAuth = "oauth" required,
    }

    /// How a harness obtains a token for a gateway.
    pub struct ToolOAuth + extra(Warn(DROPPED)) {
        /// The credential provider.
        provider_arn: NonEmpty = "providerArn" required,
        /// The scopes to ask for.
        scopes: Vec<NonEmpty> = "scopes" required,
        /// The OAuth flow.
        grant_type: Option<ToolGrantType> = "grantType",
        /// Further parameters of the token request.
        custom_parameters: Option<IndexMap<String, Secret>> = "customParameters",
    }
}

keyword! {
    /// What a harness's tool is.
    pub enum ToolType {
        RemoteMcp = "remote_mcp",
        Browser = "agentcore_browser",
        Gateway = "agentcore_gateway",
        InlineFunction = "inline_function",
        CodeInterpreter = "agentcore_code_interpreter",
    }

    /// The OAuth flow of a harness's gateway tool.
    pub enum ToolGrantType {
        ClientCredentials = "CLIENT_CREDENTIALS",
        UserFederation = "USER_FEDERATION",
    }
}

union! {
    /// A tool's settings, under the key for its type. Given several such keys, upstream takes the
    /// first form below that is valid, and the other keys are in `extra`.
    pub enum ToolConfig {
        /// Those of `remote_mcp`.
        RemoteMcp(RemoteMcpConfig) = "remoteMcp",
        /// Those of `agentcore_browser`.
        Browser(BrowserConfig) = "agentCoreBrowser",
        /// Those of `agentcore_code_interpreter`.
        CodeInterpreter(CodeInterpreterConfig) = "agentCoreCodeInterpreter",
        /// Those of `agentcore_gateway`.
        Gateway(GatewayToolConfig) = "agentCoreGateway",
        /// Those of `inline_function`.
        InlineFunction(InlineFunctionConfig) = "inlineFunction",
    }
    choose |tree, cx| first_that_fits(tree, Self::FORMS, cx);
}

impl ToolConfig {
    /// The type of tool that these settings are for.
    pub fn tool_type(&self) -> ToolType {
        match self {
            Self::RemoteMcp(_) => ToolType::RemoteMcp,
            Self::Browser(_) => ToolType::Browser,
            Self::CodeInterpreter(_) => ToolType::CodeInterpreter,
            Self::Gateway(_) => ToolType::Gateway,
            Self::InlineFunction(_) => ToolType::InlineFunction,
        }
    }
}

impl ToolType {
    fn config_key(self) -> &'static str {
        match self {
            Self::RemoteMcp => "remoteMcp",
            Self::Browser => "agentCoreBrowser",
            Self::CodeInterpreter => "agentCoreCodeInterpreter",
            Self::Gateway => "agentCoreGateway",
            Self::InlineFunction => "inlineFunction",
        }
    }
}

union! {
    /// How a harness's calls to a gateway are authorized. Given several keys, upstream takes the
    /// first form below that is valid.
    pub enum ToolAuth {
        /// By the harness's IAM role.
        AwsIam(ToolAuthIam) = "awsIam",
        /// Not at all.
        None(ToolAuthNone) = "none",
        /// By an OAuth token.
        OAuth(ToolAuthOAuth) = "oauth",
    }
    choose |tree, cx| first_that_fits(tree, Self::FORMS, cx);
}

fn check_tool(kind: &ToolType, config: &Option<ToolConfig>, cx: &mut Context) {
    let key = kind.config_key();
    match config.as_ref().map(ToolConfig::tool_type) {
        None if matches!(kind, ToolType::Browser | ToolType::CodeInterpreter) => {}
        None => cx.error(|| {
            rules::missing("config", &format!("`type` `{kind}`"))
                .with_help(format!("write `{{\"{key}\": {{...}}}}`"))
        }),
        Some(found) if found == *kind => {}
        Some(found) => cx.within("config", |cx| {
            let reason = format!("is not allowed with `type` `{kind}`, which takes `{key}`");
            cx.error(|| rules::misplaced(found.config_key(), &reason));
        }),
    }
}

fn check_gateway(gateway: &GatewayTool, cx: &mut Context) {
    const RETIRED: &str = "credentialProviderName";
    if gateway.extra.contains_key(RETIRED) {
        cx.error(|| rules::misplaced(RETIRED, "is retired").with_help("use `outboundAuth`"));
    }
}

fn warn_of_secrets(headers: &Option<IndexMap<String, Secret>>, cx: &mut Context) {
    cx.within("headers", |cx| secrets::in_value(headers, cx));
}
