use indexmap::IndexMap;

use crate::agentcore::declare::{defaults, lists, one_of};
use crate::agentcore::rules::{self, DROPPED};
use crate::agentcore::shared::*;
use crate::agentcore::values::*;
use crate::declare::schema::by_schemars;
use crate::declare::{keyword, record};
use crate::problem::{Code, Context, Problem};
use crate::value::Secret;

by_schemars!(IndexMap<BuildArgName, Secret<BuildArgValue>>, IndexMap<ResourceName, RuntimeEndpoint>);

record! { in "AgentCore";
    /// An agent that runs from your code.
    pub struct Runtime + extra(Warn(DROPPED)) {
        /// The runtime's name.
        name: ResourceName = "name" required,
        /// What the runtime is for.
        description: Option<Text<0, 200>> = "description",
        /// How the code is packaged.
        build: Build = "build" required,
        /// The file to start from, within `codeLocation`.
        entrypoint: Entrypoint = "entrypoint" required,
        /// The code's folder, from the project's root.
        code_location: NonEmpty = "codeLocation" required,
        /// A container build's Dockerfile within the build context, if not `Dockerfile`.
        dockerfile: Option<DockerfilePath> = "dockerfile",
        /// A container build's context from the project's root, if not `codeLocation`.
        build_context_path: Option<NonEmpty> = "buildContextPath",
        /// A container build's arguments.
        custom_docker_build_args: Option<IndexMap<BuildArgName, Secret<BuildArgValue>>> = "customDockerBuildArgs",
        /// The language version that a `CodeZip` build runs on.
        runtime_version: Option<RuntimeVersion> = "runtimeVersion",
        /// The environment variables.
        env_vars: Option<Vec<EnvVar>> = "envVars",
        /// The network that sessions run in.
        network_mode: Option<NetworkMode> = "networkMode",
        /// The place in the VPC, set exactly when `networkMode` is `VPC`.
        network_config: Option<NetworkConfig> = "networkConfig",
        /// The telemetry settings.
        instrumentation: Option<Instrumentation> = "instrumentation",
        /// The protocol that the code serves.
        protocol: Option<Protocol> = "protocol",
        /// The request headers that are passed on to the code.
        request_header_allowlist: Option<List<HeaderName, 0, 20>> = "requestHeaderAllowlist",
        /// An existing IAM role to run as.
        execution_role_arn: Option<String> = "executionRoleArn",
        /// Further IAM policies for the role.
        additional_policies: Option<Vec<NonEmpty>> = "additionalPolicies",
        /// How callers prove who they are.
        authorizer_type: Option<AuthorizerType> = "authorizerType",
        /// The accepted tokens, set exactly when `authorizerType` is `CUSTOM_JWT`.
        authorizer_configuration: Option<AuthorizerConfig> = "authorizerConfiguration",
        /// The runtime's tags.
        tags: Option<Tags> = "tags",
        /// How long sessions last.
        lifecycle_configuration: Option<Lifecycle> = "lifecycleConfiguration",
        /// At most 5 mounts: up to 1 of session storage, 2 of EFS and 2 of S3 Files.
        filesystem_configurations: Option<Vec<Filesystem>> = "filesystemConfigurations",
        /// Names for versions of the runtime.
        endpoints: Option<IndexMap<ResourceName, RuntimeEndpoint>> = "endpoints",
        /// Access to resources outside the project.
        connections: Option<Vec<Connection>> = "connections",
        /// The instances to run on. It excludes `networkMode`.
        capacity_provider_configuration: Option<CapacityProviderRef> = "capacityProviderConfiguration",
    }
    advice advise;
    rules check_runtime;

    /// An environment variable of a runtime.
    pub struct EnvVar + extra(Warn(DROPPED)) {
        /// The variable's name.
        name: EnvVarName = "name" required,
        /// The variable's value.
        value: Secret = "value" required,
    }

    /// A runtime's telemetry settings.
    pub struct Instrumentation + extra(Warn(DROPPED)) {
        /// Whether OpenTelemetry is on.
        enable_otel: Option<bool> = "enableOtel" default(true),
    }

    /// A name for one version of a runtime.
    pub struct RuntimeEndpoint + extra(Warn(DROPPED)) {
        /// The version.
        version: PositiveInteger = "version" required,
        /// What the endpoint is for.
        description: Option<Text<0, 200>> = "description",
    }

    /// Storage that lasts as long as a session.
    pub struct SessionStorage + extra(Warn(DROPPED)) {
        /// Where it is mounted.
        mount_path: MountPath = "mountPath" required,
    }

    /// A capacity provider's volume, mounted in each session.
    pub struct VolumeMount + extra(Warn(DROPPED)) {
        /// The volume.
        volume_name: VolumeName = "volumeName" required,
        /// Where it is mounted.
        mount_path: MountPath = "mountPath" required,
    }
}

lists!(Runtime {
    env_vars, env_vars_mut: EnvVar;
    additional_policies, additional_policies_mut: NonEmpty;
    filesystem_configurations, filesystem_configurations_mut: Filesystem;
    connections, connections_mut: Connection;
});

keyword! {
    /// How a runtime's code is packaged.
    pub enum Build {
        CodeZip = "CodeZip",
        Container = "Container",
    }

    /// A language version that a runtime runs on.
    pub enum RuntimeVersion {
        Python3_10 = "PYTHON_3_10",
        Python3_11 = "PYTHON_3_11",
        Python3_12 = "PYTHON_3_12",
        Python3_13 = "PYTHON_3_13",
        Python3_14 = "PYTHON_3_14",
        Node18 = "NODE_18",
        Node20 = "NODE_20",
        Node22 = "NODE_22",
    }

    /// The protocol that a runtime serves.
    pub enum Protocol {
        Http = "HTTP",
        Mcp = "MCP",
        A2a = "A2A",
        Agui = "AGUI",
    }
}

