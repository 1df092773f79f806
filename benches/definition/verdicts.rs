//! How often each contender misjudges a document, or changes one that it reads and writes.

use agent_definition::AgentDefinition;
use serde_json::Value;

use crate::plain;

pub(crate) fn print(validator: &jsonschema::Validator) {
    count("this crate", |text| AgentDefinition::from_json(text).ok().map(|agent| agent.to_json()));
    let derive = |text: &str| {
        serde_json::to_string(&serde_json::from_str::<plain::Definition>(text).ok()?).ok()
    };
    count("derive", derive);
    count("jsonschema, then derive", |text| {
        validator.is_valid(&serde_json::from_str(text).ok()?).then(|| derive(text))?
    });
}

fn count(name: &str, round_trip: impl Fn(&str) -> Option<String>) {
    let (mut accepted, mut refused, mut changed) = (0, 0, 0);
    for line in include_str!("../../tests/data/definition/cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["text"].as_str().unwrap();
        match (round_trip(text), case["valid"] == true) {
            (Some(_), false) => accepted += 1,
            (None, true) => refused += 1,
            (Some(written), true) => changed += usize::from(meaning(&written) != meaning(text)),
            (None, false) => {}
        }
    }
    println!("{name}: {accepted} wrongly accepted, {refused} wrongly refused, {changed} changed");
}

/// The JSON value, in which `30` and `30.0` are one number.
fn meaning(text: &str) -> Option<Value> {
    fn as_floats(value: Value) -> Value {
        match value {
            Value::Number(number) => number.as_f64().into(),
            Value::Array(items) => items.into_iter().map(as_floats).collect(),
            Value::Object(map) => map.into_iter().map(|(key, it)| (key, as_floats(it))).collect(),
            other => other,
        }
    }
    serde_json::from_str(text).ok().map(as_floats)
}
