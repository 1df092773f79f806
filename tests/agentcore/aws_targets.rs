//! aws-targets.json.

use agent_definition::agentcore::{AwsTargets, Region};
use agent_definition::format::{Format, Options, Subject};
use serde_json::{Value, json};

use crate::common::{read, summary};
use crate::shop::{Shop, TARGETS};

pub(crate) fn sample() -> Value {
    json!([
        {"name": "default", "account": "111122223333", "region": "us-east-1"},
        {"name": "eu-2", "description": "欧洲", "account": "000000000000", "region": "eu-south-2"},
    ])
}

#[test]
fn targets_are_read_edited_and_written() {
    let mut targets = AwsTargets::from_value(sample()).unwrap();
    assert_eq!((targets[1].region, targets.to_value()), (Region::EuSouth2, sample()));
    assert_eq!(serde_json::from_str::<AwsTargets>(&targets.to_json()).unwrap(), targets);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("aws-targets.json");
    targets.write_path(&path).unwrap();
    assert_eq!(AwsTargets::from_path(&path).unwrap(), targets);

    targets[1].name = "default".parse().unwrap();
    assert_eq!(
        targets.write_path(&path).unwrap_err().to_string(),
        "/1/name: duplicate name `default`"
    );
}

#[test]
#[rustfmt::skip]
fn faults_are_reported_together() {
    let text = r#"[
{"name": "eu_prod", "account": "1111-2222-3333", "region": "eu-west1"},
{"name": "a", "account": "111122223333", "region": "us-east-1", "profile": "dev"},
{"name": "a", "account": "111122223333", "region": "us-east-1"}]"#;
    let report = AwsTargets::check_json(text);
    assert_eq!(summary(report.problems()), [
        "invalid-format /0/name", "invalid-format /0/account", "unknown-value /0/region", "unknown-key /1/profile", "duplicate-item /2/name",
    ]);
    assert_eq!(report.problems()[1].to_string(), "2:32: /0/account: must be 12 digits");
    assert_eq!(report.problems()[2].help(), Some("did you mean `eu-west-1`?"));
    assert_eq!(AwsTargets::check_json("{}").to_string(), "1:1: expected an array, found an object (list the targets between `[` and `]`)");
}

#[test]
fn the_schema_agrees_with_the_reader() {
    let validator = jsonschema::validator_for(AwsTargets::schema().as_value()).unwrap();
    assert!(validator.is_valid(&sample()));
    for (key, value) in [("name", "9a"), ("account", "1"), ("region", "moon-1")] {
        let mut document = sample();
        document[0][key] = value.into();
        assert!(
            !validator.is_valid(&document) && AwsTargets::from_value(&document).is_err(),
            "{key}"
        );
    }
}

#[test]
#[rustfmt::skip]
fn a_project_folder_has_them() {
    let shop = Shop::new();
    assert_eq!(shop.load().aws_targets().unwrap()[0].name, "live");
    shop.edit(TARGETS, "/0/account", json!("1"));
    assert_eq!(shop.problems(), ["aws-targets.json error invalid-format /0/account: must be 12 digits"]);
    assert_eq!(shop.load().aws_targets(), None);
    shop.write(TARGETS, "[]");
    assert_eq!(shop.problems(), [""; 0]);
    shop.remove(TARGETS);
    assert_eq!(shop.problems(), ["agentcore.json warning missing-file : `agentcore validate` refuses a project with no aws-targets.json beside this file"]);
}

#[test]
fn the_file_is_checked_and_formatted_by_itself() {
    let shop = Shop::new();
    let (path, text) = (shop.root.join(TARGETS), read(shop.root.join(TARGETS)));
    let subject = Subject::from_path(&path).unwrap();
    assert_eq!(subject.guess(), Format::AgentCore);
    let formatted = Format::AgentCore.reformat(subject.source().unwrap(), &Options::new()).unwrap();
    assert_eq!(formatted.source.text(), text);
    assert!(Format::AgentCore.check_text(&text).is_empty());
    assert!(!Format::AgentCore.check_text("[]").is_valid());
    for (text, expected) in [("[]", &[][..]), ("[3]", &["wrong-type /0"])] {
        shop.write(TARGETS, text);
        assert_eq!(summary(Format::AgentCore.check_path(&path).problems()), expected);
    }
}
