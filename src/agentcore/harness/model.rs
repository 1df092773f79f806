use crate::agentcore::rules::{self, DROPPED, only_when};
use crate::agentcore::values::*;
use crate::declare::{keyword, record};
use crate::problem::Context;
use crate::value::{JsonObject, Secret};

record! { in "AgentCore";
    /// The model that a harness runs on.
    pub struct Model + extra(Warn(DROPPED)) {
        /// Who serves the model.
        provider: ModelProvider = "provider" required,
        /// The provider's name for the model.
        model_id: NonEmpty = "modelId" required,
        /// The credential provider of the API key, which `open_ai` and `gemini` need.
        api_key_arn: Option<String> = "apiKeyArn",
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
        api_base: Option<Text<1, 16383>> = "apiBase",
        /// Further parameters for `lite_llm`, which upstream leaves free-form.
        additional_params: Option<Secret<JsonObject>> = "additionalParams",
    }
    rules check_model;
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

fn check_model(model: &Model, cx: &mut Context) {
    use ModelProvider::{Bedrock, Gemini, LiteLlm, OpenAi};

    let provider = model.provider;
    only_when("topK", model.top_k.is_some(), "`provider` `gemini`", provider == Gemini, cx);
    let has_formats = matches!(provider, Bedrock | OpenAi);
    let condition = "`provider` `bedrock` or `open_ai`";
    only_when("apiFormat", model.api_format.is_some(), condition, has_formats, cx);
    if provider == OpenAi && model.api_format == Some(ApiFormat::ConverseStream) {
        let reason = "must be `responses` or `chat_completions` with `provider` `open_ai`";
        cx.error(|| rules::misplaced("apiFormat", reason));
    }
    if matches!(provider, OpenAi | Gemini) && model.api_key_arn.is_none() {
        cx.error(|| rules::missing("apiKeyArn", &format!("`provider` `{provider}`")));
    }
    for (key, is_set) in [
        ("apiBase", model.api_base.is_some()),
        ("additionalParams", model.additional_params.is_some()),
    ] {
        only_when(key, is_set, "`provider` `lite_llm`", provider == LiteLlm, cx);
    }
}
