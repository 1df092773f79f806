//! A multi-tenant runner in small: it admits an agent under a ceiling, launches it, and answers its calls.
//!
//! `cargo run --example runner --features calls` plays one tenant through.

use std::collections::HashMap;

use agent_definition::access::{Access, Call, Ceiling, Part};
use agent_definition::{AgentDefinition, Error, Launch, Limits, ProblemDetails};
use serde_json::json;

pub(crate) const AGENT: &str = r#"{
  "configName": "historian",
  "modelName": "qwen-max",
  "timeoutSeconds": 300,
  "systemPrompt": "Explain the history of this repository.",
  "enabledTools": ["Read(docs/**)", "Bash(git log:*)"],
  "runtimeMethods": {"mode": "selected", "methods": [{"service": "acme/crm", "method": "lookup"}]},
  "skills": [{"skillKey": "changelog", "semanticVersion": "1.0.0"}],
  "mcpServersConfig": {"issues": {"type": "http", "url": "https://issues.example.com/${TENANT}"}},
  "environmentVariables": {"RETRIES": 3}
}"#;

/// An agent that has been admitted. Its `access` is cheap to clone into each task that needs it.
pub(crate) struct Session {
    pub(crate) launch: Launch,
    pub(crate) access: Access,
}

pub(crate) fn ceiling() -> Result<Ceiling, Error> {
    let template = AgentDefinition::builder("ceiling")
        .enabled_tools(["Read", "Bash(git log:*)", "Bash(git show:*)"])
        .runtime_method("acme/crm", "lookup")
        .mcp_servers_config(r#"{"issues": {"url": "https://issues.example.com/${TENANT}"}}"#)
        .build()?;
    // Tenants bring their own skills and environment.
    Ok(template
        .to_ceiling()?
        .any(Part::Skills)
        .any(Part::Credentials)
        .models(["qwen-*"])
        .max_timeout_seconds(600)
        .max_pricing_coefficient(1.0))
}

/// The error is the body of the answer to the tenant, with places in the text that they sent.
pub(crate) fn start(
    ceiling: &Ceiling,
    tenant: &str,
    text: &str,
) -> Result<Session, Box<ProblemDetails>> {
    let refuse = |error: Error| Box::new(agent_definition::Report::from(error).locate(text).into());
    let agent = AgentDefinition::from_json(text).map_err(refuse)?;
    let access = agent.access().map_err(refuse)?;
    if let Some(refusal) = ceiling.review(&access).to_refusal(text) {
        return Err(Box::new(refusal));
    }
    // Only this tenant's variables, and never the process's own.
    let variables = HashMap::from([("TENANT", tenant.to_owned())]);
    let launch = agent.launch(|name| variables.get(name).cloned()).map_err(refuse)?;
    Ok(Session { launch, access: access.in_folder(format!("/srv/{tenant}")) })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // These hold for every thread and task from here on.
    let mut limits = Limits::default();
    (limits.bytes, limits.values) = (256 << 10, 10_000);
    limits.set_for_process()?;

    let ceiling = ceiling()?;
    if let Err(refusal) = start(&ceiling, "acme", &AGENT.replace("git log", "git")) {
        println!("refused: {}", serde_json::to_string_pretty(&refusal)?);
    }
    let Session { launch, access } =
        start(&ceiling, "acme", AGENT).map_err(|it| it.report.to_string())?;
    println!("launching: {launch:#?}");
    for call in [
        Call::tool("Bash", &json!({"command": "git log -3"})),
        Call::tool("Bash", &json!({"command": "git log && touch x"})),
        Call::tool("Read", &json!({"file_path": "/srv/acme/docs/../.env"})),
        Call::runtime_method("acme/crm", "lookup"),
        Call::Skill("changelog"),
    ] {
        match access.decide(call).ensure_allowed() {
            Ok(()) => println!("running {call:?}"),
            Err(decision) => println!("not running {call:?}: {decision}"),
        }
    }
    Ok(())
}
