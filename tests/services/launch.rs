//! The view that a runner starts an agent from.

use std::time::Duration;

use agent_definition::bundle::Bundle;
use agent_definition::{Code, Limits};
use serde_json::json;

use crate::agent;
use crate::common::summary;

fn vault(name: &str) -> Option<String> {
    match name {
        "TOKEN" => Some("hunter2".to_owned()),
        "EMPTY" => Some(String::new()),
        "NESTED" => Some("${TOKEN}".to_owned()),
        _ => None,
    }
}

fn family(parent: &str, child: &str) -> Bundle {
    let child = format!(r#""parentAgentKey": "p", {child}"#);
    [("p", parent), ("c", &child)]
        .map(|(key, entries)| (key.parse().unwrap(), agent(entries)))
        .into_iter()
        .collect()
}

#[test]
fn one_call_gives_all_that_a_runner_needs() {
    let bundle = family(
        r#""systemPrompt": "Be kind.", "modelName": "m", "timeoutSeconds": 60, "mcpServersConfig": {"mcpServers": {
            "local": {"command": "${BIN:-node}", "args": ["${TOKEN}", "${EMPTY:-x}${NESTED}", "$TOKEN ${open"], "env": {"A": "${PORT:-1}", "B": 2, "C": null}},
            "remote": {"type": "sse", "url": "https://h/${TOKEN}", "headers": {"Authorization": "Bearer ${TOKEN}"}},
            "off": {"command": "${UNSET}", "disabled": true}}}"#,
        r#""systemPrompt": "Be brief.", "inheritSystemPrompt": true,
            "environmentVariables": {"PORT": 80.0, "ON": true, "GONE": null, "TOKEN": "swordfish"}"#,
    );
    let launch = bundle.launch("c", vault).unwrap();
    assert_eq!(launch.system_prompt.as_deref(), Some("Be kind.\n\nBe brief."));
    assert_eq!(
        (launch.model_name.as_deref(), launch.timeout),
        (Some("m"), Some(Duration::from_secs(60)))
    );
    assert_eq!(
        json!(launch.environment),
        json!({"PORT": "80", "ON": "true", "TOKEN": "swordfish"})
    );
    assert_eq!(
        json!(launch.mcp_servers),
        json!({
            "local": {"command": "node", "args": ["hunter2", "${TOKEN}", "$TOKEN ${open"], "env": {"A": "1", "B": "2"}},
            "remote": {"type": "sse", "url": "https://h/hunter2", "headers": {"Authorization": "Bearer hunter2"}},
        })
    );
    let shown = format!("{launch:?} {launch:#?}");
    assert!(!shown.contains("hunter2") && !shown.contains("swordfish"), "{shown}");
}

#[test]
fn all_that_is_missing_is_reported_together_where_it_is_written() {
    let bundle = family(
        r#""mcpServersConfig": {"a": {"command": "${ONE}", "args": ["${TWO}", "${X:-${Y}}"]}, "b": {"url": "${THREE}"}}"#,
        r#""environmentVariables": {"A=B": "c"}"#,
    );
    let error = bundle.launch("c", vault).unwrap_err();
    assert_eq!(
        summary(error.problems()),
        [
            "invalid-format /c/environmentVariables/A=…",
            "missing-variable /p/mcpServersConfig/a/command",
            "missing-variable /p/mcpServersConfig/a/args/0",
            "invalid-format /p/mcpServersConfig/a/args/1",
            "missing-variable /p/mcpServersConfig/b/url",
        ]
    );
    assert_eq!(
        Vec::from_iter(error.problems().iter().filter_map(|it| it.key())),
        ["ONE", "TWO", "THREE"]
    );
    let alone = bundle.get("c").unwrap().launch(vault).unwrap_err();
    assert_eq!(summary(alone.problems()), ["unknown-reference /parentAgentKey"]);
}

#[test]
fn a_short_text_cannot_grow_without_limit() {
    let agent =
        agent(&format!(r#""mcpServersConfig": {{"a": {{"command": "{}"}}}}"#, "${X}".repeat(100)));
    let mut limits = Limits::default();
    limits.bytes = 10_000;
    let error = limits.apply(|| agent.launch(|_| Some("x".repeat(1_000)))).unwrap_err();
    assert_eq!(Vec::from_iter(error.problems().iter().map(|it| it.code())), [Code::TOO_LARGE]);
}
