use agent_definition::access::Part;
use agent_definition::access::Verdict::{self, Narrower, Same, Unknown, Wider};
use agent_definition::format::{Format, Options, Subject};
use agent_definition::openclaw::Config;
use agent_definition::{Code, Limits};
use serde_json::{Value, json};

use crate::common::write_files;
use crate::{assert_verdicts, lines, patched};

pub(crate) fn own(settings: Value) -> Value {
    json!({"agents": {"entries": {"a": settings}}})
}

pub(crate) fn tools(tools: Value) -> Value {
    json!({"tools": tools})
}

pub(crate) fn both(first: Value, second: Value) -> Value {
    patched(&first, &second)
}

#[track_caller]
pub(crate) fn check(rows: &[(Value, Value, Verdict)]) {
    assert_verdicts(
        Format::OpenClaw,
        &json!({"agents": {"entries": {"a": {"default": true}, "b": {}}}}),
        rows,
    );
}

#[test]
fn tool_policies() {
    let allow = |names: &[&str]| tools(json!({"allow": names}));
    let by_acme =
        |settings| both(tools(json!({"byProvider": {"acme": {"deny": ["exec"]}}})), own(settings));
    let by_sender = |entries| tools(json!({"toolsBySender": entries}));
    let coding = |names: &[&str]| both(tools(json!({"profile": "coding"})), own(allow(names)));
    check(&[
        (allow(&["group:web"]), allow(&["WEB_*", "x_search"]), Wider),
        (allow(&["write"]), allow(&["write", "apply-patch"]), Same),
        (allow(&["read"]), both(allow(&["read"]), own(allow(&["read", "exec"]))), Same),
        (json!({}), tools(json!({"subagents": {"tools": {"deny": ["exec"]}}})), Narrower),
        (by_acme(json!({"model": "acme/a"})), by_acme(json!({"model": "acme/b"})), Same),
        (by_acme(json!({"model": "other/a"})), by_acme(json!({"model": "acme/a"})), Narrower),
        (
            by_acme(json!({"model": {"primary": "acme/a", "fallbacks": ["other/a"]}})),
            by_acme(json!({"model": "acme/a"})),
            Narrower,
        ),
        (json!({}), by_acme(json!({})), Narrower),
        (
            by_acme(json!({})),
            both(by_acme(json!({})), tools(json!({"byProvider": {"acme/a": {}}}))),
            Wider,
        ),
        (json!({}), by_sender(json!({"*": {"deny": ["exec"]}})), Narrower),
        (
            by_sender(json!({"*": {"deny": ["exec"]}})),
            by_sender(json!({"*": {"deny": ["exec"]}, "id:1": {}})),
            Wider,
        ),
        (
            by_sender(json!({"id:1": {"deny": ["exec"]}})),
            both(by_sender(json!({"id:1": {"deny": ["exec"]}})), own(by_sender(json!({"*": {}})))),
            Wider,
        ),
        (
            by_sender(json!({"name:x": {"deny": ["exec"]}})),
            by_sender(json!({"name:x": {"deny": ["exec"]}, "id:1": {}})),
            Unknown,
        ),
        // The profile lets the tools of MCP servers through.
        (coding(&["read"]), coding(&["read", "github__push"]), Unknown),
        (allow(&["read"]), allow(&["read", "group:plugins"]), Wider),
        (allow(&["group:plugins"]), allow(&["group:plugins", "exec"]), Wider),
        (allow(&["group:plugins"]), allow(&["crm_lookup"]), Unknown),
        (json!({}), json!({"browser": {"enabled": false}}), Narrower),
        (json!({}), own(json!({"experimental": {"localModelLean": true}})), Narrower),
    ]);
}

