use agent_definition::{
    AgentDefinition, Builder, EnvValue, Field, NonBlank, ResourceKey, RuntimeMethodScope,
    SubAgentRef, TimeoutSeconds,
};
use serde_json::json;

use crate::common::{read, repository, summary};

#[test]
fn sets_every_field_from_plain_values() {
    let expected =
        AgentDefinition::from_json(&read(repository("benches/data/typical.json"))).unwrap();
    let mut reviewer = SubAgentRef::new("refund-reviewer".parse().unwrap());
    reviewer.description = "审核退款申请".into();
    reviewer.call_name = Field::Value("review_refund".parse().unwrap());
    reviewer.name = "退款审核".into();
    let mut translator = SubAgentRef::new("translator".parse().unwrap());
    translator.description = Field::Null;

    let built = AgentDefinition::builder("售后客服助手")
        .description("处理订单、物流与退款咨询 (tier-1 support)")
        .model_name(String::from("general-large-2"))
        .timeout_seconds(600)
        .claude_json_config(r#"{"permissions": {"allow": ["Read", "Grep"]}}"#)
        .system_prompt(expected.system_prompt.clone())
        .inherit_system_prompt(true)
        .mcp_servers_config(json!({"orders": {
            "command": "node", "args": ["orders.js", "--stdio"], "env": {"REGION": "cn-east"},
        }}))
        .skills([("orders.lookup", "1.4.2"), ("refund:policy", "2.0.0-rc.1")])
        .skill("tone-guide", "0.3.0+build.7")
        .enabled_tools(["Read", "Grep", "WebSearch"])
        .enabled_tool("Bash")
        .tool_prompt_overrides(json!({
            "WebSearch": "仅搜索官方帮助中心", "Bash": {"prompt": "read-only", "maxCalls": 3},
        }))
        .sub_agents([reviewer])
        .sub_agent(translator)
        .container_ports([json!(8080), json!({"port": 9090, "name": "metrics"})])
        .local_storage_dirs(["/data/cache", "/data/uploads"])
        .container_user_home_path("/home/agent")
        .environment_variables([("TZ", "Asia/Shanghai")])
        .env("MAX_RETRIES", 3)
        .env("DEBUG", false)
        .env("SAMPLE_RATE", 0.25)
        .env("PROXY", EnvValue::Null)
        .global_mount("/mnt/shared")
        .pricing_coefficient(1.25)
        .runtime_methods(
            RuntimeMethodScope::selected([("orders", "get"), ("orders", "list")]).unwrap(),
        )
        .runtime_method("shipping", "track")
        .runtime_method("tickets", "create")
        .default_runtime(("node-20.lts", "3.1.0"))
        .parent_agent_key("support:base")
        .build()
        .unwrap();
    assert_eq!(built, expected);
    assert_eq!(built.to_value().as_object().unwrap().len(), 21);
}

#[test]
fn takes_checked_values() {
    let key = ResourceKey::new("base").unwrap();
    let agent = AgentDefinition::builder(NonBlank::new("a").unwrap())
        .timeout_seconds(TimeoutSeconds::MAX)
        .skill(&key, semver::Version::new(1, 0, 0))
        .sub_agent((&key, "call"))
        .default_runtime("node")
        .parent_agent_key(key)
        .build()
        .unwrap();
    let expected = json!({
        "configName": "a", "timeoutSeconds": 86400, "parentAgentKey": "base",
        "skills": [{"skillKey": "base", "semanticVersion": "1.0.0"}],
        "subAgents": [{"agentKey": "base", "callName": "call"}],
        "defaultRuntime": {"runtimeKey": "node"},
    });
    assert_eq!(agent.to_value(), expected);
}

#[test]
fn sets_and_unsets_null() {
    macro_rules! set_all {
        ($builder:expr, $to:expr) => {
            $builder
                .description($to)
                .model_name($to)
                .timeout_seconds($to)
                .claude_json_config($to)
                .system_prompt($to)
                .mcp_servers_config($to)
                .enabled_tools($to)
                .tool_prompt_overrides($to)
                .container_user_home_path($to)
                .global_mount($to)
                .runtime_methods($to)
                .default_runtime($to)
                .parent_agent_key($to)
        };
    }
    let builder = AgentDefinition::builder("a").runtime_method("s", "m");
    let nulls = set_all!(builder, Field::Null).build().unwrap();
    assert_eq!(nulls.to_value().as_object().unwrap().values().filter(|v| v.is_null()).count(), 13);
    let unset = set_all!(nulls.into_builder(), Field::Absent).build().unwrap();
    assert_eq!(unset.to_json(), r#"{"configName":"a"}"#);
}

#[test]
fn reports_what_the_reader_would() {
    let built = AgentDefinition::builder(" ")
        .timeout_seconds(-5)
        .tool_prompt_overrides(json!([]))
        .pricing_coefficient(0)
        .default_runtime(("Node", "20"))
        .parent_agent_key("a b")
        .skill("ok", "1.0.0")
        .skill("-bad", "^1.2")
        .sub_agent(("k", ""))
        .runtime_method("", "m")
        .runtime_method("s", "m")
        .runtime_method("s", "m")
        .build()
        .unwrap_err();
    let method = json!({"service": "s", "method": "m"});
    let read = AgentDefinition::from_value(json!({
        "configName": " ", "timeoutSeconds": -5, "toolPromptOverrides": [], "pricingCoefficient": 0,
        "defaultRuntime": {"runtimeKey": "Node", "semanticVersion": "20"}, "parentAgentKey": "a b",
        "skills": [{"skillKey": "ok", "semanticVersion": "1.0.0"}, {"skillKey": "-bad", "semanticVersion": "^1.2"}],
        "subAgents": [{"agentKey": "k", "callName": ""}],
        "runtimeMethods": {"mode": "selected", "methods": [{"service": "", "method": "m"}, method, method]},
    }))
    .unwrap_err();
    let sorted = |error: &agent_definition::Error| {
        let mut problems = error.problems().to_vec();
        problems.sort_by_key(|problem| problem.pointer().clone());
        problems
    };
    assert_eq!(built.problems().len(), 12);
    assert_eq!(sorted(&built), sorted(&read));
}

#[test]
fn a_second_value_replaces_the_first_and_its_fault() {
    let builder = AgentDefinition::builder("").timeout_seconds(0).env("A", f64::NAN).skill("", "");
    let mended = builder.config_name("a").timeout_seconds(1).env("A", 1).skills([("k", "1.0.0")]);
    assert_eq!(mended.build().unwrap().timeout_seconds, Field::Value(TimeoutSeconds::MIN));
}

#[test]
fn refuses_what_json_could_not_bring_back() {
    let faults = |builder: Builder| summary(builder.build().unwrap_err().problems());
    let builder = || AgentDefinition::builder("a");
    assert_eq!(
        faults(builder().pricing_coefficient(f64::INFINITY).env("A", f64::NAN)),
        ["number-limit /pricingCoefficient", "number-limit /environmentVariables/A"]
    );
    let deep = (0..130).fold(json!(1), |inner, _| json!([inner]));
    assert!(faults(builder().container_ports([deep]))[0].starts_with("too-deep /containerPorts/0"));
    let many = (0..1025).fold(builder(), |builder, n| builder.runtime_method("s", n.to_string()));
    assert_eq!(faults(many), ["wrong-length /runtimeMethods/methods"]);
}

#[test]
fn edits_in_place() {
    let mut agent = AgentDefinition::builder("a").skill("k", "1.0.0").build().unwrap();
    agent.skill_mut("k").unwrap().semantic_version.minor = 3;
    agent.environment_variables_mut().insert("A".into(), true.into());
    agent.sub_agents_mut().push(SubAgentRef::new("s".parse().unwrap()));
    assert!(agent.skill_mut("other").is_none());
    assert_eq!(
        agent.to_json(),
        r#"{"configName":"a","skills":[{"skillKey":"k","semanticVersion":"1.3.0"}],"subAgents":[{"agentKey":"s"}],"environmentVariables":{"A":true}}"#
    );
}
