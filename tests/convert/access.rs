//! Access never widens unasked.

use agent_definition::Code;
use agent_definition::openclaw::{Config, Environment, Session};
use serde_json::{Value, json};

use crate::Format::{self, Definition, Harness, OpenClaw, Zhin};
use crate::{TARGETS, complete};

/// The pointers that stop a conversion, having checked that they are the losses that widen.
fn refused(from: Format, fields: Value, to: Format) -> Vec<String> {
    let losses = from.to(to, fields.clone()).losses;
    let widening: Vec<_> =
        losses.iter().filter(|loss| loss.widens).map(|loss| loss.pointer.to_string()).collect();
    let error = to.convert(&from.source(fields).unwrap(), &complete()).err();
    let problems = error.iter().flat_map(|error| error.problems());
    assert!(problems.clone().all(|problem| problem.code() == Code::WIDENS_ACCESS));
    assert_eq!(problems.map(|problem| problem.pointer().to_string()).collect::<Vec<_>>(), widening);
    widening
}

fn one_agent(entry: Value) -> Value {
    json!({"agents": {"entries": {"a": entry}}})
}

#[test]
fn an_imported_definition_has_no_runtime_methods() {
    for source in TARGETS {
        assert_eq!(
            source.to(Definition, json!({})).value["runtimeMethods"],
            json!({"mode": "none"})
        );
        for target in TARGETS {
            assert!(refused(source, json!({}), target).is_empty());
        }
    }
}

#[test]
fn a_selection_of_methods_is_a_restriction() {
    let selected = json!({"runtimeMethods": {"mode": "selected", "methods": [{"service": "s", "method": "m"}]}});
    for target in TARGETS {
        assert_eq!(refused(Definition, selected.clone(), target), ["/runtimeMethods"]);
    }
}

#[test]
fn an_empty_tool_list_stays_empty_or_is_refused() {
    for tools in [json!([]), json!([" ", "*"])] {
        let fields = json!({"enabledTools": tools});
        let config = Config::from_value(Definition.to(OpenClaw, fields.clone()).value).unwrap();
        let roster = config.resolve(&Environment::new("/home", "/"));
        assert!(!roster.agents()[0].tool_access("read", &Session::main()).is_allowed());
    }
    assert_eq!(
        Definition.to(Harness, json!({"enabledTools": []})).value["allowedTools"],
        json!(["none"])
    );
    assert_eq!(refused(Definition, json!({"enabledTools": []}), Zhin), ["/enabledTools"]);
    assert_eq!(refused(Definition, json!({"enabledTools": [" bash"]}), Zhin), ["/enabledTools"]);
    assert_eq!(refused(Harness, json!({"allowedTools": ["none"]}), Zhin), ["/allowedTools"]);
    assert_eq!(refused(OpenClaw, json!({"tools": {"deny": ["*"]}}), Zhin), ["/tools/deny"]);
    assert_eq!(
        refused(Zhin, json!({"tools": ["bash"], "disallowed_tools": ["bash"]}), Zhin),
        ["/tools"]
    );
}

#[test]
fn a_harness_says_no_tools_with_a_name_that_none_has() {
    for tools in [json!([]), json!(["web_*"])] {
        let there = Definition.to(Harness, json!({"enabledTools": tools}));
        assert_eq!(there.value["allowedTools"], json!(["none"]));
        assert_eq!(refused(Definition, json!({"enabledTools": tools}), Harness), ["/enabledTools"]);
        let harness = agent_definition::agentcore::Harness::from_value(&there.value).unwrap();
        assert!(harness.warnings().is_empty());
    }
    for tools in [json!([]), json!(["none"])] {
        let back = Harness.to(Definition, json!({"allowedTools": tools}));
        assert_eq!(back.value["enabledTools"], json!([]));
        assert!(back.summary().contains(&"changed /allowedTools".to_owned()));
    }
}