#[test]
fn commands_and_sandboxes() {
    let exec = |settings| tools(json!({"exec": settings}));
    let elevated = |settings| tools(json!({"elevated": settings}));
    let sandbox = |settings| own(json!({"sandbox": patched(&json!({"mode": "all"}), &settings)}));
    let by_default = |settings| json!({"agents": {"defaults": {"sandbox": settings}}});
    let docker = |settings| sandbox(json!({"docker": settings}));
    check(&[
        (json!({}), exec(json!({"mode": "full", "host": "auto", "timeoutSeconds": 5})), Same),
        (
            exec(json!({"mode": "ask"})),
            exec(json!({"security": "allowlist", "ask": "on-miss"})),
            Same,
        ),
        (exec(json!({"mode": "ask"})), exec(json!({"mode": "allowlist"})), Narrower),
        (exec(json!({"mode": "auto"})), exec(json!({"mode": "ask"})), Narrower),
        (
            exec(json!({"mode": "deny"})),
            both(exec(json!({"mode": "deny"})), own(exec(json!({"security": "full"})))),
            Wider,
        ),
        (
            elevated(json!({"enabled": false})),
            both(elevated(json!({"enabled": false})), own(elevated(json!({"enabled": true})))),
            Same,
        ),
        (
            elevated(json!({"allowFrom": {"slack": ["1", "2"]}})),
            elevated(json!({"allowFrom": {"slack": ["1"]}})),
            Narrower,
        ),
        (json!({}), own(tools(json!({"fs": {"workspaceOnly": true}}))), Narrower),
        (json!({}), docker(json!({"image": "i"})), Narrower),
        (json!({}), sandbox(json!({"mode": "off", "workspaceAccess": "rw"})), Same),
        (json!({}), sandbox(json!({"backend": "ssh", "ssh": {"target": "hunter"}})), Unknown),
        (sandbox(json!({"mode": "non-main"})), sandbox(json!({})), Narrower),
        (sandbox(json!({})), sandbox(json!({"workspaceAccess": "rw"})), Wider),
        (docker(json!({"network": "bridge"})), sandbox(json!({})), Narrower),
        (
            docker(json!({"env": {"A": "hunter"}})),
            docker(json!({"env": {"A": "hunter2"}})),
            Unknown,
        ),
        (
            docker(json!({"binds": ["/a:/a"]})),
            both(
                docker(json!({"binds": ["/a:/a"]})),
                by_default(json!({"docker": {"binds": ["/b:/b"]}})),
            ),
            Wider,
        ),
        (
            both(by_default(json!({"mode": "all"})), own(json!({}))),
            both(
                sandbox(json!({})),
                json!({"agents": {"entries": {"b": {"sandbox": {"mode": "all"}}}}}),
            ),
            Same,
        ),
    ]);
}

#[test]
fn sub_agents_skills_callers_and_servers() {
    let starts = |ids: &[&str]| own(json!({"subagents": {"allowAgents": ids}}));
    let telegram = |settings| json!({"channels": {"telegram": patched(&json!({"botToken": "hunter"}), &settings)}});
    let server = |settings| json!({"mcp": {"servers": {"s": patched(&json!({"command": "run -p hunter"}), &settings)}}});
    let bound = |id| json!({"bindings": [{"agentId": id, "match": {"channel": "slack"}}]});
    check(&[
        (json!({}), starts(&["A"]), Same),
        (starts(&["*"]), starts(&["b"]), Narrower),
        (json!({}), json!({"agents": {"defaults": {"subagents": {"maxSpawnDepth": 1}}}}), Narrower),
        (json!({}), own(json!({"skills": []})), Narrower),
        (json!({}), own(json!({"workspace": "/"})), Unknown),
        (
            json!({}),
            json!({"agents": {"entries": {"a": {"default": "absent"}, "b": {"default": true}}}}),
            Wider,
        ),
        (telegram(json!({})), json!({}), Narrower),
        (json!({}), telegram(json!({"enabled": false})), Same),
        (telegram(json!({})), telegram(json!({"botToken": "hunter2"})), Unknown),
        (telegram(json!({"allowFrom": [1, 2]})), telegram(json!({"allowFrom": ["2"]})), Narrower),
        (telegram(json!({"allowFrom": [1]})), telegram(json!({"allowFrom": []})), Unknown),
        (
            telegram(json!({})),
            telegram(json!({"groups": {"*": {"requireMention": false}}})),
            Unknown,
        ),
        (
            telegram(json!({"groups": {"1": {"systemPrompt": "a"}}})),
            telegram(json!({"groups": {"1": {"systemPrompt": "b"}}})),
            Same,
        ),
        (json!({}), bound("b"), Wider),
        (bound("b"), json!({}), Unknown),
        (server(json!({})), server(json!({"enabled": false})), Narrower),
        (server(json!({})), server(json!({"toolFilter": {"include": ["read_*"]}})), Narrower),
        (server(json!({})), server(json!({"env": {"A": "hunter"}})), Unknown),
        (json!({"gateway": {"bind": "lan"}}), json!({"gateway": {"bind": "loopback"}}), Narrower),
    ]);
}

