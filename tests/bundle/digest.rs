use agent_definition::AgentDefinition;

use crate::common::summary;

fn digest(text: &str) -> Result<String, Vec<String>> {
    let digest = AgentDefinition::from_json(text).unwrap().digest();
    digest.map(|digest| digest.to_string()).map_err(|error| summary(error.problems()))
}

#[test]
fn is_the_sha_256_of_the_canonical_form() {
    // Keys sort by UTF-16 units, so the emoji comes before U+FB01. Python's hashlib gave the digest.
    let canonical = r#"{"configName":"客服\n","containerPorts":[1e+30,0.000001,0,9007199254740992],"environmentVariables":{"a":true,"😀":1.5,"ﬁ":null},"inheritSystemPrompt":false,"localStorageDirs":[],"pricingCoefficient":1,"runtimeMethods":{"mode":"all"},"skills":[],"subAgents":[]}"#;
    let untidy = r#"{ "environmentVariables": {"ﬁ": null, "😀": 15e-1, "a": true}, "runtimeMethods": null,
        "pricingCoefficient": 1.0, "containerPorts": [1E30, 1e-6, -0.0, 9007199254740992],
        "configName": "\u5ba2服\u000a" }"#;
    let expected = "65b0b99d35a34941c83248b3598f68b2f97140db77885494afa9bd67f5facf21";
    assert_eq!(digest(canonical).unwrap(), expected);
    assert_eq!(digest(untidy).unwrap(), expected);
    assert_ne!(digest(&untidy.replace("true", "false")).unwrap(), expected);
}

#[test]
fn an_integer_that_would_round_is_written_in_full() {
    let with = |number: &str| {
        digest(&format!(r#"{{"configName": "a", "containerPorts": [{number}]}}"#)).unwrap()
    };
    // The SHA-256 of the canonical text, with these digits.
    assert_eq!(
        with("9007199254740993"),
        "b7cb207aa5e594130d1ddc81128146772a329815455d3f2da8f85432a702ce6a"
    );
    assert_ne!(with("9007199254740993"), with("9007199254740992"));
    assert_eq!(with("18446744073709551617"), with("1.8446744073709552e19"));
}
