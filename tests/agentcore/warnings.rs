//! What upstream's schema accepts, but loses data or fails later.

use agent_definition::agentcore::Project;
use serde_json::{Value, json};

use crate::common::summary;
use crate::documents::{Kind, set};

/// The warnings, less their locations, that edits add to a project that has none.
fn warnings(edits: &[(&str, Value)]) -> Vec<String> {
    let mut document = Kind::Project.edited("/memories/1/strategies", json!([]));
    edits.iter().for_each(|(pointer, value)| set(&mut document, pointer, value.clone()));
    let report = Project::from_json(&document.to_string()).unwrap().warnings();
    let lines = report.problems().iter().map(ToString::to_string);
    lines.map(|line| line.strip_prefix("warning: ").unwrap().to_owned()).collect()
}

#[track_caller]
fn assert_warns(pointer: &str, value: Value, message: &str) {
    assert_eq!(warnings(&[(pointer, value)]), [format!("{pointer}: {message}")]);
}

#[test]
fn the_full_documents_warn_only_of_their_deprecated_keys() {
    assert_eq!(warnings(&[]), [""; 0]);
    assert!(Kind::Harness.full().iter().all(|harness| Kind::Harness.check(harness).is_empty()));
    let mut found = summary(Kind::Project.check(&Kind::Project.full()[0]).problems());
    found.sort();
    assert_eq!(
        found,
        [
            "deprecated /memories/1/strategies/0/namespaces",
            "deprecated /memories/1/strategies/0/reflectionNamespaces"
        ]
    );
}

#[test]
#[rustfmt::skip]
fn each_kind_of_warning_names_its_remedy() {
    assert_warns("/runtimes/1/roleArn", json!("x"), "unknown key `roleArn`, which the AgentCore CLI ignores, and erases when it saves (did you mean `executionRoleArn`?)");
    assert_warns("/agentCoreGateways/0/policyEngineConfiguration/policyEngineName", json!("Rule"), "`Rule` names nothing in `policyEngines` (did you mean `Rules`?)");
    assert_warns("/agentCoreGateways/0/targets/1/outboundAuth/credentialName", json!("erp"), "`erp` names nothing in `credentials`");
    assert_warns("/agentCoreGateways/0/targets/1/name", json!("find"), "duplicate name `find`");
    assert_warns("/memories/0/strategies/0/namespaceTemplates/1", json!("/{actor_id}/{sessionId}"), "unknown placeholder `{actor_id}` (did you mean `{actorId}`?)");
    assert_warns("/memories/0/strategies/1/namespaces", json!(["/a"]), "`namespaces` is deprecated (it is now called `namespaceTemplates`)");
    assert_warns("/runtimes/2/name", json!("R".repeat(44)), &format!("the deployed name `Shop_{}` has 49 characters, and AWS allows 48 (shorten this name or the project's by 1)", "R".repeat(44)));
    assert_eq!(warnings(&[("/runtimes/1/runtimeVersion", Value::Null)]), ["/runtimes/1: missing key `runtimeVersion`, which the deploy of a `CodeZip` build needs (add one, such as `PYTHON_3_13` or `NODE_22`)"]);
    assert_eq!(warnings(&[("/runtimes/0/envVars/1", json!({"name": "TENANT", "value": ""}))]), ["/runtimes/0/envVars/1/name: duplicate name `TENANT`"]);
}

#[test]
fn each_deployed_name_has_its_own_limit() {
    let gateway = ("/agentCoreGateways/1", json!({"name": "a", "targets": []}));
    let base = (
        "/knowledgeBases/1",
        json!({"name": "a", "dataSources": [{"type": "S3", "uri": "s3://abc"}]}),
    );
    let engine = ("/policyEngines/1", json!({"name": "a"}));
    for (resource, longest) in [
        ("/runtimes/2", 43),
        ("/memories/1", 43),
        ("/knowledgeBases/1", 46),
        ("/evaluators/1", 43),
        ("/onlineEvalConfigs/1", 43),
        ("/agentCoreGateways/1", 43),
        ("/mcpRuntimeTools/0/compute/runtime", 43),
        ("/policyEngines/1", 43),
        ("/configBundles/0", 96),
        ("/abTests/0", 43),
        ("/harnesses/0", 35),
        ("/datasets/0", 43),
    ] {
        let pointer = format!("{resource}/name");
        let with = |length| {
            let name = (pointer.as_str(), json!("n".repeat(length)));
            warnings(&[gateway.clone(), base.clone(), engine.clone(), name])
        };
        assert_eq!(with(longest), [""; 0]);
        assert!(with(longest + 1)[0].starts_with(&format!("{pointer}: the deployed name")));
    }
    let named = json!({"name": "n".repeat(100), "resourceName": "short", "targets": []});
    assert_eq!(warnings(&[("/agentCoreGateways/1", named)]), [""; 0]);
}