defaults!(Instrumentation {
    enable_otel: bool = true;
});

one_of! {
    /// A file system that is mounted in a runtime's sessions.
    pub enum Filesystem {
        /// Storage that lasts as long as the session.
        SessionStorage(SessionStorage) = "sessionStorage",
        /// An EFS access point, which needs a VPC.
        Efs(EfsMount) = "efsAccessPoint",
        /// An S3 Files access point, which needs a VPC.
        S3Files(S3FilesMount) = "s3FilesAccessPoint",
        /// A volume of the runtime's capacity provider.
        Volume(VolumeMount) = "capacityProviderVolume",
    }
}

impl Filesystem {
    /// Where it is mounted.
    pub fn mount_path(&self) -> &MountPath {
        self.parts().1
    }

    fn parts(&self) -> (&'static str, &MountPath) {
        match self {
            Self::SessionStorage(mount) => ("sessionStorage", &mount.mount_path),
            Self::Efs(mount) => ("efsAccessPoint", &mount.mount_path),
            Self::S3Files(mount) => ("s3FilesAccessPoint", &mount.mount_path),
            Self::Volume(mount) => ("capacityProviderVolume", &mount.mount_path),
        }
    }
}

one_of! {
    /// The capacity provider that a runtime runs on.
    pub enum CapacityProviderRef {
        /// One outside the project.
        Arn(CapacityProviderArn) = "capacityProviderArn",
        /// One of the project's.
        Name(ResourceName) = "capacityProviderName",
    }
}

fn advise(key: &str) -> Option<String> {
    let advice = match key {
        "env" | "environment" | "environmentVariables" => {
            "a runtime has `envVars`, a list of objects with `name` and `value`"
        }
        "pythonVersion" | "nodeVersion" => "it is called `runtimeVersion`",
        _ => return None,
    };
    Some(advice.to_owned())
}

fn check_runtime(runtime: &Runtime, cx: &mut Context) {
    let is_container = runtime.build == Build::Container;
    let is_vpc = runtime.network_mode == Some(NetworkMode::Vpc);
    NetworkConfig::check(runtime.network_config.as_ref(), is_vpc, is_container, cx);
    AuthorizerConfig::check(runtime.authorizer_configuration.as_ref(), runtime.authorizer_type, cx);
    if runtime.capacity_provider_configuration.is_some() && runtime.network_mode.is_some() {
        cx.error(|| {
            rules::both("capacityProviderConfiguration", "networkMode")
                .with_help("remove it: a capacity provider has its own network")
        });
    }
    for (key, is_set) in [
        ("dockerfile", runtime.dockerfile.is_some()),
        ("buildContextPath", runtime.build_context_path.is_some()),
        ("customDockerBuildArgs", runtime.custom_docker_build_args.is_some()),
    ] {
        rules::only_when(key, is_set, "`build` `Container`", is_container, cx);
    }
    if runtime.filesystem_configurations.is_some() {
        cx.within("filesystemConfigurations", |cx| check_mounts(runtime, is_vpc, cx));
    }
    rules::warn_of_repeats("envVars", runtime.env_vars(), |variable| &variable.name, cx);
    match runtime.runtime_version {
        Some(RuntimeVersion::Python3_14) => cx.warn(|| prerelease().at("runtimeVersion")),
        None if !is_container => cx.warn(|| {
            rules::missing("runtimeVersion", "the deploy of a `CodeZip` build")
                .with_help("add one, such as `PYTHON_3_13` or `NODE_22`")
        }),
        _ => {}
    }
}

pub(super) fn prerelease() -> Problem {
    Problem::new(Code::PRERELEASE_RUNTIME, "`PYTHON_3_14` is a pre-release on AgentCore")
        .with_help("use `PYTHON_3_13` in production")
}

fn check_mounts(runtime: &Runtime, is_vpc: bool, cx: &mut Context) {
    let mounts = runtime.filesystem_configurations();
    let count = |key: &str| mounts.iter().filter(|mount| mount.parts().0 == key).count();
    let limits = [("sessionStorage", 1), ("efsAccessPoint", 2), ("s3FilesAccessPoint", 2)];
    for (key, max) in limits.into_iter().filter(|&(key, max)| count(key) > max) {
        let message = format!("must have at most {max} of `{key}`, not {}", count(key));
        cx.error(|| Problem::new(Code::WRONG_LENGTH, message));
    }
    if mounts.len() > 5 {
        let message = format!("must have at most 5 items, not {}", mounts.len());
        cx.error(|| Problem::new(Code::WRONG_LENGTH, message));
    }
    let mut mounted = Mounted::default();
    for (index, mount) in mounts.iter().enumerate() {
        let (key, path) = mount.parts();
        mounted.add(path, |problem| problem.at(index).at(key), cx);
        let (condition, holds) = match mount {
            Filesystem::SessionStorage(_) => continue,
            Filesystem::Efs(_) | Filesystem::S3Files(_) => (VPC, is_vpc),
            Filesystem::Volume(_) => (
                "`capacityProviderConfiguration`",
                runtime.capacity_provider_configuration.is_some(),
            ),
        };
        cx.within(index, |cx| rules::only_when(key, true, condition, holds, cx));
    }
}
