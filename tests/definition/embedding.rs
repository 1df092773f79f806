//! A definition inside a user's types, and in other formats.

use agent_definition::{AgentDefinition, Checked, Code, Pointer};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::common::{read, repository, summary};

fn typical() -> AgentDefinition {
    AgentDefinition::from_json(&read(repository("benches/data/typical.json"))).unwrap()
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Nested {
    definition: AgentDefinition,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flat {
    id: u32,
    #[serde(flatten)]
    definition: AgentDefinition,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Agent(Nested),
}

#[test]
fn nested_flattened_and_buffered() {
    fn round_trip<T: Serialize + for<'de> Deserialize<'de> + PartialEq + std::fmt::Debug>(
        value: T,
    ) {
        let text = serde_json::to_string(&value).unwrap();
        assert_eq!(serde_json::from_str::<T>(&text).unwrap(), value);
        assert_eq!(serde_json::from_reader::<_, T>(text.as_bytes()).unwrap(), value);
        assert_eq!(
            serde_json::from_value::<T>(serde_json::to_value(&value).unwrap()).unwrap(),
            value
        );
    }
    round_trip(Nested { definition: typical() });
    round_trip(Flat { id: 7, definition: typical() });
    round_trip(Tagged::Agent(Nested { definition: typical() }));
}

#[test]
fn deserialize_checks_as_the_reader_does() {
    let error =
        serde_json::from_str::<Flat>(r#"{"id":1,"configName":" ","skills":null}"#).unwrap_err();
    let message = error.to_string();
    assert!(
        message.contains("/configName: must not be") && message.contains("/skills: expected"),
        "{message}"
    );
    assert!(serde_json::from_str::<Flat>(r#"{"id":1,"configName":"a","configName":"a"}"#).is_err());
}

#[test]
fn checked_keeps_the_problems_for_a_422() {
    #[derive(Deserialize)]
    struct Request {
        definition: Checked<AgentDefinition>,
        after: bool,
    }
    let text = r#"{"definition":{"configName":"a","timeoutSeconds":0},"after":true}"#;
    let request: Request = serde_json::from_str(text).unwrap();
    assert!(request.after);
    let error =
        request.definition.into_result().unwrap_err().prefixed(&Pointer::root().join("definition"));
    let report = agent_definition::Report::from(error).locate(text);
    let expected = json!([{
        "severity": "error", "code": "out-of-range", "pointer": "/definition/timeoutSeconds",
        "message": "must be from 1 to 86400, but is 0", "help": null, "line": 1, "column": 50,
    }]);
    assert_eq!(json!(report.problems()), expected);
    let body = json!(report.into_result().unwrap_err());
    assert_eq!(body, json!({"problems": expected, "omitted": 0}));
    assert!(jsonschema::is_valid(
        schemars::schema_for!(agent_definition::Report).as_value(),
        &body
    ));
}

#[test]
fn yaml() {
    let text = "configName: 客服\nmodelName: null\npricingCoefficient: 1.5\nenvironmentVariables:\n  A: 3\n  B: \"3\"\nruntimeMethods:\n  mode: none\n";
    let agent: AgentDefinition = serde_saphyr::from_str(text).unwrap();
    let expected = json!({
        "configName": "客服", "modelName": null, "pricingCoefficient": 1.5,
        "environmentVariables": {"A": 3, "B": "3"}, "runtimeMethods": {"mode": "none"},
    });
    assert_eq!(agent.to_value(), expected);
    let written = serde_saphyr::to_string(&agent).unwrap();
    assert_eq!(serde_saphyr::from_str::<AgentDefinition>(&written).unwrap(), agent);

    let checked: Checked<AgentDefinition> =
        serde_saphyr::from_str("configName: a\nskills: x\n").unwrap();
    assert_eq!(summary(checked.into_result().unwrap_err().problems()), ["wrong-type /skills"]);
}

#[test]
fn message_pack() {
    // Under `arbitrary_precision`, serde_json can write a `Value`'s numbers only as JSON.
    let builder = typical().into_builder().container_ports(["80"]);
    let agent = builder.tool_prompt_overrides(json!({"Bash": "read-only"})).build().unwrap();
    let bytes = rmp_serde::to_vec(&agent).unwrap();
    assert_eq!(rmp_serde::from_slice::<AgentDefinition>(&bytes).unwrap(), agent);
}

#[test]
fn from_deserializer_gives_our_error() {
    let read =
        |text| AgentDefinition::from_deserializer(&mut serde_json::Deserializer::from_str(text));
    assert_eq!(summary(read("{}").unwrap_err().problems()), ["missing-key "]);
    assert_eq!(read("{").unwrap_err().problems()[0].code(), Code::SYNTAX);
}

#[test]
fn debug_and_messages_hide_secrets() {
    let builder = AgentDefinition::builder("a")
        .env("TOKEN", "hunter2")
        .env("PIN", 73_737_373)
        .claude_json_config("hunter2")
        .mcp_servers_config(json!({"s": {"env": {"K": "hunter2"}}}));
    let agent = builder.clone().build().unwrap();
    let text = builder.clone().mcp_servers_config("hunter2").build().unwrap();
    let error = AgentDefinition::from_value(json!({
        "claudeJsonConfig": 73_737_373, "mcpServersConfig": ["hunter2"], "apiKey": "hunter2",
        "environmentVariables": {"A": ["hunter2"], "B": {"x": "hunter2"}},
    }))
    .unwrap_err();
    let shown = format!("{builder:?} {agent:#?} {text:?} {error} {error:?} {:?}", error.problems());
    assert!(
        shown.contains("TOKEN") && !shown.contains("hunter2") && !shown.contains("7373"),
        "{shown}"
    );
}

#[test]
fn types_cross_threads_and_the_error_is_small() {
    fn shareable<T: Send + Sync + 'static>() {}
    shareable::<(AgentDefinition, agent_definition::Builder, agent_definition::Report)>();
    shareable::<agent_definition::Error>();
    assert_eq!(size_of::<agent_definition::Error>(), size_of::<usize>());
}
