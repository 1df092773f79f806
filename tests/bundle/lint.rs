use agent_definition::AgentDefinition;
use serde_json::{Value, json};

use crate::agent;
use crate::common::summary;

fn warnings(fields: Value) -> Vec<String> {
    let report = agent(fields).warnings();
    assert!(report.is_valid() && !report.to_string().contains("hunter2"));
    summary(report.problems())
}

#[test]
fn repeats() {
    let skill = |version| json!({"skillKey": "s", "semanticVersion": version});
    let found = warnings(json!({
        "skills": [skill("1.0.0"), skill("2.0.0")],
        "subAgents": [{"agentKey": "a", "callName": "x"}, {"agentKey": "a"}, {"agentKey": "b", "callName": "x"}, {"agentKey": "c"}],
        "enabledTools": ["t", "T", "t"],
    }));
    let pointers =
        ["/skills/1/skillKey", "/subAgents/1/agentKey", "/subAgents/2/callName", "/enabledTools/2"];
    assert_eq!(found, pointers.map(|pointer| format!("duplicate-item {pointer}")));
}

#[test]
fn keys_parents_and_embedded_json() {
    assert_eq!(
        warnings(json!({"inheritSystemPrompt": true})),
        ["inherit-without-parent /inheritSystemPrompt"]
    );
    assert!(
        warnings(json!({"inheritSystemPrompt": true, "parentAgentKey": "k".repeat(191)}))
            .is_empty()
    );
    let long = "k".repeat(192);
    assert_eq!(
        warnings(json!({"parentAgentKey": long, "subAgents": [{"agentKey": long}]})),
        ["key-too-long /subAgents/0/agentKey", "key-too-long /parentAgentKey"]
    );
    assert_eq!(
        warnings(json!({"claudeJsonConfig": "{hunter2}", "mcpServersConfig": "hunter2"})),
        ["not-json /claudeJsonConfig", "not-json /mcpServersConfig"]
    );
    assert!(warnings(json!({"claudeJsonConfig": "{}", "mcpServersConfig": "{}"})).is_empty());
}

#[test]
fn environment() {
    let code = |name: &str, value: Value| {
        let found = warnings(json!({"environmentVariables": {name: value}}));
        found.iter().map(|line| line.split(' ').next().unwrap()).collect::<String>()
    };
    for name in ["", "1A", "A-B", "A B", "名"] {
        assert_eq!(code(name, json!(1)), "unportable-env-name", "{name}");
    }
    for number in [json!(9_007_199_254_740_993_u64), json!(-9_007_199_254_740_993_i64), json!(1e20)]
    {
        assert_eq!(code("ID", number), "unsafe-integer");
    }
    assert_eq!(code("_id2", json!(9_007_199_254_740_992_u64)), "");
    for name in ["TOKEN", "API_KEY", "openaiApiKey", "DB_PASSWORD", "AWS_SECRET_ACCESS_KEY"] {
        assert_eq!(code(name, json!("hunter2")), "literal-secret", "{name}");
        for harmless in [json!("${FROM_VAULT}"), json!(""), json!(null), json!(true)] {
            assert_eq!(code(name, harmless), "");
        }
    }
    for name in ["MAX_TOKENS", "TOKEN_URL", "SORT_KEY"] {
        assert_eq!(code(name, json!("4096")), "", "{name}");
    }
}

#[test]
fn secrets_in_mcp_servers() {
    let found = warnings(json!({"mcpServersConfig": {"mcpServers": {
        "a": {"command": "x", "env": {"TOKEN": "hunter2"}},
        "b": {"type": "http", "url": "u", "headers": {"Authorization": "Bearer ${TOKEN}", "X-Api-Key": "hunter2"}},
    }}}));
    let pointers = ["a/env/TOKEN", "b/headers/X-Api-Key"];
    assert_eq!(
        found,
        pointers.map(|pointer| format!("literal-secret /mcpServersConfig/mcpServers/{pointer}"))
    );
}

