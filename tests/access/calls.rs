//! Deciding one call, in every format.

use agent_definition::access::Answer::{self, Allow, Ask, Deny, Unknown};
use agent_definition::access::{Access, Call, Part, Team};
use serde_json::{Value, json};

use crate::{agent, bundle};

/// What the answer is with the feature `calls`. Without that, it is unknown.
fn parsed(answer: Answer) -> Answer {
    if cfg!(feature = "calls") { answer } else { Unknown }
}

/// The same for one that needs a path or an address matched, which `claude` brings too.
fn matched(answer: Answer) -> Answer {
    if cfg!(any(feature = "calls", feature = "claude")) { answer } else { Unknown }
}

fn listing(tools: &[&str]) -> Access {
    agent(json!({"enabledTools": tools})).access().unwrap()
}

fn under(settings: Value) -> Access {
    agent(json!({"claudeJsonConfig": settings.to_string()})).access().unwrap()
}

fn tool(access: &Access, name: &str, input: Value) -> Answer {
    access.decide(Call::tool(name, &input)).answer()
}

fn run(access: &Access, line: &str) -> Answer {
    tool(access, "Bash", json!({"command": line}))
}

fn read(access: &Access, path: &str) -> Answer {
    tool(access, "Read", json!({"file_path": path}))
}

#[test]
fn a_decision_has_its_reason_and_place() {
    let team =
        bundle(&json!({"p": {"enabledTools": ["Read", "crm"]}, "c": {"parentAgentKey": "p"}}));
    let (child, input) = (team.agent("c").unwrap(), json!({}));
    let allowed = child.decide(Call::tool("crm", &input));
    assert_eq!(allowed.to_string(), "allow: the agent's list has it (/enabledTools/1)");
    assert_eq!(allowed.rule(), Some("crm"));
    assert!(allowed.ensure_allowed().is_ok());
    let refused = child.decide(Call::tool("Bash", &input)).ensure_allowed().unwrap_err();
    assert_eq!(refused.to_string(), "deny: the agent's list does not have it (/enabledTools)");
}

#[test]
fn every_command_of_a_line_must_be_listed() {
    let access = listing(&["Bash(git log:*)", "Bash(wc -l)", "Bash(make && make test)"]);
    for (line, answer) in [
        ("git log", Allow),
        ("git log -3 --oneline", Allow),
        ("git logs", Deny),
        ("ls", Deny),
        ("make", Deny),
        ("make && make test", Allow),
        ("git log | wc -l", parsed(Allow)),
        ("git log --grep 'a; b'", parsed(Allow)),
        ("git log && touch x", parsed(Deny)),
        ("git log\ntouch x", parsed(Deny)),
        ("git log $(touch x)", parsed(Deny)),
        ("git log `touch x`", parsed(Deny)),
        ("git log <(touch x)", parsed(Deny)),
        ("git log > .bashrc", parsed(Deny)),
        ("PAGER=rm git log", parsed(Deny)),
        ("PAGER=rm; git log", Unknown),
        ("git log $X", Unknown),
        ("git log &", Unknown),
        ("git log 'open", Unknown),
        ("", Unknown),
    ] {
        assert_eq!(run(&access, line), answer, "{line}");
    }
    assert_eq!(tool(&access, "Bash", json!({"command": ["git", "log"]})), Unknown);
}

#[test]
fn a_path_is_the_same_however_it_is_written() {
    let access = listing(&["Read(docs/**)", "Read(//usr/share/**)"]);
    let placed = access.in_folder("/srv/a");
    for (path, anywhere, in_folder) in [
        ("docs/a.md", Allow, Allow),
        ("./src/../docs//a.md", Allow, Allow),
        ("docs/../.env", Deny, Deny),
        ("docs2/a.md", Deny, Deny),
        ("DOCS/a.md", Deny, Deny),
        ("docs/.. ", Unknown, Unknown),
        ("/usr/share/x", Allow, Allow),
        ("/usr/share/../../etc/passwd", Unknown, Deny),
        ("/srv/a/docs/a.md", Unknown, Allow),
        ("docs/../../b/docs/a.md", Unknown, Deny),
        ("../usr/share/x", Unknown, Deny),
        ("~/docs/a.md", Unknown, Unknown),
    ] {
        assert_eq!([read(&access, path), read(&placed, path)], [anywhere, in_folder], "{path}");
    }
}

