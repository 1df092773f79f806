//! The files that a deploy needs.

use serde_json::{Value, json};

use crate::common::{read, write_files};
use crate::documents::Kind;
use crate::shop::{CEDAR, HARNESS, PROJECT, PROMPT, PYPROJECT, Shop};

/// Each warning on agentcore.json, as `pointer: message`.
fn warnings(shop: &Shop) -> Vec<String> {
    let folder = shop.load();
    assert!(folder.report().is_valid(), "{}", folder.report());
    let problems = folder.report().problems().iter();
    problems.map(|it| format!("{}: {}", it.pointer(), it.message())).collect()
}

#[test]
#[rustfmt::skip]
fn python_is_packaged_by_a_pyproject_in_or_above_its_folder() {
    let shop = Shop::new();
    shop.remove(PYPROJECT);
    shop.remove("app/Orders/main.py");
    assert_eq!(warnings(&shop), [
        "/runtimes/0/entrypoint: `app/Orders/main.py` does not exist",
        "/runtimes/0/codeLocation: packaging needs a pyproject.toml in `app/Orders` or a folder above it",
    ]);
    shop.write("app/Orders/main.py", "");
    for above in ["app/pyproject.toml", "pyproject.toml", "../pyproject.toml"] {
        shop.write(above, "");
        assert_eq!(warnings(&shop), [""; 0], "{above}");
        shop.remove(above);
    }
}

#[test]
#[rustfmt::skip]
fn node_is_built_from_main_ts() {
    let shop = Shop::new();
    shop.edit(PROJECT, "/runtimes/0/runtimeVersion", json!("NODE_22"));
    shop.edit(PROJECT, "/runtimes/0/entrypoint", json!("main.js"));
    shop.write("app/Orders/main.js", "");
    assert_eq!(warnings(&shop), [
        "/runtimes/0/codeLocation: packaging needs a package.json in `app/Orders` or a folder above it",
        "/runtimes/0/codeLocation: `app/Orders/main.ts` does not exist",
    ]);
    shop.remove("app/Orders/main.js");
    write_files(&shop.root, &[("app/Orders/main.ts", ""), ("app/Orders/package.json", "{}")]);
    assert_eq!(warnings(&shop), [""; 0]);
}

