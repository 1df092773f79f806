//! One fault does not hide another.

use agent_definition::agentcore::ProjectFolder;
use serde_json::{Value, json};

use crate::common::summary;
use crate::documents::{Kind, set};
use crate::shop::{HARNESS, PROJECT, Shop, TARGETS};

/// Breaking a rule with `edit` is reported alike whether or not the value at `spoilt` can be read.
#[track_caller]
fn assert_both(kind: Kind, spoilt: &str, edit: &str, value: Value) {
    let errors = |document: &Value| {
        let errors: Vec<_> = kind.check(document).errors().cloned().collect();
        summary(&errors)
    };
    let mut document = kind.edited(edit, value);
    let mut expected = errors(&document);
    assert!(!expected.is_empty(), "{edit}");
    set(&mut document, spoilt, json!(true));
    expected.push(format!("wrong-type {spoilt}"));
    let mut found = errors(&document);
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
#[rustfmt::skip]
fn a_bad_field_of_a_resource_hides_no_rule_on_its_others() {
    let check = |resource: &str, spoilt: &str, edit: &str, value| {
        assert_both(Kind::Project, &format!("{resource}/{spoilt}"), &format!("{resource}/{edit}"), value);
    };
    check("/runtimes/0", "name", "networkConfig", Value::Null);
    check("/runtimes/0", "dockerfile", "networkMode", json!("PUBLIC"));
    check("/runtimes/0", "networkMode", "authorizerType", json!("AWS_IAM"));
    check("/runtimes/1", "entrypoint", "dockerfile", json!("Dockerfile"));
    check("/runtimes/0/authorizerConfiguration/customJwtAuthorizer", "discoveryUrl", "privateEndpoint", Value::Null);
    check("/memories/0", "eventExpiryDuration", "strategies", json!([]));
    check("/memories/0/strategies/0", "description", "namespaces", json!(["/a"]));
    check("/knowledgeBases/0", "name", "dataSources/1", json!({"type": "S3", "uri": "s3://shop-help/pages"}));
    check("/onlineEvalConfigs/0", "samplingRate", "insights", json!(["a"]));
    check("/agentCoreGateways/0", "name", "protocolType", json!("MCP"));
    check("/agentCoreGateways/0", "targets", "authorizerConfiguration", Value::Null);
    check("/agentCoreGateways/0/targets/2", "schemaSource", "outboundAuth", Value::Null);
    check("/agentCoreGateways/0/targets/0/compute", "timeout", "nodeVersion", Value::Null);
    check("/policyEngines/0", "name", "policies/1", json!({"name": "All", "statement": "a"}));
    check("/abTests/0", "mode", "variants/0/weight", json!(1));
    check("/payments/0/connectors/0", "name", "provisionMode", json!("QUICK_CREATE"));
}

#[test]
#[rustfmt::skip]
fn a_bad_field_of_a_harness_hides_no_rule_on_its_others() {
    let check = |spoilt, edit, value| assert_both(Kind::Harness, spoilt, edit, value);
    check("/name", "/dockerfile", json!("Dockerfile"));
    check("/model", "/networkMode", json!("PUBLIC"));
    check("/model/modelId", "/model/provider", json!("open_ai"));
    check("/tools/0/name", "/tools/0/type", json!("inline_function"));
}

#[test]
#[rustfmt::skip]
fn a_reference_is_checked_if_both_its_lists_were_read() {
    let check = |spoilt, edit, value| assert_both(Kind::Project, spoilt, edit, value);
    check("/name", "/runtimes/2/name", json!("Stock"));
    check("/runtimes/0/name", "/onlineEvalConfigs/0/evaluators/0", json!("Speed"));
    check("/evaluators/0/name", "/onlineEvalConfigs/0/agent", json!("Gone"));
    check("/version", "/agentCoreGateways/0/targets/6/httpRuntime/runtime", json!("Gone"));
}

#[test]
#[rustfmt::skip]
fn a_bad_item_hides_no_rule_on_the_other_items() {
    let check = |spoilt, edit, value| assert_both(Kind::Project, spoilt, edit, value);
    check("/runtimes/0/name", "/runtimes/2/name", json!("Stock"));
    check("/runtimes/0/entrypoint", "/onlineEvalConfigs/0/agent", json!("Gone"));
    check("/agentCoreGateways/0/targets/0/compute", "/agentCoreGateways/0/targets/6/httpRuntime/runtime", json!("Gone"));
}

#[test]
fn a_bad_value_is_blamed_on_no_other_place() {
    fn leaves(value: &Value, pointer: String, found: &mut Vec<String>) {
        match value {
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    leaves(item, format!("{pointer}/{index}"), found);
                }
            }
            Value::Object(entries) => {
                for (key, item) in entries.iter().filter(|(key, _)| !key.contains('/')) {
                    leaves(item, format!("{pointer}/{key}"), found);
                }
            }
            _ => found.push(pointer),
        }
    }
    for kind in [Kind::Project, Kind::Harness] {
        let sound = kind.edited("/name", json!("Shop"));
        let (known, mut pointers) = (summary(kind.check(&sound).problems()), Vec::new());
        leaves(&sound, String::new(), &mut pointers);
        for pointer in pointers {
            let mut document = sound.clone();
            *document.pointer_mut(&pointer).unwrap() = json!([[]]);
            for problem in kind.check(&document) {
                let is_known = known.contains(&format!("{} {}", problem.code(), problem.pointer()));
                let is_there = problem.pointer().as_str().starts_with(&pointer);
                assert!(is_known || is_there, "{pointer}: {problem}");
            }
        }
    }
}

#[test]
#[rustfmt::skip]
fn a_project_with_errors_has_its_other_files_checked() {
    let shop = Shop::new();
    shop.edit(PROJECT, "/version", json!(0));
    shop.edit(PROJECT, "/memories/0/name", json!(7));
    shop.edit(PROJECT, "/harnesses", json!([{"name": "Bare"}, {"name": "Concierge", "path": "app/Concierge"}, {"name": "Gone", "path": "app/Gone"}]));
    shop.edit(HARNESS, "/allowedTools", json!([]));
    shop.edit(TARGETS, "/0/account", json!("1"));
    shop.remove("app/Orders/main.py");
    let error = ProjectFolder::from_path(&shop.root).unwrap_err();
    let mut found = summary(error.problems());
    found.sort();
    assert_eq!(found, [
        "invalid-format /0/account",
        "missing-file /harnesses/2/path",
        "missing-file /runtimes/0/entrypoint",
        "missing-key /harnesses/0",
        "out-of-range /version",
        "wrong-length /allowedTools",
        "wrong-type /memories/0/name",
    ]);
    assert!(error.problems().iter().all(|it| it.file().is_some() && it.location().is_some()));

    shop.write(PROJECT, "{");
    assert_eq!(summary(ProjectFolder::from_path(&shop.root).unwrap_err().problems()), ["syntax ", "invalid-format /0/account"]);
}
