use crate::agentcore::rules::DROPPED;
use crate::agentcore::values::*;
use crate::declare::{keyword, record};

record! { in "AgentCore";
    /// Examples to evaluate agents on.
    pub struct Dataset + extra(Warn(DROPPED)) {
        /// The dataset's name.
        name: ResourceName = "name" required,
        /// The form of its examples.
        schema_type: DatasetSchema = "schemaType" required,
        /// What the dataset is for.
        description: Option<Text<0, 200>> = "description",
        /// Where its examples are.
        config: DatasetConfig = "config" required,
        /// The KMS key that encrypts it.
        kms_key_arn: Option<DatasetKeyArn> = "kmsKeyArn",
    }

    /// Where a dataset's examples are.
    pub struct DatasetConfig + extra(Warn(DROPPED)) {
        /// A file in the project.
        managed: ManagedDataset = "managed" required,
    }

    /// A file of examples in the project.
    pub struct ManagedDataset + extra(Warn(DROPPED)) {
        /// The file's path.
        location: NonEmpty = "location" required,
    }
}

keyword! {
    /// The form of a dataset's examples.
    pub enum DatasetSchema {
        PredefinedV1 = "AGENTCORE_EVALUATION_PREDEFINED_V1",
        SimulatedV1 = "AGENTCORE_EVALUATION_SIMULATED_V1",
    }
}
