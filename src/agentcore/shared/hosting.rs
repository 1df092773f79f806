//! The network, lifetime and file systems of a runtime or harness.

use std::collections::HashSet;

use crate::agentcore::rules::{self, DROPPED};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::{Code, Context, Problem};

keyword! {
    /// The network that sessions run in.
    pub enum NetworkMode {
        Public = "PUBLIC",
        Vpc = "VPC",
    }
}

record! { in "AgentCore";
    /// The place in a VPC where sessions run.
    pub struct NetworkConfig + extra(Warn(DROPPED)) {
        /// The subnets.
        subnets: List<SubnetId, 1, 16> = "subnets" required,
        /// The security groups: at most 5 for a container build.
        security_groups: List<SecurityGroupId, 1, 16> = "securityGroups" required,
        /// The VPC, which a container build needs. `agentcore deploy` fills it in from the subnets.
        vpc_id: Option<VpcId> = "vpcId",
    }

    /// How long sessions last.
    pub struct Lifecycle + extra(Warn(DROPPED)) {
        /// How long a session may be idle: no longer than `maxLifetime`.
        idle_runtime_session_timeout: Option<SessionSeconds> = "idleRuntimeSessionTimeout",
        /// How long a session may last.
        max_lifetime: Option<SessionSeconds> = "maxLifetime",
    }
    rules check_lifecycle;

    /// An EFS access point, mounted in each session.
    pub struct EfsMount + extra(Warn(DROPPED)) {
        /// The access point.
        access_point_arn: EfsAccessPointArn = "accessPointArn" required,
        /// Where it is mounted.
        mount_path: MountPath = "mountPath" required,
    }

    /// An S3 Files access point, mounted in each session.
    pub struct S3FilesMount + extra(Warn(DROPPED)) {
        /// The access point.
        access_point_arn: S3FilesAccessPointArn = "accessPointArn" required,
        /// Where it is mounted.
        mount_path: MountPath = "mountPath" required,
    }
}

pub(in crate::agentcore) const VPC: &str = "`networkMode` `VPC`";

pub(in crate::agentcore) fn is_vpc(mode: &Option<NetworkMode>) -> bool {
    *mode == Some(NetworkMode::Vpc)
}

impl NetworkConfig {
    pub(in crate::agentcore) fn check(
        mode: &Option<NetworkMode>,
        config: &Option<Self>,
        cx: &mut Context,
    ) {
        rules::exactly_when("networkConfig", config.is_some(), VPC, is_vpc(mode), cx);
    }

    /// A rule for a container build.
    pub(in crate::agentcore) fn check_build_groups(
        mode: &Option<NetworkMode>,
        config: &Option<Self>,
        cx: &mut Context,
    ) {
        let groups = config.as_ref().map_or(0, |config| config.security_groups.len());
        if is_vpc(mode) && groups > 5 {
            cx.error(|| {
                let message =
                    format!("a container build takes at most 5 security groups, not {groups}");
                Problem::new(Code::WRONG_LENGTH, message).at("networkConfig").at("securityGroups")
            });
        }
    }

    /// A rule for a container build.
    pub(in crate::agentcore) fn warn_of_build_vpc(config: &Option<Self>, cx: &mut Context) {
        if config.as_ref().is_some_and(|config| config.vpc_id.is_none()) {
            cx.warn(|| {
                rules::missing("vpcId", "the synthesis of a container build in a VPC")
                    .with_help("add it, or let `agentcore deploy` ask AWS and rewrite this file")
                    .at("networkConfig")
            });
        }
    }
}

/// The mount paths of one runtime or harness so far.
#[derive(Default)]
pub(in crate::agentcore) struct Mounted<'a>(HashSet<&'a str>);

impl<'a> Mounted<'a> {
    /// Refuses a path that is already taken. `place` moves the problem to the mount.
    pub(in crate::agentcore) fn add(
        &mut self,
        path: &'a MountPath,
        place: impl FnOnce(Problem) -> Problem,
        cx: &mut Context,
    ) {
        let path = path.trim_end_matches('/');
        if !self.0.insert(path) {
            cx.error(|| place(rules::repeated("mount path", path)).at("mountPath"));
        }
    }
}

fn check_lifecycle(lifecycle: &Lifecycle, cx: &mut Context) {
    if let (Some(idle), Some(max)) =
        (lifecycle.idle_runtime_session_timeout, lifecycle.max_lifetime)
        && idle > max
    {
        let reason = format!("must be at most `maxLifetime` ({max}), but is {idle}");
        cx.error(|| rules::misplaced("idleRuntimeSessionTimeout", &reason));
    }
}
