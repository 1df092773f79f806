//! Documents whose verdicts and pointers were confirmed with Ajv 8.

use std::collections::BTreeSet;

use agent_definition::{AgentDefinition, Code};
use serde_json::Value;

use crate::common::{json_lines, repository};

pub(crate) fn cases() -> Vec<Value> {
    json_lines(repository("tests/data/definition/cases.jsonl"))
}

#[test]
fn verdicts_and_pointers_match() {
    let cases = cases();
    assert_eq!(cases.len(), 436);
    for case in cases {
        let (name, text) = (&case["name"], case["text"].as_str().unwrap());
        let result = AgentDefinition::from_json(text);
        assert_eq!(result.is_ok(), case["valid"], "{name}: {result:?}");
        let Err(error) = result else { continue };
        let placed = error.problems().iter().filter(|problem| problem.code() != Code::SYNTAX);
        let found: BTreeSet<_> = placed.map(|problem| problem.pointer().as_str()).collect();
        let expected = case["pointers"].as_array().unwrap().iter().map(|p| p.as_str().unwrap());
        assert_eq!(found, expected.collect(), "{name}");
        assert!(error.problems().iter().all(|problem| problem.location().is_some()), "{name}");
    }
}

#[test]
fn every_limit_is_refused_by_name() {
    let limits = json_lines(repository("tests/data/definition/limits.jsonl"));
    assert_eq!(limits.len(), 29);
    for case in limits {
        let code = match case["why"].as_str().unwrap() {
            "beyond 64 bits" | "outside f64 range" => Code::NUMBER_LIMIT,
            "duplicate key" => Code::DUPLICATE_KEY,
            "lone surrogate" => Code::LONE_SURROGATE,
            _ => Code::TOO_DEEP,
        };
        let error = AgentDefinition::from_json(case["text"].as_str().unwrap()).unwrap_err();
        assert!(error.problems().iter().any(|p| p.code() == code), "{}: {error}", case["name"]);
    }
}
