//! What we serialize reads back, and fits its schema.

use agent_definition::access::{Review, Verdict};
use agent_definition::bundle::Bundle;
use agent_definition::{AgentDefinition, Checked, Code, Error, ProblemDetails, Report};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::agent;
use crate::common::{repository, summary};

fn read_back<T: Serialize + DeserializeOwned + JsonSchema>(value: &T) -> T {
    let schema = jsonschema::validator_for(schemars::schema_for!(T).as_value()).unwrap();
    assert!(schema.is_valid(&json!(value)) && !schema.is_valid(&json!(3)), "{}", json!(value));
    let read: T = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    assert_eq!(json!(read), json!(value));
    read
}

#[test]
fn reports_errors_and_problem_documents() {
    let text = format!(r#"{{"model_name": 1, "enabledTools": {}}}"#, json!(vec![0; 150]));
    let report = AgentDefinition::check_json(&text).in_file("a.json");
    let read = read_back(&report);
    assert_eq!((read.error_count(), read.to_string()), (152, report.to_string()));
    assert_eq!(read.problems()[0].code(), Code::UNKNOWN_KEY);
    let spans = |report: &Report| Vec::from_iter(report.problems().iter().map(|it| it.location()));
    assert_eq!(spans(&read.locate(&text))[..5], spans(&report)[..5]);
    read_back(&report.problems()[0]);

    let details = read_back(&ProblemDetails::from(read_back(&report.into_result().unwrap_err())));
    let body = json!(details);
    assert_eq!([&body["type"], &body["title"]], ["about:blank", "Unprocessable Content"]);
    assert_eq!(
        body["detail"],
        "/model_name: unknown key `model_name` (did you mean `modelName`?); and 151 more"
    );
    assert_eq!(serde_json::from_value::<Report>(body).unwrap(), details.report);
}

#[test]
fn a_body_that_is_no_report_does_not_read_as_a_clean_one() {
    for body in [
        json!({}),
        json!({"error": "x"}),
        json!({"problems": [], "omitted": 1, "omittedErrors": 1}),
    ] {
        assert!(serde_json::from_value::<Report>(body).is_err());
    }
    assert!(serde_json::from_value::<Error>(json!({"problems": []})).is_err());
    assert!(serde_json::from_value::<Code>(json!("a".repeat(129))).is_err());
    assert_eq!(serde_json::from_value::<Code>(json!("later-code")).unwrap(), "later-code");
}

#[test]
fn diffs_reviews_and_bundles() {
    let (old, new) = (
        agent(r#""modelName": null"#),
        agent(r#""modelName": "m", "environmentVariables": {"A": 1}"#),
    );
    let diff = old.diff(&new).unwrap();
    assert_eq!(read_back(&diff), diff);

    let old = Bundle::from_path(repository("examples/agents")).unwrap();
    assert_eq!(read_back(&old), old);
    let mut new = old.clone();
    new.get_mut("base").unwrap().enabled_tools = agent_definition::Field::Absent;
    let review = old.review(&new).unwrap();
    let mut body = json!(read_back(&review));
    body["verdict"] = "same".into();
    assert_eq!(serde_json::from_value::<Review>(body).unwrap().verdict(), Verdict::Wider);
    assert!(!read_back(&Review::from(&Report::new())).passes());

    let faulty: Checked<Bundle> =
        serde_json::from_str(r#"{"a b": {"configName": "a"}, "c": {}}"#).unwrap();
    assert_eq!(
        summary(faulty.into_result().unwrap_err().problems()),
        ["invalid-format /a b", "missing-key /c"]
    );
}

#[cfg(feature = "digest")]
#[test]
fn digests() {
    use agent_definition::bundle::Digest;

    let digest = agent(r#""skills": []"#).digest().unwrap();
    assert_eq!(read_back(&digest), digest);
    assert_eq!(digest.to_string().to_uppercase().parse::<Digest>().unwrap(), digest);
    for text in ["", &"+1".repeat(32), &"é".repeat(32), &"0".repeat(65)] {
        assert!(text.parse::<Digest>().is_err());
    }
}

#[cfg(feature = "openclaw")]
#[test]
fn losses() {
    use agent_definition::convert::{Converter, Options};

    let source = agent(r#""pricingCoefficient": 2, "enabledTools": ["read"]"#);
    let options = Options::new().key("a").allow_wider(true);
    let converted = Converter::from_definition(&source).to_openclaw(&options).unwrap();
    assert_eq!(read_back(&converted.losses[0]), converted.losses[0]);
    let team = agent_definition::convert::TeamConverter::from(Converter::from_definition(&source));
    let group = team.to_openclaw(&options).unwrap().losses.remove(0);
    assert_eq!(read_back(&group), group);
}
