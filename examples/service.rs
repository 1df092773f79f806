//! A service's handler: takes a definition inside its own request type, and answers a bad one
//! with the problems as JSON.

use agent_definition::{AgentDefinition, Checked, Pointer, Report};
use serde_json::{Value, json};

#[derive(serde::Deserialize)]
struct CreateAgent {
    key: String,
    definition: Checked<AgentDefinition>,
}

fn create(body: &str) -> (u16, Value) {
    let request: CreateAgent = match serde_json::from_str(body) {
        Ok(request) => request,
        Err(error) => return (400, json!({ "error": error.to_string() })),
    };
    match request.definition.into_result() {
        Ok(definition) => (201, json!({ "key": request.key, "definition": definition })),
        Err(error) => {
            let report = Report::from(error).prefixed(&Pointer::root().join("definition"));
            (422, json!(report.locate(body)))
        }
    }
}

fn main() {
    for body in [
        r#"{"key": "support", "definition": {"configName": "Support"}}"#,
        r#"{"key": "support", "definition": {"configName": "Support", "model_name": "m", "timeoutSeconds": "600"}}"#,
    ] {
        let (status, answer) = create(body);
        println!("{status} {answer:#}");
    }
}
