//! The reader against the jsonschema crate, and the writer against serde_json.
#![no_main]

use std::sync::LazyLock;

use agent_definition::{AgentDefinition, Code};
use serde_json::Value;

static UPSTREAM: LazyLock<jsonschema::Validator> = LazyLock::new(|| {
    let schema = include_str!("../../data/definition/upstream-schema.json");
    jsonschema::validator_for(&serde_json::from_str(schema).unwrap()).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let result = AgentDefinition::from_slice(bytes);
    if let Ok(agent) = &result {
        assert_eq!(&AgentDefinition::from_json(&agent.to_json()).unwrap(), agent);
        assert!(UPSTREAM.is_valid(&agent.to_value()));
    }
    let Ok(value) = serde_json::from_slice::<Value>(bytes) else { return };
    let limits = [Code::DUPLICATE_KEY, Code::TOO_DEEP, Code::NUMBER_LIMIT];
    match result {
        Ok(_) => assert!(UPSTREAM.is_valid(&value)),
        Err(error) if error.problems().iter().any(|p| limits.contains(&p.code())) => {}
        Err(error) => assert!(!UPSTREAM.is_valid(&value), "{error}"),
    }
});
