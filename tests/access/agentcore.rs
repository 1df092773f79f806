use agent_definition::access::Verdict::{self, Narrower, Same, Unknown, Wider};
use agent_definition::agentcore::ProjectFolder;
use agent_definition::format::{Format, Options, Subject};
use serde_json::{Value, json};

use crate::common::write_files;
use crate::{assert_verdicts, lines, patched};

fn harness() -> Value {
    json!({"name": "H", "model": {"provider": "bedrock", "modelId": "m"}})
}

fn jwt(fields: Value) -> Value {
    let base = json!({"discoveryUrl": "https://a.example/.well-known/openid-configuration", "allowedAudience": ["x"]});
    json!({"authorizerType": "CUSTOM_JWT", "authorizerConfiguration": {"customJwtAuthorizer": patched(&base, &fields)}})
}

#[test]
fn harnesses() {
    let tools = |names: &[&str]| json!({"allowedTools": names});
    let vpc = |subnets: &[&str]| json!({"networkMode": "VPC", "networkConfig": {"subnets": subnets, "securityGroups": ["sg-00000001"]}});
    let mcp = |url, token| json!({"tools": [{"type": "remote_mcp", "name": "s", "config": {"remoteMcp": {"url": url, "headers": {"A": token}}}}]});
    let (one, two) = ("subnet-00000001", "subnet-00000002");
    assert_verdicts(
        Format::Harness,
        &harness(),
        &[
            (json!({}), tools(&[]), Same),
            (
                patched(&mcp("https://a.example", "t"), &tools(&["@s"])),
                patched(&mcp("https://a.example", "t"), &tools(&["s"])),
                Same,
            ),
            (
                patched(&mcp("https://a.example", "t"), &tools(&["@builtin"])),
                patched(&mcp("https://a.example", "t"), &tools(&["file_*"])),
                Narrower,
            ),
            (
                patched(&mcp("https://a.example", "t"), &tools(&["@builtin"])),
                patched(&mcp("https://a.example", "t"), &tools(&["@builtin", "s"])),
                Wider,
            ),
            (tools(&["*"]), tools(&["@builtin"]), Narrower),
            (tools(&["@builtin"]), tools(&["shell", "file_*"]), Narrower),
            (tools(&["shell"]), tools(&["@builtin/shell"]), Same),
            (tools(&["shell"]), tools(&["none"]), Narrower),
            (tools(&["@git"]), tools(&["@git/read_*"]), Narrower),
            (tools(&["*s"]), tools(&["@git/status"]), Wider),
            (
                json!({}),
                json!({"name": "G", "model": {"modelId": "n"}, "maxTokens": 5, "networkMode": "PUBLIC"}),
                Same,
            ),
            (json!({}), vpc(&[one]), Unknown),
            (vpc(&[one]), json!({}), Wider),
            (vpc(&[one, two]), vpc(&[two, one]), Same),
            (vpc(&[one]), vpc(&[two]), Unknown),
            (json!({}), jwt(json!({})), Unknown),
            (jwt(json!({})), jwt(json!({"allowedClients": ["web"]})), Narrower),
            (jwt(json!({})), jwt(json!({"allowedAudience": ["x", "y"]})), Wider),
            (json!({}), json!({"executionRoleArn": "arn:aws:iam::111122223333:role/R"}), Unknown),
            (mcp("https://h/?k=hunter", "hunter"), json!({}), Narrower),
            (mcp("https://h/?k=hunter", "hunter"), mcp("https://h/?k=hunter", "hunter2"), Unknown),
            (json!({}), json!({"skills": [{"gitUrl": "https://hunter@a.example/b"}]}), Wider),
            (json!({}), json!({"environmentVariables": {"A": "hunter"}}), Unknown),
            (json!({}), json!({"future": "hunter"}), Unknown),
        ],
    );
}

