use super::cedar;
use crate::agentcore::declare::{defaults, lists};
use crate::agentcore::lookup::items;
use crate::agentcore::rules::{self, DROPPED};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::Context;

record! { in "AgentCore";
    /// A set of Cedar policies that gateways can enforce.
    pub struct PolicyEngine + extra(Warn(DROPPED)) {
        /// The engine's name.
        name: ResourceName = "name" required,
        /// What the engine is for.
        description: Option<Text<1, 4096>> = "description",
        /// The KMS key that encrypts it.
        encryption_key_arn: Option<String> = "encryptionKeyArn",
        /// The engine's tags.
        tags: Option<Tags> = "tags",
        /// The policies, each with a name of its own.
        policies: Option<Vec<Policy>> = "policies" default([]),
    }
    rule check_names(policies);

    /// A Cedar policy.
    pub struct Policy + extra(Warn(DROPPED)) {
        /// The policy's name.
        name: ResourceName = "name" required,
        /// What the policy is for.
        description: Option<Text<1, 4096>> = "description",
        /// The policy, in Cedar.
        statement: NonEmpty = "statement" required,
        /// The file that the statement was copied from. Only `statement` is deployed.
        source_file: Option<String> = "sourceFile",
        /// Whether findings about the policy stop a deploy.
        validation_mode: Option<ValidationMode> = "validationMode" default("FAIL_ON_ANY_FINDINGS"),
        /// Whether the policy's decisions take effect.
        enforcement_mode: Option<EnforcementMode> = "enforcementMode" default("ACTIVE"),
        /// When the policy is applied.
        authorization_phase: Option<AuthorizationPhase> = "authorizationPhase" default("INITIATE"),
    }
    rule cedar::warn_of_scopes(statement);
    rule cedar::warn_of_several_statements(statement);
}

lists!(PolicyEngine {
    policies, policies_mut: Policy;
});

defaults!(Policy {
    validation_mode: ValidationMode = ValidationMode::FailOnAnyFindings;
    enforcement_mode: EnforcementMode = EnforcementMode::Active;
    authorization_phase: AuthorizationPhase = AuthorizationPhase::Initiate;
});

keyword! {
    /// Whether findings about a policy stop a deploy.
    pub enum ValidationMode {
        FailOnAnyFindings = "FAIL_ON_ANY_FINDINGS",
        IgnoreAllFindings = "IGNORE_ALL_FINDINGS",
    }

    /// Whether a policy's decisions take effect.
    pub enum EnforcementMode {
        Active = "ACTIVE",
        LogOnly = "LOG_ONLY",
    }

    /// Whether a policy is applied to a call or to its result.
    pub enum AuthorizationPhase {
        Initiate = "INITIATE",
        ReturnOutput = "RETURN_OUTPUT",
    }
}

fn check_names(policies: &Option<Vec<Policy>>, cx: &mut Context) {
    rules::unique("policies", items(policies), "name", |policy| &policy.name, cx);
}
