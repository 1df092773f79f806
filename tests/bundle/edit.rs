use agent_definition::{AgentDefinition, Builder, Field};
use fastrand::Rng;
use serde_json::Value;

use crate::common::{json_lines, repository};
use crate::generate;

const TEXT: &str = "\u{feff}{\r
\t\"pricingCoefficient\" : 1.50,\r
\t\"configName\" : \"\\u5ba2\",\r
\t\"skills\" : [\r
\t\t{ \"semanticVersion\": \"1.0.0\", \"skillKey\": \"a\" },\r
\t\t{ \"semanticVersion\": \"1.0.0\", \"skillKey\": \"b\" }\r
\t],\r
\t\"enabledTools\" : [\"x\",\"y\"],\r
\t\"timeoutSeconds\" : 3e1\r
}";

fn edited(text: &str, edit: impl FnOnce(Builder) -> Builder) -> String {
    edit(AgentDefinition::from_json(text).unwrap().into_builder())
        .build()
        .unwrap()
        .to_json_like(text)
        .unwrap()
}

#[test]
fn a_bump_changes_one_value() {
    let bumped = edited(TEXT, |agent| agent.skills([("a", "1.0.0"), ("b", "1.1.0")]));
    assert_eq!(bumped, TEXT.replace("1.0.0\", \"skillKey\": \"b", "1.1.0\", \"skillKey\": \"b"));
}

#[test]
fn additions_follow_their_neighbours() {
    assert_eq!(
        edited(TEXT, |agent| agent.enabled_tool("z")),
        TEXT.replace("\"y\"]", "\"y\",\"z\"]")
    );
    assert_eq!(
        edited(TEXT, |agent| agent.skill("c", "2.0.0")),
        TEXT.replace(
            "}\r\n\t]",
            "},\r\n\t\t{ \"skillKey\": \"c\", \"semanticVersion\": \"2.0.0\" }\r\n\t]"
        )
    );
    assert_eq!(
        edited(TEXT, |agent| agent.env("K", 1)),
        TEXT.replace("\"y\"],", "\"y\"],\r\n\t\"environmentVariables\": {\r\n\t\t\"K\": 1\r\n\t},")
    );
    assert_eq!(
        edited(r#"{"configName":"a"}"#, |agent| agent.env("K", 1).env("L", 2)),
        r#"{"configName":"a","environmentVariables":{"K":1,"L":2}}"#
    );
}

#[test]
fn removals_take_their_comma() {
    assert_eq!(
        edited(TEXT, |agent| agent.timeout_seconds(Field::Absent)),
        TEXT.replace(",\r\n\t\"timeoutSeconds\" : 3e1", "")
    );
    assert_eq!(
        edited(TEXT, |agent| agent.skills([("b", "1.0.0")])),
        TEXT.replace("\t\t{ \"semanticVersion\": \"1.0.0\", \"skillKey\": \"a\" },\r\n", "")
    );
    assert_eq!(edited(TEXT, |agent| agent.enabled_tools([])), TEXT.replace("[\"x\",\"y\"]", "[]"));
}

#[test]
fn no_edit_gives_the_same_bytes() {
    for case in json_lines(repository("tests/data/definition/cases.jsonl")) {
        let text = case["text"].as_str().unwrap();
        match AgentDefinition::from_json(text) {
            Ok(agent) => assert_eq!(agent.to_json_like(text).unwrap(), text),
            Err(_) => assert!(crate::agent(serde_json::json!({})).to_json_like(text).is_err()),
        }
    }
}

/// `value` as JSON, with any whitespace between its tokens.
fn untidy(value: &Value, rng: &mut Rng) -> String {
    let space = |rng: &mut Rng| ["", "", " ", "\n", "\r\n\t", "\n    "][rng.usize(..6)];
    let join = |parts: Vec<String>| parts.join(",");
    let body = match value {
        Value::Array(items) => {
            format!("[{}{}]", join(items.iter().map(|v| untidy(v, rng)).collect()), space(rng))
        }
        Value::Object(map) => {
            let entries = map
                .iter()
                .map(|(k, v)| format!("{}:{}", untidy(&k.as_str().into(), rng), untidy(v, rng)));
            format!("{{{}{}}}", join(entries.collect()), space(rng))
        }
        scalar => scalar.to_string(),
    };
    format!("{}{body}{}", space(rng), space(rng))
}

#[test]
fn the_result_always_reads_back_as_the_edited_value() {
    let mut rng = Rng::with_seed(6);
    for round in 0..1500 {
        let (old, other) = (generate::valid(&mut rng), generate::valid(&mut rng));
        let text = untidy(&old, &mut rng);
        assert_eq!(crate::agent(old.clone()).to_json_like(&text).unwrap(), text);

        let mut new = if round % 2 == 0 { other.clone() } else { old };
        let (key, value) = rng.choice(other.as_object().unwrap()).unwrap();
        new[key] = value.clone();
        let new = crate::agent(new);
        let result = new.to_json_like(&text).unwrap();
        assert_eq!(AgentDefinition::from_json(&result).unwrap(), new, "{text}\n{result}");
    }
}

#[test]
fn rounded_numbers_are_found() {
    let text = r#"{"kept": [18446744073709551615, -0, 1.10, 1e300, 0.30000000000000004, "99999999999999999999"],
        "lost": [18446744073709551616, -9223372036854775809, 0.1234567890123456789, 1e-400]}"#;
    let report = agent_definition::Source::from_reader(text.as_bytes()).unwrap().rounded_numbers();
    assert_eq!(
        crate::common::summary(report.problems()),
        [0, 1, 2, 3].map(|n| format!("lossy /lost/{n}"))
    );
}