#[test]
fn projects() {
    let gateway = |fields| json!({"agentCoreGateways": [patched(&json!({"name": "g", "targets": []}), &fields)]});
    let target = |url| {
        gateway(json!({"targets": [{"name": "t", "targetType": "mcpServer", "endpoint": url}]}))
    };
    let engine = |mode| {
        gateway(json!({"policyEngineConfiguration": {"policyEngineName": "E", "mode": mode}}))
    };
    let policy = |statement: &str, mode| json!({"policyEngines": [{"name": "E", "policies": [{"name": "P", "statement": statement, "enforcementMode": mode}]}]});
    let no_policy = || json!({"policyEngines": [{"name": "E"}]});
    let (permit, forbid) =
        ("permit(principal, action, resource);", "@id(\"a\") forbid(principal, action, resource);");
    assert_verdicts(
        Format::AgentCore,
        &json!({"name": "Shop", "version": 1}),
        &[
            (json!({}), json!({"name": "Store", "version": 2, "memories": []}), Same),
            (gateway(json!({})), json!({}), Narrower),
            (gateway(json!({})), gateway(json!({"authorizerType": "NONE"})), Same),
            (gateway(json!({})), gateway(jwt(json!({}))), Narrower),
            (target("https://u:hunter@h.example/a"), gateway(json!({})), Narrower),
            (
                target("https://u:hunter@h.example/a"),
                target("https://u:hunter@h.example/b"),
                Unknown,
            ),
            (gateway(json!({})), engine("ENFORCE"), Narrower),
            (engine("LOG_ONLY"), engine("ENFORCE"), Narrower),
            (no_policy(), policy(forbid, "ACTIVE"), Narrower),
            (policy(forbid, "LOG_ONLY"), policy(forbid, "ACTIVE"), Narrower),
            (policy(permit, "ACTIVE"), no_policy(), Narrower),
            (no_policy(), policy(&format!("{forbid} {permit}"), "ACTIVE"), Unknown),
            (no_policy(), policy(&format!("// {forbid}\n{permit}"), "ACTIVE"), Wider),
            (
                policy(permit, "ACTIVE"),
                policy("// All.\npermit (principal,action,resource) ;", "ACTIVE"),
                Same,
            ),
            (policy(permit, "ACTIVE"), policy(forbid, "ACTIVE"), Unknown),
        ],
    );
}

#[test]
fn a_folder_has_its_harnesses_policy_files_and_targets() {
    let project = json!({
        "name": "Shop", "version": 1, "harnesses": [{"name": "H", "path": "app/H"}],
        "runtimes": [{"name": "R", "build": "CodeZip", "entrypoint": "main.py", "codeLocation": "app/R", "additionalPolicies": ["p.json"]}],
    });
    let side = |changed: &[(&str, &str)]| {
        let folder = tempfile::tempdir().unwrap();
        write_files(
            folder.path(),
            &[
                ("agentcore/agentcore.json", &project.to_string()),
                ("agentcore/aws-targets.json", "[]"),
                (
                    "app/H/harness.json",
                    &patched(&harness(), &json!({"allowedTools": ["shell"]})).to_string(),
                ),
                ("app/R/p.json", r#"{"Action": "s3:GetObject", "Sid": "hunter"}"#),
            ],
        );
        write_files(folder.path(), changed);
        let team = ProjectFolder::from_path(folder.path()).and_then(|it| it.access());
        let snapshot = Subject::from_path(folder.path())
            .and_then(|it| it.snapshot(Format::AgentCore, &Options::new()));
        team.and_then(|team| Ok((team, snapshot?)))
    };
    let (old, before) = side(&[]).unwrap();
    let targets = r#"[{"name": "live", "account": "111122223333", "region": "us-east-1"}]"#;
    let rows: [(_, &str, Verdict, &[&str]); 4] = [
        ("app/R/p.json", r#"{ "Sid": "hunter", "Action": "s3:GetObject" }"#, Same, &[]),
        ("app/R/p.json", r#"{"Action": "*", "Sid": "hunter"}"#, Unknown, &["R"]),
        ("app/H/harness.json", &harness().to_string(), Wider, &["H"]),
        ("agentcore/aws-targets.json", targets, Wider, &["Shop", "R", "H"]),
    ];
    for (file, text, verdict, agents) in rows {
        let (new, after) = side(&[(file, text)]).unwrap();
        let (review, diff) = (old.review(&new), before.diff(&after).unwrap());
        let reached: Vec<_> = review.findings().iter().map(|it| it.agent()).collect();
        assert_eq!((review.verdict(), &reached[..]), (verdict, agents), "{:?}", lines(&review));
        assert_eq!(diff.widens(), !verdict.passes());
        assert!(!format!("{new} {review} {diff}").contains("hunter"));
    }
    assert!(side(&[("app/H/harness.json", "{")]).is_err());
}
