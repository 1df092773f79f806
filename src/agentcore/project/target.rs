use super::{Compute, ToolDefinition, target_rules};
use crate::agentcore::declare::{defaults, lists, one_of};
use crate::agentcore::rules::DROPPED;
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::value::{JsonObject, Secret};

record! { in "AgentCore";
    /// A source of a gateway's tools.
    ///
    /// Each type needs some of the fields and refuses others. It tolerates the rest, which is why
    /// this is one record and not an enum.
    pub struct GatewayTarget {
        /// The target's name, which goes in front of its tools' names.
        name: NonEmpty = "name" required,
        /// What the target is.
        target_type: TargetType = "targetType" required,
        /// The tools, of which a `lambda` target needs at least one.
        tool_definitions: Option<Vec<ToolDefinition>> = "toolDefinitions",
        /// The code of a `lambda` or `mcpServer` target.
        compute: Option<Compute> = "compute",
        /// The address of an `mcpServer` target that runs elsewhere.
        endpoint: Option<Url> = "endpoint" hidden,
        /// How the gateway's calls to the target are authorized.
        outbound_auth: Option<OutboundAuth> = "outboundAuth",
        /// The API of an `apiGateway` target.
        api_gateway: Option<ApiGateway> = "apiGateway",
        /// The API description of an `openApiSchema` or `smithyModel` target.
        schema_source: Option<SchemaSource> = "schemaSource",
        /// The function of a `lambdaFunctionArn` target.
        lambda_function_arn: Option<LambdaFunction> = "lambdaFunctionArn",
        /// The runtime of an `httpRuntime` target.
        http_runtime: Option<HttpRuntime> = "httpRuntime",
        /// The service of a `connector` target.
        connector_id: Option<ConnectorId> = "connectorId",
        /// The settings of a `connector` target's tools.
        configurations: Option<Vec<ConnectorConfig>> = "configurations",
        /// The address of a `passthrough` target.
        passthrough: Option<Passthrough> = "passthrough",
    }
    rule target_rules::warn_of_name(name);
    rule target_rules::check_tool_definitions(target_type, tool_definitions);
    rule target_rules::check_compute(target_type, compute);
    rule target_rules::check_endpoint(target_type, endpoint);
    rule target_rules::check_api_gateway(target_type, api_gateway);
    rule target_rules::check_schema_source(target_type, schema_source);
    rule target_rules::check_lambda_function_arn(target_type, lambda_function_arn);
    rule target_rules::check_http_runtime(target_type, http_runtime);
    rule target_rules::check_connector_id(target_type, connector_id);
    rule target_rules::check_configurations(target_type, configurations);
    rule target_rules::check_passthrough(target_type, passthrough);
    rule target_rules::check_server(target_type, endpoint, compute);
    rule target_rules::check_outbound_auth(target_type, outbound_auth);

    /// How a gateway's calls to a target are authorized.
    pub struct OutboundAuth {
        /// The method.
        kind: Option<OutboundAuthType> = "type" default("NONE"),
        /// A credential of the project, which `OAUTH` and `API_KEY` need.
        credential_name: Option<NonEmpty> = "credentialName",
        /// The OAuth scopes to ask for.
        scopes: Option<Vec<String>> = "scopes",
        /// The AWS service to sign for, which `GATEWAY_IAM_ROLE` needs.
        service: Option<Text<1, 64>> = "service",
        /// The AWS region to sign for.
        region: Option<Text<1, 32>> = "region",
    }

    /// A REST API in Amazon API Gateway.
    pub struct ApiGateway {
        /// The API.
        rest_api_id: NonEmpty = "restApiId" required,
        /// Its stage.
        stage: NonEmpty = "stage" required,
        /// Which operations become tools.
        api_gateway_tool_configuration: ApiGatewayTools = "apiGatewayToolConfiguration" required,
    }

    /// Which operations of a REST API become tools.
    pub struct ApiGatewayTools {
        /// The operations.
        tool_filters: List<ToolFilter, 1> = "toolFilters" required,
        /// Other names and descriptions for some of them.
        tool_overrides: Option<Vec<ToolOverride>> = "toolOverrides",
    }

    /// Some operations of a REST API.
    pub struct ToolFilter {
        /// Their path.
        filter_path: NonEmpty = "filterPath" required,
        /// Their methods.
        methods: List<HttpMethod, 1> = "methods" required,
    }

    /// Another name for one operation of a REST API.
    pub struct ToolOverride {
        /// The tool's name.
        name: NonEmpty = "name" required,
        /// The operation's path.
        path: NonEmpty = "path" required,
        /// The operation's method.
        method: HttpMethod = "method" required,
        /// What the tool does.
        description: Option<String> = "description",
    }

    /// An API description in the project.
    pub struct InlineSchema {
        /// The file's path.
        path: NonEmpty = "path" required,
    }

