use crate::agentcore::declare::{defaults, first_that_fits};
use crate::agentcore::rules::{self, DROPPED};
use crate::agentcore::values::*;
use crate::declare::{keyword, record, union};
use crate::problem::{Code, Context, Problem};

record! { in "AgentCore";
    /// A split of a gateway's traffic between a control and a treatment.
    pub struct AbTest + extra(Warn(DROPPED)) {
        /// The test's name.
        name: ResourceName = "name" required,
        /// What the test is for.
        description: Option<Text<1, 200>> = "description",
        /// What the variants differ in.
        mode: Option<AbTestMode> = "mode" default("config-bundle"),
        /// The gateway: an ARN, or `{{gateway:NAME}}` for one of the project's.
        gateway_ref: NonEmpty = "gatewayRef" required,
        /// An existing IAM role for the test.
        role_arn: Option<NonEmpty> = "roleArn",
        /// The control and the treatment, whose weights add up to 100.
        variants: List<Variant, 2, 2> = "variants" required,
        /// How the variants are scored.
        evaluation_config: AbTestEvaluation = "evaluationConfig" required,
        /// The part of the gateway's traffic that is split.
        gateway_filter: Option<GatewayFilter> = "gatewayFilter",
        /// Whether it starts when it is created.
        enable_on_create: Option<bool> = "enableOnCreate",
        /// Whether a variant has been promoted.
        promoted: Option<bool> = "promoted",
    }
    rule check_split(variants);
    rule check_mode(mode, variants);

    /// One side of an A/B test.
    pub struct Variant + extra(Warn(DROPPED)) {
        /// Which side it is.
        name: VariantName = "name" required,
        /// Its percentage of the traffic.
        weight: Weight = "weight" required,
        /// What it runs.
        variant_configuration: VariantConfig = "variantConfiguration" required,
    }

    /// What a variant runs: exactly one of the two, as the test's mode says.
    pub struct VariantConfig + extra(Warn(DROPPED)) {
        /// A version of a config bundle.
        configuration_bundle: Option<BundleVersion> = "configurationBundle",
        /// A target of the gateway.
        target: Option<VariantTarget> = "target",
    }
    rules check_variant;

    /// One version of a config bundle.
    pub struct BundleVersion + extra(Warn(DROPPED)) {
        /// The bundle.
        bundle_arn: NonEmpty = "bundleArn" required,
        /// The version.
        bundle_version: NonEmpty = "bundleVersion" required,
    }

    /// The gateway target that a variant runs.
    pub struct VariantTarget + extra(Warn(DROPPED)) {
        /// The target's name.
        target_name: Text<1, 100> = "targetName" required,
    }

    /// One online evaluation for both variants.
    pub struct SharedEvaluation + extra(Warn(DROPPED)) {
        /// The evaluation.
        online_evaluation_config_arn: NonEmpty = "onlineEvaluationConfigArn" required,
    }

    /// An online evaluation for each variant.
    pub struct PerVariantEvaluation + extra(Warn(DROPPED)) {
        /// The evaluations.
        per_variant_online_evaluation_config: List<VariantEvaluation, 2, 2> = "perVariantOnlineEvaluationConfig" required,
    }

    /// The online evaluation of one variant.
    pub struct VariantEvaluation + extra(Warn(DROPPED)) {
        /// The variant.
        treatment_name: VariantName = "treatmentName" required,
        /// The evaluation.
        online_evaluation_config_arn: NonEmpty = "onlineEvaluationConfigArn" required,
    }

    /// The part of a gateway's traffic that an A/B test splits.
    pub struct GatewayFilter + extra(Warn(DROPPED)) {
        /// The path of the requests.
        target_paths: List<Text<1, 500>, 0, 1> = "targetPaths" required,
    }
}

defaults!(AbTest {
    mode: AbTestMode = AbTestMode::ConfigBundle;
});

keyword! {
    /// What the variants of an A/B test differ in.
    pub enum AbTestMode {
        ConfigBundle = "config-bundle",
        TargetBased = "target-based",
    }

    /// A side of an A/B test.
    pub enum VariantName {
        Control = "C",
        Treatment = "T1",
    }
}

union! {
    /// How the variants of an A/B test are scored. Given both keys, upstream takes the first form
    /// that is valid.
    pub enum AbTestEvaluation {
        /// By one online evaluation.
        Shared(SharedEvaluation) = "onlineEvaluationConfigArn",
        /// By an online evaluation each.
        PerVariant(PerVariantEvaluation) = "perVariantOnlineEvaluationConfig",
    }
    choose |tree, cx| first_that_fits(tree, Self::FORMS, cx);
}

fn check_variant(config: &VariantConfig, cx: &mut Context) {
    let bundle = ("configurationBundle", config.configuration_bundle.is_some());
    rules::exactly_one(bundle, ("target", config.target.is_some()), cx);
}

fn check_split(variants: &[Variant], cx: &mut Context) {
    rules::unique("variants", variants, "name", |variant| variant.name.as_str(), cx);
    let total: u32 = variants.iter().map(|variant| variant.weight.get()).sum();
    if total != 100 {
        let message = format!("the weights must add up to 100, not {total}");
        cx.error(|| Problem::new(Code::CONFLICT, message).at("variants"));
    }
}

fn check_mode(mode: &Option<AbTestMode>, variants: &[Variant], cx: &mut Context) {
    for (index, variant) in variants.iter().enumerate() {
        let config = &variant.variant_configuration;
        let (key, is_set, mode) = match mode {
            None | Some(AbTestMode::ConfigBundle) => {
                ("target", config.target.is_some(), AbTestMode::TargetBased)
            }
            Some(AbTestMode::TargetBased) => (
                "configurationBundle",
                config.configuration_bundle.is_some(),
                AbTestMode::ConfigBundle,
            ),
        };
        if is_set {
            let message = format!("`{key}` is allowed only with `mode` `{mode}`");
            let problem = Problem::new(Code::CONFLICT, message).at("variants").at(index);
            cx.error(|| problem.at("variantConfiguration").at(key));
        }
    }
}
