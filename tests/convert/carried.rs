//! What arrives, and what is asked for rather than invented.

use agent_definition::convert::Options;
use serde_json::json;

use crate::Format::{Definition, Harness, OpenClaw, Zhin};
use crate::{TARGETS, lenient, typical};

fn full() -> serde_json::Value {
    json!({
        "configName": "support", "description": "Costs ${PRICE}", "modelName": "m", "timeoutSeconds": 60,
        "systemPrompt": "Be kind.", "enabledTools": ["Read"], "runtimeMethods": {"mode": "none"},
        "skills": [{"skillKey": "search", "semanticVersion": "1.0.0"}], "subAgents": [{"agentKey": "ops"}],
        "environmentVariables": {"A": "hunter2", "B": 2},
        "mcpServersConfig": {"crm": {"type": "http", "url": "https://example.com/mcp", "headers": {"K": "hunter2"}}},
    })
}

#[test]
fn to_a_harness() {
    let harness = Definition.to(Harness, full());
    let server = json!({"url": "https://example.com/mcp", "headers": {"K": "hunter2"}});
    let expected = json!({
        "name": "support", "model": {"provider": "bedrock", "modelId": "m"}, "systemPrompt": "Be kind.",
        "tools": [{"type": "remote_mcp", "name": "crm", "config": {"remoteMcp": server}}],
        "allowedTools": ["Read"], "timeoutSeconds": 60, "environmentVariables": {"A": "hunter2", "B": "2"},
    });
    assert_eq!(harness.value, expected);
    assert_eq!(
        harness.summary(),
        [
            "dropped /skills",
            "changed /environmentVariables/B",
            "dropped /description",
            "dropped /subAgents"
        ]
    );
    assert!(harness.notes[0].starts_with("the tool `Read` is unknown to a harness"));
}

#[test]
fn to_zhin() {
    let package = Definition.to(Zhin, full());
    let expected = json!({
        "name": "support", "version": "1.0.0", "description": "Costs ${PRICE}", "model": "m", "provider": "bedrock",
        "trigger_rules": {"file_patterns": [], "keywords": []}, "tools": ["Read"], "skills": ["search"],
        "entry_points": ["system.md", "boundaries.md", "conventions.md"], "collaboration": {"contacts": ["ops"]},
    });
    assert_eq!(package.value, expected);
    assert_eq!(
        package.files,
        json!({"system.md": "Be kind.", "boundaries.md": "# Boundaries\n", "conventions.md": "# Conventions\n"})
    );
}

#[test]
fn to_openclaw() {
    let config = Definition.to(OpenClaw, full());
    let agent = json!({
        "name": "support", "description": "Costs $${PRICE}", "model": "m", "skills": ["search"],
        "subagents": {"allowAgents": ["ops"]}, "tools": {"allow": ["Read"]},
    });
    let server = json!({"url": "https://example.com/mcp", "transport": "streamable-http", "headers": {"K": "hunter2"}});
    let expected = json!({
        "agents": {"defaults": {"timeoutSeconds": 60}, "entries": {"key": agent}},
        "env": {"vars": {"A": "hunter2", "B": "2"}}, "mcp": {"servers": {"crm": server}},
    });
    assert_eq!(config.value, expected);
    assert_eq!(config.files, json!({"workspace/AGENTS.md": "Be kind."}));
}

#[test]
fn from_openclaw_with_its_defaults() {
    let config = json!({
        "agents": {
            "defaults": {"model": {"primary": "p/m", "fallbacks": ["f"]}, "timeoutSeconds": 100_000, "skills": ["a", "b", "not a key"]},
            "entries": {"desk": {"default": true, "identity": {"name": "前台"}, "subagents": {"allowAgents": ["ops", "gone"]}}, "ops": {}},
        },
        "gateway": {"auth": {"token": "hunter2"}},
    });
    let options = lenient().skill_version("b", "2.0.0".parse().unwrap());
    let agent = Definition.convert(&OpenClaw.source(config.clone()).unwrap(), &options).unwrap();
    let expected = json!({
        "configName": "前台", "modelName": "p/m", "timeoutSeconds": 86400, "subAgents": [{"agentKey": "ops"}],
        "skills": [{"skillKey": "b", "semanticVersion": "2.0.0"}], "runtimeMethods": {"mode": "none"},
    });
    assert_eq!(agent.value, expected);
    for loss in [
        "changed /agents/defaults/timeoutSeconds",
        "dropped /agents/defaults/skills/0",
        "dropped /agents/defaults/skills/2",
        "dropped /agents/defaults/model/fallbacks",
        "dropped /agents/entries/desk/subagents/allowAgents/1",
        "dropped /gateway",
    ] {
        assert!(agent.summary().contains(&loss.to_owned()), "{loss} in {:?}", agent.summary());
    }
    // Neither end records a version, so none is needed between them.
    assert_eq!(OpenClaw.to(Zhin, config).value["skills"], json!(["a", "b"]));
}

#[test]
fn joined_losses_point_into_the_source() {
    let package = Harness.to(
        Zhin,
        json!({"timeoutSeconds": 5, "allowedTools": ["crm", "spawn_task"], "maxTokens": 9}),
    );
    assert_eq!(
        package.summary(),
        [
            "dropped /model/provider",
            "dropped /maxTokens",
            "dropped /allowedTools/1",
            "dropped /timeoutSeconds"
        ]
    );
    let agent = Zhin.to(Definition, json!({}));
    assert_eq!(
        agent.value["systemPrompt"],
        "## system.md\n\nS\n\n## boundaries.md\n\nB\n\n## conventions.md\n\nC"
    );
    assert!(agent.summary().contains(&"changed /entry_points".to_owned()));
}

#[test]
fn one_error_lists_all_that_is_needed() {
    let source = Definition.source(json!({"configName": "客服"})).unwrap();
    let needed = |target: crate::Format, options: Options| {
        let error = target.convert(&source, &options).unwrap_err();
        let option =
            |p: &agent_definition::Problem| p.help().unwrap().split('`').nth(1).unwrap().to_owned();
        error.problems().iter().map(option).collect::<Vec<_>>()
    };
    assert_eq!(needed(Harness, Options::new()), ["key", "model", "provider"]);
    assert_eq!(
        needed(Harness, Options::new().key("a-b").model("m").provider("gemini")),
        ["key", "api_key_arn"]
    );
    assert_eq!(needed(Zhin, Options::new()), ["key", "package_version", "description"]);
    assert_eq!(needed(OpenClaw, Options::new().key("../up")), ["key"]);
}

#[test]
fn a_forbidden_name_gives_way_to_the_key_and_no_secret_is_reported() {
    let harness = Definition.to(Harness, typical());
    assert_eq!(harness.value["name"], "key");
    assert!(harness.summary().contains(&"changed /configName".to_owned()));
    for target in TARGETS {
        let outcome = Definition.to(target, full());
        assert!(!format!("{:?}", outcome.back).contains("example.com"));
        assert!(
            !format!("{:?} {:?} {:?}", outcome.losses, outcome.notes, outcome.back)
                .contains("hunter2")
        );
    }
}

#[test]
fn a_variable_that_openclaw_blocks_is_dropped() {
    let mut agent = full();
    agent["environmentVariables"] = json!({"HOME": "/a", "A": "b"});
    let config = Definition.to(OpenClaw, agent);
    assert_eq!(config.value["env"], json!({"vars": {"A": "b"}}));
    assert!(config.summary().contains(&"dropped /environmentVariables/HOME".to_owned()));
}
