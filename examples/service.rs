//! A registry of agents on axum, held in memory and without authentication.
//!
//! `cargo run --example service -- 127.0.0.1:3000` serves it. Without an address,
//! it prints its OpenAPI document. tests/services/registry.rs drives it as a client would.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use agent_definition::access::{Ceiling, Part};
use agent_definition::bundle::Bundle;
use agent_definition::format::{Document, MergePatch, Redacted};
use agent_definition::{
    AgentDefinition, Checked, Code, Error, Fix, Limits, Pointer, Problem, ProblemDetails, Report,
    ResourceKey,
};
use axum::extract::{Path, State};
use axum::http::header::{CONTENT_TYPE, ETAG, IF_MATCH, LOCATION};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

const TOO_SLOW: Code = Code::new("acme/too-slow");

const STALE: Code = Code::new("acme/stale");

struct Registry {
    ceiling: Ceiling,
    agents: Bundle,
    /// The revision of each agent, which is its ETag. A digest would not do: it covers the secrets,
    /// so a reader could test guesses at a weak one.
    revisions: HashMap<String, u128>,
    last_revision: u128,
}

type Shared = Arc<Mutex<Registry>>;

#[derive(serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewAgent {
    key: Checked<ResourceKey>,
    /// It may be a copy of what a GET gave, whose masks must not be stored.
    definition: Redacted<AgentDefinition>,
}

impl Registry {
    /// The company's rule, and the ceiling.
    fn admit(&self, agent: &AgentDefinition) -> Report {
        let mut report = Report::new();
        if agent.timeout_seconds.value().is_some_and(|seconds| seconds.get() > 600) {
            let problem = Problem::new(TOO_SLOW, "our agents run for ten minutes at most")
                .with_pointer(Pointer::root().join("timeoutSeconds"))
                .with_fix(Fix::set("lower it to 600", 600));
            report.push(problem);
        }
        report.merge(match agent.access() {
            Ok(access) => self.ceiling.review(&access).to_report(),
            Err(error) => error.into(),
        });
        report
    }

    fn get(&self, key: &str) -> Result<&AgentDefinition, Refusal> {
        self.agents
            .get(key)
            .ok_or_else(|| refusal(404, Code::UNKNOWN_REFERENCE, "there is no such agent"))
    }

    /// Replaces an agent, if the client has seen the one that is stored.
    fn update(
        &mut self,
        key: &str,
        headers: &HeaderMap,
        body: &str,
        change: impl FnOnce(&AgentDefinition) -> Result<AgentDefinition, Error>,
    ) -> Result<Response, Refusal> {
        let old = self.get(key)?;
        let current = self.etag(key);
        if headers.get(IF_MATCH).is_some_and(|seen| seen != "*" && *seen != current) {
            return Err(refusal(412, STALE, "the agent has changed since you read it"));
        }
        let new = change(old)?;
        let report = self.admit(&new);
        if !report.is_valid() {
            return Err(Refusal(Box::new(report.locate(body).into())));
        }
        self.store(key.parse()?, new)
    }

    /// Every write is a new revision, so that not even an unchanged ETag confirms a guess.
    fn store(&mut self, key: ResourceKey, agent: AgentDefinition) -> Result<Response, Refusal> {
        let redacted = agent.redacted()?;
        self.last_revision += 1;
        self.revisions.insert(key.to_string(), self.last_revision);
        let answer = ([(ETAG, self.etag(&key))], Json(redacted)).into_response();
        self.agents.insert(key, agent);
        Ok(answer)
    }

    fn etag(&self, key: &str) -> String {
        format!("\"{}\"", self.revisions.get(key).copied().unwrap_or_default())
    }
}

async fn create(State(registry): State<Shared>, body: String) -> Result<Response, Refusal> {
    // serde's own message may quote a value.
    let request: NewAgent = serde_json::from_str(&body)
        .map_err(|_| refusal(400, Code::SYNTAX, "send an object with `key` and `definition`"))?;
    let mut registry = registry.lock().unwrap();
    let mut report = Report::new();
    let key = request.key.or_report("key", &mut report);
    let agent =
        Checked::from(request.definition.restore(None)).or_report("definition", &mut report);
    if let Some(agent) = &agent {
        report.merge(registry.admit(agent).prefixed(&Pointer::root().join("definition")));
    }
    let (Some(key), Some(agent), true) = (key, agent, report.is_valid()) else {
        return Err(Refusal(Box::new(report.locate(&body).into())));
    };
    if registry.agents.get(&key).is_some() {
        return Err(refusal(409, Code::CONFLICT, "an agent has this key already"));
    }
    let location = [(LOCATION, format!("/agents/{key}"))];
    Ok((StatusCode::CREATED, location, registry.store(key, agent)?).into_response())
}