#[test]
fn a_container_needs_only_its_dockerfile() {
    let shop = Shop::new();
    shop.edit(PROJECT, "/runtimes/0/build", json!("Container"));
    shop.write("app/Orders/Dockerfile", "");
    shop.remove("app/Orders/main.py");
    shop.remove(PYPROJECT);
    assert_eq!(warnings(&shop), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn every_kind_of_resource_has_its_files_looked_for() {
    let (shop, full) = (Shop::new(), Kind::Project.full().swap_remove(0));
    let mut gateways = full["agentCoreGateways"].clone();
    gateways[0]["targets"][6]["httpRuntime"] = json!({"runtime": "Orders"});
    gateways[0]["targets"][0]["compute"]["implementation"]["language"] = json!("Python");
    shop.edit(PROJECT, "/agentCoreGateways", gateways);
    shop.edit(PROJECT, "/policyEngines/0/policies", json!([]));
    for key in ["knowledgeBases", "credentials", "evaluators", "mcpRuntimeTools", "unassignedTargets", "datasets"] {
        shop.edit(PROJECT, &format!("/{key}"), full[key].clone());
    }
    let sorted = || {
        let mut found = warnings(&shop);
        found.sort();
        found
    };
    assert_eq!(sorted(), [
        "/agentCoreGateways/0/targets/0/compute/implementation/path: `tools/find` does not exist",
        "/agentCoreGateways/0/targets/2/schemaSource/inline/path: `carrier.json` does not exist",
        "/agentCoreGateways/0/targets/5/lambdaFunctionArn/toolSchemaFile: `refund.json` does not exist",
        "/datasets/0/config/managed/location: `agentcore/golden.jsonl` does not exist",
        "/evaluators/2/config/codeBased/managed/codeLocation: `evals/totals` does not exist",
        "/knowledgeBases/0/dataSources/1/connectorConfigFile: `kb/web.json` does not exist",
        "/mcpRuntimeTools/0/compute/runtime/codeLocation: `tools/find` does not exist",
        "/unassignedTargets/0/compute/runtime/codeLocation: `tools/find` does not exist",
    ]);
    for file in ["carrier.json", "agentcore/golden.jsonl", "kb/web.json", "tools/find/other.py", "evals/totals/main.py"] {
        shop.write(file, "{}");
    }
    shop.write("refund.json", "{oops");
    assert!(sorted().iter().any(|it| it.ends_with("`refund.json` is not JSON: see its line 1")));
    shop.edit(PROJECT, "/agentCoreGateways/0/targets/5/lambdaFunctionArn/toolSchemaFile", json!("s3://shop/refund.json"));
    shop.edit(PROJECT, "/unassignedTargets", Value::Null);
    assert_eq!(sorted(), [
        "/agentCoreGateways/0/targets/0/compute/implementation/path: packaging needs a pyproject.toml in `tools/find` or a folder above it",
        "/evaluators/2/config/codeBased/managed/additionalPolicies/0: `evals/totals/policy.json` does not exist",
        "/evaluators/2/config/codeBased/managed/codeLocation: packaging needs a pyproject.toml in `evals/totals` or a folder above it",
        "/mcpRuntimeTools/0/compute/runtime/codeLocation: packaging needs a pyproject.toml in `tools/find` or a folder above it",
        "/mcpRuntimeTools/0/compute/runtime/entrypoint: `tools/find/main.py` does not exist",
    ]);
    for file in ["pyproject.toml", "tools/find/main.py", "evals/totals/policy.json"] {
        shop.write(file, "{}");
    }
    assert_eq!(sorted(), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn an_iam_policy_is_an_arn_or_json_beside_the_code() {
    let shop = Shop::new();
    shop.edit(PROJECT, "/runtimes/0/additionalPolicies", json!(["arn:aws:iam::aws:policy/ReadOnlyAccess", "bucket.json"]));
    shop.write("bucket.json", "{}");
    let warning = |message: &str| [format!("/runtimes/0/additionalPolicies/1: {message}")];
    assert_eq!(warnings(&shop), warning("`app/Orders/bucket.json` does not exist"));
    shop.write("app/Orders/bucket.json", "{\n\"key\": s3cret}");
    assert_eq!(warnings(&shop), warning("`app/Orders/bucket.json` is not JSON: see its line 2"));
    shop.write("app/Orders/bucket.json", "\u{feff}{}");
    assert_eq!(warnings(&shop), warning("a deploy cannot read `app/Orders/bucket.json`, which has a byte order mark"));
    shop.write("app/Orders/bucket.json", "{}");
    assert_eq!(warnings(&shop), [""; 0]);

    shop.remove("app/Orders/bucket.json");
    shop.edit(PROJECT, "/runtimes/0/executionRoleArn", json!("arn:aws:iam::123456789012:role/Shop"));
    assert_eq!(warnings(&shop), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn a_cedar_file_may_differ_from_its_statement_only_in_layout() {
    let shop = Shop::new();
    let policy = read(shop.root.join(CEDAR));
    shop.write(CEDAR, &format!("// Small refunds\r\n{}", policy.replace(", ", ",\r\n  ")));
    assert_eq!(warnings(&shop), [""; 0]);
    for (old, new) in [("100", "10"), ("permit", "forbid"), ("shop-tools", "shop -tools")] {
        shop.write(CEDAR, &policy.replace(old, new));
        assert_eq!(warnings(&shop), ["/policyEngines/0/policies/0/sourceFile: `policies/small-refunds.cedar` differs from `statement`, and is not deployed"]);
    }
}

#[test]
#[rustfmt::skip]
fn a_prompt_file_must_be_one_that_a_deploy_takes() {
    let shop = Shop::new();
    shop.write(PROMPT, " \n");
    assert_eq!(shop.problems(), ["system-prompt.md warning blank : a blank prompt file stops the deploy"]);
    shop.write(PROMPT, &"a".repeat(1 << 20));
    assert_eq!(shop.problems(), [""; 0]);
    let long = "a".repeat((1 << 20) + 1);
    shop.write(PROMPT, &long);
    assert_eq!(shop.problems(), ["system-prompt.md warning wrong-length : a prompt file over 1 MiB stops the deploy"]);
    shop.edit(HARNESS, "/systemPrompt", json!(long));
    assert_eq!(shop.problems(), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn a_harness_belongs_in_app_under_its_name() {
    let shop = Shop::new();
    shop.edit(PROJECT, "/harnesses/0/path", json!("./app/Concierge/"));
    assert_eq!(warnings(&shop), [""; 0]);
    shop.write("desk/harness.json", &read(shop.root.join(HARNESS)));
    shop.edit(PROJECT, "/harnesses/0/path", json!("desk"));
    assert_eq!(warnings(&shop), ["/harnesses/0/path: `agentcore validate` and `deploy` look for this harness in `app/Concierge`"]);
}
