//! The schema for a language model, and its reader.

use agent_definition::format::{Dialect, Format, Options};
use agent_definition::{AgentDefinition, Code};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::ask_python;
use crate::common::summary;
use crate::generate::pointers;

fn schema() -> Value {
    Format::Definition.schema_in(Dialect::Strict, &Options::new()).unwrap().to_value()
}

/// Each schema inside, with its depth in objects.
fn nodes(schema: &Value, depth: usize) -> Vec<(&Value, usize)> {
    let fields = schema["properties"].as_object().into_iter().flat_map(|all| all.values());
    let others = schema["anyOf"].as_array().into_iter().flatten().chain(schema.get("items"));
    let inner =
        fields.flat_map(|it| nodes(it, depth + 1)).chain(others.flat_map(|it| nodes(it, depth)));
    inner.chain([(schema, depth)]).collect()
}

#[test]
fn it_keeps_to_what_both_vendors_document() {
    let schema = schema();
    assert!(jsonschema::meta::is_valid(&schema) && schema["type"] == "object");
    let known = "type anyOf properties required additionalProperties items minItems enum pattern description title";
    let nodes = nodes(&schema, 0);
    for (node, depth) in &nodes {
        assert!(
            node.as_object().unwrap().keys().all(|key| known.split(' ').any(|it| it == key)),
            "{node}"
        );
        assert!(node["type"].is_string() != node["anyOf"].is_array() && *depth < 5, "{node}");
        if node["type"] == "object" {
            let keys: Vec<_> = node["properties"].as_object().unwrap().keys().collect();
            assert!(
                !keys.is_empty()
                    && node["required"] == json!(keys)
                    && node["additionalProperties"] == false
            );
        }
    }
    // Anthropic takes 16 in a request.
    assert_eq!(nodes.iter().filter(|(node, _)| node["anyOf"].is_array()).count(), 14);
    let keys =
        |schema: &Value| Vec::from_iter(schema["properties"].as_object().unwrap().keys().cloned());
    assert_eq!(keys(&schema), keys(agent_definition::schema().as_value()));
}

#[test]
#[ignore = "needs AGENT_DEFINITION_PYTHON"]
fn python_sdks_take_it_as_it_is() {
    assert!(ask_python("sdks", agent_definition::schema().as_value())["anthropic"].is_null());
    let (mut schema, answer) = (schema(), ask_python("sdks", &schema()));
    assert_eq!(answer["openai"], schema);
    // Anthropic's moves a pattern into the description, and drops a keyword's type.
    let mut theirs = answer["anthropic"].clone();
    for schema in [&mut schema, &mut theirs] {
        for pointer in pointers(schema) {
            if let Some(Value::Object(node)) = schema.pointer_mut(&pointer) {
                let is_keyword = node.contains_key("enum");
                node.retain(|key, value| {
                    !(value.is_string() && (key == "pattern" || key == "description" || is_keyword))
                });
            }
        }
    }
    assert_eq!(theirs, schema);
}

