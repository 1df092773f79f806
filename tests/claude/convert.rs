use agent_definition::bundle::Bundle;
use agent_definition::claude::{Subagent, Workspace};
use agent_definition::convert::{Converted, Converter, Options, TeamConverter};
use agent_definition::{AgentDefinition, Error};
use serde_json::{Value, json};

use crate::common::{summary, write_files};
use crate::{agent, text};

fn to_definition(lines: &str) -> Result<Converted<AgentDefinition>, Error> {
    Converter::from_claude(&agent(lines))?.to_definition(&Options::new())
}

fn to_claude(mut fields: Value, options: &Options) -> Result<Converted<Subagent>, Error> {
    (fields["configName"], fields["description"]) = ("a".into(), "d".into());
    Converter::from_definition(&AgentDefinition::from_value(fields)?).to_claude(options)
}

#[test]
fn a_list_is_carried_as_claude_code_reads_it() {
    for (lines, tools) in [
        ("", Value::Null),
        ("tools:", json!([])),
        ("tools: Read, *", Value::Null),
        ("tools: Read Write\ndisallowedTools: Write(x)", json!(["Read"])),
        ("tools: Read, Bash(git:*), Workflow\nmemory: user\ncategory: x", json!(["Read"])),
        ("tools: Read\nmcpServers: [{s: {command: x}}]", json!(["Read", "mcp__s"])),
    ] {
        assert_eq!(
            to_definition(lines).unwrap().value.to_value()["enabledTools"],
            tools,
            "{lines}"
        );
    }
}

#[test]
fn a_restriction_that_has_no_place_is_refused() {
    for (lines, pointer) in [
        ("disallowedTools: Write", "/disallowedTools"),
        ("tools: mcp__s\ndisallowedTools: mcp__s__b", "/disallowedTools"),
        ("permissionMode: plan", "/permissionMode"),
        ("isolation: worktree", "/isolation"),
        ("background: true", "/background"),
        ("hooks: {PreToolUse: [{hooks: [{type: command, command: x}]}]}", "/hooks"),
        ("allowed-tools: Read", "/allowed-tools"),
    ] {
        let problems = summary(to_definition(lines).unwrap_err().problems());
        assert!(problems[0].starts_with(&format!("widens-access {pointer}")), "{problems:?}");
    }
}

