use super::{HarnessMemory, Model, Skill, Tool, Truncation};
use crate::agentcore::declare::{document, lists};
use crate::agentcore::lookup::items;
use crate::agentcore::rules::{self, DROPPED, has_items};
use crate::agentcore::shared::*;
use crate::agentcore::values::*;
use crate::declare::record;
use crate::problem::{Code, Context, Problem};
use crate::read::Advice;
use crate::tooling::secrets;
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
        skills: Option<Vec<Skill>> = "skills" default([]) hidden if crate::declare::has_secret,
        /// The tools that the agent is limited to. An empty list, like none, allows every tool.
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
    rule check_tools(tools);
    rule warn_of_secrets(environment_variables);
    rule warn_of_empty_allowlist(allowed_tools);
    rule check_image(container_uri, dockerfile);
    rule NetworkConfig::check(network_mode, network_config);
    rule check_build_groups(container_uri, dockerfile, network_mode, network_config);
    rule warn_of_build_vpc(dockerfile, network_config);
    rule AuthorizerConfig::check(authorizer_type, authorizer_configuration);
    rule check_efs_network(network_mode, efs_access_points);
    rule check_s3_network(network_mode, s3_access_points);
    rule check_mount_paths(session_storage_path, efs_access_points, s3_access_points);
}

lists!(Harness {
    tools, tools_mut: Tool;
    skills, skills_mut: Skill;
    connections, connections_mut: Connection;
});

document!(Harness);

/// A harness's environment variables, by name.
pub type EnvironmentVariables = Map<Text<1, 100>, Secret<Text<0, 5000>>, 50>;

/// A name that no tool has. A harness allows no tool by listing only this.
pub(crate) const NO_TOOL: &str = "none";

fn advise(key: &str) -> Option<Advice> {
    let advice = match key {
        "env" | "envVars" => "a harness has `environmentVariables`, an object of names and values",
        "lifecycleConfiguration" => return Some(Advice::Renamed("lifecycleConfig")),
        _ => return None,
    };
    Some(Advice::Words(advice))
}

fn check_tools(tools: &Option<Vec<Tool>>, cx: &mut Context) {
    rules::unique("tools", items(tools), "name", |tool| &tool.name, cx);
}

fn warn_of_empty_allowlist(allowed: &Option<Vec<AllowedTool>>, cx: &mut Context) {
    if allowed.as_ref().is_some_and(Vec::is_empty) {
        cx.warn(|| {
            let message =
                "an empty list is deployed as no list, which allows every tool, even the shell";
            Problem::new(Code::WRONG_LENGTH, message)
                .with_help(format!(
                    "to allow none, list a name that no tool has, such as `{NO_TOOL}`"
                ))
                .at("allowedTools")
        });
    }
}

fn check_image(uri: &Option<ContainerUri>, dockerfile: &Option<NonEmpty>, cx: &mut Context) {
    if uri.is_some() && dockerfile.is_some() {
        cx.error(|| rules::both("containerUri", "dockerfile"));
    }
}

fn check_build_groups(
    uri: &Option<ContainerUri>,
    dockerfile: &Option<NonEmpty>,
    mode: &Option<NetworkMode>,
    config: &Option<NetworkConfig>,
    cx: &mut Context,
) {
    if uri.is_some() || dockerfile.is_some() {
        NetworkConfig::check_build_groups(mode, config, cx);
    }
}

/// An image that is given by its address is not built.
fn warn_of_build_vpc(
    dockerfile: &Option<NonEmpty>,
    config: &Option<NetworkConfig>,
    cx: &mut Context,
) {
    if dockerfile.is_some() {
        NetworkConfig::warn_of_build_vpc(config, cx);
    }
}

fn check_efs_network(
    mode: &Option<NetworkMode>,
    mounts: &Option<List<EfsMount, 0, 2>>,
    cx: &mut Context,
) {
    rules::only_when("efsAccessPoints", has_items(mounts.as_deref()), VPC, is_vpc(mode), cx);
}

fn check_s3_network(
    mode: &Option<NetworkMode>,
    mounts: &Option<List<S3FilesMount, 0, 2>>,
    cx: &mut Context,
) {
    rules::only_when("s3AccessPoints", has_items(mounts.as_deref()), VPC, is_vpc(mode), cx);
}

fn check_mount_paths(
    session: &Option<MountPath>,
    efs: &Option<List<EfsMount, 0, 2>>,
    s3: &Option<List<S3FilesMount, 0, 2>>,
    cx: &mut Context,
) {
    let mut mounted = Mounted::default();
    if let Some(path) = session {
        mounted.add(path, |problem| problem, cx);
    }
    for (index, mount) in efs.iter().flatten().enumerate() {
        mounted.add(&mount.mount_path, |problem| problem.at("efsAccessPoints").at(index), cx);
    }
    for (index, mount) in s3.iter().flatten().enumerate() {
        mounted.add(&mount.mount_path, |problem| problem.at("s3AccessPoints").at(index), cx);
    }
}

fn warn_of_secrets(variables: &Option<EnvironmentVariables>, cx: &mut Context) {
    cx.within("environmentVariables", |cx| secrets::in_value(variables, cx));
}
