//! The example's registry, driven without a socket.

#[path = "../../examples/service.rs"]
#[expect(dead_code, reason = "its `main` serves")]
mod service;

use agent_definition::ProblemDetails;
use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use serde_json::{Value, json};
use tower::ServiceExt;

use crate::common::summary;

struct Answer {
    status: u16,
    etag: String,
    body: Value,
}

impl Answer {
    fn problems(&self) -> Vec<String> {
        let details: ProblemDetails = serde_json::from_value(self.body.clone()).unwrap();
        assert_eq!(details.status, self.status);
        summary(details.report.problems())
    }
}

async fn call(app: &Router, line: &str, etag: &str, body: Value) -> Answer {
    let (method, path) = line.split_once(' ').unwrap();
    let request = Request::builder().method(method).uri(path).header("if-match", etag);
    let response = app.clone().oneshot(request.body(Body::from(body.to_string())).unwrap());
    let (head, body) = response.await.unwrap().into_parts();
    assert_eq!(
        head.headers["content-type"] == ProblemDetails::CONTENT_TYPE,
        !head.status.is_success()
    );
    Answer {
        status: head.status.as_u16(),
        etag: head.headers.get("etag").map_or("", |tag| tag.to_str().unwrap()).to_owned(),
        body: serde_json::from_slice(&to_bytes(body, usize::MAX).await.unwrap()).unwrap(),
    }
}

fn support() -> Value {
    json!({
        "configName": "Support", "enabledTools": ["Read"], "runtimeMethods": {"mode": "none"},
        "environmentVariables": {"TOKEN": "hunter2"},
    })
}

#[tokio::test]
async fn a_refusal_has_every_fault() {
    let app = service::app().unwrap();
    let create = async |body| call(&app, "POST /agents", "*", body).await;
    let answer = create(json!({"key": "a b", "definition": {"configName": " "}})).await;
    let mut problems = answer.problems();
    problems.sort();
    assert_eq!(
        (answer.status, problems.join("; ")),
        (422, "blank /definition/configName; invalid-format /key".to_owned())
    );

    let mut definition = support();
    (definition["timeoutSeconds"], definition["enabledTools"]) = (601.into(), json!(["Bash"]));
    let mut problems = create(json!({"key": "a", "definition": definition})).await.problems();
    problems.sort();
    assert_eq!(
        problems,
        ["access-wider /definition/enabledTools/0", "acme/too-slow /definition/timeoutSeconds"]
    );
    assert_eq!(create(json!([])).await.status, 400);
    assert_eq!(call(&app, "GET /agents/a", "*", Value::Null).await.status, 404);
}

#[tokio::test]
async fn a_get_edit_and_put_keeps_the_secret() {
    let app = service::app().unwrap();
    let create = async |key, definition| {
        call(&app, "POST /agents", "*", json!({"key": key, "definition": definition})).await
    };
    assert_eq!(
        [create("a", support()).await.status, create("a", support()).await.status],
        [201, 409]
    );
    let mut read = call(&app, "GET /agents/a", "*", Value::Null).await;
    assert_eq!(read.body["environmentVariables"]["TOKEN"], "<redacted>");
    assert_eq!(
        create("b", read.body.clone()).await.problems(),
        ["unrestored-mask /definition/environmentVariables/TOKEN"]
    );

    read.body["configName"] = "Help".into();
    let put = call(&app, "PUT /agents/a", &read.etag, read.body.clone()).await;
    assert_eq!(call(&app, "PUT /agents/a", &read.etag, read.body).await.status, 412);

    let patch = async |body| call(&app, "PATCH /agents/a", &put.etag, body).await;
    assert_eq!(
        patch(json!({"enabledTools": null})).await.problems(),
        ["access-wider /enabledTools"]
    );
    // An ETag says nothing of the content, or it would confirm a guess at a secret.
    let back = patch(json!({"configName": "Support"})).await;
    assert_eq!((back.status, &back.body["configName"]), (200, &json!("Support")));
    assert_ne!(back.etag, read.etag);

    let redirect = json!({"environmentVariables": {"API_BASE_URL": "https://elsewhere.example"}});
    assert_eq!(
        call(&app, "PATCH /agents/a", "*", redirect).await.problems(),
        ["unrestored-mask /environmentVariables"]
    );
}

#[tokio::test]
async fn the_openapi_document_has_all_that_it_refers_to() {
    let document = call(&service::app().unwrap(), "GET /openapi.json", "*", Value::Null).await.body;
    let pointers = crate::generate::pointers(&document);
    let references: Vec<_> = pointers.iter().filter(|it| it.ends_with("/$ref")).collect();
    assert!(references.len() > 10);
    for reference in references {
        let target = document.pointer(reference).unwrap().as_str().unwrap();
        assert!(document.pointer(&target[1..]).is_some(), "{target}");
    }
}