#[test]
fn senders_and_bindings_are_matched_in_openclaws_order() {
    let by_sender = |entries: &str| {
        tools(json!({"toolsBySender": serde_json::from_str::<Value>(entries).unwrap()}))
    };
    let guarded = by_sender(r#"{"username:bob": {"deny": ["exec"]}}"#);
    let role = |agent, role| json!({"agentId": agent, "match": {"channel": "discord", "guildId": "1", "roles": [role]}});
    let account =
        |agent, id| json!({"agentId": agent, "match": {"channel": "slack", "accountId": id}});
    let usual = json!({"agentId": "b", "match": {"channel": "slack"}});
    let swapped = |first: Value, second: Value, verdict| {
        (json!({"bindings": [first, second]}), json!({"bindings": [second, first]}), verdict)
    };
    check(&[
        (guarded.clone(), by_sender(r#"{"username:@Bob": {"deny": ["exec"]}}"#), Same),
        (guarded, by_sender(r#"{"username:@Bob": {}, "username:bob": {"deny": ["exec"]}}"#), Wider),
        swapped(role("b", "guest"), role("a", "member"), Unknown),
        swapped(role("a", "guest"), role("a", "member"), Same),
        swapped(usual, account("a", "default"), Unknown),
        swapped(account("a", "x"), account("b", "y"), Same),
        swapped(account("a", "x"), account("b", "*"), Same),
    ]);
}

#[test]
fn what_turns_a_tool_on_without_a_list_allowing_more() {
    let plugged = |more| both(json!({"plugins": {"entries": {"crm": {}}}}), more);
    let by_acme = |settings| {
        both(
            tools(json!({"byProvider": {"acme": {"deny": ["exec"]}}})),
            own(both(json!({"model": "acme/a"}), settings)),
        )
    };
    let patching = |model| {
        both(
            tools(json!({"exec": {"applyPatch": {"allowModels": ["acme/a"]}}})),
            own(json!({"model": model})),
        )
    };
    let hosted = |model| {
        own(json!({"model": model, "models": {"acme/a": {"agentRuntime": {"id": "codex"}}}}))
    };
    let beating = |model| json!({"heartbeat": {"model": model}});
    check(&[
        (plugged(json!({})), plugged(tools(json!({"alsoAllow": ["crm"]}))), Wider),
        (plugged(json!({})), plugged(tools(json!({"allow": ["*"]}))), Wider),
        (plugged(json!({})), plugged(tools(json!({"allow": ["crm_delete"]}))), Unknown),
        (plugged(json!({})), plugged(tools(json!({"allow": ["read", "git__log"]}))), Narrower),
        (plugged(json!({})), plugged(json!({"plugins": {"deny": ["crm"]}})), Unknown),
        (by_acme(json!({})), by_acme(beating("other/a")), Unknown),
        (own(beating("acme/a")), own(beating("other/a")), Same),
        (patching("other/a"), patching("acme/a"), Unknown),
        (hosted("other/a"), hosted("acme/a"), Unknown),
        (tools(json!({"exec": {"safeBins": []}})), json!({}), Unknown),
    ]);
}

#[test]
fn a_sandbox_may_give_as_well_as_take() {
    let sandbox = |settings| own(json!({"sandbox": patched(&json!({"mode": "all"}), &settings)}));
    let binds = |binds: &[&str]| sandbox(json!({"docker": {"binds": binds}}));
    let asking = |more| both(tools(json!({"exec": {"mode": "ask"}})), more);
    let seeing =
        |word| json!({"agents": {"defaults": {"sandbox": {"sessionToolsVisibility": word}}}});
    let blind = sandbox(json!({"sessionToolsVisibility": "spawned"}));
    check(&[
        (json!({}), binds(&["/etc:/x"]), Unknown),
        (
            both(binds(&["/etc:/x"]), sandbox(json!({"mode": "non-main"}))),
            binds(&["/etc:/x"]),
            Unknown,
        ),
        (asking(json!({})), asking(sandbox(json!({}))), Narrower),
        (asking(json!({})), asking(sandbox(json!({"workspaceAccess": "rw"}))), Unknown),
        (binds(&["/a:/a"]), binds(&["/a:/a:rw"]), Same),
        (binds(&["/a:/a:rw"]), binds(&["/a:/a:ro"]), Narrower),
        (binds(&["/a:/a:ro"]), binds(&[]), Narrower),
        (binds(&["/a:/a", "/a/b:/a/b:ro"]), binds(&["/a:/a"]), Unknown),
        (blind.clone(), both(blind, seeing("all")), Wider),
    ]);
}

#[test]
fn variables() {
    let with = |value: &str, config| both(json!({"env": {"vars": {"V": value}}}), config);
    let deny = |names: &[&str]| tools(json!({"deny": names}));
    let profile = |more| both(tools(json!({"profile": "${V}"})), more);
    check(&[
        (with("exec", deny(&["exec"])), with("exec", deny(&["${V}"])), Same),
        (with("exec", deny(&["${V}"])), with("hunter", deny(&["${V}"])), Wider),
        (
            with("hunter", own(json!({"skills": []}))),
            with("hunter", own(json!({"skills": ["${V}"]}))),
            Wider,
        ),
        (with("hunter", json!({})), with("hunter", own(json!({"workspace": "/${V}"}))), Unknown),
        (deny(&["exec"]), deny(&["${V}"]), Unknown),
        (deny(&["${V}"]), deny(&["${W}"]), Unknown),
        (deny(&["${V}"]), deny(&["${V}", "${V}"]), Same),
        (profile(json!({})), profile(own(json!({"name": "A"}))), Same),
        (profile(json!({})), profile(tools(json!({"alsoAllow": ["tts"]}))), Unknown),
        (
            own(json!({"sandbox": {"mode": "${V}"}})),
            own(json!({"sandbox": {"mode": "${W}"}})),
            Unknown,
        ),
    ]);
}

#[test]
fn shared_defaults_reach_those_that_do_not_override_them() {
    let side = |skills: &[&str]| {
        let entries = json!({"a": {"default": true, "skills": [], "subagents": {"allowAgents": ["*"]}}, "b": {}, "c": {}, "d": {"skills": []}});
        Config::from_value(json!({"agents": {"defaults": {"skills": skills}, "entries": entries}}))
            .unwrap()
            .access()
            .unwrap()
    };
    assert_eq!(
        lines(&side(&[]).review(&side(&["x"]))),
        [
            "wider: `a` can act through `b`, which may now load the skill `x` (/agents/defaults/skills/0)",
            "wider: `b` may now load the skill `x` (/agents/defaults/skills/0)",
            "wider: `c` may now load the skill `x` (/agents/defaults/skills/0)",
        ]
    );
}

#[test]
fn includes_are_followed_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let main = "{tools: {$include: 'tools.json5'}}";
    let side = |name: &str, tools| {
        write_files(&folder.path().join(name), &[("openclaw.json", main), ("tools.json5", tools)]);
        Subject::from_path(folder.path().join(name))
            .unwrap()
            .snapshot(Format::OpenClaw, &Options::new())
            .unwrap()
    };
    let (old, new) = (side("old", "{allow: ['read']}"), side("new", "{allow: ['read', 'exec']}"));
    assert_eq!(
        old.review(&new).findings()[0].file(),
        Some(&*folder.path().join("new/tools.json5"))
    );
    assert!(old.diff(&new).unwrap().widens());
    let error = Config::from_json(main).unwrap().access().unwrap_err();
    assert_eq!(crate::common::summary(error.problems()), ["missing-file /tools"]);
}

#[test]
fn questions_span_the_sessions() {
    let config =
        Config::from_json("{tools: {profile: 'coding', deny: ['process', '${X}']}}").unwrap();
    let team = config.access().unwrap();
    let answers = ["Process", "bash", "tts"]
        .map(|tool| team.agent("main").unwrap().allows(Part::Tools, tool));
    assert_eq!(answers, [Some(false), None, Some(false)]);
}

#[test]
fn shared_lists_count_against_a_limit_for_each_agent() {
    let names: Vec<_> = (0..200).map(|n| format!("tool{n}")).collect();
    let entries: Value = (0..200).map(|n| (format!("a{n}"), json!({"default": n == 0}))).collect();
    let config =
        Config::from_value(json!({"tools": {"deny": names}, "agents": {"entries": entries}}))
            .unwrap();
    let mut limits = Limits::default();
    limits.total_values = 100_000;
    assert_eq!(limits.apply(|| config.access()).unwrap_err().problems()[0].code(), Code::TOO_LARGE);
    assert!(config.access().is_ok());
}
