//! `schema`, `resolve` and `diff`.

use serde_json::json;

use crate::{Sandbox, VALID};

#[test]
fn schemas() {
    let sandbox = Sandbox::with(&[]);
    assert_eq!(sandbox.run("schema").json(), agent_definition::schema().to_value());
    for (format, key) in [
        ("agentcore", "runtimes"),
        ("harness", "model"),
        ("zhin", "entry_points"),
        ("skill", "always"),
        ("openclaw", "agents"),
    ] {
        let schema = sandbox.run(&format!("schema --format {format}")).exits(0).json();
        assert!(
            schema["properties"].get(key).is_some() && jsonschema::meta::is_valid(&schema),
            "{format}"
        );
    }
}

#[test]
fn resolves_a_definition_in_its_folder() {
    let sandbox = Sandbox::with(&[
        ("a.json", r#"{"configName": "a", "parentAgentKey": "b"}"#),
        ("b.json", "{}"),
    ]);
    let resolved = sandbox.run("resolve @examples/agents support").exits(0).json();
    assert_eq!(resolved["sources"]["systemPrompt"], json!(["base", "support"]));
    assert_eq!(sandbox.run("resolve @examples/agents/support.json").json(), resolved);
    assert_eq!(sandbox.run("resolve --output json @examples/agents").json()["support"], resolved);
    sandbox.run("resolve a.json").exits(1).says("missing key `configName`");
}

#[test]
fn resolves_zhin() {
    let sandbox = Sandbox::with(&[]);
    let agent = sandbox
        .run("resolve @tests/data/zhin/workspace reviewer --skill changelog")
        .exits(0)
        .json();
    assert_eq!(agent["budget"]["iterations"], 10);
    assert_eq!(
        agent["tools"][2],
        json!({"name": "skill__changelog__git-log", "reason": "skill", "skill": "changelog"})
    );
    assert_eq!(
        sandbox.run("resolve @tests/data/zhin/workspace/agents/reviewer").json()["prompt"],
        agent["prompt"]
    );
    assert_eq!(
        sandbox.run("resolve @tests/data/zhin/workspace").json()["agents"][0]["id"],
        "reviewer"
    );
    sandbox.run("resolve @tests/data/zhin/workspace nobody").exits(2);
}

#[test]
fn resolves_openclaw() {
    let config = "{agents: {entries: {a: {tools: {$include: 'tools.json5'}}}}, gateway: {auth: {token: 'hunter2'}}}";
    let sandbox = Sandbox::with(&[("openclaw.json", config), ("tools.json5", "{deny: ['exec']}")]);
    let run = sandbox.run("resolve --format openclaw --output json openclaw.json").exits(0);
    assert!(!run.stdout.contains("hunter2"));
    assert_eq!(run.json()["defaultAgent"], "a");
    assert_eq!(
        run.json()["agents"][0]["workspace"],
        json!(sandbox.path(".openclaw").join("workspace"))
    );
    assert_eq!(sandbox.run("resolve openclaw.json --tool bash").json()["allowed"], false);
    sandbox
        .pipe("{agents: {entries: {a: {}, b: {}}}}", "resolve -")
        .exits(1)
        .says("no-default-agent");
}

#[test]
fn diffs() {
    let narrow = r#"{"configName": "a", "runtimeMethods": {"mode": "none"}, "environmentVariables": {"K": "hunter2"}}"#;
    let sandbox = Sandbox::with(&[("old.json", narrow), ("new.json", VALID), ("bad.json", "{}")]);
    assert_eq!(
        sandbox.run("diff old.json new.json").exits(1).stdout,
        "- /environmentVariables/K: <hidden> (widens access)\n~ /runtimeMethods: {\"mode\":\"none\"} -> {\"mode\":\"all\"} (widens access)\n"
    );
    let change =
        &sandbox.pipe(narrow, "diff --output json - new.json").exits(1).json()["changes"][1];
    assert_eq!(json!([change["pointer"], change["widens"]]), json!(["/runtimeMethods", true]));
    assert_eq!(
        sandbox.run("diff --output json new.json new.json").exits(0).stdout,
        "{\"changes\":[]}\n"
    );
    sandbox.run("diff bad.json new.json").exits(1).says("missing key");
    sandbox.run("diff bad.json missing.json").exits(2).says("missing key").says("cannot read");
}

#[test]
fn resolve_reads_the_file_that_is_named() {
    let sandbox = Sandbox::with(&[
        ("base.json", r#"{"configName": "base", "modelName": "m"}"#),
        ("support.json", r#"{"configName": "old"}"#),
        ("support.new", r#"{"configName": "new", "parentAgentKey": "base"}"#),
    ]);
    let resolved = sandbox.run("resolve support.new").exits(0).json();
    assert_eq!(resolved["definition"]["configName"], "new");
    assert_eq!(resolved["definition"]["modelName"], "m");
}

#[test]
fn a_zhin_package_does_not_stand_in_for_another_manifest() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("init --format zhin a").exits(0);
    let manifest = sandbox.path("agents/a/agent.json");
    std::fs::copy(&manifest, manifest.with_file_name("new.json")).unwrap();
    for command in ["resolve", "convert --to definition"] {
        sandbox.run(&format!("{command} agents/a/agent.json")).exits(0);
        sandbox.run(&format!("{command} agents/a/new.json")).exits(2).says("is agent.json");
    }
}

#[test]
fn the_tool_that_is_asked_about_is_one_tool() {
    let config = "{tools: {deny: ['exec']}}";
    Sandbox::with(&[]).pipe(config, "resolve - --tool group:runtime").exits(2).says("one tool");
}

#[test]
fn a_token_at_fault_is_not_shown() {
    let config = "{tools: {github: {profileId: 'ghp_canary0123456789canary'}}}";
    let run = Sandbox::with(&[]).pipe(config, "check -").exits(1);
    assert!(!run.stderr.contains("canary"), "{run:?}");
}

#[test]
fn a_schema_has_dialects() {
    let sandbox = Sandbox::with(&[]);
    let old = sandbox.run("schema --format zhin --dialect draft-07").exits(0).json();
    assert_eq!(old["$schema"], "http://json-schema.org/draft-07/schema#");
    let strict = sandbox.run("schema --dialect strict").exits(0).json();
    assert_eq!(strict["properties"]["environmentVariables"]["type"], "array");
    sandbox.run("schema --format zhin --dialect strict").exits(2).says("only a definition");
}

#[test]
fn resolves_the_subagents_of_a_session() {
    let agent = |name, tools| format!("---\nname: {name}\ndescription: d\ntools: {tools}\n---\n");
    let sandbox = Sandbox::with(&[
        ("app/.claude/agents/a.md", &agent("a", "Read")),
        // The sandbox is also the home folder.
        (".claude/agents/a.md", &agent("a", "Bash")),
        (".claude/agents/b.md", &agent("b", "Grep")),
    ]);
    let all = sandbox.run("resolve --output json app").exits(0).json();
    let tools = Vec::from_iter(all["agents"].as_array().unwrap().iter().map(|it| &it["tools"]));
    assert_eq!(json!(tools), json!([["Read"], ["Grep"]]));
    assert_eq!(sandbox.run("resolve app a --tool Bash").json()["allowed"], false);
    sandbox.run("resolve app nobody").exits(2).says("name one of the folder's subagents: a, b");
}

#[test]
fn resolve_and_access_agree_that_a_plugins_subagent_has_no_servers() {
    let text = "---\nname: a\ndescription: d\ntools: Read\nmcpServers: [{db: {command: c}}]\n---\n";
    let sandbox = Sandbox::with(&[
        ("plugin/.claude-plugin/plugin.json", r#"{"name": "p"}"#),
        ("plugin/agents/a.md", text),
        ("app/.claude/agents/a.md", text),
    ]);
    for (path, is_given) in [("plugin", false), ("plugin/agents/a.md", false), ("app", true)] {
        let resolved = sandbox.run(&format!("resolve {path} a --tool mcp__db__query")).json();
        let access = sandbox.run(&format!("access --output json {path}")).json();
        assert_eq!(resolved["allowed"], is_given, "{path}");
        assert_eq!(access.to_string().contains("mcp__db"), is_given, "{path}");
    }
}

#[test]
fn a_piped_skill_is_reviewed_with_its_byte_order_mark() {
    let skill = "---\nname: a\ndescription: d\nscopes: [private]\n---\nHelp.\n";
    let sandbox = Sandbox::with(&[("a/SKILL.md", skill)]);
    sandbox.pipe(skill, "review --format skill a/SKILL.md -").exits(0);
    sandbox.pipe(&format!("\u{feff}{skill}"), "review --format skill a/SKILL.md -").exits(1);
}

#[test]
fn a_question_that_does_not_fit_the_format_is_a_usage_error_whatever_the_file_holds() {
    let sandbox = Sandbox::with(&[("harness.json", "{"), ("b/a.json", "{}")]);
    sandbox.run("resolve harness.json").exits(2).says("`harness` inherits nothing");
    sandbox.run("resolve b/a.json --skill s").exits(2).says("--skill");
    sandbox.run("convert b --to claude").exits(2).says("add --all");
}
