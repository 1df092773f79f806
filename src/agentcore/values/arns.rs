//! ARNs and ids of AWS resources. Upstream has several patterns for some kinds, and they differ.

use super::form::{self, patterns};

patterns! {
    /// A VPC's id.
    pub struct VpcId = "^vpc-(?:[0-9a-f]{8}|[0-9a-f]{17})$"
        else "be `vpc-` and 8 or 17 lower-case hex digits";
    /// A subnet's id.
    pub struct SubnetId = "^subnet-(?:[0-9a-f]{8}|[0-9a-f]{17})$"
        else "be `subnet-` and 8 or 17 lower-case hex digits";
    /// A security group's id.
    pub struct SecurityGroupId = "^sg-(?:[0-9a-f]{8}|[0-9a-f]{17})$"
        else "be `sg-` and 8 or 17 lower-case hex digits";
    /// A subnet's id in a capacity provider, where upstream is looser than in [`SubnetId`].
    pub struct Ec2SubnetId = "^subnet-[0-9a-zA-Z]{8,17}$"
        else "be `subnet-` and 8 to 17 letters or digits";
    /// A security group's id in a capacity provider, where upstream is looser than in
    /// [`SecurityGroupId`].
    pub struct Ec2SecurityGroupId = "^sg-[0-9a-zA-Z]{8,17}$"
        else "be `sg-` and 8 to 17 letters or digits";
    /// The id or ARN of a VPC Lattice resource configuration.
    pub struct LatticeResourceId up to 2048 =
        r"^((rcfg-[0-9a-z]{17})|(arn:[a-z0-9-]+:vpc-lattice:[a-zA-Z0-9-]+:\d{12}:resourceconfiguration/rcfg-[0-9a-z]{17}))$"
        else "be `rcfg-` and 17 lower-case letters or digits, or the ARN of such a resource configuration";
    /// The ARN of an EFS access point.
    pub struct EfsAccessPointArn =
        "^arn:aws[-a-z]*:elasticfilesystem:[a-z][a-z0-9-]*:[0-9]{12}:access-point/fsap-[0-9a-f]{8,40}$"
        else "have the form `arn:aws:elasticfilesystem:REGION:ACCOUNT:access-point/fsap-ID`";
    /// The ARN of an S3 Files access point.
    pub struct S3FilesAccessPointArn =
        "^arn:aws[-a-z]*:s3files:[a-z][a-z0-9-]*:[0-9]{12}:file-system/fs-[0-9a-f]{17,40}/access-point/fsap-[0-9a-f]{17,40}$"
        else "have the form `arn:aws:s3files:REGION:ACCOUNT:file-system/fs-ID/access-point/fsap-ID`";
    /// The ARN of a memory.
    pub struct MemoryArn = r"^arn:[^:]+:bedrock-agentcore:[a-z0-9-]+:\d{12}:memory/.+$"
        else "have the form `arn:aws:bedrock-agentcore:REGION:ACCOUNT:memory/ID`";
    /// The ARN of a gateway.
    pub struct GatewayArn = r"^arn:[^:]+:bedrock-agentcore:[a-z0-9-]+:\d{12}:gateway/.+$"
        else "have the form `arn:aws:bedrock-agentcore:REGION:ACCOUNT:gateway/ID`";
    /// The ARN of a runtime.
    pub struct RuntimeArn = r"^arn:[^:]+:bedrock-agentcore:[a-z0-9-]+:\d{12}:runtime/.+$"
        else "have the form `arn:aws:bedrock-agentcore:REGION:ACCOUNT:runtime/ID`";
    /// The ARN of a browser, AWS's or a custom one.
    pub struct BrowserArn =
        r"^arn:[^:]+:bedrock-agentcore:[a-z0-9-]+:(\d{12}|aws):browser(-custom)?/.+$"
        else "have the form `arn:aws:bedrock-agentcore:REGION:ACCOUNT:browser/ID`, or `browser-custom/ID`";
    /// The ARN of a code interpreter, AWS's or a custom one.
    pub struct CodeInterpreterArn =
        r"^arn:[^:]+:bedrock-agentcore:[a-z0-9-]+:(\d{12}|aws):code-interpreter(-custom)?/.+$"
        else "have the form `arn:aws:bedrock-agentcore:REGION:ACCOUNT:code-interpreter/ID`, or `code-interpreter-custom/ID`";
    /// The ARN of a capacity provider.
    pub struct CapacityProviderArn =
        r"^arn:[^:]+:bedrock-agentcore:[a-z0-9-]+:\d{12}:capacity-provider/[a-zA-Z][a-zA-Z0-9_]{0,47}-[a-zA-Z0-9]{10}$"
        else "have the form `arn:aws:bedrock-agentcore:REGION:ACCOUNT:capacity-provider/NAME-ID`, with an id of 10 letters or digits";
    /// The ARN of a gateway's IAM role.
    pub struct GatewayRoleArn up to 2048 = r"^arn:[^:]+:iam::\d{12}:role/.+"
        else "have the form `arn:aws:iam::ACCOUNT:role/NAME`";
    /// The ARN of a capacity provider's IAM role, whose account may be left empty.
    pub struct OperatorRoleArn up to 2048 = "^arn:[^:]+:iam::([0-9]{12})?:role/.+$"
        else "have the form `arn:aws:iam::ACCOUNT:role/NAME`";
    /// The ARN of an IAM instance profile.
    pub struct InstanceProfileArn = "^arn:[^:]+:iam::[0-9]{12}:instance-profile/.+$"
        else "have the form `arn:aws:iam::ACCOUNT:instance-profile/NAME`";
    /// The ARN of a Lambda function.
    pub struct LambdaArn = r"^arn:aws[a-z-]*:lambda:[a-z0-9-]+:\d{12}:function:.+$"
        else "have the form `arn:aws:lambda:REGION:ACCOUNT:function:NAME`";
    /// The ARN of a KMS key.
    pub struct KmsKeyArn = "^arn:[^:]+:kms:[a-zA-Z0-9-]*:[0-9]{12}:key/[a-zA-Z0-9-]{36}$"
        else "have the form `arn:aws:kms:REGION:ACCOUNT:key/ID`, with an id of 36 characters";
    /// The ARN of a dataset's KMS key, whose partition starts with `aws`.
    pub struct DatasetKeyArn = "^arn:aws(-[a-z]+)*:kms:[a-zA-Z0-9-]*:[0-9]{12}:key/[a-zA-Z0-9-]{36}$"
        else "have the form `arn:aws:kms:REGION:ACCOUNT:key/ID`, with an id of 36 characters";
    /// The ARN of a volume's KMS key.
    pub struct VolumeKeyArn =
        "^arn:[^:]+:kms:[a-z0-9-]+:[0-9]{12}:key/[a-f0-9]{8}-[a-f0-9]{4}-[a-f0-9]{4}-[a-f0-9]{4}-[a-f0-9]{12}$"
        else "have the form `arn:aws:kms:REGION:ACCOUNT:key/ID`, with a lower-case UUID as the id";
}
