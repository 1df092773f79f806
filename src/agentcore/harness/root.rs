use super::{HarnessMemory, Model, Skill, Tool, Truncation};
use crate::agentcore::declare::{document, lists};
use crate::agentcore::rules::{self, DROPPED};
use crate::agentcore::shared::*;
use crate::agentcore::values::*;
use crate::declare::record;
use crate::problem::Context;
use crate::value::Secret;

record! { in "AgentCore";
    /// An agent that is described, not coded: the file harness.json.
    ///
    /// Each field is valid by its type. Rules across fields hold after reading or
    /// [`validate`](Self::validate). [`HarnessFile`](crate::agentcore::HarnessFile) reads one
    /// together with its system-prompt.md.
    pub struct Harness + extra(Warn(DROPPED)) {
        /// The harness's name.
        name: HarnessName = "name" required,
        /// The model that it runs on.
        model: Model = "model" required,
        /// The system prompt, if it is not in system-prompt.md.
        system_prompt: Option<SystemPrompt> = "systemPrompt",
        /// The tools, each with a name of its own.
        tools: Option<Vec<Tool>> = "tools" default([]),
        /// The skills.
        skills: Option<Vec<Skill>> = "skills" default([]),
        /// The tools that the agent is limited to.
        allowed_tools: Option<Vec<AllowedTool>> = "allowedTools",
        /// What the agent remembers.
        memory: Option<HarnessMemory> = "memory",
        /// The most turns of the agent's loop in one call.
        max_iterations: Option<PositiveInteger> = "maxIterations",
        /// The most tokens in one call.
        max_tokens: Option<PositiveInteger> = "maxTokens",
        /// The time limit of one call.
        timeout_seconds: Option<PositiveInteger> = "timeoutSeconds",
        /// How a long conversation is shortened.
        truncation: Option<Truncation> = "truncation",
        /// An image to run in. It excludes `dockerfile`.
        container_uri: Option<ContainerUri> = "containerUri",
        /// The Dockerfile of an image to run in, from the harness's folder.
        dockerfile: Option<NonEmpty> = "dockerfile",
        /// An existing IAM role to run as.
        execution_role_arn: Option<String> = "executionRoleArn",
        /// The network that sessions run in.
        network_mode: Option<NetworkMode> = "networkMode",
        /// The place in the VPC, set exactly when `networkMode` is `VPC`.
        network_config: Option<NetworkConfig> = "networkConfig",
        /// How long sessions last.
        lifecycle_config: Option<Lifecycle> = "lifecycleConfig",
        /// Where storage that lasts as long as the session is mounted.
        session_storage_path: Option<MountPath> = "sessionStoragePath",
        /// EFS mounts, which need a VPC.
        efs_access_points: Option<List<EfsMount, 0, 2>> = "efsAccessPoints",
        /// S3 Files mounts, which need a VPC.
        s3_access_points: Option<List<S3FilesMount, 0, 2>> = "s3AccessPoints",
        /// The environment variables.
        environment_variables: Option<EnvironmentVariables> = "environmentVariables",
        /// How callers prove who they are.
        authorizer_type: Option<AuthorizerType> = "authorizerType",
        /// The accepted tokens, set exactly when `authorizerType` is `CUSTOM_JWT`.
        authorizer_configuration: Option<AuthorizerConfig> = "authorizerConfiguration",
        /// Access to resources outside the project.
        connections: Option<Vec<Connection>> = "connections",
        /// The harness's tags.
        tags: Option<Tags> = "tags",
    }
    advice advise;
    rules check_harness;
}

lists!(Harness {
    tools, tools_mut: Tool;
    skills, skills_mut: Skill;
    connections, connections_mut: Connection;
});

document!(Harness);

/// A harness's environment variables, by name.
pub type EnvironmentVariables = Map<Text<1, 100>, Secret<Text<0, 5000>>, 50>;

fn advise(key: &str) -> Option<String> {
    let advice = match key {
        "env" | "envVars" => "a harness has `environmentVariables`, an object of names and values",
        "lifecycleConfiguration" => "in a harness it is called `lifecycleConfig`",
        _ => return None,
    };
    Some(advice.to_owned())
}

fn check_harness(harness: &Harness, cx: &mut Context) {
    rules::unique("tools", harness.tools(), "name", |tool| &tool.name, cx);
    if harness.container_uri.is_some() && harness.dockerfile.is_some() {
        cx.error(|| rules::both("containerUri", "dockerfile"));
    }
    let is_container = harness.container_uri.is_some() || harness.dockerfile.is_some();
    let is_vpc = harness.network_mode == Some(NetworkMode::Vpc);
    NetworkConfig::check(harness.network_config.as_ref(), is_vpc, is_container, cx);
    AuthorizerConfig::check(harness.authorizer_configuration.as_ref(), harness.authorizer_type, cx);

    let efs = harness.efs_access_points.iter().flatten().map(|mount| &mount.mount_path);
    let s3 = harness.s3_access_points.iter().flatten().map(|mount| &mount.mount_path);
    let mut mounted = Mounted::default();
    if let Some(path) = &harness.session_storage_path {
        mounted.add(path, |problem| problem, cx);
    }
    for (key, paths) in [("efsAccessPoints", Vec::from_iter(efs)), ("s3AccessPoints", s3.collect())]
    {
        rules::only_when(key, !paths.is_empty(), VPC, is_vpc, cx);
        for (index, path) in paths.into_iter().enumerate() {
            mounted.add(path, |problem| problem.at(key).at(index), cx);
        }
    }
}
