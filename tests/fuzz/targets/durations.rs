//! OpenClaw's small languages: durations, times, ids, variables, wildcards and mention patterns.
#![no_main]

use agent_definition::openclaw::{AgentId, Config, Environment, Interval, Session, TimeOfDay};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(interval) = Interval::new(text) {
        assert_eq!(interval.as_str(), text);
        assert!(interval.duration().is_none_or(|duration| !duration.is_zero()));
    }
    let _ = TimeOfDay::new(text);
    assert!(!AgentId::normalize(text).is_empty());

    let (first, second) = text.split_once('\n').unwrap_or((text, "read"));
    let agent = json!({"identity": {"name": first, "emoji": second}, "tools": {"deny": [first]}});
    let config = Config::from_value(json!({"agents": {"entries": {"a": agent}}})).unwrap();
    let _ = config.with_variables(|name| (name.len() % 2 == 0).then(|| second.to_owned()));
    let roster = config.resolve(&Environment::new("/home", "/"));
    let _ = roster.agents()[0].mention_patterns();
    let _ = roster.agents()[0].tool_access(second, &Session::main());
});
