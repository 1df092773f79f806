//! Our verdicts on whole configs, against those of OpenClaw's own code.

use std::fmt::Display;
use std::process::Command;

use agent_definition::Code;
use agent_definition::openclaw::{Config, Release};
use serde_json::{Value, json};

use crate::common::{read, repository, shared};
use crate::oracle::{ask_oracle, seed};
use crate::samples::Samples;
use crate::{NEW, OLD};

/// Asserts that no verdict differs, and gives the configs that are taken.
fn agree<T: Display>(configs: &[T], release: Release) -> Vec<&T> {
    let folder = tempfile::tempdir().unwrap();
    let configs: Vec<_> = configs.iter().filter(|it| !stops_the_oracle(&it.to_string())).collect();
    let answers = ask_oracle(&configs, release, &["--full"], folder.path());
    let (mut taken, mut differences) = (Vec::new(), Vec::new());
    for (config, answer) in configs.iter().zip(&answers) {
        let report = Config::check_text_for(&config.to_string(), release);
        if answer["valid"] != report.is_valid() {
            let config: String = config.to_string().chars().take(300).collect();
            let ours: Vec<_> = report.errors().collect();
            differences.push(format!("{config}\nours: {ours:?}\ntheirs: {}", answer["issues"]));
        } else if report.is_valid() {
            taken.push(*config);
        }
    }
    let shown = differences[..differences.len().min(40)].join("\n\n");
    assert!(differences.is_empty(), "{} differ under {release}:\n{shown}", differences.len());
    println!("{release} takes {} of {}", taken.len(), configs.len());
    taken
}

/// Upstream throws on these, where it should give a verdict.
fn stops_the_oracle(text: &str) -> bool {
    let text: String = text.split_whitespace().collect();
    let has_odd = |key: &str, start: &str| {
        text.split(&format!("\"{key}\":\"")).skip(1).any(|value| !value.starts_with(start))
    };
    let config: Value = text.parse().unwrap_or_default();
    [json!(false), json!(0), json!("")].contains(&config["bindings"])
        && config["agents"].is_object()
        || has_odd("clientMetadataUrl", "http")
        || text.contains("\"ssh\"") && has_odd("workspaceRoot", "/")
}

fn upstream_schema(release: Release) -> Value {
    serde_json::from_str(&read(shared(&format!("openclaw/config-schema-{release}.json")))).unwrap()
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn real_configs_and_near_misses_of_whole_ones_are_judged_alike() {
    let real =
        (1..=11).map(|number| read(shared(&format!("openclaw/real/config-{number:02}.json5"))));
    let real: Vec<_> = real.collect();
    for release in [OLD, NEW] {
        let folder = tempfile::tempdir().unwrap();
        let ours = [read(repository(&format!("tests/data/openclaw/whole-{release}.json")))];
        assert_eq!(agree(&ours, release).len(), 1);

        let mut mutate = Command::new(shared("oracles/mutate"));
        mutate.args([seed().to_string(), "3000".to_owned()]).arg(folder.path().join("near"));
        // Ours has every rule, so it is drawn as often as all the others.
        let taken = agree(&real, release);
        for (index, text) in taken.iter().flat_map(|real| [*real, &ours[0]]).enumerate() {
            let path = folder.path().join(index.to_string());
            std::fs::write(&path, Config::from_json(text).unwrap().to_json()).unwrap();
            mutate.arg(path);
        }
        assert!(mutate.status().unwrap().success());
        let near = std::fs::read_dir(folder.path().join("near")).unwrap();
        // The oracle fills in no variable, and we do not judge a value that holds one.
        let near = near.map(|entry| read(entry.unwrap().path()).replace("${", "{"));
        assert!((900..2_100).contains(&agree(&near.collect::<Vec<_>>(), release).len()));
    }
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn every_key_of_upstreams_schema_is_judged_alike() {
    let texts = std::env::var("AGENT_DEFINITION_TEXTS").map_or(1, |texts| texts.parse().unwrap());
    for release in [OLD, NEW] {
        let configs = Samples::of(&upstream_schema(release), texts, seed());
        let taken = agree(&configs, release);
        assert!(taken.len() > configs.len() / 3);
        let schema = jsonschema::validator_for(Config::schema_for(release).as_value()).unwrap();
        for config in taken {
            assert!(schema.is_valid(config), "{config} under {release}");
        }
    }
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn a_key_that_the_doctor_moves_is_not_said_to_have_no_successor() {
    let mut retired = std::collections::BTreeMap::new();
    for config in Samples::of(&upstream_schema(OLD), 0, 1) {
        let report = Config::check_json(&config.to_string());
        let first = report.errors().next().filter(|problem| problem.code() == Code::UNKNOWN_KEY);
        if let Some(problem) = first
            && Config::check_text_for(&config.to_string(), OLD).is_valid()
        {
            // The last sample of a key is the one that reaches deepest into it.
            retired.insert(problem.pointer().to_string(), (problem.clone(), config));
        }
    }
    let configs: Vec<_> = retired.values().map(|(_, config)| config).collect();
    let folder = tempfile::tempdir().unwrap();
    let answers = ask_oracle(&configs, NEW, &["--full", "--migrate"], folder.path());
    let mut moved = 0;
    for ((problem, _), answer) in retired.values().zip(&answers) {
        let key = problem.pointer().segments().last().unwrap();
        let changes = answer["changes"].as_array().into_iter().flatten();
        let mut changes = changes.filter_map(Value::as_str);
        if changes.any(|change| change.starts_with("Moved") && change.contains(&*key)) {
            assert!(!problem.help().unwrap().contains("no successor"), "{problem}");
            moved += 1;
        }
    }
    assert!(moved > 25, "{moved}");
}
