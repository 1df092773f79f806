//! Admits a tenant's agent, launches it, and decides its calls from another thread.

use agent_definition::access::{Answer, Call, Part};
use agent_definition::{AgentDefinition, Code, Limits};
use serde_json::json;

const TENANT: &str = r#"{
  "configName": "helper", "timeoutSeconds": 60, "enabledTools": ["Bash(git log:*)"],
  "mcpServersConfig": {"crm": {"command": "crm", "args": ["${TOKEN}"]}}
}"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut limits = Limits::default();
    limits.bytes = 1 << 10;
    limits.set_for_process()?;
    assert!(AgentDefinition::from_json(&format!("{TENANT:2000}")).is_err());

    let agent = AgentDefinition::from_json(TENANT)?;
    let access = agent.access()?.in_folder("/srv/acme");
    let ceiling = AgentDefinition::builder("ceiling").build()?.to_ceiling()?;
    let refusal = ceiling.review(&access).to_refusal(TENANT).ok_or("a server was admitted")?;
    assert_eq!(refusal.report.problems()[0].code(), Code::ACCESS_WIDER);
    assert!(ceiling.any(Part::McpServers).max_timeout_seconds(60).review(&access).passes());

    let missing = agent.launch(|_| None).unwrap_err();
    assert_eq!(missing.problems()[0].code(), Code::MISSING_VARIABLE);
    assert!(agent.launch(|_| Some("t".to_owned()))?.mcp_servers.contains_key("crm"));

    let answers = std::thread::spawn(move || {
        ["git log | git log", "git log && touch x"]
            .map(|line| access.decide(Call::tool("Bash", &json!({"command": line}))).answer())
    });
    assert_eq!(answers.join().unwrap(), [Answer::Allow, Answer::Deny]);
    Ok(())
}
