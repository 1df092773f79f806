//! JSON Merge Patch.

use agent_definition::format::MergePatch;
use agent_definition::{AgentDefinition, Error};
use serde_json::{Value, json};

use crate::agent;

fn patched(entries: &str, patch: &str) -> Result<AgentDefinition, Error> {
    patch.parse::<MergePatch>()?.apply(&agent(entries))
}

/// Those of RFC 7396's appendix A, inside a field that takes any value.
#[test]
fn the_examples_of_the_rfc() {
    let examples = json!([
        [{"a": "b"}, {"a": "c"}, {"a": "c"}],
        [{"a": "b"}, {"b": "c"}, {"a": "b", "b": "c"}],
        [{"a": "b"}, {"a": null}, {}],
        [{"a": "b", "b": "c"}, {"a": null}, {"b": "c"}],
        [{"a": ["b"]}, {"a": "c"}, {"a": "c"}],
        [{"a": "c"}, {"a": ["b"]}, {"a": ["b"]}],
        [{"a": {"b": "c"}}, {"a": {"b": "d", "c": null}}, {"a": {"b": "d"}}],
        [{"a": [{"b": "c"}]}, {"a": [1]}, {"a": [1]}],
        [["a", "b"], ["c", "d"], ["c", "d"]],
        [{"a": "b"}, ["c"], ["c"]],
        [{"a": "foo"}, null, null],
        [{"a": "foo"}, "bar", "bar"],
        [{"e": null}, {"a": 1}, {"e": null, "a": 1}],
        [[1, 2], {"a": "b", "c": null}, {"a": "b"}],
        [{}, {"a": {"bb": {"ccc": null}}}, {"a": {"bb": {}}}],
    ]);
    for example in examples.as_array().unwrap() {
        let inside = |value: &Value| format!(r#""toolPromptOverrides": {{"x": {value}}}"#);
        let result =
            patched(&inside(&example[0]), &format!("{{{}}}", inside(&example[1]))).unwrap();
        assert_eq!(result.to_value()["toolPromptOverrides"]["x"], example[2], "{example}");
    }
}

#[test]
fn a_map_keeps_its_order_and_a_mask_its_secret() {
    let result = patched(
        r#""environmentVariables": {"Z": 1, "M": 2, "B": 3, "A": 4}"#,
        r#"{"environmentVariables": {"C": 5, "A": "<redacted>", "Z": null, "M": 6}}"#,
    );
    assert!(result.unwrap().to_json().ends_with(r#"{"M":6,"B":3,"A":4,"C":5}}"#));
}

#[test]
fn problems_are_in_the_patch() {
    let selected =
        r#""runtimeMethods": {"mode": "selected", "methods": [{"service": "s", "method": "m"}]}"#;
    for (patch, expected) in [
        ("{\n\"timeoutSeconds\": 0}", "2:19: /timeoutSeconds: must be from 1 to 86400, but is 0"),
        (
            r#"{"configName": null}"#,
            "1:16: /configName: missing key `configName` (null removes it, and it is required)",
        ),
        ("[]", "1:1: expected an object, found an array"),
        (r#"{"a": 1, "a": 2}"#, "1:10: /a: duplicate key `a`"),
        (
            r#"{"runtimeMethods": {"mode": "none"}}"#,
            "1:20: /runtimeMethods: /runtimeMethods/methods: ",
        ),
    ] {
        let message = patched(selected, patch).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[cfg(feature = "openclaw")]
#[test]
fn a_config_may_keep_its_errors_but_gain_none() {
    use agent_definition::openclaw::Config;

    let stored: Config = "{odd: 1, gateway: {port: 1}}".parse().unwrap();
    let patched = |patch: &str| patch.parse::<MergePatch>().unwrap().apply(&stored);
    assert!(patched(r#"{"gateway": {"port": 2}}"#).is_ok());
    for patch in [r#"{"gateway": {"port": 0}}"#, r#"{"odd": null, "gateway": {"port": 0}}"#] {
        assert_eq!(
            crate::common::summary(patched(patch).unwrap_err().problems()),
            ["out-of-range /gateway/port"]
        );
    }
}
