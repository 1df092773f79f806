use agent_definition::{AgentDefinition, RuntimeMethodScope};
use serde_json::{Map, Value, json};

use crate::common::summary;
use crate::schema::upstream;

fn with(key: &str, value: Value) -> Result<AgentDefinition, agent_definition::Error> {
    AgentDefinition::from_value(json!({"configName": "a", key: value}))
}

#[test]
fn accessors_and_with_defaults_give_upstreams_eight() {
    let schema = upstream();
    let properties = schema["properties"].as_object().unwrap().iter();
    let mut expected: Map<_, _> =
        properties.filter_map(|(key, p)| Some((key.clone(), p.get("default")?.clone()))).collect();
    assert_eq!(expected.len(), 8);
    expected.insert("configName".into(), "a".into());

    let agent = AgentDefinition::from_json(r#"{"configName":"a"}"#).unwrap();
    let accessed = json!({
        "configName": agent.config_name,
        "inheritSystemPrompt": agent.inherit_system_prompt(),
        "skills": agent.skills(),
        "subAgents": agent.sub_agents(),
        "containerPorts": agent.container_ports(),
        "localStorageDirs": agent.local_storage_dirs(),
        "environmentVariables": agent.environment_variables(),
        "pricingCoefficient": agent.pricing_coefficient(),
        "runtimeMethods": agent.runtime_methods(),
    });
    assert_eq!(accessed, Value::Object(expected));
    assert_eq!(agent.with_defaults().to_value(), accessed);
    assert_eq!(agent.to_json(), r#"{"configName":"a"}"#);
}

#[test]
fn null_methods_mean_all_and_explicit_ones_stay() {
    let null = with("runtimeMethods", Value::Null).unwrap();
    assert_eq!(null.runtime_methods(), &RuntimeMethodScope::All);
    assert_eq!(null.to_json(), r#"{"configName":"a","runtimeMethods":null}"#);
    assert_eq!(null.with_defaults().to_value()["runtimeMethods"], json!({"mode": "all"}));
    for scope in [
        json!({"mode": "none"}),
        json!({"mode": "selected", "methods": [{"service": "s", "method": "m"}]}),
    ] {
        let agent = with("runtimeMethods", scope.clone()).unwrap();
        assert_eq!(agent.with_defaults().to_value()["runtimeMethods"], scope);
    }
}

#[test]
fn other_nulls_and_empty_lists_stay() {
    for value in [json!(null), json!([])] {
        let agent = with("enabledTools", value.clone()).unwrap().with_defaults();
        assert_eq!(agent.to_value().get("enabledTools"), Some(&value));
    }
}

#[test]
fn null_is_refused_where_there_is_a_default() {
    let keys = "inheritSystemPrompt skills subAgents containerPorts localStorageDirs environmentVariables pricingCoefficient";
    for key in keys.split(' ') {
        let error = with(key, Value::Null).unwrap_err();
        assert_eq!(summary(error.problems()), [format!("wrong-type /{key}")]);
    }
}