#[test]
fn a_name_never_becomes_a_pattern_or_brings_another_tool() {
    let fields = json!({"enabledTools": ["Write", "web_*", "GROUP:runtime"]});
    let entry = &Definition.to(OpenClaw, fields.clone()).value["agents"]["entries"]["key"];
    let expected = json!({
        "name": "a", "skills": [], "subagents": {"allowAgents": []}, "tools": {"allow": ["Write"], "deny": ["apply_patch"]},
    });
    assert_eq!(entry, &expected);
    assert_eq!(
        Definition.to(Harness, fields).value["allowedTools"],
        json!(["Write", "GROUP:runtime"])
    );
}

#[test]
fn no_skills_does_not_become_every_skill() {
    let none = one_agent(json!({"skills": []}));
    assert_eq!(OpenClaw.to(Zhin, none.clone()).value["disallowed_tools"], json!(["load_skill"]));
    assert_eq!(OpenClaw.to(Zhin, json!({})).value.get("disallowed_tools"), None);
    assert_eq!(OpenClaw.to(OpenClaw, none).value["agents"]["entries"]["key"]["skills"], json!([]));
}

#[test]
fn zhins_restrictions() {
    let fields = json!({"disallowed_tools": ["bash"], "platforms": ["qq"], "permissions": ["admin"], "scopes": ["private"]});
    assert_eq!(
        refused(Zhin, fields, Harness),
        ["/platforms", "/scopes", "/permissions", "/disallowed_tools"]
    );
    let listed = json!({"tools": ["bash", "grep", "spawn_task"], "disallowed_tools": ["bash"]});
    assert!(refused(Zhin, listed.clone(), Definition).is_empty());
    assert_eq!(Zhin.to(Definition, listed).value["enabledTools"], json!(["grep"]));
    assert_eq!(Zhin.to(Definition, json!({"tools": []})).value.get("enabledTools"), None);
}

#[test]
fn openclaws_restrictions() {
    for (fields, pointer) in [
        (one_agent(json!({"tools": {"deny": ["exec"]}})), "/agents/entries/a/tools/deny"),
        (json!({"tools": {"profile": "full", "deny": ["exec"]}}), "/tools/deny"),
        (
            json!({"agents": {"defaults": {"sandbox": {"mode": "non-main"}}}}),
            "/agents/defaults/sandbox/mode",
        ),
        (json!({"tools": {"byProvider": {"p": {"deny": ["exec"]}}}}), "/tools/byProvider/p/deny"),
        (json!({"tools": {"fs": {"workspaceOnly": true}}}), "/tools/fs/workspaceOnly"),
        (json!({"tools": {"exec": {"security": "allowlist"}}}), "/tools/exec"),
        (json!({"tools": {"$include": "tools.json5"}}), "/tools/$include"),
    ] {
        assert_eq!(refused(OpenClaw, fields, Definition), [pointer]);
    }
    let lifted = json!({"agents": {"defaults": {"sandbox": {"mode": "all"}}, "entries": {"a": {"sandbox": {"mode": "off"}}}}});
    assert!(refused(OpenClaw, lifted, Definition).is_empty());
}

#[test]
fn an_imported_tool_list_is_what_openclaw_would_allow() {
    let mut rng = fastrand::Rng::with_seed(9);
    let names =
        ["read", "Write", "bash", "exec", "web_*", "group:fs", "group:web", "message", "my_plugin"];
    let probes =
        ["read", "write", "apply_patch", "exec", "web_fetch", "message", "my_plugin", "browser"];
    let mut compared = 0;
    for _ in 0..200 {
        let mut policy = || {
            let mut list =
                |most| (0..rng.usize(..most)).map(|_| rng.choice(names)).collect::<Value>();
            let mut policy = json!({"allow": list(5), "deny": list(2)});
            if rng.bool() {
                policy["profile"] = rng.choice(["coding", "messaging", "full"]).into();
            }
            policy
        };
        let mut fields = one_agent(json!({"tools": policy()}));
        fields["tools"] = policy();
        let Value::Array(tools) =
            OpenClaw.to(Definition, fields.clone()).value["enabledTools"].clone()
        else {
            continue;
        };
        let roster = Config::from_value(&fields).unwrap().resolve(&Environment::new("/home", "/"));
        let scope = &roster.agents()[0];
        let listed: Vec<_> =
            tools.iter().map(|tool| scope.release().tool_name(tool.as_str().unwrap())).collect();
        for tool in probes.into_iter().chain(listed.iter().map(String::as_str)) {
            let is_allowed = scope.tool_access(tool, &Session::main()).is_allowed();
            assert_eq!(listed.iter().any(|name| name == tool), is_allowed, "{tool} in {fields}");
        }
        compared += 1;
    }
    assert!(compared > 150);
}

