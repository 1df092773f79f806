//! An axum service that takes, stores and returns definitions, driven without a socket.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use agent_definition::{AgentDefinition, RuntimeMethodScope};
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Path, State};
use axum::http::{Request, StatusCode};
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};
use tower::ServiceExt;

struct Store {
    grant: RuntimeMethodScope,
    agents: Mutex<HashMap<String, AgentDefinition>>,
}

async fn put_agent(
    State(store): State<Arc<Store>>,
    Path(key): Path<String>,
    body: Bytes,
) -> (StatusCode, Json<Value>) {
    match AgentDefinition::from_slice(&body) {
        Ok(mut agent) => {
            agent.runtime_methods = agent.runtime_methods().intersection(&store.grant).into();
            let answer = json!({ "warnings": agent.warnings().problems() });
            store.agents.lock().unwrap().insert(key, agent);
            (StatusCode::OK, Json(answer))
        }
        Err(error) => (StatusCode::UNPROCESSABLE_ENTITY, Json(json!(error))),
    }
}

async fn get_agent(
    State(store): State<Arc<Store>>,
    Path(key): Path<String>,
) -> Result<Json<AgentDefinition>, StatusCode> {
    store.agents.lock().unwrap().get(&key).cloned().map(Json).ok_or(StatusCode::NOT_FOUND)
}

async fn call(app: &Router, method: &str, body: &str) -> (u16, Value) {
    let request = Request::builder().method(method).uri("/agents/support");
    let request = request.body(Body::from(body.to_owned())).unwrap();
    let response = app.clone().oneshot(request).await.unwrap();
    let status = response.status().as_u16();
    let bytes = to_bytes(response.into_body(), usize::MAX).await.unwrap();
    (status, serde_json::from_slice(&bytes).unwrap_or_default())
}

async fn exercise(app: Router) {
    // Every fault comes back at once, and nothing is stored.
    let bad = r#"{"configName": "Support", "model_name": "m", "timeoutSeconds": 0}"#;
    let (status, answer) = call(&app, "PUT", bad).await;
    assert_eq!(status, 422);
    assert_eq!(answer["problems"][0]["code"], "unknown-key");
    assert_eq!(answer["problems"][0]["help"], "did you mean `modelName`?");
    assert_eq!(answer["problems"][1]["pointer"], "/timeoutSeconds");
    assert_eq!(answer["problems"][1]["column"], 64);
    assert_eq!(call(&app, "PUT", "{").await.1["problems"][0]["code"], "syntax");
    assert_eq!(call(&app, "GET", "").await.0, 404);

    // No `runtimeMethods` asks for all of them, which leaves the grant. The null is kept.
    assert_eq!(call(&app, "PUT", r#"{"configName": "客服", "modelName": null}"#).await.0, 200);
    let granted = json!({"mode": "selected", "methods": [{"service": "crm", "method": "lookup"}]});
    let stored = json!({"configName": "客服", "modelName": null, "runtimeMethods": granted});
    assert_eq!(call(&app, "GET", "").await, (200, stored));

    // A selection outside the grant leaves none, and a warning does not quote a secret.
    let builder = AgentDefinition::builder("Support").runtime_method("crm", "delete");
    let agent = builder.env("API_KEY", "sk-123").build().unwrap();
    let (status, answer) = call(&app, "PUT", &agent.to_json()).await;
    assert_eq!(status, 200);
    assert_eq!(answer["warnings"][0]["code"], "literal-secret");
    assert!(!answer.to_string().contains("sk-123"));
    assert_eq!(call(&app, "GET", "").await.1["runtimeMethods"], json!({"mode": "none"}));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grant = RuntimeMethodScope::selected([("crm", "lookup")])?;
    let store = Arc::new(Store { grant, agents: Mutex::default() });
    let app = Router::new().route("/agents/{key}", get(get_agent).put(put_agent)).with_state(store);
    tokio::runtime::Builder::new_current_thread().build()?.block_on(exercise(app));
    Ok(())
}
