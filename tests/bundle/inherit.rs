use agent_definition::bundle::Bundle;
use agent_definition::{Code, Field};
use serde_json::json;

use crate::common::{read, repository};
use crate::{agent, bundle, generate};

#[test]
fn exactly_the_fields_without_a_default_are_inherited() {
    let parent: serde_json::Value =
        serde_json::from_str(&read(repository("benches/data/typical.json"))).unwrap();
    let agents = bundle(json!({"support:base": {}, "p": parent, "c": {"parentAgentKey": "p"}}));
    let resolved = agents.resolve("c").unwrap();
    let value = resolved.definition().to_value();
    for (key, schema) in agent_definition::schema().get("properties").unwrap().as_object().unwrap()
    {
        match key.as_str() {
            "configName" | "parentAgentKey" => assert_eq!(resolved.sources(key), ["c"]),
            _ if key == "systemPrompt" || schema.get("default").is_some() => {
                assert!(value.get(key).is_none() && resolved.sources(key).is_empty(), "{key}");
            }
            _ => assert!(value[key] == parent[key] && resolved.sources(key) == ["p"], "{key}"),
        }
    }
}

#[test]
fn the_nearest_value_wins_and_null_stops() {
    let agents = bundle(json!({
        "a": {"modelName": "far", "description": "far", "globalMount": "far"},
        "b": {"parentAgentKey": "a", "modelName": "near", "description": null},
        "c": {"parentAgentKey": "b", "globalMount": null},
    }));
    let resolved = agents.resolve("c").unwrap();
    let expected = json!({"parentAgentKey": "b", "modelName": "near", "description": null, "globalMount": null});
    assert_eq!(resolved.definition(), &agent(expected));
    assert_eq!(resolved.sources("description"), ["b"]);
    assert_eq!(resolved.sources("globalMount"), ["c"]);
}

#[test]
fn prompts_join_as_far_as_each_agent_asks() {
    let agents = bundle(json!({
        "a": {"systemPrompt": "A"},
        "b": {"parentAgentKey": "a", "systemPrompt": "B"},
        "c": {"parentAgentKey": "b", "inheritSystemPrompt": true},
        "d": {"parentAgentKey": "c", "inheritSystemPrompt": true, "systemPrompt": "D"},
    }));
    let prompt = |key| agents.resolve(key).unwrap().into_definition().system_prompt;
    assert_eq!(["b", "c", "d"].map(prompt), ["B", "B", "B\n\nD"].map(Field::from));
    assert_eq!(agents.resolve("d").unwrap().sources("systemPrompt"), ["b", "d"]);
}

#[test]
fn missing_agents_are_errors() {
    let agents = bundle(json!({"a": {"parentAgentKey": "b"}, "b": {"parentAgentKey": "gone"}}));
    assert_eq!(
        agents.resolve("a").unwrap_err().to_string(),
        "/b/parentAgentKey: the bundle has no agent `gone`"
    );
    assert_eq!(agents.resolve("x").unwrap_err().to_string(), "the bundle has no agent `x`");
}

#[test]
fn resolving_commutes_with_defaults() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let mut chain = json!({});
        for (key, parent) in [("a", None), ("b", Some("a")), ("c", Some("b"))] {
            chain[key] = generate::valid(&mut rng);
            chain[key]["parentAgentKey"] = json!(parent);
        }
        let plain = bundle(chain);
        let spelled: Bundle =
            plain.iter().map(|(key, agent)| (key.clone(), agent.with_defaults())).collect();
        assert_eq!(
            &plain.resolve("c").unwrap().definition().with_defaults(),
            spelled.resolve("c").unwrap().definition()
        );
    }
}

#[test]
fn resolving_all_gives_what_resolving_each_does() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..50 {
        let mut keys = ["a", "b", "c", "d", "e"];
        rng.shuffle(&mut keys);
        let mut agents = json!({});
        for (index, key) in keys.iter().enumerate() {
            agents[key] = generate::valid(&mut rng);
            agents[key]["parentAgentKey"] = json!(rng.choice(&keys[..index]));
        }
        let agents = bundle(agents);
        let each = agents.iter().map(|(key, _)| (key, agents.resolve(key).unwrap()));
        assert!(agents.resolve_all().unwrap().eq(each));
    }
    let cycle = bundle(json!({"a": {}, "b": {"parentAgentKey": "b"}}));
    assert_eq!(cycle.resolve_all().err().unwrap().problems()[0].code(), Code::PARENT_CYCLE);
}