#[test]
fn a_definition_gains_no_agent_no_server_tool_and_no_whole_tool() {
    let server = json!({"s": {"command": "x", "env": {"K": "${K}"}}});
    for (fields, tools, denied) in [
        (json!({}), Value::Null, json!("Skill, Agent")),
        (json!({"enabledTools": ["Read", "Skill"]}), json!("Read"), Value::Null),
        (json!({"enabledTools": []}), json!([]), Value::Null),
        (
            json!({"enabledTools": ["Read", "Task", "Bash(git:*)", "a Bash", "*"]}),
            json!("Read"),
            Value::Null,
        ),
        (
            json!({"enabledTools": ["Read"], "mcpServersConfig": server}),
            json!("Read"),
            json!("mcp__s"),
        ),
        (
            json!({"claudeJsonConfig": r#"{"permissions": {"deny": ["Bash", "mcp__s"]}}"#}),
            Value::Null,
            json!("Bash, PowerShell, Monitor, mcp__s, Skill, Agent"),
        ),
    ] {
        let front =
            to_claude(fields, &Options::new()).unwrap().value.to_value()["frontmatter"].take();
        assert_eq!([&front["tools"], &front["disallowedTools"]], [&tools, &denied]);
    }
    for fields in [
        json!({"subAgents": [{"agentKey": "b"}]}),
        json!({"enabledTools": ["mcp__s__a"], "mcpServersConfig": server}),
    ] {
        assert_eq!(
            to_claude(fields, &Options::new()).unwrap_err().problems()[0].code(),
            "widens-access"
        );
    }
}

#[test]
fn a_folder_becomes_a_bundle_and_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    let helper =
        text("tools: Read\nmcpServers: [{s: {command: x}}]").replace("name: a", "name: My Helper");
    let files = [
        ("a.md", &*text("tools: Read, Agent(b, Explore)")),
        ("b.md", &text("tools: []").replace("name: a", "name: b")),
        ("c.md", &helper),
    ];
    write_files(&folder.path().join("in"), &files);
    let workspace = Workspace::discover([folder.path().join("in")]).unwrap();
    let team = TeamConverter::from_claude(&workspace).unwrap().to_bundle(&Options::new()).unwrap();
    assert_eq!(team.keys["My Helper"], "My-Helper");
    team.write_path(folder.path().join("bundle")).unwrap();
    let bundle = Bundle::from_path(folder.path().join("bundle")).unwrap();
    assert!(bundle.check().is_valid());
    assert_eq!(bundle.get("a").unwrap().to_value()["subAgents"], json!([{"agentKey": "b"}]));

    let converter = TeamConverter::from_bundle(&bundle).unwrap();
    assert!(converter.to_claude(&Options::new()).is_err());
    converter.to_claude(&Options::new().allow_wider(true)).unwrap().write_path(&folder).unwrap();
    let back = Workspace::discover([&folder]).unwrap();
    assert!(back.agent("a").unwrap().to_markdown().contains("Read, Agent(b)"));
    assert_eq!(
        back.agent("My-Helper").unwrap().frontmatter.mcp_servers,
        workspace.agents()[2].frontmatter.mcp_servers
    );
}

#[test]
fn a_name_never_leads_out_of_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let converted = to_claude(json!({}), &Options::new().key("../a")).unwrap();
    assert!(converted.write_path(folder.path().join("out")).is_err());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn nothing_is_written_beside_a_file_of_the_same_name() {
    let folder = tempfile::tempdir().unwrap();
    let agents = folder.path().join(".claude/agents");
    let team = TeamConverter::from(Converter::from_claude(&agent("")).unwrap())
        .to_claude(&Options::new())
        .unwrap();
    team.write_path(&agents).unwrap();
    team.replace_path(&folder).unwrap();
    std::fs::rename(agents.join("a.md"), agents.join("old.md")).unwrap();
    for result in [
        team.replace_path(&folder),
        to_claude(json!({}), &Options::new()).unwrap().write_path(&folder),
    ] {
        assert_eq!(result.unwrap_err().problems()[0].code(), "conflict");
    }
}

#[test]
fn only_a_header_keeps_its_variable() {
    for (server, is_lost) in [
        (json!({"command": "${A}"}), true),
        (json!({"command": "x", "args": ["${A}"]}), true),
        (json!({"command": "x", "env": {"A": "${A}"}}), true),
        (json!({"type": "http", "url": "https://example.com/${A}"}), true),
        (json!({"type": "http", "url": "https://example.com", "headers": {"A": "${A}"}}), false),
    ] {
        let converted = to_claude(json!({"mcpServersConfig": {"s": server}}), &Options::new());
        let losses = converted.unwrap().losses;
        let is_said = losses.iter().any(|loss| loss.to_string().contains("for plain text"));
        assert_eq!(is_said, is_lost, "{server}");
    }
}

#[test]
#[cfg(feature = "agentcore")]
fn plain_text_that_becomes_a_variable_is_a_loss() {
    let remote = json!({"url": "https://example.com", "headers": {"A": "${HOME}"}});
    let harness = agent_definition::agentcore::Harness::from_value(json!({
        "name": "a",
        "model": {"provider": "bedrock", "modelId": "m"},
        "tools": [{"type": "remote_mcp", "name": "s", "config": {"remoteMcp": remote}}],
    }));
    let options = Options::new().description("d").allow_wider(true);
    let converted =
        Converter::from_harness(&harness.unwrap()).unwrap().to_claude(&options).unwrap();
    assert!(converted.losses.iter().any(|loss| loss.to_string().contains("for a variable")));
}

#[test]
#[cfg(feature = "openclaw")]
fn an_openclaw_agent_gains_no_skill_and_no_schedule() {
    use agent_definition::access::Part;
    use agent_definition::openclaw::{Config, Environment};

    let allows = |entry: Value, tool| {
        let config = Config::from_value(json!({"agents": {"entries": {"a": entry}}})).unwrap();
        let roster = config.resolve(&Environment::new("/nowhere", "/"));
        let converter = Converter::from_openclaw(&config, &roster.agents()[0], []).unwrap();
        let converted = converter.to_claude(&Options::new().description("d").allow_wider(true));
        converted.unwrap().value.access().unwrap().allows(Part::Tools, tool)
    };
    assert_eq!(allows(json!({}), "Skill"), Some(true));
    assert_eq!(allows(json!({"skills": ["b"]}), "Skill"), Some(false));
    assert_eq!(allows(json!({}), "CronCreate"), Some(true));
    assert_eq!(allows(json!({"tools": {"deny": ["cron"]}}), "CronCreate"), Some(false));
}
