use crate::agentcore::rules::{self, DROPPED, only_when};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::{Code, Context, Problem};
use crate::secret;
use crate::value::{JsonObject, Secret};

record! { in "AgentCore";
    /// The model that a harness runs on.
    pub struct Model + extra(Warn(DROPPED)) {
        /// Who serves the model.
        provider: ModelProvider = "provider" required,
        /// The provider's name for the model.
        model_id: NonEmpty = "modelId" required,
        /// The credential provider of the API key, which `open_ai` and `gemini` need.
        api_key_arn: Option<String> = "apiKeyArn" hidden if is_the_key_itself,
        /// The API to call, for `bedrock` and `open_ai`.
        api_format: Option<ApiFormat> = "apiFormat",
        /// How random the sampling is.
        temperature: Option<Temperature> = "temperature",
        /// The share of the likeliest tokens that are sampled from.
        top_p: Option<Ratio> = "topP",
        /// The number of the likeliest tokens that are sampled from, for `gemini`.
        top_k: Option<TopK> = "topK",
        /// The most tokens in one reply.
        max_tokens: Option<PositiveInteger> = "maxTokens",
        /// The API's address, for `lite_llm`.
        api_base: Option<Text<1, 16383>> = "apiBase" hidden,
        /// Further parameters for `lite_llm`, which upstream leaves free-form.
        additional_params: Option<Secret<JsonObject>> = "additionalParams",
    }
    rule check_top_k(provider, top_k);
    rule check_api_format(provider, api_format);
    rule check_api_key(provider, api_key_arn);
    rule check_api_base(provider, api_base);
    rule check_params(provider, additional_params);
}

keyword! {
    /// Who serves a harness's model.
    pub enum ModelProvider {
        Bedrock = "bedrock",
        OpenAi = "open_ai",
        Gemini = "gemini",
        LiteLlm = "lite_llm",
    }

    /// The API by which a model is called. Only `bedrock` has `converse_stream`.
    pub enum ApiFormat {
        ConverseStream = "converse_stream",
        Responses = "responses",
        ChatCompletions = "chat_completions",
    }
}

const LITE_LLM: &str = "`provider` `lite_llm`";

fn check_top_k(provider: &ModelProvider, top_k: &Option<TopK>, cx: &mut Context) {
    let is_gemini = *provider == ModelProvider::Gemini;
    only_when("topK", top_k.is_some(), "`provider` `gemini`", is_gemini, cx);
}

fn check_api_format(provider: &ModelProvider, format: &Option<ApiFormat>, cx: &mut Context) {
    let has_formats = matches!(provider, ModelProvider::Bedrock | ModelProvider::OpenAi);
    only_when("apiFormat", format.is_some(), "`provider` `bedrock` or `open_ai`", has_formats, cx);
    if *provider == ModelProvider::OpenAi && *format == Some(ApiFormat::ConverseStream) {
        let reason = "must be `responses` or `chat_completions` with `provider` `open_ai`";
        cx.error(|| rules::misplaced("apiFormat", reason));
    }
}

fn check_api_key(provider: &ModelProvider, arn: &Option<String>, cx: &mut Context) {
    if matches!(provider, ModelProvider::OpenAi | ModelProvider::Gemini) && arn.is_none() {
        cx.error(|| rules::missing("apiKeyArn", &format!("`provider` `{provider}`")));
    }
    if is_the_key_itself(arn) {
        cx.warn(|| {
            Problem::new(Code::LITERAL_SECRET, "this looks like the key itself")
                .with_help("store the key in a credential provider, and write that one's ARN")
                .at("apiKeyArn")
        });
    }
}

fn is_the_key_itself(arn: &Option<String>) -> bool {
    let Some(text) = arn else { return false };
    !text.starts_with("arn:") && !secret::Sensitivity::Command.secrets(text).is_empty()
}

fn check_api_base(provider: &ModelProvider, base: &Option<Text<1, 16383>>, cx: &mut Context) {
    only_when("apiBase", base.is_some(), LITE_LLM, *provider == ModelProvider::LiteLlm, cx);
}

fn check_params(provider: &ModelProvider, params: &Option<Secret<JsonObject>>, cx: &mut Context) {
    let is_lite_llm = *provider == ModelProvider::LiteLlm;
    only_when("additionalParams", params.is_some(), LITE_LLM, is_lite_llm, cx);
}
