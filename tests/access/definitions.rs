use agent_definition::access::Part;
use agent_definition::access::Verdict::{Narrower, Same, Unknown, Wider};
use agent_definition::format::Format;
use agent_definition::mcp::McpServer;
use agent_definition::settings::PermissionMode;
use serde_json::{Value, json};

use crate::{agent, assert_verdicts};

fn tools(names: &[&str]) -> Value {
    json!({"enabledTools": names})
}

fn claude(settings: Value) -> Value {
    json!({"claudeJsonConfig": settings.to_string()})
}

fn rules(key: &str, rules: &[&str]) -> Value {
    claude(json!({"permissions": {key: rules}}))
}

fn mode(mode: &str) -> Value {
    claude(json!({"permissions": {"defaultMode": mode}}))
}

fn server(server: Value) -> Value {
    json!({"mcpServersConfig": {"s": crate::patched(&json!({"command": "run -p hunter"}), &server)}})
}

#[track_caller]
fn check(rows: &[(Value, Value, agent_definition::access::Verdict)]) {
    assert_verdicts(Format::Definition, &json!({"configName": "a"}), rows);
}

#[test]
fn tool_lists() {
    check(&[
        (json!({}), tools(&["Read"]), Narrower),
        (json!({"enabledTools": null}), json!({}), Same),
        (tools(&["Read"]), tools(&[]), Narrower),
        (tools(&["Read", "Bash"]), tools(&["Bash(*)", "Read", "Read"]), Same),
        (tools(&["Read"]), tools(&["read"]), Wider),
        (tools(&["Bash"]), tools(&["Bash(git log:*)"]), Narrower),
        (tools(&["Bash(git:*)"]), tools(&["Bash(git *)"]), Same),
        (tools(&["Bash(git:*)"]), tools(&["Bash(git log:*)"]), Narrower),
        (tools(&["Bash(git:*)"]), tools(&["Bash(gitk)"]), Wider),
        (tools(&["Bash(git:*)"]), tools(&["Bash(git)"]), Narrower),
        (tools(&["Task"]), tools(&["Agent"]), Same),
        (tools(&["mcp__gh"]), tools(&["mcp__gh__*"]), Same),
        (tools(&["mcp__gh"]), tools(&["mcp__gh__list"]), Narrower),
        (tools(&["mcp__gh"]), tools(&["mcp__ghost__list"]), Wider),
        (tools(&["Read"]), tools(&["Read(src/**)"]), Narrower),
        (tools(&["Read(src/**)"]), tools(&["Read(src/a/**)"]), Narrower),
        (tools(&["Read(src/**)"]), tools(&["Read(docs/**)"]), Wider),
        (tools(&["*"]), tools(&["Bash"]), Unknown),
        (tools(&["Read"]), tools(&["*"]), Wider),
    ]);
}

#[test]
fn methods_skills_and_sub_agents() {
    let methods = |pairs: &[(&str, &str)]| {
        let methods: Vec<_> =
            pairs.iter().map(|(s, m)| json!({"service": s, "method": m})).collect();
        json!({"runtimeMethods": {"mode": "selected", "methods": methods}})
    };
    let skill = |key, version| json!({"skills": [{"skillKey": key, "semanticVersion": version}]});
    let sub_agent = |key, name| json!({"subAgents": [{"agentKey": key, "name": name}]});
    check(&[
        (json!({"runtimeMethods": null}), json!({"runtimeMethods": {"mode": "all"}}), Same),
        (json!({}), methods(&[("a", "b")]), Narrower),
        (methods(&[("a", "b")]), json!({"runtimeMethods": {"mode": "none"}}), Narrower),
        (methods(&[("a", "*")]), methods(&[("a", "b")]), Wider),
        (methods(&[("a/b", "c")]), methods(&[("a", "b/c")]), Wider),
        (skill("s", "1.0.0"), skill("s", "2.0.0"), Same),
        (skill("s", "1.0.0"), json!({}), Narrower),
        (sub_agent("b", "B"), sub_agent("b", "C"), Same),
        (sub_agent("b", "B"), sub_agent("c", "B"), Wider),
    ]);
}

