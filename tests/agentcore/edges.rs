//! Places where JavaScript, zod or a rule behaves as a port would not guess. The oracle test puts
//! the same documents to upstream.

use serde_json::{Value, json};

use crate::documents::Kind;

/// Edited documents, each with a label and upstream's verdict.
pub(crate) fn edges(kind: Kind) -> Vec<(String, Value, bool)> {
    let edits = if kind == Kind::Project { project_edits() } else { harness_edits() };
    let apply = |(pointer, value, valid): (&str, Value, bool)| {
        (format!("{pointer} = {value}"), kind.edited(pointer, value), valid)
    };
    edits.into_iter().map(apply).collect()
}

#[rustfmt::skip]
fn project_edits() -> Vec<(&'static str, Value, bool)> {
    let memory = "/runtimes/0/connections/0/to/arn";
    let arn = |account: &str, id: &str| json!(format!("arn:aws:bedrock-agentcore:x:{account}:memory/{id}"));
    let discovery = "/runtimes/0/authorizerConfiguration/customJwtAuthorizer/discoveryUrl";
    let endpoint = "/agentCoreGateways/0/targets/1/endpoint";
    let bucket = "/knowledgeBases/0/dataSources/0/uri";
    let retriever = "/agentCoreGateways/0/targets/7/configurations/1/parameterValues/retrievers/0/configuration/knowledgeBase/knowledgeBaseId";
    vec![
        ("/name", json!("LangChain"), false),
        ("/version", json!(9_007_199_254_740_991_u64), true),
        ("/version", json!(9_007_199_254_740_992_u64), false),
        ("/tags/team", json!("a\u{feff}\u{3000}Ⅷ"), true),
        ("/tags/team", json!("a\u{85}"), false),
        ("/tags/team", json!("हिंदी"), false),
        ("/tags/team", json!("Ⓐ"), false),
        ("/tags/team", json!("𠀀".repeat(128)), true),
        ("/tags/team", json!("𠀀".repeat(129)), false),
        ("/tags/AWS:x", json!(""), true),
        ("/tags/aws:x", json!(""), false),
        (memory, arn("123456789012", "记忆😀"), true),
        (memory, arn("١٢٣٤٥٦٧٨٩٠١٢", "a"), false),
        (memory, arn("123456789012", "a\r"), false),
        (memory, arn("123456789012", "a\u{2028}"), false),
        ("/agentCoreGateways/0/executionRoleArn", json!("arn:aws:iam::123456789012:role/a\n"), true),
        (discovery, json!(" https://a/.well-known/openid-configuration\n"), true),
        (discovery, json!("HTTPS://a/.well-known/openid-configuration"), false),
        (endpoint, json!("\u{a0}x:"), true),
        (endpoint, json!("https://例子.测试"), true),
        (endpoint, json!("https://a:99999"), false),
        ("/evaluators/0/config/llmAsAJudge/model", json!("\u{3000}judge\n"), true),
        ("/memories/0/indexedKeys/0/key", json!("a\u{3000}b"), true),
        ("/memories/1/strategies/0/namespaceTemplates", json!([]), false),
        ("/memories/1/strategies/0/reflectionNamespaceTemplates", json!([]), false),
        ("/memories/0/strategies/0/namespaces", json!([]), true),
        ("/memories/0/strategies/1/reflectionNamespaces", json!([]), false),
        ("/runtimes/0/customDockerBuildArgs/TOKEN", json!("\u{80}"), true),
        ("/runtimes/0/customDockerBuildArgs/AWS_KEY", json!(""), false),
        ("/runtimes/1/customDockerBuildArgs", json!({}), false),
        ("/runtimes/0/dockerfile", json!("./Dockerfile"), true),
        ("/runtimes/0/dockerfile", json!("a/../Dockerfile"), false),
        ("/runtimes/0/filesystemConfigurations/0/sessionStorage/mountPath", json!("/mnt/efs"), false),
        (bucket, json!("s3://abc/a..b"), true),
        (bucket, json!("s3://a..b"), false),
        (bucket, json!("s3://a-s3alias/x"), false),
        (bucket, json!("s3://xn--a"), false),
        (retriever, json!(1_234_567_890), true),
        (retriever, json!(["ABCDE12345"]), true),
        (retriever, json!(["help-pages"]), false),
        (retriever, json!(0), true),
        (retriever, json!(true), false),
        ("/agentCoreGateways/0/authorizerType", json!("NONE"), true),
        ("/agentCoreGateways/0/targets/3/outboundAuth", json!({}), true),
        ("/agentCoreGateways/0/targets/5/outboundAuth", json!({}), false),
        ("/agentCoreGateways/0/targets/5/toolDefinitions", json!([]), true),
        ("/agentCoreGateways/0/targets/0/httpRuntime", json!({"runtime": "Nobody"}), true),
        ("/abTests/1/gatewayRef", json!("{{gateway:}}"), true),
        ("/abTests/1/gatewayRef", json!("{{gateway:a\nb}}"), true),
        ("/abTests/1/gatewayRef", json!("{{gateway:a}}"), false),
        ("/abTests/1/evaluationConfig/onlineEvaluationConfigArn", json!(7), true),
        ("/payments/0/connectors/1/provider", Value::Null, false),
        ("/payments/0/connectors/0/credentialName", json!("crm"), false),
    ]
}

#[rustfmt::skip]
fn harness_edits() -> Vec<(&'static str, Value, bool)> {
    let image = |tag: String| json!(format!("public.ecr.aws/a:{tag}"));
    vec![
        ("/systemPrompt", json!(" NOTES.TXT\n"), false),
        ("/systemPrompt", json!("Read notes.md"), true),
        ("/systemPrompt", json!("请读\u{3000}notes.md"), true),
        ("/systemPrompt", json!("../x"), false),
        ("/containerUri", image("😀".repeat(150)), true),
        ("/containerUri", image("😀".repeat(151)), false),
        ("/allowedTools/0", json!("工具\n"), true),
        ("/allowedTools/0", json!("a/b/c"), false),
        ("/tools/0/config/inlineFunction", json!(7), true),
        ("/tools/1/config/remoteMcp", json!({"url": ""}), true),
        ("/tools/1/config/remoteMcp", json!({"url": "x"}), false),
        ("/tools/3/config/agentCoreGateway/credentialProviderName", json!("x"), false),
        ("/tools/4/config/agentCoreGateway/outboundAuth/awsIam", json!([]), true),
        ("/connections/2/to/outboundAuth/awsIam", json!({}), false),
        ("/truncation/config/summarization", json!({}), false),
        ("/skills/1/s3Uri", json!("s3://"), false),
        ("/skills/2/s3Uri", json!("s3://"), true),
        ("/memory", json!([]), false),
        ("/memory/strategies/1", json!("SEMANTIC"), true),
        ("/sessionStoragePath", json!("/mnt/s3"), false),
    ]
}

#[test]
fn edges_get_upstreams_verdict() {
    for kind in Kind::ALL {
        for (label, document, valid) in edges(kind) {
            let written = kind.round_trip(&document.to_string());
            assert_eq!(written.is_ok(), valid, "{label}: {:?}", written.err());
            assert!(written.ok().is_none_or(|written| written == document), "{label}");
        }
    }
}
