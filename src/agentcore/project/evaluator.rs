use crate::agentcore::declare::lists;
use crate::agentcore::rules::{DROPPED, exactly_one};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::Context;

record! { in "AgentCore";
    /// A custom measure of an agent's work.
    pub struct Evaluator + extra(Warn(DROPPED)) {
        /// The evaluator's name.
        name: ResourceName = "name" required,
        /// What is scored.
        level: EvaluationLevel = "level" required,
        /// What the evaluator is for.
        description: Option<String> = "description",
        /// How it scores.
        config: EvaluatorConfig = "config" required,
        /// The KMS key that encrypts it.
        kms_key_arn: Option<KmsKeyArn> = "kmsKeyArn",
        /// The evaluator's tags.
        tags: Option<Tags> = "tags",
    }

    /// How an evaluator scores: exactly one of the two.
    pub struct EvaluatorConfig + extra(Warn(DROPPED)) {
        /// By asking a model.
        llm_as_a_judge: Option<LlmJudge> = "llmAsAJudge",
        /// By running code.
        code_based: Option<CodeEvaluator> = "codeBased",
    }
    rules check_config;

    /// A model that scores an agent's work.
    pub struct LlmJudge + extra(Warn(DROPPED)) {
        /// The API that serves the model.
        model_provider: Option<JudgeProvider> = "modelProvider",
        /// The model.
        model: JudgeModelId = "model" required,
        /// What the model is asked.
        instructions: NonEmpty = "instructions" required,
        /// The answers that it can give.
        rating_scale: RatingScale = "ratingScale" required,
    }

    /// The answers that a judge can give: exactly one of the two.
    pub struct RatingScale + extra(Warn(DROPPED)) {
        /// Scores.
        numerical: Option<Vec<NumericalRating>> = "numerical",
        /// Categories.
        categorical: Option<Vec<CategoricalRating>> = "categorical",
    }
    rules check_scale;

    /// A score that a judge can give.
    pub struct NumericalRating + extra(Warn(DROPPED)) {
        /// The score.
        value: Score = "value" required,
        /// Its name.
        label: NonEmpty = "label" required,
        /// When it is given.
        definition: NonEmpty = "definition" required,
    }

    /// A category that a judge can choose.
    pub struct CategoricalRating + extra(Warn(DROPPED)) {
        /// Its name.
        label: NonEmpty = "label" required,
        /// When it is chosen.
        definition: NonEmpty = "definition" required,
    }

    /// Code that scores an agent's work: exactly one of the two.
    pub struct CodeEvaluator + extra(Warn(DROPPED)) {
        /// Code in the project.
        managed: Option<ManagedEvaluator> = "managed",
        /// An existing Lambda function.
        external: Option<ExternalEvaluator> = "external",
    }
    rules check_code;

    /// An evaluator's code in the project, which is deployed as a Lambda function.
    pub struct ManagedEvaluator + extra(Warn(DROPPED)) {
        /// The code's folder.
        code_location: NonEmpty = "codeLocation" required,
        /// The function's handler.
        entrypoint: Option<NonEmpty> = "entrypoint" default("lambda_function.handler"),
        /// The function's time limit.
        timeout_seconds: Option<EvaluatorSeconds> = "timeoutSeconds" default(60),
        /// Further IAM policies for the function's role.
        additional_policies: Option<Vec<NonEmpty>> = "additionalPolicies",
    }

    /// An existing Lambda function that scores an agent's work.
    pub struct ExternalEvaluator + extra(Warn(DROPPED)) {
        /// The function.
        lambda_arn: LambdaArn = "lambdaArn" required,
    }
}

keyword! {
    /// What an evaluator scores.
    pub enum EvaluationLevel {
        Session = "SESSION",
        Trace = "TRACE",
        ToolCall = "TOOL_CALL",
    }

    /// The API that serves an evaluator's model.
    pub enum JudgeProvider {
        Bedrock = "Bedrock",
        OpenResponses = "OpenResponses",
    }
}

lists!(ManagedEvaluator {
    additional_policies, additional_policies_mut: NonEmpty;
});

impl ManagedEvaluator {
    /// `entrypoint`, or its default, `lambda_function.handler`.
    pub fn entrypoint(&self) -> &str {
        self.entrypoint.as_deref().unwrap_or("lambda_function.handler")
    }

    /// `timeout_seconds`, or its default, 60.
    pub fn timeout_seconds(&self) -> u32 {
        self.timeout_seconds.map_or(60, EvaluatorSeconds::get)
    }
}

fn check_config(config: &EvaluatorConfig, cx: &mut Context) {
    let judge = ("llmAsAJudge", config.llm_as_a_judge.is_some());
    exactly_one(judge, ("codeBased", config.code_based.is_some()), cx);
}

fn check_scale(scale: &RatingScale, cx: &mut Context) {
    let numerical = ("numerical", scale.numerical.is_some());
    exactly_one(numerical, ("categorical", scale.categorical.is_some()), cx);
}

fn check_code(code: &CodeEvaluator, cx: &mut Context) {
    exactly_one(("managed", code.managed.is_some()), ("external", code.external.is_some()), cx);
}
