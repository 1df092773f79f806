use indexmap::IndexMap;

use super::runtime_rules;
use crate::agentcore::declare::{defaults, lists, one_of};
use crate::agentcore::rules::DROPPED;
use crate::agentcore::shared::*;
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::read::Advice;
use crate::value::Secret;

record! { in "AgentCore";
    /// An agent that runs from your code.
    pub struct Runtime + extra(Warn(DROPPED)) {
        /// The runtime's name.
        name: ResourceName = "name" required,
        /// What the runtime is for.
        description: Option<Text<0, 200>> = "description",
        /// How the code is packaged.
        build: Build = "build" required,
        /// The file to start from, within `codeLocation`. A container build does not use it.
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
    rule runtime_rules::check_dockerfile(build, dockerfile);
    rule runtime_rules::check_build_context(build, build_context_path);
    rule runtime_rules::check_build_args(build, custom_docker_build_args);
    rule runtime_rules::check_build_groups(build, network_mode, network_config);
    rule runtime_rules::check_own_network(capacity_provider_configuration, network_mode);
    rule runtime_rules::check_mounts(filesystem_configurations);
    rule runtime_rules::check_mount_network(network_mode, filesystem_configurations);
    rule runtime_rules::check_volumes(capacity_provider_configuration, filesystem_configurations);
    rule runtime_rules::warn_of_variables(env_vars);
    rule runtime_rules::warn_of_secrets(env_vars, custom_docker_build_args);
    rule runtime_rules::warn_of_version(build, runtime_version);
    rule runtime_rules::warn_of_entrypoint(build, runtime_version, entrypoint);
    rule runtime_rules::warn_of_build_vpc(build, network_config);
    rule NetworkConfig::check(network_mode, network_config);
    rule AuthorizerConfig::check(authorizer_type, authorizer_configuration);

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

impl RuntimeVersion {
    pub(in crate::agentcore) fn is_node(self) -> bool {
        matches!(self, Self::Node18 | Self::Node20 | Self::Node22)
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
        match self {
            Self::SessionStorage(mount) => &mount.mount_path,
            Self::Efs(mount) => &mount.mount_path,
            Self::S3Files(mount) => &mount.mount_path,
            Self::Volume(mount) => &mount.mount_path,
        }
    }

    /// The JSON key that it is written under.
    pub(super) fn key(&self) -> &'static str {
        match self {
            Self::SessionStorage(_) => "sessionStorage",
            Self::Efs(_) => "efsAccessPoint",
            Self::S3Files(_) => "s3FilesAccessPoint",
            Self::Volume(_) => "capacityProviderVolume",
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

fn advise(key: &str) -> Option<Advice> {
    let advice = match key {
        "env" | "environment" | "environmentVariables" => {
            "a runtime has `envVars`, a list of objects with `name` and `value`"
        }
        "pythonVersion" | "nodeVersion" => return Some(Advice::Renamed("runtimeVersion")),
        _ => return None,
    };
    Some(Advice::Words(advice))
}