#[test]
fn the_settings_decide_as_in_claude_code() {
    let access = under(json!({"permissions": {
        "allow": ["Bash(npm test:*)", "Read", "crm_lookup"],
        "ask": ["Bash(git push:*)"],
        "deny": ["Bash(rm:*)", "crm_delete"],
    }}));
    for (line, answer) in [
        ("npm test", Allow),
        ("git push", Ask),
        ("make", Ask),
        ("rm x", Deny),
        ("ls; rm x", parsed(Deny)),
    ] {
        assert_eq!(run(&access, line), answer, "{line}");
    }
    let answers =
        ["crm_lookup", "crm_update", "crm_delete"].map(|name| tool(&access, name, json!({})));
    assert_eq!(answers, [Allow, Ask, Deny]);

    let access = under(json!({"permissions": {"allow": ["Read"], "deny": ["Read(.env)"]}}));
    assert_eq!(read(&access, "src/.././.env"), matched(Deny));
    assert_eq!(read(&access, "/srv/a/.env"), Unknown);
    assert_eq!(read(&access.in_folder("/srv/a"), "/srv/a/.env"), matched(Deny));
    assert_eq!(read(&access.in_folder("/srv/a"), "/srv/a/main.rs"), matched(Allow));
}

#[test]
fn a_rule_for_the_home_holds_or_is_in_doubt() {
    let settings = json!({"permissions": {"allow": ["Read"], "deny": ["Read(~/.ssh/**)"]}});
    assert_eq!(read(&under(settings.clone()).in_folder("/srv/a"), "/home/u/.ssh/id"), Unknown);
    let fields =
        json!({"claudeJsonConfig": settings.to_string(), "containerUserHomePath": "/home/u"});
    let access = agent(fields).access().unwrap().in_folder("/srv/a");
    assert_eq!(read(&access, "/home/u/.ssh/id"), matched(Deny));
}

#[test]
fn what_cannot_be_read_or_runs_code_is_unknown() {
    let hook = |matcher| json!({"hooks": {"PreToolUse": [{"matcher": matcher, "hooks": [{"type": "command"}]}]}});
    assert_eq!(run(&under(hook("Edit|Write")), "ls"), Allow);
    for access in [
        under(hook("Bash")),
        under(hook("B.*")),
        under(json!({"enabledPlugins": {"a@b": true}})),
        under(json!({"permissions": {"deny": "Bash"}})),
        under(json!({"permissions": ["Bash"]})),
        under(json!({"deny": ["Bash"]})),
        under(json!({"permission": {"deny": ["Bash"]}})),
        agent(json!({"claudeJsonConfig": "{\"permissions\": {\"deny\": [\"Bash\"],}}"}))
            .access()
            .unwrap(),
        agent(json!({"parentAgentKey": "p"})).access().unwrap(),
        agent(json!({"parentAgentKey": "p", "enabledTools": ["Bash"]})).access().unwrap(),
    ] {
        assert_eq!(run(&access, "ls"), Unknown, "{access}");
    }
    let open = agent(json!({})).access().unwrap();
    for name in ["Bash(ls)", "*", "", " Bash"] {
        assert_eq!(tool(&open, name, json!({})), Unknown, "{name}");
    }
}

#[test]
fn methods_skills_sub_agents_and_servers_are_decided() {
    let access = agent(json!({
        "runtimeMethods": {"mode": "selected", "methods": [{"service": "acme/crm", "method": "get"}]},
        "skills": [{"skillKey": "s", "semanticVersion": "1.0.0"}, {"skillKey": "t", "semanticVersion": "1.0.0"}],
        "subAgents": [{"agentKey": "helper"}],
        "claudeJsonConfig": json!({"permissions": {"allow": ["mcp__on", "mcp__off"], "deny": ["Skill(t)"]}}).to_string(),
        "mcpServersConfig": {"on": {"command": "x", "disabledTools": ["drop"]}, "off": {"command": "x", "disabled": true}},
    }));
    let (access, none) = (access.access().unwrap(), json!({}));
    for (call, answer) in [
        (Call::runtime_method("acme/crm", "get"), Allow),
        (Call::runtime_method("acme", "crm/get"), Deny),
        (Call::runtime_method("acme/crm", "*"), Deny),
        (Call::Skill("s"), Allow),
        (Call::Skill("t"), Deny),
        (Call::Skill("u"), Deny),
        (Call::tool("Skill", &json!({"skill": "u"})), Deny),
        (Call::SubAgent("helper"), Allow),
        (Call::SubAgent("other"), Deny),
        (Call::tool("Task", &json!({"subagent_type": "other"})), Deny),
        (Call::tool("mcp__on__get", &none), Allow),
        (Call::tool("mcp__on__drop", &none), Deny),
        (Call::tool("mcp__off__get", &none), Deny),
    ] {
        assert_eq!(access.decide(call).answer(), answer, "{call:?}");
    }
    assert_eq!(access.allows(Part::RuntimeMethods, "acme/crm/get"), Some(true));
    assert_eq!(access.allows(Part::RuntimeMethods, "acme/crm/put"), Some(false));
}