    /// An API description in S3.
    pub struct S3Schema {
        /// The object.
        uri: S3Uri = "uri" required,
        /// The account that owns the bucket.
        bucket_owner_account_id: Option<String> = "bucketOwnerAccountId",
    }

    /// An existing Lambda function that serves tools.
    pub struct LambdaFunction {
        /// The function.
        lambda_arn: Text<1, 170> = "lambdaArn" required,
        /// The file that describes its tools.
        tool_schema_file: NonEmpty = "toolSchemaFile" required,
    }

    /// A runtime of the project behind a gateway.
    pub struct HttpRuntime {
        /// The runtime's name.
        runtime: NonEmpty = "runtime" required,
        /// One of its endpoints, or `DEFAULT`.
        runtime_endpoint: Option<NonEmpty> = "runtimeEndpoint",
    }

    /// The settings of one tool of a connector.
    pub struct ConnectorConfig + extra(Warn(DROPPED)) {
        /// The tool, such as `Retrieve`.
        name: String = "name" required,
        /// What the tool does.
        description: Option<String> = "description",
        /// Fixed arguments, which upstream leaves free-form.
        parameter_values: Option<Secret<JsonObject>> = "parameterValues",
        /// How parameters are shown to agents.
        parameter_overrides: Option<Vec<ParameterOverride>> = "parameterOverrides",
    }

    /// How one parameter of a connector's tool is shown to agents.
    pub struct ParameterOverride + extra(Warn(DROPPED)) {
        /// The parameter.
        path: String = "path" required,
        /// What it means.
        description: Option<String> = "description",
        /// Whether agents see it.
        visible: Option<bool> = "visible",
    }

    /// A service that a gateway forwards requests to.
    pub struct Passthrough {
        /// Its address.
        endpoint: PassthroughUrl = "endpoint" required hidden,
        /// What it speaks.
        protocol_type: Option<PassthroughProtocol> = "protocolType" default("CUSTOM"),
        /// How a session's requests are kept on one backend.
        stickiness_configuration: Option<Stickiness> = "stickinessConfiguration",
    }

    /// How a session's requests are kept on one backend.
    pub struct Stickiness {
        /// The part of a request that identifies the session.
        identifier: Text<1, 256> = "identifier" required,
        /// How long the session stays there.
        timeout: Option<StickinessSeconds> = "timeout",
    }
}

lists!(GatewayTarget {
    tool_definitions, tool_definitions_mut: ToolDefinition;
    configurations, configurations_mut: ConnectorConfig;
});

keyword! {
    /// What a gateway target is.
    pub enum TargetType {
        Lambda = "lambda",
        McpServer = "mcpServer",
        OpenApiSchema = "openApiSchema",
        SmithyModel = "smithyModel",
        ApiGateway = "apiGateway",
        LambdaFunctionArn = "lambdaFunctionArn",
        HttpRuntime = "httpRuntime",
        Connector = "connector",
        Passthrough = "passthrough",
    }

    /// A method of authorizing a gateway's calls to a target.
    pub enum OutboundAuthType {
        OAuth = "OAUTH",
        ApiKey = "API_KEY",
        None = "NONE",
        GatewayIamRole = "GATEWAY_IAM_ROLE",
        JwtPassthrough = "JWT_PASSTHROUGH",
    }

    /// An HTTP method.
    pub enum HttpMethod {
        Get = "GET",
        Post = "POST",
        Put = "PUT",
        Delete = "DELETE",
        Patch = "PATCH",
        Head = "HEAD",
        Options = "OPTIONS",
    }

    /// An AWS service that a gateway can offer as tools.
    pub enum ConnectorId {
        BedrockKnowledgeBases = "bedrock-knowledge-bases",
        WebSearch = "web-search",
    }

    /// What a passthrough target speaks.
    pub enum PassthroughProtocol {
        Mcp = "MCP",
        A2a = "A2A",
        Inference = "INFERENCE",
        Custom = "CUSTOM",
    }
}

lists!(OutboundAuth {
    scopes, scopes_mut: String;
});

defaults!(OutboundAuth {
    kind: OutboundAuthType = OutboundAuthType::None;
});

lists!(ApiGatewayTools {
    tool_overrides, tool_overrides_mut: ToolOverride;
});

one_of! {
    /// Where an OpenAPI or Smithy description is.
    pub enum SchemaSource {
        /// In the project.
        Inline(InlineSchema) = "inline",
        /// In S3.
        S3(S3Schema) = "s3",
    }
}

lists!(ConnectorConfig {
    parameter_overrides, parameter_overrides_mut: ParameterOverride;
});

defaults!(Passthrough {
    protocol_type: PassthroughProtocol = PassthroughProtocol::Custom;
});