async fn read(
    State(registry): State<Shared>,
    Path(key): Path<String>,
) -> Result<Response, Refusal> {
    let registry = registry.lock().unwrap();
    let redacted = registry.get(&key)?.redacted()?;
    Ok(([(ETAG, registry.etag(&key))], Json(redacted)).into_response())
}

async fn replace(
    State(registry): State<Shared>,
    Path(key): Path<String>,
    headers: HeaderMap,
    body: String,
) -> Result<Response, Refusal> {
    let edited: Redacted<AgentDefinition> = body.parse()?;
    registry.lock().unwrap().update(&key, &headers, &body, |old| edited.restore(Some(old)))
}

async fn patch(
    State(registry): State<Shared>,
    Path(key): Path<String>,
    headers: HeaderMap,
    body: String,
) -> Result<Response, Refusal> {
    let patch: MergePatch = body.parse()?;
    registry.lock().unwrap().update(&key, &headers, &body, |old| patch.apply(old))
}

struct Refusal(Box<ProblemDetails>);

fn refusal(status: u16, code: Code, message: &str) -> Refusal {
    Refusal(Box::new(ProblemDetails::new(status, Problem::new(code, message))))
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(Box::new(error.into()))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.0.status).unwrap_or(StatusCode::BAD_REQUEST);
        (status, [(CONTENT_TYPE, ProblemDetails::CONTENT_TYPE)], Json(self.0)).into_response()
    }
}

fn openapi() -> Value {
    let mut schemas = SchemaSettings::openapi3().into_generator();
    let content =
        |kind: &str, schema| json!({"description": kind, "content": {kind: {"schema": schema}}});
    let agent = content("application/json", schemas.subschema_for::<AgentDefinition>());
    let new = content("application/json", schemas.subschema_for::<NewAgent>());
    let patch = content(MergePatch::CONTENT_TYPE, schemas.subschema_for::<MergePatch>());
    let refusal = content(ProblemDetails::CONTENT_TYPE, schemas.subschema_for::<ProblemDetails>());
    let responses = json!({"200": agent, "4XX": refusal});
    json!({
        "openapi": "3.0.3",
        "info": {"title": "Agent registry", "version": "1"},
        "paths": {
            "/agents": {"post": {"requestBody": new, "responses": {"201": agent, "4XX": refusal}}},
            "/agents/{key}": {
                "parameters": [{"name": "key", "in": "path", "required": true, "schema": {"type": "string"}}],
                "get": {"responses": responses},
                "put": {"requestBody": agent, "responses": responses},
                "patch": {"requestBody": patch, "responses": responses},
            },
        },
        "components": {"schemas": schemas.take_definitions(true)},
    })
}

pub(crate) fn app() -> Result<Router, Error> {
    let ceiling = AgentDefinition::builder("ceiling")
        .enabled_tools(["Read", "Grep"])
        .runtime_method("crm", "lookup")
        .build()?;
    let registry = Registry {
        // Tenants bring their own environment.
        ceiling: ceiling.to_ceiling()?.any(Part::Credentials),
        agents: Bundle::new(),
        revisions: HashMap::new(),
        // From the clock, so that no ETag from before a restart matches.
        last_revision: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos(),
    };
    Ok(Router::new()
        .route("/openapi.json", get(async || Json(openapi())))
        .route("/agents", post(create))
        .route("/agents/{key}", get(read).put(replace).patch(patch))
        .with_state(Arc::new(Mutex::new(registry))))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Some(address) = std::env::args().nth(1) else {
        println!("{:#}", openapi());
        return Ok(());
    };
    // These hold for every task from here on.
    let mut limits = Limits::default();
    limits.values = 10_000;
    limits.set_for_process()?;
    Ok(axum::serve(tokio::net::TcpListener::bind(address).await?, app()?).await?)
}
