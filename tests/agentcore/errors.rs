//! What errors say, and where they point.

use agent_definition::Code;
use agent_definition::agentcore::{Harness, Project};
use serde_json::{Value, json};

use crate::common::summary;
use crate::documents::Kind;

#[track_caller]
fn assert_errors(kind: Kind, pointer: &str, value: Value, expected: &str) {
    let report = kind.check(&kind.edited(pointer, value));
    let lines: Vec<_> = report.errors().map(ToString::to_string).collect();
    let lines: Vec<_> = lines.iter().map(|line| line.split_once(": ").unwrap().1).collect();
    assert_eq!(lines.join("\n"), expected);
}

#[test]
fn faults_are_reported_together_with_their_places() {
    let text = "{\n  \"name\": \"商店\", \"version\": \"1\",\n  \"agents\": []\n}";
    assert_eq!(
        Project::from_json(text).unwrap_err().to_string(),
        "2:11: /name: must not contain `商` (use only ASCII letters and digits)\n\
         2:28: /version: expected a whole number, found a string (write 1, without quotes)\n\
         3:3: /agents: unknown key `agents` (it is called `runtimes`)"
    );
}

#[test]
#[rustfmt::skip]
fn values_say_what_they_must_be() {
    let check = |pointer, value, message| {
        assert_errors(Kind::Project, pointer, value, &format!("{pointer}: {message}"));
    };
    check("/name", json!("Test"), "`Test` is reserved as the name of a package (choose another name)");
    check("/runtimes/0/name", json!("my-agent"), "must not contain `-` (use only ASCII letters, digits and `_`)");
    check("/runtimes/0/description", json!("😀".repeat(101)), "must have at most 200 characters, but has 202 (upstream counts in UTF-16, where an emoji is two characters)");
    check("/runtimes/0/entrypoint", json!("main.mjs"), "must be a relative path to a `.py`, `.ts` or `.js` file, with or without a handler, such as `main.py:app`");
    check("/runtimes/0/networkConfig/subnets", json!([]), "must have at least 1 item, not 0");
    check("/runtimes/0/customDockerBuildArgs/TOKEN", json!("s3cret\n"), "must not contain a line break, a tab or another control character");
    check("/agentCoreGateways/0/targets/1/endpoint", json!("crm?key=s3cret"), "must be an absolute URL (start it with `https://`)");
    check("/credentials/0/authorizerType", json!("ApiKey"), "expected `ApiKeyCredentialProvider`, `OAuthCredentialProvider` or `PaymentCredentialProvider`, found `ApiKey` (did you mean `ApiKeyCredentialProvider`?)");
    check("/runtimes/1/capacityProviderConfiguration", json!({}), "missing key `capacityProviderArn` or `capacityProviderName`");
}

#[test]
#[rustfmt::skip]
fn rules_and_references_point_at_the_value_to_change() {
    let check = |pointer, value, message| {
        assert_errors(Kind::Project, pointer, value, &format!("{pointer}: {message}"));
    };
    check("/runtimes/2/name", json!("Stock"), "duplicate name `Stock`");
    check("/runtimes/1/dockerfile", json!("Dockerfile"), "`dockerfile` is allowed only with `build` `Container`");
    check("/onlineEvalConfigs/0/agent", json!("orders"), "`orders` names nothing in `runtimes` (did you mean `Orders`?)");
    check("/onlineEvalConfigs/0/evaluators/0", json!("Speed"), "`Speed` names nothing in `evaluators`");
    check("/agentCoreGateways/0/targets/6/httpRuntime/runtimeEndpoint", json!("beta"), "`beta` names nothing in the runtime's `endpoints`");
    check("/agentCoreGateways/0/targets/4/endpoint", json!("https://a"), "`endpoint` is not allowed in a target of type `apiGateway`");
    check("/agentCoreGateways/0/targets/2/outboundAuth", json!({}), "a target of type `openApiSchema` cannot use `NONE` (its `type` may be `OAUTH` or `API_KEY`)");
    check("/abTests/1/variants/0/variantConfiguration/target/targetName", json!("x"), "`x` names nothing in the gateway's `targets`");
    check("/runtimes/1/filesystemConfigurations/0/capacityProviderVolume/volumeName", json!("x"), "`x` names nothing in the capacity provider's `volumes`");
    check("/memories/1/strategies/0/reflectionNamespaces/0", json!("/b"), "no namespace template starts with `/b`");
}

#[test]
#[rustfmt::skip]
fn a_harness_says_which_form_was_meant() {
    let check = |pointer, value, expected| assert_errors(Kind::Harness, pointer, value, expected);
    check("/model/provider", json!("open_ai"), "/model: missing key `apiKeyArn`, which `provider` `open_ai` needs\n/model/apiFormat: `apiFormat` must be `responses` or `chat_completions` with `provider` `open_ai`");
    check("/systemPrompt", json!("prompt.md"), "/systemPrompt: must be the prompt itself, not the path of a file (remove the key, and put the prompt in system-prompt.md beside this file)");
    check("/tools/0/config/remoteMcp/url", json!(""), "/tools/0/config/remoteMcp/url: must not be empty");
    check("/tools/0/type", json!("inline_function"), "/tools/0/config/remoteMcp: `remoteMcp` is not allowed with `type` `inline_function`, which takes `inlineFunction`");
    check("/skills/3/gitUrl", json!("git@host:skills"), "/skills/3/gitUrl: must start with `https://`");
}

#[test]
fn a_repeated_key_is_refused_in_a_choice_of_one() {
    let text = r#"{"name": "A", "model": {"provider": "bedrock", "modelId": "m"}, "truncation":
        {"strategy": "sliding_window", "config": {"slidingWindow": {}, "slidingWindow": {}}}}"#;
    let error = Harness::from_json(text).unwrap_err();
    assert_eq!(summary(error.problems()), ["duplicate-key /truncation/config/slidingWindow"]);
}

#[test]
fn long_lists_are_checked_as_short_ones_are() {
    let runtime = |n: usize| json!({"name": format!("R{}", n % 39), "build": "Container", "entrypoint": "a.py", "codeLocation": "."});
    let watch = |name| json!({"name": name, "agent": name, "insights": ["x"], "samplingRate": 1});
    let runtimes: Vec<_> = (0..40).map(runtime).collect();
    let project = json!({"name": "A", "version": 1, "onlineEvalConfigs": [watch("R38"), watch("R39")], "runtimes": runtimes});
    assert_eq!(
        summary(Kind::Project.check(&project).problems()),
        ["unknown-reference /onlineEvalConfigs/1/agent", "duplicate-item /runtimes/39/name"]
    );
}

#[test]
fn a_tool_schema_cannot_nest_without_end() {
    let schema = (0..115)
        .fold(json!({"type": "string"}), |items, _| json!({"type": "array", "items": items}));
    let pointer = "/agentCoreGateways/0/targets/0/toolDefinitions/0/inputSchema";
    let report = Kind::Project.check(&Kind::Project.edited(pointer, schema));
    assert_eq!(report.problems()[0].code(), Code::TOO_DEEP);
}