#[test]
fn a_server_is_off_however_that_is_written() {
    let settings = |settings: Value| json!({"claudeJsonConfig": settings.to_string()});
    for fields in [
        json!({"mcpServersConfig": {"my.db": {"command": "x", "disabled": true}}}),
        json!({"mcpServersConfig": {"my.db": {"command": "x", "disabledTools": ["drop.all"]}}}),
        settings(json!({"mcpServers": {"my.db": {"command": "x", "disabled": true}}})),
        settings(json!({"disabledMcpjsonServers": ["my.db"]})),
        settings(json!({"deniedMcpServers": [{"serverName": "my.db"}]})),
    ] {
        let access = agent(fields.clone()).access().unwrap();
        for name in ["mcp__my.db__drop.all", "mcp__my_db__drop_all"] {
            assert_eq!(
                (tool(&access, name, json!({})), access.allows(Part::Tools, name)),
                (Deny, Some(false)),
                "{fields}"
            );
        }
        assert_eq!(tool(&access, "mcp__other__drop_all", json!({})), Allow);
    }
}

#[test]
fn allows_takes_a_line_and_a_path_for_what_they_are() {
    let access = listing(&["Bash(git log:*)"]);
    let chained = if cfg!(feature = "calls") { Some(false) } else { None };
    assert_eq!(access.allows(Part::Tools, "Bash(git log && touch x)"), chained);
    assert_eq!(access.allows(Part::Tools, "Bash(git log -3)"), Some(true));
    for rule in ["Read(.env)", "Read(./.env)", "Read(/.env)"] {
        let access = under(json!({"permissions": {"deny": [rule]}}));
        for asked in ["Read(.env)", "Read(./.env)", "Read(a/.././.env)"] {
            assert_eq!(access.allows(Part::Tools, asked), Some(false), "{rule} {asked}");
        }
        assert_eq!(access.allows(Part::Tools, "Read(.envrc)"), Some(true));
        assert_eq!(access.allows(Part::Tools, "Read(../a/.env)"), None);
    }
}

#[test]
fn neither_a_call_nor_its_decision_shows_a_secret() {
    let input = json!({"command": "mysql --password=hunter2"});
    let call = Call::tool("Bash", &input);
    let decision = listing(&["Bash(mysql --password=hunter2)"]).decide(call);
    assert!(decision.is_allowed());
    let shown = format!("{call:?} {decision} {decision:?} {}", json!(decision));
    assert!(!shown.contains("hunter2"), "{shown}");
}

#[test]
fn an_access_is_shared_without_being_copied() {
    fn shareable<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    shareable::<Access>();
    shareable::<Team>();
    let access = listing(&["Read"]);
    assert_eq!(allocation_counter::measure(|| drop(access.clone())).count_total, 0);
}

