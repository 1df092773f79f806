use indexmap::IndexMap;

use crate::agentcore::declare::defaults;
use crate::agentcore::rules::DROPPED;
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::value::{JsonObject, Secret};

record! { in "AgentCore";
    /// A versioned set of settings.
    pub struct ConfigBundle + extra(Warn(DROPPED)) {
        /// The bundle's name.
        name: ConfigBundleName = "name" required,
        /// The kind of resource.
        kind: Option<ConfigBundleType> = "type" default("ConfigurationBundle"),
        /// What the bundle is for.
        description: Option<Text<1, 500>> = "description",
        /// The settings, by the ARN or placeholder of the resource that they are for.
        components: IndexMap<String, Component> = "components" required,
        /// The branch that versions are added to.
        branch_name: Option<Text<0, 128>> = "branchName",
        /// A note on this version.
        commit_message: Option<Text<0, 500>> = "commitMessage",
        /// The KMS key that encrypts it.
        kms_key_arn: Option<KmsKeyArn> = "kmsKeyArn",
    }

    /// One resource's part of a config bundle.
    pub struct Component + extra(Warn(DROPPED)) {
        /// The settings, which upstream leaves free-form.
        configuration: Secret<JsonObject> = "configuration" required,
    }
}

defaults!(ConfigBundle {
    kind: ConfigBundleType = ConfigBundleType::ConfigurationBundle;
});

keyword! {
    /// The `type` of a config bundle.
    pub enum ConfigBundleType {
        ConfigurationBundle = "ConfigurationBundle",
    }
}
