use crate::agentcore::rules::DROPPED;
use crate::agentcore::values::*;
use crate::declare::{keyword, record};

record! { in "AgentCore";
    /// A pool of EC2 instances that runtimes can run on.
    pub struct CapacityProvider + extra(Warn(DROPPED)) {
        /// The provider's name.
        name: ResourceName = "name" required,
        /// What the provider is for.
        description: Option<Text<1, 4096>> = "description",
        /// An existing IAM role that manages the instances.
        operator_role_arn: Option<OperatorRoleArn> = "operatorRoleArn",
        /// The instances.
        compute_configuration: CapacityCompute = "computeConfiguration" required,
        /// The provider's tags.
        tags: Option<Tags> = "tags",
    }

    /// What a capacity provider runs on.
    pub struct CapacityCompute + extra(Warn(DROPPED)) {
        /// The EC2 instances.
        ec2_configuration: Ec2Config = "ec2Configuration" required,
    }

    /// A capacity provider's instances. Further keys, such as `rootVolume`, go to CloudFormation.
    pub struct Ec2Config + extra(Keep) {
        /// How instances are launched.
        launch_template_source: LaunchTemplateSource = "launchTemplateSource" required,
        /// The place in a VPC where they run.
        vpc_configuration: Ec2VpcConfig = "vpcConfiguration" required,
        /// The volumes that runtimes can mount.
        volumes: Option<List<Volume, 0, 5>> = "volumes",
        /// How long instances last.
        lifecycle_configuration: Option<InstanceLifecycle> = "lifecycleConfiguration",
    }

    /// How instances are launched.
    pub struct LaunchTemplateSource + extra(Warn(DROPPED)) {
        /// The settings.
        launch_parameters: LaunchParameters = "launchParameters" required,
    }

    /// The settings of new instances. Further keys, such as `sshKeyName`, go to CloudFormation.
    pub struct LaunchParameters + extra(Keep) {
        /// The operating system.
        operating_system: OperatingSystem = "operatingSystem" required,
        /// The types of instance.
        instance_requirements: InstanceRequirements = "instanceRequirements" required,
        /// The instances' IAM profile.
        instance_profile_arn: Option<InstanceProfileArn> = "instanceProfileArn",
    }

    /// The types of instance that a capacity provider may launch.
    pub struct InstanceRequirements + extra(Warn(DROPPED)) {
        /// The types, such as `m7g.large`.
        allowed_instance_types: List<Text<1, 255>, 1, 30> = "allowedInstanceTypes" required,
    }

    /// The place in a VPC where instances run.
    pub struct Ec2VpcConfig + extra(Warn(DROPPED)) {
        /// The subnets.
        subnets: List<Ec2SubnetId, 1, 16> = "subnets" required,
        /// The security groups.
        security_groups: List<Ec2SecurityGroupId, 1, 16> = "securityGroups" required,
    }

    /// A volume that runtimes can mount.
    pub struct Volume + extra(Warn(DROPPED)) {
        /// The volume, in EBS.
        ebs_configuration: EbsVolume = "ebsConfiguration" required,
    }

    /// An EBS volume. Further keys, such as `iops`, go to CloudFormation.
    pub struct EbsVolume + extra(Keep) {
        /// The name that runtimes mount it by.
        name: VolumeName = "name" required,
        /// Its size.
        size_gib: VolumeGibibytes = "sizeGiB" required,
        /// Its type.
        volume_type: Option<VolumeType> = "volumeType",
        /// Whether it is encrypted.
        encrypted: Option<bool> = "encrypted",
        /// The KMS key that encrypts it.
        kms_key_id: Option<VolumeKeyArn> = "kmsKeyId",
    }

    /// How long instances last.
    pub struct InstanceLifecycle + extra(Warn(DROPPED)) {
        /// How long an instance may be idle.
        idle_instance_timeout: Option<InstanceSeconds> = "idleInstanceTimeout",
        /// How long an instance may last.
        max_lifetime: Option<InstanceSeconds> = "maxLifetime",
    }
}

keyword! {
    /// An instance's operating system.
    pub enum OperatingSystem {
        LinuxX86_64 = "LINUX_X86_64",
        LinuxArm64 = "LINUX_ARM64",
    }

    /// A type of EBS volume.
    pub enum VolumeType {
        Standard = "standard",
        Io1 = "io1",
        Io2 = "io2",
        Gp2 = "gp2",
        Sc1 = "sc1",
        St1 = "st1",
        Gp3 = "gp3",
    }
}
