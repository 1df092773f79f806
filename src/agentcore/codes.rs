use crate::problem::code::codes;

codes! {
    /// a name that AgentCore or AWS keeps for itself.
    RESERVED_BY_AGENTCORE = "reserved-by-agentcore";
    /// the name that an AgentCore resource gets at deploy, with the project's in front, is too long.
    DEPLOYED_NAME_TOO_LONG = "deployed-name-too-long";
    /// a Cedar policy does not narrow `resource` as far as AgentCore requires.
    CEDAR_RESOURCE_SCOPE = "cedar-resource-scope";
    /// a memory namespace has a placeholder that AgentCore does not fill in.
    NAMESPACE_PLACEHOLDER = "namespace-placeholder";
    /// a runtime version is a pre-release on AgentCore. None of this schema's versions gets it.
    PRERELEASE_RUNTIME = "prerelease-runtime";
}