#[test]
fn the_container() {
    let runtime =
        |key, version| json!({"defaultRuntime": {"runtimeKey": key, "semanticVersion": version}});
    check(&[
        (json!({"containerPorts": [80, 81]}), json!({"containerPorts": [81, 80.0, 81]}), Same),
        (json!({"containerPorts": [80]}), json!({"containerPorts": ["80"]}), Wider),
        (json!({"localStorageDirs": [{"path": "/a"}]}), json!({}), Narrower),
        (json!({"globalMount": "/a"}), json!({"globalMount": null}), Narrower),
        (json!({"globalMount": "/a"}), json!({"globalMount": "/b"}), Unknown),
        (json!({}), json!({"containerUserHomePath": "/root"}), Unknown),
        (json!({}), json!({"environmentVariables": {}}), Same),
        (json!({"environmentVariables": {"READ_ONLY": "hunter"}}), json!({}), Unknown),
        (runtime("a", "1.0.0"), runtime("a", "2.0.0"), Same),
        (runtime("a", "1.0.0"), runtime("b", "1.0.0"), Unknown),
    ]);
}

#[test]
fn mcp_servers() {
    let remote = |kind: &str| {
        server(json!({"command": "absent", "url": "https://h/?k=hunter", "type": kind}))
    };
    check(&[
        (server(json!({})), json!({}), Narrower),
        (
            server(json!({})),
            server(json!({"type": "stdio", "args": [], "env": {}, "timeout": 5})),
            Same,
        ),
        (
            server(json!({})),
            json!({"mcpServersConfig": r#"{"servers": {"s": {"command": "run -p hunter"}}}"#}),
            Same,
        ),
        (remote("absent"), remote("streamable-http"), Same),
        (remote("http"), remote("sse"), Unknown),
        (
            server(json!({"url": "u", "type": "stdio"})),
            server(json!({"url": "u", "type": "http"})),
            Unknown,
        ),
        (server(json!({})), server(json!({"disabled": true})), Narrower),
        (server(json!({})), server(json!({"disabled": "yes"})), Unknown),
        // A client that does not know `disabled` would run it.
        (json!({}), server(json!({"disabled": true})), Wider),
        (server(json!({})), server(json!({"disabledTools": ["rm"]})), Narrower),
        (server(json!({"alwaysAllow": ["ls"]})), server(json!({})), Narrower),
        (
            server(json!({"args": ["a", "--token=hunter"]})),
            server(json!({"args": ["--token=hunter", "a"]})),
            Unknown,
        ),
        (server(json!({})), server(json!({"future": "hunter"})), Unknown),
        (json!({"mcpServersConfig": "hunter"}), json!({"mcpServersConfig": "hunter2"}), Unknown),
        (
            json!({"mcpServersConfig": {"mcpServers": {}}}),
            json!({"mcpServersConfig": {"mcpServers": {}, "t": {"command": "run -p hunter"}}}),
            Unknown,
        ),
    ]);
}

#[test]
fn claude_settings() {
    let both =
        |allow: &[&str], key: &str| claude(json!({"permissions": {"allow": allow, key: ["Bash"]}}));
    check(&[
        (json!({}), claude(json!({"model": "opus"})), Same),
        // Without `permissions`, nobody is asked.
        (json!({}), claude(json!({"permissions": {"allow": []}})), Narrower),
        (claude(json!({"permissions": {}})), mode("manual"), Same),
        (mode("bypassPermissions"), mode("acceptEdits"), Narrower),
        (json!({}), mode("plan"), Narrower),
        (mode("plan"), mode("dontAsk"), Unknown),
        (mode("plan"), mode("future"), Unknown),
        (json!({}), rules("deny", &["Bash(curl -u me:hunter:*)"]), Narrower),
        (rules("ask", &["Bash"]), rules("deny", &["Bash"]), Narrower),
        (json!({}), rules("ask", &["Bash"]), Narrower),
        (
            rules("deny", &["Read(./.env)", "Read(./keys/**)"]),
            rules("deny", &["Read(./keys/**)"]),
            Wider,
        ),
        (
            rules("deny", &["Read(./.env)", "Read(**/.env)"]),
            rules("deny", &["Read(**/.env)"]),
            Same,
        ),
        (rules("allow", &["Bash(TOKEN=hunter x)", "Read"]), rules("allow", &["Read"]), Narrower),
        (json!({}), rules("allow", &["Bash --token hunter"]), Wider),
        (both(&[], "deny"), both(&["Bash(ls)"], "deny"), Same),
        (rules("deny", &["Bash"]), claude(json!({"permissions": {"deny": "Bash"}})), Wider),
        (json!({}), claude(json!({"permissions": {"allow": ["Read", 1]}})), Wider),
        (json!({}), claude(json!({"permissions": {"additionalDirectories": ["/srv"]}})), Wider),
        (json!({}), claude(json!({"hooks": {"Stop": [{"command": "run -p hunter"}]}})), Unknown),
        (json!({}), claude(json!({"mcpServers": {"s": {"command": "run -p hunter"}}})), Wider),
        (json!({}), json!({"claudeJsonConfig": "{hunter"}), Unknown),
    ]);
}

#[test]
fn a_parent_that_is_out_of_reach() {
    let child = |parent, fields| crate::patched(&json!({"parentAgentKey": parent}), &fields);
    check(&[
        (child("p", json!({})), child("p", json!({"systemPrompt": "x"})), Same),
        (child("p", json!({})), child("q", json!({})), Unknown),
        (child("p", json!({})), child("p", tools(&["Read"])), Unknown),
        (child("p", tools(&["Read"])), child("p", json!({})), Unknown),
        (child("p", tools(&["Read"])), child("p", tools(&[])), Narrower),
        (child("p", json!({"globalMount": null})), child("p", json!({})), Unknown),
        (tools(&[]), child("p", tools(&[])), Unknown),
    ]);
}

#[test]
fn an_access_answers_questions() {
    let fields = json!({
        "enabledTools": ["Read", "Bash(git log:*)", "Write"],
        "claudeJsonConfig": r#"{"permissions": {"deny": ["Write"]}}"#,
        "runtimeMethods": {"mode": "selected", "methods": [{"service": "crm", "method": "lookup"}]},
    });
    let access = agent(fields).access().unwrap();
    for (part, name, answer) in [
        (Part::Tools, "Read", Some(true)),
        (Part::Tools, "Bash", Some(true)),
        (Part::Tools, "Bash(rm x)", Some(false)),
        (Part::Tools, "Write", Some(false)),
        (Part::RuntimeMethods, "crm/lookup", Some(true)),
        (Part::RuntimeMethods, "crm/delete", Some(false)),
        (Part::Skills, "search", Some(false)),
        (Part::Network, "example.com", None),
    ] {
        assert_eq!(access.allows(part, name), answer, "{name}");
    }
    let orphan = agent(json!({"parentAgentKey": "p"})).access().unwrap();
    assert_eq!(orphan.allows(Part::Tools, "Read"), None);
}

#[test]
fn the_typed_view_of_claude_settings() {
    let settings = json!({
        "permissions": {"allow": ["Bash(curl -u me:hunter)"], "defaultMode": "plan", "additionalDirectories": ["/srv"]},
        "env": {"A": "hunter"},
        "mcpServers": {"s": {"command": "run -p hunter"}},
        "future": "hunter",
    });
    let view = agent(claude(settings.clone())).claude_settings().unwrap();
    assert_eq!(json!(view), settings);
    assert!(!format!("{view:?}").contains("hunter"));
    assert!(matches!(view.mcp_servers.unwrap()["s"], McpServer::Local(_)));
    assert_eq!(view.permissions.unwrap().default_mode, Some(PermissionMode::Plan));

    let error =
        agent(claude(json!({"permissions": {"deny": "Bash"}}))).claude_settings().unwrap_err();
    assert_eq!(
        crate::common::summary(error.problems()),
        ["wrong-type /claudeJsonConfig/permissions/deny"]
    );
}