/// Any value of the schema's shape. A `tame` one keeps to what the descriptions say, too.
fn generated(schema: &Value, key: &str, is_tame: bool, rng: &mut Rng) -> Value {
    if let Some(forms) = schema["anyOf"].as_array() {
        return generated(rng.choice(forms).unwrap(), key, is_tame, rng);
    }
    let (tame, wild) = match (schema["type"].as_str().unwrap(), key) {
        ("null", _) => return Value::Null,
        ("boolean", _) => return rng.bool().into(),
        ("object", _) => {
            let fields = schema["properties"].as_object().unwrap();
            return fields
                .iter()
                .map(|(key, it)| (key.clone(), generated(it, key, is_tame, rng)))
                .collect();
        }
        ("array", _) => {
            let least = usize::from(schema["minItems"] == 1);
            return (0..rng.usize(least..3))
                .map(|_| generated(&schema["items"], key, is_tame, rng))
                .collect();
        }
        _ if schema["enum"].is_array() => return schema["enum"][0].clone(),
        ("integer", _) => (json!([1, 86_400]), json!([0, 86_401])),
        ("number", _) => (json!([0.5, 2]), json!([0, -1])),
        (_, "semanticVersion") => {
            (json!(["1.2.3", "0.0.1-rc.1+b"]), json!(["1.0.0-01", "1.0.0-."]))
        }
        _ if schema["pattern"].is_string() => (json!(["a", "a.b-1"]), json!(["a".repeat(129)])),
        (_, "claudeJsonConfig" | "mcpServersConfig" | "toolPromptOverrides") => {
            (json!(["", r#"{"a": null}"#]), json!(["a", "[]"]))
        }
        _ => (
            json!([format!("客服 {}", rng.u64(..)), rng.u64(..).to_string()]),
            json!(["", " ", "{", "null", "a"]),
        ),
    };
    let values = if is_tame || rng.u8(..) > 20 { tame } else { wild };
    rng.choice(values.as_array().unwrap()).unwrap().clone()
}

#[test]
fn what_fits_it_reads_or_breaks_a_listed_constraint() {
    let (schema, mut rng) = (schema(), Rng::with_seed(17));
    let validator = jsonschema::validator_for(&schema).unwrap();
    let listed = [
        Code::OUT_OF_RANGE,
        Code::BLANK,
        Code::WRONG_LENGTH,
        Code::DUPLICATE_ITEM,
        Code::INVALID_VERSION,
        Code::NOT_JSON,
    ];
    let mut refused = 0;
    for round in 0..2_000 {
        let answer = generated(&schema, "", round % 2 == 0, &mut rng);
        assert!(validator.is_valid(&answer), "{answer}");
        let Err(error) = AgentDefinition::from_strict_json(&answer.to_string()) else { continue };
        refused += 1;
        for problem in error.problems() {
            assert!(round % 2 == 1 && listed.contains(&problem.code()), "{problem:?}");
            assert!(
                answer.pointer(problem.pointer().as_str()).is_some()
                    && problem.location().is_some()
            );
        }
    }
    assert!((200..900).contains(&refused), "{refused}");
}

#[test]
fn an_answer_becomes_a_definition() {
    let answer = json!({
        "configName": "a", "modelName": null, "enabledTools": [], "claudeJsonConfig": "{}",
        "mcpServersConfig": r#"{"s": {"url": null}}"#, "toolPromptOverrides": "",
        "containerPorts": ["80", r#"{"a": 1}"#, "/data"], "runtimeMethods": {"mode": "None"},
        "environmentVariables": [{"name": "A", "value": "1"}], "subAgents": [{"agentKey": "b", "name": null}],
    });
    let expected = json!({
        "configName": "a", "enabledTools": [], "claudeJsonConfig": "{}",
        "mcpServersConfig": {"s": {"url": null}}, "containerPorts": [80, {"a": 1}, "/data"],
        "runtimeMethods": {"mode": "none"}, "environmentVariables": {"A": "1"}, "subAgents": [{"agentKey": "b"}],
    });
    assert_eq!(
        AgentDefinition::from_strict_json(&answer.to_string()).unwrap().to_value(),
        expected
    );
    let faulty = r#"{"configName": null, "mcpServersConfig": "{hunter", "odd": null, "environmentVariables": [{"name": "A"}]}"#;
    let error = AgentDefinition::from_strict_json(faulty).unwrap_err();
    assert_eq!(
        summary(error.problems()),
        [
            "wrong-type /configName",
            "not-json /mcpServersConfig",
            "unknown-key /odd",
            "missing-key /environmentVariables/0"
        ]
    );
    assert!(!error.to_string().contains("hunter"));
}

#[test]
fn a_folder_keeps_its_name_and_null_grants_no_method() {
    let read =
        |field| AgentDefinition::from_strict_json(&format!(r#"{{"configName": "a", {field}}}"#));
    let agent =
        read(r#""localStorageDirs": ["1.10", "[old]/a"], "containerPorts": ["80"]"#).unwrap();
    assert!(
        agent
            .to_json()
            .ends_with(r#""containerPorts":[80],"localStorageDirs":["1.10","[old]/a"]}"#)
    );
    assert_eq!(
        read(r#""runtimeMethods": null"#).unwrap_err().problems()[0].pointer(),
        "/runtimeMethods"
    );
}
