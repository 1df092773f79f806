//! Builds a definition, and bounds its runtime methods by a grant.

use agent_definition::{AgentDefinition, Error, RuntimeMethodScope};

fn main() -> Result<(), Error> {
    let mut agent = AgentDefinition::builder("support")
        .model_name("qwen-max")
        .timeout_seconds(600)
        .skill("search", "1.2.0")
        .sub_agent(("refund-reviewer", "review_refund"))
        .env("RETRIES", 3)
        .runtime_method("crm", "lookup")
        .runtime_method("crm", "delete")
        .build()?;

    let grant = RuntimeMethodScope::selected([("crm", "lookup"), ("mail", "send")])?;
    agent.runtime_methods = agent.runtime_methods().intersection(&grant).into();

    println!("{}", agent.to_json_pretty());
    Ok(())
}