#[test]
fn secrets_anywhere_in_the_settings() {
    for (settings, pointer) in [
        (r#"{"env": {"SERVICE_API_KEY": "hunter2", "MAX_TOKENS": "9"}}"#, "env/SERVICE_API_KEY"),
        (r#"{"env": {"TOKE\u004e": "hunter2"}}"#, "env/TOKEN"),
        (r#"{"primaryApiKey": "hunter2", "apiKeyHelper": "get.sh"}"#, "primaryApiKey"),
        (
            r#"{"mcpServers": {"a": {"command": "x", "args": ["-v", "--token=hunter2"]}}}"#,
            "mcpServers/a/args/1",
        ),
        (r#"{"env": {"API_KEY=hunter2": ""}}"#, "env/API_KEY=…"),
    ] {
        let expected = format!("literal-secret /claudeJsonConfig/{pointer}");
        assert_eq!(warnings(json!({"claudeJsonConfig": settings})), [expected]);
    }
    let harmless = json!({
        "env": {"TOKEN": "${TOKEN}"},
        "permissions": {"deny": ["Bash(export TOKEN=*)", "WebFetch(domain:example.com)"]},
    });
    assert!(warnings(json!({"claudeJsonConfig": harmless.to_string()})).is_empty());
}

#[test]
fn a_value_typed_into_a_key_is_masked() {
    let variable = |name: &str| warnings(json!({"environmentVariables": {name: ""}}));
    for (name, shown) in [
        ("API_KEY=hunter2", "API_KEY=…"),
        ("export TOKEN = hunter2", "export TOKEN …"),
        ("PASSWORD:hunter2", "PASSWORD:…"),
        ("sk-hunter2hunter2hunter2", "sk-…"),
    ] {
        let expected = ["unportable-env-name", "literal-secret"];
        assert_eq!(
            variable(name),
            expected.map(|it| format!("{it} /environmentVariables/{shown}"))
        );
    }
    assert_eq!(variable("DSN=hunter2"), ["unportable-env-name /environmentVariables/DSN=…"]);

    let server =
        json!({"type": "sse", "url": "u", "headers": {"Authorization: Bearer hunter2": ""}});
    assert_eq!(
        warnings(json!({"mcpServersConfig": {"a": server}})),
        ["literal-secret /mcpServersConfig/a/headers/Authorization:…"]
    );
    let with = |variables| agent(json!({"environmentVariables": variables}));
    assert_eq!(
        with(json!({})).diff(&with(json!({"API_KEY=hunter2": ""}))).unwrap().to_string(),
        "+ /environmentVariables/API_KEY=…: <hidden> (widens access)"
    );
}

#[test]
fn check_json_places_warnings_and_errors() {
    let warned = AgentDefinition::check_json(
        "{\"configName\": \"客服\",\n \"enabledTools\": [\"读\", \"读\"]}",
    );
    assert_eq!(
        warned.to_string(),
        "2:24: warning: /enabledTools/1: the tool `读` is already in item 0"
    );
    assert_eq!(AgentDefinition::check_json("{}").to_string(), "1:1: missing key `configName`");
}

#[test]
fn an_argument_after_a_secrets_flag_is_a_secret() {
    let warnings = |args: [&str; 2]| {
        let servers = json!({"mcpServers": {"a": {"command": "x", "args": args}}});
        summary(agent(json!({ "mcpServersConfig": servers })).warnings().problems())
    };
    assert_eq!(
        warnings(["--api-key", "abc"]),
        ["literal-secret /mcpServersConfig/mcpServers/a/args/1"]
    );
    for args in
        [["--api-key", "${KEY}"], ["--no-token", "abc"], ["--token", "-v"], ["token", "abc"]]
    {
        assert!(warnings(args).is_empty(), "{args:?}");
    }
}

#[test]
fn settings_that_cannot_be_read() {
    for (settings, expected) in [
        (r#"{"permissions": {"deny": "Bash"}}"#, "wrong-type /claudeJsonConfig/permissions/deny"),
        (
            r#"{"permissions": {"defaultMode": "sometimes"}}"#,
            "unknown-value /claudeJsonConfig/permissions/defaultMode",
        ),
        (
            r#"{"permissions": {}, "permissions": {}}"#,
            "duplicate-key /claudeJsonConfig/permissions",
        ),
        ("[1]", "wrong-type /claudeJsonConfig"),
    ] {
        assert_eq!(warnings(json!({"claudeJsonConfig": settings})), [expected]);
    }
    assert_eq!(
        warnings(json!({"mcpServersConfig": {"mcpServers": {}, "servers": {"b": {}}}})),
        ["conflict /mcpServersConfig/servers"]
    );
}