#[test]
fn a_strategy_is_named_after_its_memory() {
    let with = |length| warnings(&[("/memories/0/name", json!("n".repeat(length)))]);
    assert_eq!(with(39), [""; 0]);
    assert_eq!(
        with(40),
        [
            "/memories/0/strategies/1: the default name has 49 characters, and AWS allows 48 (give the strategy a `name`)"
        ]
    );
}

const STATEMENT: &str = "/policyEngines/0/policies/0/statement";

#[test]
#[rustfmt::skip]
fn cedar_scopes_and_actions() {
    let bare = "AgentCore refuses a policy whose `resource` has no constraint (write `resource is AgentCore::Gateway`)";
    let several = "this has more than one Cedar statement, and AgentCore refuses it at deploy (give each statement a policy of its own)";
    let specific = r#"a policy for specific actions must name a specific gateway (write `resource == AgentCore::Gateway::"ARN"`)"#;
    let unknown = "`refunds` names nothing in the `targets` of the gateways that use this engine (did you mean `refund`?)";
    for (statement, message) in [
        ("permit(principal, action, resource);", bare),
        ("@id(\"a)\") forbid (\r\n principal, // resource is X,\r\n action,\tresource,\r\n) when { true };", bare),
        ("permit(principal, action, resource is AgentCore::Gateway); forbid(principal, action, resource is AgentCore::Gateway);", several),
        (r#"permit(principal, action == AgentCore::Action::"crm___a", resource is AgentCore::Gateway);"#, specific),
        (r#"permit(principal, action in [AgentCore::Action::"crm___a", AgentCore::Action::"find___b"], resource is AgentCore::Gateway);"#, specific),
        (r#"permit(principal, action == AgentCore::Action::"refunds___a", resource == AgentCore::Gateway::"arn");"#, unknown),
    ] {
        assert_warns(STATEMENT, json!(statement), message);
    }
    for statement in [
        r#"permit(principal == User::"a", action, resource is AgentCore::Gateway);"#,
        r#"permit(principal, action == AgentCore::Action::"crm___a", resource == AgentCore::Gateway::"arn");"#,
        "// permit(principal, action == Action::\"no___a\", resource);",
        r#"permit(principal, action, resource is AgentCore::Gateway) when { context.a == "no___a \" permit(a, b, resource)" };"#,
        r#"permit("", 中文, """#,
    ] {
        assert_eq!(warnings(&[(STATEMENT, json!(statement))]), [""; 0], "{statement}");
    }
}

#[test]
fn any_text_can_be_scanned_as_cedar() {
    let pieces = [
        "permit(", ")", ",", "[", "]", "\"", "\\", "//", "\n", "resource", "Action::", "a___b",
        "中", "\u{3000}", "?",
    ];
    let mut random = fastrand::Rng::with_seed(4);
    let mut warned = 0;
    for _ in 0..3000 {
        let statement: String =
            (0..random.usize(1..60)).map(|_| random.choice(pieces).unwrap()).collect();
        let engine = json!({"name": "E", "policies": [{"name": "P", "statement": statement}]});
        let report =
            Kind::Project.check(&json!({"name": "A", "version": 1, "policyEngines": [engine]}));
        assert!(report.is_valid(), "{statement}");
        warned += report.problems().len();
    }
    assert!(warned > 0);
}

#[test]
fn a_second_tool_config_is_kept_with_a_warning() {
    let document = Kind::Harness.edited("/tools/0/config/agentCoreBrowser", json!({}));
    let report = Kind::Harness.check(&document);
    assert_eq!(summary(report.problems()), ["unknown-key /tools/0/config/agentCoreBrowser"]);
    assert_eq!(Kind::Harness.round_trip(&document.to_string()).unwrap(), document);
}

#[test]
#[rustfmt::skip]
fn an_entrypoint_must_suit_the_language_of_a_code_zip() {
    assert_warns("/runtimes/1/entrypoint", json!("main.ts"), "must be a `.py` file with `runtimeVersion` `PYTHON_3_13` (for TypeScript or JavaScript, choose a version such as `NODE_22`)");
    let on_node = |file| warnings(&[("/runtimes/1/runtimeVersion", json!("NODE_22")), ("/runtimes/1/entrypoint", json!(file))]);
    for file in ["main.py", "main.ts", "server.js"] {
        assert_eq!(on_node(file), ["/runtimes/1/entrypoint: must be `main.js` with `runtimeVersion` `NODE_22` (a deploy bundles `main.ts` into that file, and ships no other source)"]);
    }
    assert_eq!(on_node("main.js:handler"), [""; 0]);
    assert_eq!(warnings(&[("/runtimes/0/runtimeVersion", json!("NODE_22"))]), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn a_container_build_in_a_vpc_needs_its_id() {
    assert_eq!(warnings(&[("/runtimes/0/networkConfig/vpcId", Value::Null)]), ["/runtimes/0/networkConfig: missing key `vpcId`, which the synthesis of a container build in a VPC needs (add it, or let `agentcore deploy` ask AWS and rewrite this file)"]);
    let mut harness = Kind::Harness.edited("/networkConfig/vpcId", Value::Null);
    assert!(Kind::Harness.check(&harness).is_empty());
    set(&mut harness, "/containerUri", Value::Null);
    set(&mut harness, "/dockerfile", json!("Dockerfile"));
    assert_eq!(summary(Kind::Harness.check(&harness).problems()), ["missing-key /networkConfig"]);
}

#[test]
#[rustfmt::skip]
fn aws_takes_fewer_names_for_a_target_than_the_schema() {
    for pointer in ["/agentCoreGateways/0/targets/1/name", "/unassignedTargets/0/name"] {
        for (name, fault) in [
            ("stock_tools", "`_`"),
            ("stock tools", "a space"),
            ("库存", "`库`"),
            ("-a", "a first or doubled `-`"),
            ("a--b", "a first or doubled `-`"),
            (&"a".repeat(101), "more than 100 letters and digits"),
        ] {
            assert_warns(pointer, json!(name), &format!("AWS refuses {fault} in a target's name (use ASCII letters and digits, with single `-` between them)"));
        }
        assert_eq!(warnings(&[(pointer, json!("9-Lives-"))]), [""; 0]);
    }
}

#[test]
#[rustfmt::skip]
fn placeholders_and_bindings_name_resources_of_the_project() {
    let component = json!({"configuration": {}});
    assert_warns("/configBundles/0/components/{{runtime:orders}}", component.clone(), "`orders` names nothing in `runtimes` (did you mean `Orders`?)");
    assert_warns("/configBundles/0/components/{{gateway:Gone}}", component.clone(), "`Gone` names nothing in `agentCoreGateways`");
    assert_eq!(warnings(&[("/configBundles/0/components/{{gateway:tools}}", component)]), [""; 0]);
    assert_warns("/mcpRuntimeTools/0/bindings/0/runtimeName", json!("Gone"), "`Gone` names nothing in `runtimes`");
    assert_eq!(warnings(&[("/mcpRuntimeTools/0/compute/runtime", Value::Null)]), ["/mcpRuntimeTools/0/compute: missing key `runtime`, which the deploy of a tool on `host` `AgentCoreRuntime` needs"]);
}

#[test]
fn an_empty_list_of_allowed_tools_allows_them_all() {
    let report = Kind::Harness.check(&Kind::Harness.edited("/allowedTools", json!([])));
    assert_eq!(
        report.to_string().split_once(": ").unwrap().1,
        "warning: /allowedTools: an empty list is deployed as no list, which allows every tool, \
         even the shell (to allow none, list a name that no tool has, such as `none`)"
    );
    assert!(
        Kind::Harness.check(&Kind::Harness.edited("/allowedTools", json!(["none"]))).is_empty()
    );
}

#[test]
fn what_the_cli_writes_gets_no_warning() {
    let guardrail = r#"forbid (principal, action == AgentCore::Action::"orders___POST:/invocations",
        resource is AgentCore::Gateway) when { true };"#;
    let edits = [
        ("/runtimes/1/runtimeVersion", json!("PYTHON_3_14")),
        ("/mcpRuntimeTools/0/compute/runtime/pythonVersion", json!("PYTHON_3_14")),
        (STATEMENT, json!(guardrail)),
    ];
    assert_eq!(warnings(&edits), [""; 0]);
}

#[test]
fn a_gateway_that_lists_no_target_may_have_any() {
    let statement =
        r#"permit(principal, action == Action::"late___a", resource == Gateway::"arn");"#;
    let engine = json!({"name": "E", "policies": [{"name": "P", "statement": statement}]});
    let gateway = |name, targets| {
        let uses = json!({"policyEngineName": "E", "mode": "ENFORCE"});
        json!({"name": name, "targets": targets, "policyEngineConfiguration": uses})
    };
    let listing = gateway(
        "a",
        json!([{"name": "early", "targetType": "mcpServer", "endpoint": "https://a"}]),
    );
    let empty = gateway("b", json!([]));
    let found = |gateways| {
        let project = json!({"name": "A", "version": 1, "policyEngines": [engine], "agentCoreGateways": gateways});
        summary(Kind::Project.check(&project).problems())
    };
    for gateways in [json!([]), json!([empty]), json!([listing, empty])] {
        assert_eq!(found(gateways), [""; 0]);
    }
    assert_eq!(found(json!([listing])), [format!("unknown-reference {STATEMENT}")]);
}
