use agent_definition::openclaw::{Config, Roster};
use serde_json::{Map, Value, json};

use crate::common::summary;
use crate::{NEW, OLD, generate, machine};

/// All that a roster says, less where its entries stand and what is built into its release.
fn scopes(roster: &Roster) -> Value {
    let agents = roster.agents().iter().map(|scope| {
        let mut value = serde_json::to_value(scope).unwrap();
        value.as_object_mut().unwrap().remove("pointer");
        for layer in value["tools"].as_array_mut().unwrap() {
            layer["builtInDeny"].take();
        }
        (scope.id().to_string(), value)
    });
    json!([roster.default_agent().map(|scope| scope.id()), agents.collect::<Map<_, _>>()])
}

#[test]
fn every_scope_stays_the_same() {
    let mut elsewhere = machine();
    elsewhere.state_dir = Some("/state".into());
    let mut compared = 0;
    for value in (0..600).map(generate::config).filter(|value| value["agents"]["list"].is_array()) {
        let config = Config::from_value(&value).unwrap();
        for (from, environment) in [(OLD, &machine()), (OLD, &elsewhere), (NEW, &machine())] {
            let (true, Ok(migrated)) =
                (config.check_for(from).is_valid(), config.migrated(from, environment))
            else {
                continue;
            };
            assert!(migrated.agents.as_ref().unwrap().list.is_none());
            let before = config.resolve_for(environment, from);
            assert_eq!(scopes(&migrated.resolve(environment)), scopes(&before), "{from} {value}");
            assert!(migrated.validate().is_ok() || !config.check_for(NEW).is_valid(), "{value}");
            compared += 1;
        }
    }
    assert!(compared > 400, "{compared}");
}

#[test]
fn the_first_agent_stays_the_default() {
    let config =
        Config::from_json("{agents: {list: [{id: 'My Bot'}, {id: 'b'}]}, cron: {}}").unwrap();
    let migrated = config.migrated(OLD, &machine()).unwrap();
    migrated.validate().unwrap();
    assert_eq!(
        migrated.to_json(),
        r#"{"agents":{"defaults":{"subagents":{"maxSpawnDepth":1}},"entries":{"my-bot":{"default":true},"b":{}}},"cron":{}}"#
    );
    assert_eq!(migrated.migrated(OLD, &machine()).unwrap(), migrated);
}

#[test]
fn nothing_is_dropped() {
    let cases = [
        ("{list: [{id: 'a'}, {id: 'A'}]}", "duplicate-item /agents/list/1/id"),
        ("{list: [{$include: 'a.json'}]}", "missing-key /agents/list/0"),
        ("{list: [], $include: 'a.json'}", "conflict /agents/list"),
        ("{list: [null]}", "wrong-type /agents/list"),
        ("{list: [], entries: {}}", "conflict /agents/list"),
    ];
    for (agents, expected) in cases {
        let config = Config::from_json(&format!("{{agents: {agents}}}")).unwrap();
        assert_eq!(summary(config.migrated(OLD, &machine()).unwrap_err().problems()), [expected]);
    }
}
