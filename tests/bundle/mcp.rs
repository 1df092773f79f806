use agent_definition::bundle::{McpServer, McpTransport};
use serde_json::json;

use crate::agent;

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
        error(json!({"mcpServers": {"a": {"url": "u"}, "b": {"command": "c", "args": "x"}}})),
        "/mcpServersConfig/mcpServers/a: a server with a `url` needs a `type` (add `\"type\": \"http\"`; without one, the server is a command)\n\
         /mcpServersConfig/mcpServers/b/args: expected an array, found a string (put the items between `[` and `]`, even if there is one)"
    );
    assert_eq!(
        error(json!("{\"a\": 1,}")),
        "/mcpServersConfig: a trailing comma is not JSON (remove the comma)"
    );
}