#[test]
fn a_variable_that_may_refuse_a_tool_is_a_restriction() {
    let with = |tools: Value| refused(OpenClaw, json!({ "tools": tools }), Definition);
    assert_eq!(with(json!({"profile": "${P}"})), ["/tools"]);
    assert_eq!(with(json!({"allow": ["read"], "deny": ["${T}"]})), ["/tools/deny"]);
    assert!(with(json!({"allow": ["read", "${T}"]})).is_empty());
}

#[test]
fn a_lean_model_is_a_restriction() {
    let lean = one_agent(json!({"experimental": {"localModelLean": true}}));
    assert_eq!(
        refused(OpenClaw, lean, Definition),
        ["/agents/entries/a/experimental/localModelLean"]
    );
}

#[test]
fn a_variables_value_does_not_get_into_the_result() {
    let mut config = one_agent(json!({"name": "${A}", "description": "${A}", "model": "p/${A}"}));
    config["env"] = json!({"vars": {"A": "canary"}});
    let agent = OpenClaw.to(Definition, config).value;
    assert_eq!(
        [&agent["configName"], &agent["description"], &agent["modelName"]],
        ["${A}", "${A}", "p/${A}"]
    );
}

#[test]
fn a_name_that_gave_nothing_selects_no_server_and_no_tool_further_on() {
    let servers = json!([{"s": {"type": "http", "url": "https://example.com"}}]);
    let fields =
        json!({"tools": "Read, s, s__t", "disallowedTools": "mcp__s", "mcpServers": servers});
    assert_eq!(
        Format::Claude.to(Harness, fields.clone()).value["allowedTools"],
        json!(["Read", "s__t"])
    );
    let config = Format::Claude.to(OpenClaw, fields).value;
    assert_eq!(config["agents"]["entries"]["key"]["tools"]["allow"], json!(["Read", "s"]));
    let dead = Format::Claude.to(Definition, json!({"tools": "read, bash, browser, crm"}));
    assert_eq!(dead.value["enabledTools"], json!(["crm"]));
    let back = Harness.to(Definition, json!({"allowedTools": ["Read", "Bash", "Write"]}));
    assert_eq!(back.value["enabledTools"], json!(["Read"]));
}

#[test]
fn an_agent_that_stays_in_its_format_keeps_the_limits_that_only_that_can_say() {
    let callers = json!({"collaboration": {"accepts_from": ["human"]}});
    assert_eq!(refused(Zhin, callers.clone(), Definition), ["/collaboration/accepts_from"]);
    let same = Zhin.convert(&Zhin.source(callers.clone()).unwrap(), &complete()).unwrap();
    assert_eq!(same.value["collaboration"], callers["collaboration"]);

    let provider = json!({"baseUrl": "https://example.com", "models": [{"id": "t", "name": "t", "input": ["text"]}]});
    let config = json!({
        "tools": {"exec": {"host": "gateway"}}, "agents": {"defaults": {"model": "local/t"}},
        "models": {"providers": {"local": provider}},
    });
    assert_eq!(refused(OpenClaw, config.clone(), Definition), [""; 0]);
    let same = OpenClaw.convert(&OpenClaw.source(config).unwrap(), &complete()).unwrap();
    let tools = json!({"deny": ["computer"], "exec": {"host": "gateway"}});
    assert_eq!(same.value["agents"]["entries"]["key"]["tools"], tools);

    let in_program = json!({"agents": {"defaults": {"model": "claude-cli/opus"}}});
    assert_eq!(refused(OpenClaw, in_program, Definition), [""; 0]);
}