/// A gate or a ceiling is worth nothing if a call that it let through is then decided more freely.
#[test]
fn no_call_gains_under_a_review_that_passes() {
    const RULES: [&str; 14] = [
        "Bash",
        "Bash(git:*)",
        "Bash(git push:*)",
        "Bash(git push)",
        "Bash(git push && make)",
        "Bash(* push)",
        "Bash(make)",
        "Read",
        "Read(src/**)",
        "Read(.env)",
        "Edit(src/**)",
        "Edit",
        "WebSearch",
        "crm_get",
    ];
    let mut calls = vec![("WebSearch", json!({})), ("crm_get", json!({}))];
    for line in ["git push", "git push -f", "git push && make", "make", "hg push"] {
        calls.push(("Bash", json!({"command": line})));
    }
    for path in ["src/a", ".env", "src/.env", "b"] {
        calls.extend(["Read", "Edit"].map(|tool| (tool, json!({"file_path": path}))));
    }
    let mut rng = fastrand::Rng::with_seed(29);
    let mut accesses = Vec::new();
    for _ in 0..90 {
        let mut rules = |most: usize| {
            let count = rng.usize(..=most);
            json!(rng.choose_multiple(RULES, count))
        };
        let (tools, permissions) =
            (rules(4), json!({"allow": rules(2), "ask": rules(1), "deny": rules(1)}));
        let mut fields = json!({});
        if rng.usize(..4) > 0 {
            fields["enabledTools"] = tools;
        }
        if rng.bool() {
            fields["claudeJsonConfig"] = json!({"permissions": permissions}).to_string().into();
        }
        let access = agent(fields).access().unwrap();
        let answers =
            Vec::from_iter(calls.iter().map(|(name, input)| tool(&access, name, input.clone())));
        accesses.push((access, answers));
    }
    let mut passed = 0;
    for (old, before) in &accesses {
        for (new, after) in accesses.iter().filter(|(new, _)| old.review(new).passes()) {
            passed += 1;
            for ((call, before), after) in calls.iter().zip(before).zip(after) {
                let is_gain = matches!((before, after), (Deny, Ask | Allow) | (Ask, Allow));
                assert!(!is_gain, "{call:?} goes from {before} to {after}:\n{old}\n{new}");
            }
        }
    }
    assert!(passed > 500, "{passed}");
}

#[cfg(feature = "agentcore")]
#[test]
fn a_harness_is_decided_by_its_list_and_its_declared_tools() {
    let harness = |allowed: &[&str]| {
        let arn = "arn:aws:bedrock-agentcore:us-east-1:123456789012:gateway/g-abcdefghij";
        let harness = agent_definition::agentcore::Harness::from_value(json!({
            "name": "h",
            "model": {"provider": "bedrock", "modelId": "m"},
            "allowedTools": allowed,
            "tools": [
                {"type": "remote_mcp", "name": "git", "config": {"remoteMcp": {"url": "https://example.com"}}},
                {"type": "agentcore_gateway", "name": "gate", "config": {"agentCoreGateway": {"gatewayArn": arn}}},
            ],
        }));
        harness.unwrap().access().unwrap()
    };
    let answers = |allowed| {
        ["shell", "git", "@git/log", "@gate/x", "other"]
            .map(|it| tool(&harness(allowed), it, json!({})))
    };
    assert_eq!(answers(&[]), [Allow, Allow, Allow, Unknown, Unknown]);
    assert_eq!(answers(&["@builtin"]), [Allow, Deny, Deny, Deny, Unknown]);
    assert_eq!(answers(&["@git/log"]), [Deny, Deny, Allow, Deny, Deny]);
    assert_eq!(harness(&[]).decide(Call::runtime_method("a", "b")).answer(), Deny);
}

