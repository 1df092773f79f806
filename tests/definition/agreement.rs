//! The reader, the generated schema and upstream's schema give one verdict, and nothing is lost.

use agent_definition::{AgentDefinition, Code};
use fastrand::Rng;
use jsonschema::Validator;
use serde_json::Value;

use crate::{cases::cases, generate, schema::upstream};

fn validators() -> [Validator; 2] {
    [agent_definition::schema().to_value(), upstream()]
        .map(|s| jsonschema::validator_for(&s).unwrap())
}

/// Gives the verdict, having checked that all ways of reading agree and that the value survives.
fn judge(validators: &[Validator], document: &Value) -> bool {
    let text = document.to_string();
    let result = AgentDefinition::from_json(&text);
    for validator in validators {
        assert_eq!(result.is_ok(), validator.is_valid(document), "{text}\n{result:?}");
    }
    assert_eq!(AgentDefinition::from_value(document).ok().as_ref(), result.as_ref().ok(), "{text}");
    assert_eq!(serde_json::from_str(&text).ok().as_ref(), result.as_ref().ok(), "{text}");
    let Ok(agent) = result else { return false };

    let mut expected = document.clone();
    if let Some(seconds) = document["timeoutSeconds"].as_f64() {
        expected["timeoutSeconds"] = (seconds as u64).into();
    }
    assert_eq!(agent.to_value(), expected);
    assert_eq!(agent.to_json(), serde_json::to_string(&agent).unwrap());
    assert_eq!(AgentDefinition::from_json(&agent.to_json_pretty()).unwrap(), agent);
    assert_eq!(agent.clone().into_builder().build().unwrap(), agent);
    assert!(validators.iter().all(|v| v.is_valid(&agent.with_defaults().to_value())));
    true
}

#[test]
fn on_the_cases() {
    let validators = validators();
    for case in cases() {
        let text = case["text"].as_str().unwrap();
        match AgentDefinition::from_json(text) {
            // serde_json would take these keys for its own, so only we can read the text.
            Ok(agent) if text.contains("$serde_json") => {
                assert_eq!(agent.to_json(), text);
                assert!(validators.iter().all(|validator| validator.is_valid(&agent.to_value())));
            }
            Err(_) if text.contains("$serde_json") => assert_eq!(case["valid"], false),
            Err(error) if error.problems()[0].code() == Code::SYNTAX => {
                assert!(serde_json::from_str::<Value>(text).is_err(), "{text}");
            }
            _ => {
                let document = nearest_numbers(serde_json::from_str(text).unwrap());
                assert_eq!(judge(&validators, &document), case["valid"], "{}", case["name"]);
            }
        }
    }
}

/// Numbers as i64, u64 or f64, which they are already unless `arbitrary_precision` is on.
fn nearest_numbers(value: Value) -> Value {
    match value {
        Value::Number(n) if n.is_u64() || (n.is_i64() && n.as_i64() != Some(0)) => n.into(),
        Value::Number(n) => n.as_f64().into(),
        Value::Array(items) => items.into_iter().map(nearest_numbers).collect(),
        Value::Object(map) => map.into_iter().map(|(k, v)| (k, nearest_numbers(v))).collect(),
        other => other,
    }
}

#[test]
fn on_generated_valid_documents() {
    let (validators, mut rng) = (validators(), Rng::with_seed(1));
    for _ in 0..1000 {
        assert!(judge(&validators, &generate::valid(&mut rng)));
    }
}

#[test]
fn on_generated_near_misses() {
    let (validators, mut rng) = (validators(), Rng::with_seed(2));
    let valid = (0..4000).filter(|_| judge(&validators, &generate::nearly_valid(&mut rng))).count();
    assert!((800..3200).contains(&valid), "{valid} of 4000 were valid");
}

#[test]
fn every_character_is_written_as_serde_json_writes_it_wherever_it_stands() {
    for c in ('\0'..='\u{ff}').chain(['客', '😀']) {
        for (before, after) in (0..18).flat_map(|before| [0, 3, 9].map(|after| (before, after))) {
            let mut agent = AgentDefinition::new("a".parse().unwrap());
            agent.description = format!("{}{c}{}", "x".repeat(before), "y".repeat(after)).into();
            assert_eq!(agent.to_json(), serde_json::to_string(&agent).unwrap());
        }
    }
}

#[test]
fn maps_keep_their_order_and_records_take_the_schemas() {
    let text = r#"{"environmentVariables":{"z":1,"10":1.0,"2":"x"},"toolPromptOverrides":{"b":1,"a":2},"configName":"a"}"#;
    assert_eq!(
        AgentDefinition::from_json(text).unwrap().to_json(),
        r#"{"configName":"a","toolPromptOverrides":{"b":1,"a":2},"environmentVariables":{"z":1,"10":1.0,"2":"x"}}"#
    );
}

#[test]
#[cfg(feature = "preserve_order")]
fn nested_objects_keep_their_order_under_the_feature() {
    let text = r#"{"configName":"a","containerPorts":[{"port":80,"name":{"z":1,"a":2}}]}"#;
    assert_eq!(AgentDefinition::from_json(text).unwrap().to_json(), text);
}
