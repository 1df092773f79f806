//! The common jobs of each format, by its constructors and editing helpers.

use agent_definition::format::Document;
use agent_definition::{AgentDefinition, Code};
use serde_json::json;

#[test]
fn a_tool_is_added_to_a_list_and_never_starts_one() {
    let mut limited = AgentDefinition::builder("a").enabled_tools(["Read"]).build().unwrap();
    assert_eq!(["Bash", "Bash"].map(|it| limited.allow_tool(it).unwrap()), [true, false]);
    assert_eq!(limited.to_value()["enabledTools"], json!(["Read", "Bash"]));
    limited.claude_json_config =
        agent_definition::Secret::from(r#"{"permissions": {"deny": ["Edit"]}}"#).into();
    assert!(
        ["", "Grep, Glob", "Edit", "Edit(a/**)"]
            .iter()
            .all(|name| limited.allow_tool(name).is_err())
    );
    let mut open = AgentDefinition::builder("a").build().unwrap();
    assert!(!open.allow_tool("Bash").unwrap() && open.enabled_tools.is_absent());
    assert!(
        AgentDefinition::builder("a")
            .parent_agent_key("p")
            .build()
            .unwrap()
            .allow_tool("Bash")
            .is_err()
    );
}

fn checks_alike<T: Document>(document: &T, faulty: &str) {
    assert_eq!(document.check().to_string(), "");
    assert_eq!(T::check_text(&document.to_text()).to_string(), "");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("some.file");
    assert_eq!(T::check_path(&path).problems()[0].code(), Code::IO);
    std::fs::write(&path, faulty).unwrap();
    let (of_text, of_path) = (T::check_text(faulty), T::check_path(&path));
    assert!(!of_text.is_valid(), "{faulty}");
    assert_eq!(
        crate::common::summary(of_text.problems()),
        crate::common::summary(of_path.problems())
    );
}

#[test]
fn every_document_is_checked_by_the_same_three_names() {
    checks_alike(&AgentDefinition::builder("a").build().unwrap(), "{}");
    checks_alike(&agent_definition::openclaw::Config::new(), "{agents: 1}");
    checks_alike(&agent_definition::claude::Settings::new(), r#"{"permissions": 1}"#);
}

#[test]
fn a_harness_gets_a_remote_server_and_a_project_a_runtime_and_a_gateway() {
    use agent_definition::agentcore::gateway::{Gateway, GatewayTarget};
    use agent_definition::agentcore::harness::Tool;
    use agent_definition::agentcore::{Harness, Project, Runtime};

    let mut harness = Harness::on_bedrock("Desk", "m").unwrap();
    harness.allowed_tools = Some(vec!["none".parse().unwrap()]);
    let tool = Tool::remote_mcp("crm", "https://example.com/mcp", &[("X-Team", "desk")]).unwrap();
    harness.add_tool(tool.clone()).unwrap();
    assert_eq!(harness.add_tool(tool).unwrap_err().problems()[0].code(), Code::DUPLICATE_ITEM);
    for name in ["shell", "file_operations", "builtin"] {
        assert!(
            harness.add_tool(Tool::remote_mcp(name, "https://example.com", &[]).unwrap()).is_err()
        );
    }
    let server =
        json!({"remoteMcp": {"url": "https://example.com/mcp", "headers": {"X-Team": "desk"}}});
    assert_eq!(
        harness.to_value()["tools"],
        json!([{"type": "remote_mcp", "name": "crm", "config": server}])
    );
    assert_eq!(harness.to_value()["allowedTools"], json!(["none", "crm"]));
    checks_alike(&harness, "{}");

    let mut project = Project::named("Shop").unwrap();
    project.runtimes_mut().extend([
        Runtime::python("Orders", "app/o").unwrap(),
        Runtime::container("Stock", "app/s").unwrap(),
    ]);
    let target = GatewayTarget::remote_mcp("crm", "https://example.com/mcp").unwrap();
    project.gateways_mut().push(Gateway::with_iam("tools", [target]).unwrap());
    project.runtime_mut("Stock").unwrap().description = Some("d".parse().unwrap());
    assert_eq!(project.gateway_mut("tools").unwrap().authorizer_type().as_str(), "AWS_IAM");
    assert_eq!(project.to_value()["runtimes"][1]["description"], "d");
    checks_alike(&project, "{}");
}

#[test]
fn a_zhin_package_gains_a_file_and_loses_only_what_was_taken_out() {
    use agent_definition::zhin::{Manifest, Package};

    let manifest = Manifest::named("A", "1.0.0", "d").unwrap();
    checks_alike(&manifest, "{}");
    let prompts = ["system.md", "boundaries.md", "conventions.md"].map(|name| (name, "Text."));
    let bare = Package::new("a".parse().unwrap(), manifest, prompts).unwrap();
    let skill = "---\nname: s\ndescription: d\n---\nHelp.\n".parse().unwrap();
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("a");
    let full = bare.clone().with_skill("s".parse().unwrap(), skill).unwrap();
    full.with_file("tone.md", "Be kind.").unwrap().write_path(&folder).unwrap();

    let read = || Package::from_path(&folder).unwrap();
    let as_typed = [
        ("agent.json", read().manifest().to_json()),
        ("skills/s/SKILL.md", "---\n# Ours.\ndescription:   d\n---\nHelp.".to_owned()),
    ];
    as_typed.iter().for_each(|(path, text)| std::fs::write(folder.join(path), text).unwrap());
    read().with_file("knowledge/faq.md", "Facts.").unwrap().replace_path(&folder).unwrap();
    assert!(as_typed.iter().all(|(path, text)| crate::common::read(folder.join(path)) == *text));
    let whole = read();
    assert_eq!(
        [whole.skills().len(), whole.entry_files().len(), whole.knowledge().len()],
        [1, 4, 1]
    );

    let rebuilt =
        bare.clone().with_file("tone.md", "x").unwrap().with_file("knowledge/faq.md", "x").unwrap();
    let error = rebuilt.replace_path(&folder).unwrap_err();
    assert!(error.problems()[0].file().unwrap().ends_with("skills/s/SKILL.md"), "{error}");
    assert_eq!(read(), whole);

    assert!(read().without_file("system.md").is_err() && read().without_skill("t").is_err());
    let emptied = read().without_skill("s").unwrap().without_file("tone.md").unwrap();
    emptied.without_file("knowledge/faq.md").unwrap().replace_path(&folder).unwrap();
    assert_eq!(read(), bare);
}

#[test]
fn an_openclaw_agent_is_found_and_added_in_either_roster_and_takes_nobodys_messages() {
    use agent_definition::openclaw::{Agent, Config, Environment};

    for (text, default) in [
        ("{}", "main"),
        ("{agents: {entries: {Desk: {}}}}", "desk"),
        ("{agents: {list: [{id: 'desk'}]}}", "desk"),
    ] {
        let mut config = Config::from_json(text).unwrap();
        for id in ["one", "two"] {
            config.add_agent(id.parse().unwrap(), Agent::new()).unwrap();
        }
        assert!(config.add_agent("one".parse().unwrap(), Agent::new()).is_err());
        let mut rival = Agent::new();
        rival.default = Some(true);
        assert!(config.add_agent("three".parse().unwrap(), rival).is_err());
        assert!(config.agent("客服").is_none() && config.agent_mut("").is_none());
        config.agent_mut("TWO").unwrap().name = Some("Two".to_owned());
        assert_eq!(config.agent("two").unwrap().name.as_deref(), Some("Two"));
        config.validate().unwrap();
        let roster = config.resolve(&Environment::new("/home/a", "/"));
        assert_eq!(
            (roster.agents().len(), roster.default_agent().unwrap().id().as_str()),
            (3, default),
            "{text}"
        );
    }
    let mut included = Config::from_json("{agents: {$include: 'agents.json'}}").unwrap();
    assert!(included.add_agent("one".parse().unwrap(), Agent::new()).is_err());
}

#[test]
fn a_subagents_list_gains_a_tool_in_the_form_that_it_has() {
    use agent_definition::claude::Subagent;

    let text = |settings: &str| format!("---\nname: a\ndescription: d\n{settings}\n---\nHelp.\n");
    for (before, after) in [
        ("tools: Read, Grep # why", "tools: Read, Grep, Bash # why"),
        ("tools:\n  - Read", "tools:\n  - Read\n  - Bash"),
        ("tools: Bash", "tools: Bash"),
        ("model: opus", "model: opus"),
    ] {
        let mut agent = Subagent::from_markdown(&text(before)).unwrap();
        assert_eq!(agent.allow_tool("Bash").unwrap(), before != after);
        assert_eq!(agent.to_markdown(), text(after));
    }
    let mut agent =
        Subagent::from_markdown(&text("tools: Read\ndisallowedTools: Bash, mcp__x")).unwrap();
    assert!(
        ["Bash", "mcp__x__y", "Edit, Write", "*", ""]
            .iter()
            .all(|name| agent.allow_tool(name).is_err())
    );
}
