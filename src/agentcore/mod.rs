#![doc = include_str!("../../docs/agentcore.md")]

pub(crate) mod access;
pub(crate) mod adapter;
mod aws_targets;
mod codes;
mod declare;
mod disk;
mod harness;
mod hidden;
mod lookup;
mod project;
mod rules;
mod shared;
mod values;

pub use aws_targets::{AwsTarget, AwsTargets, Region};
pub use disk::{HarnessFile, ProjectFolder};

pub(crate) use harness::NO_TOOL;
pub use harness::{
    ApiFormat, AwsSkill, AwsSkillSet, Browser, BrowserConfig, CodeInterpreter,
    CodeInterpreterConfig, DisabledMemory, EnvironmentVariables, ExistingMemory, ExistingMode,
    GatewayTool, GatewayToolConfig, GitAuth, GitSkill, Harness, HarnessMemory, InlineFunction,
    InlineFunctionConfig, ManagedMemory, Model, ModelProvider, NoSettings, PathSkill, RemoteMcp,
    RemoteMcpConfig, Retrieval, S3Skill, Skill, SlidingWindow, Summarization, Tool, ToolAuth,
    ToolAuthIam, ToolAuthNone, ToolAuthOAuth, ToolConfig, ToolGrantType, ToolOAuth, ToolType,
    Truncation, TruncationConfig, TruncationStrategy,
};
pub use project::{
    AbTest, AbTestEvaluation, AbTestMode, ApiGateway, ApiGatewayTools, ApiKeyCredential,
    AuthorizationPhase, Build, BundleVersion, CapacityCompute, CapacityProvider,
    CapacityProviderRef, CategoricalRating, Clustering, CodeEvaluator, Component, Compute,
    ConfigBundle, ConfigBundleType, ConnectorConfig, ConnectorDataSource, ConnectorId, Credential,
    CredentialUsage, DataConnector, DataSource, Dataset, DatasetConfig, DatasetSchema, EbsVolume,
    Ec2Config, Ec2VpcConfig, EnforcementMode, EnvVar, EvaluationLevel, Evaluator, EvaluatorConfig,
    ExceptionLevel, ExternalEvaluator, Filesystem, Frequency, Gateway, GatewayAuthorizerType,
    GatewayFilter, GatewayProtocol, GatewayTarget, HarnessRef, HttpMethod, HttpRuntime, IamPolicy,
    Implementation, IndexedKey, IndexedKeyType, InlineSchema, InstanceLifecycle,
    InstanceRequirements, Instrumentation, JudgeProvider, KinesisStream, KnowledgeBase,
    KnowledgeBaseType, LambdaCompute, LambdaFunction, Language, LaunchParameters,
    LaunchTemplateSource, LlmJudge, ManagedBy, ManagedDataset, ManagedEvaluator, McpRuntimeTool,
    Memory, MemoryStrategy, NodeVersion, NumericalRating, OAuthCredential, OnlineEvalConfig,
    OperatingSystem, OutboundAuth, OutboundAuthType, ParameterOverride, Passthrough,
    PassthroughProtocol, PaymentAuthorizerConfig, PaymentConnector, PaymentCredential,
    PaymentJwtAuthorizer, PaymentManager, PaymentProvider, PerVariantEvaluation, Policy,
    PolicyEngine, PolicyEngineMode, PolicyEngineRef, Project, Protocol, ProvisionMode,
    PythonVersion, RatingScale, Runtime, RuntimeCompute, RuntimeEndpoint, RuntimeVersion,
    S3DataSource, S3Schema, SchemaSource, SessionStorage, SharedEvaluation, Stickiness,
    StrategyType, StreamContent, StreamContentLevel, StreamDelivery, StreamResource, TargetType,
    ToolBinding, ToolDefinition, ToolFilter, ToolOverride, ToolRuntime, ToolSchema, ToolSchemaType,
    ValidationMode, Variant, VariantConfig, VariantEvaluation, VariantName, VariantTarget, Volume,
    VolumeMount, VolumeType, join_tool_name, split_tool_name,
};
pub use shared::{
    Access, AuthorizerConfig, AuthorizerType, BrowserConnection, ClaimMatch, ClaimMatchValue,
    ClaimOperator, ClaimType, CodeInterpreterConnection, Connection, ConnectionAuth,
    ConnectionGrantType, ConnectionOAuth, ConnectionTarget, CustomClaim, EfsMount, Empty,
    GatewayConnection, IpAddressType, JwtAuthorizer, LatticeResource, Lifecycle,
    ManagedVpcResource, MemoryConnection, NetworkConfig, NetworkMode, PrivateEndpoint,
    PrivateEndpointOverride, RuntimeConnection, S3FilesMount,
};
pub use values::{
    AccountId, AllowedTool, AwsTargetName, BrowserArn, BucketUri, BuildArgName, BuildArgValue,
    CapacityProviderArn, ClaimName, ClaimValue, CodeInterpreterArn, ConfigBundleName, ConnectionId,
    ContainerUri, Count, CredentialName, DatasetKeyArn, DiscoveryUrl, DockerfilePath,
    Ec2SecurityGroupId, Ec2SubnetId, EfsAccessPointArn, Entrypoint, EnvVarName, EvaluatorSeconds,
    ExpiryDays, GatewayArn, GatewayName, GatewayRoleArn, GitUrl, HarnessName, HeaderName,
    IndexedKeyName, InstanceProfileArn, InstanceSeconds, JudgeModelId, KmsKeyArn,
    KnowledgeBaseName, LambdaArn, LambdaMegabytes, LambdaSeconds, LatticeResourceId, List, Map,
    MemoryArn, MountPath, NonEmpty, OAuthScope, OperatorRoleArn, PassthroughUrl,
    PaymentManagerName, PositiveInteger, ProjectName, PythonEntrypoint, Ratio, ResourceName,
    RuntimeArn, S3FilesAccessPointArn, S3Uri, SamplingRate, Score, SecurityGroupId, SessionSeconds,
    StickinessSeconds, SubnetId, SystemPrompt, TagKey, TagValue, Tags, Temperature, Text, ToolName,
    TopK, Url, VolumeGibibytes, VolumeKeyArn, VolumeName, VpcId, Weight,
};
