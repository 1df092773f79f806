use agent_definition::bundle::{McpServer, McpTransport};
use serde_json::json;

use crate::agent;
use crate::common::summary;

#[test]
fn object_or_string_wrapped_or_bare() {
    let servers = json!({
        "local": {"command": "hunter2", "args": ["hunter2"], "env": {"K": "hunter2"}, "cwd": "hunter2"},
        "remote": {"type": "streamable-http", "url": "${URL:-hunter2}", "headers": {"K": "hunter2"}, "timeout": 5},
        "servers": {"type": "sdk", "command": "hunter2"},
    });
    for config in
        [servers.clone(), json!({"mcpServers": servers}), json!({"servers": servers, "inputs": []})]
    {
        for config in [config.to_string().into(), config] {
            let view = agent(json!({"mcpServersConfig": config})).mcp_servers().unwrap();
            assert_eq!(json!(view.servers), servers);
            assert_eq!(
                view.extra.contains_key("inputs"),
                view.wrapper.as_deref() == Some("servers")
            );
            assert!(
                matches!(&view.servers["local"], McpServer::Local(s) if s.extra.contains_key("cwd"))
            );
            assert!(
                matches!(&view.servers["remote"], McpServer::Remote(s) if s.transport == McpTransport::StreamableHttp)
            );
            assert!(matches!(&view.servers["servers"], McpServer::Other(_)));
            assert!(!format!("{view:?}").contains("hunter2"));
        }
    }
}

#[test]
fn nothing_is_no_server() {
    for config in [json!(null), json!(" "), json!({}), json!({"mcpServers": {}})] {
        assert!(
            agent(json!({"mcpServersConfig": config})).mcp_servers().unwrap().servers.is_empty()
        );
    }
}

#[test]
fn faults_are_placed() {
    let error =
        |config| agent(json!({"mcpServersConfig": config})).mcp_servers().unwrap_err().to_string();
    assert_eq!(
        error(json!({"mcpServers": {"a": {}, "b": {"command": "c", "args": "x"}}})),
        "/mcpServersConfig/mcpServers/a: missing key `command`\n\
         /mcpServersConfig/mcpServers/b/args: expected an array, found a string (put the items between `[` and `]`, even if there is one)"
    );
    assert_eq!(
        error(json!("{\"a\": 1,}")),
        "/mcpServersConfig: a trailing comma is not JSON (remove the comma)"
    );
}

#[test]
fn a_url_without_a_type_is_http() {
    let config = json!({"servers": {"a": {"url": "u", "headers": {"K": "v"}}}});
    let agent = agent(json!({"mcpServersConfig": config}));
    let McpServer::Remote(server) = &agent.mcp_servers().unwrap().servers["a"] else { panic!() };
    assert_eq!((server.transport, server.url.expose().as_str()), (McpTransport::Http, "u"));
    assert!(agent.warnings().is_empty());
}

#[test]
fn an_odd_server_is_warned_of_and_hides_nothing() {
    let good = json!({"command": "x", "env": {"TOKEN": "hunter2"}});
    for (odd, expected) in [
        (
            json!({"comand": "sh"}),
            "odd: missing key `command` (did you mean `command` for `comand`?)",
        ),
        (json!({"command": " "}), "odd/command: the server's `command` is blank"),
        (json!({"command": "x", "args": "hunter2"}), "odd/args: expected an array, found a string"),
        (json!({"type": "http"}), "odd: missing key `url`"),
        (
            json!({"type": "htpp"}),
            "odd/type: this is no known type of server (did you mean `http`?)",
        ),
        (json!({"url": "u"}), "odd: Claude Code needs a `type` beside a `url`"),
        (json!("hunter2"), "odd: expected an object, found a string"),
    ] {
        let config = json!({"mcpServers": {"odd": odd, "good": good, "own": {"type": "sdk"}}});
        for config in [config.to_string().into(), config] {
            let report = agent(json!({"mcpServersConfig": config})).warnings();
            let [secret, odd] = report.problems() else { panic!("{report}") };
            assert_eq!(secret.pointer(), "/mcpServersConfig/mcpServers/good/env/TOKEN");
            let expected = format!("warning: /mcpServersConfig/mcpServers/{expected}");
            assert!(odd.to_string().starts_with(&expected), "{odd}");
            assert!(!report.to_string().contains("hunter2"), "{report}");
        }
    }
}

#[test]
fn a_repeated_server_hides_nothing() {
    let config = r#"{"a": {"command": "x"}, "a": {"command": "y"}, "b": {}}"#;
    assert_eq!(
        summary(agent(json!({"mcpServersConfig": config})).warnings().problems()),
        ["duplicate-key /mcpServersConfig/a", "missing-key /mcpServersConfig/b"]
    );
}