#[cfg(feature = "openclaw")]
#[test]
fn openclaw_is_decided_by_its_layers_and_what_else_bears_on_the_tool() {
    let main = |config: Value| {
        let config = agent_definition::openclaw::Config::from_json(&config.to_string()).unwrap();
        config.access().unwrap().agents().next().unwrap().clone()
    };
    let exec = |policy: Value| json!({"tools": {"exec": policy}});
    for (config, answer) in [
        (json!({}), Allow),
        (json!({"plugins": {"entries": {"x": {"enabled": true}}}}), Allow),
        (json!({"tools": {"deny": ["group:runtime"]}}), Deny),
        (json!({"tools": {"profile": "messaging"}}), Deny),
        (json!({"tools": {"deny": ["${OFF}"]}}), Unknown),
        (json!({"tools": {"toolsBySender": {"id:1": {"deny": ["exec"]}}}}), Unknown),
        (json!({"tools": {"byProvider": {"openai": {"deny": ["exec"]}}}}), Unknown),
        (exec(json!({"security": "deny"})), Deny),
        (exec(json!({"ask": "always"})), Ask),
        (exec(json!({"security": "allowlist"})), Unknown),
        (exec(json!({"host": "sandbox"})), Deny),
    ] {
        let access = main(config.clone());
        assert_eq!(tool(&access, "bash", json!({"command": "ls"})), answer, "{config}");
        if answer == Allow {
            assert_eq!(access.allows(Part::Tools, "exec"), Some(true), "{config}");
        }
    }
    let unpatched = main(exec(json!({"applyPatch": {"enabled": false}})));
    assert_eq!(tool(&unpatched, "apply_patch", json!({})), Deny);
    let filtered = main(
        json!({"mcp": {"servers": {"db": {"command": "x", "toolFilter": {"exclude": ["drop"]}}}}}),
    );
    assert_eq!(tool(&filtered, "db__drop", json!({})), Unknown);
    let confined = main(json!({"tools": {"fs": {"workspaceOnly": true}}}));
    let answers = ["a.md", "/etc/passwd", "a/../../b"]
        .map(|path| tool(&confined, "read", json!({"path": path})));
    assert_eq!(answers, [Allow, Unknown, Unknown]);

    let starts = |entry: Value| {
        let access = main(
            json!({"agents": {"list": [crate::patched(&json!({"id": "a", "default": true}), &entry), {"id": "b"}]}}),
        );
        ["a", "b"].map(|id| access.decide(Call::SubAgent(id)).answer())
    };
    assert_eq!(starts(json!({})), [Allow, Deny]);
    assert_eq!(starts(json!({"subagents": {"allowAgents": ["b"]}})), [Deny, Allow]);
    assert_eq!(
        starts(json!({"subagents": {"allowAgents": ["*"]}, "tools": {"deny": ["sessions_spawn"]}})),
        [Deny; 2]
    );
}

#[cfg(feature = "zhin")]
#[test]
fn zhin_is_decided_by_its_lists() {
    let manifest = agent_definition::zhin::Manifest::from_value(json!({
        "name": "a", "version": "1.0.0", "description": "d",
        "trigger_rules": {"file_patterns": [], "keywords": []},
        "entry_points": ["system.md", "boundaries.md", "conventions.md"],
        "tools": ["read_file", "write_file", "bash"], "disallowed_tools": ["write_file"], "skills": ["s"],
    }));
    let access = manifest.unwrap().access().unwrap();
    let answers = ["read_file", "write_file", "grep", "bash", "agent__b__x"]
        .map(|it| tool(&access, it, json!({})));
    assert_eq!(answers, [Allow, Deny, Deny, Unknown, Deny]);
    assert_eq!(["s", "t"].map(|name| access.decide(Call::Skill(name)).answer()), [Allow, Deny]);
}

#[cfg(feature = "claude")]
#[test]
fn a_subagent_is_decided_by_its_project_and_never_allowed_without_it() {
    use agent_definition::claude::{Project, Workspace};

    let folder = tempfile::tempdir().unwrap();
    crate::common::write_files(
        folder.path(),
        &[
            (
                ".claude/settings.json",
                r#"{"permissions": {"allow": ["Bash(make)"], "deny": ["Bash(rm:*)"]}}"#,
            ),
            (
                ".claude/agents/runner.md",
                "---\nname: runner\ndescription: d\ntools: Bash\n---\nRun.",
            ),
            (
                ".claude/agents/reader.md",
                "---\nname: reader\ndescription: d\ntools: Read\n---\nRead.",
            ),
        ],
    );
    let answers =
        |team: &Team, name| ["make", "rm x", "npm i"].map(|it| run(team.agent(name).unwrap(), it));
    let team = Project::from_path(&folder).unwrap().access().unwrap();
    assert_eq!(answers(&team, "(main)"), [Allow, Deny, Ask]);
    assert_eq!(answers(&team, "runner"), [Allow, Deny, Ask]);
    assert_eq!(answers(&team, "reader"), [Deny; 3]);
    assert_eq!(team.agent("(main)").unwrap().decide(Call::SubAgent("reader")).answer(), Allow);

    let alone =
        Workspace::discover([folder.path().join(".claude/agents")]).unwrap().access().unwrap();
    assert_eq!([answers(&alone, "runner"), answers(&alone, "reader")], [[Unknown; 3], [Deny; 3]]);
}
