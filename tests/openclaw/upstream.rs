//! Our verdicts and rosters against those of OpenClaw's own code.

use std::path::Path;
use std::process::Command;

use agent_definition::openclaw::{Config, Environment, Release};
use serde_json::{Value, json};

use crate::common::{json_lines, read, repository, shared};
use crate::{NEW, OLD, generate};

const HOME: &str = "/home/ada";
const AGENT_KEYS: [&str; 8] = [
    "id",
    "workspace",
    "agentDir",
    "model",
    "fallbacksOverride",
    "skills",
    "sandbox",
    "heartbeatMs",
];

/// The roster as upstream's verdicts write it, or null for a config that is refused.
fn verdict(text: &str, release: Release, current_dir: &Path) -> Value {
    if !Config::check_text_for(text, release).is_valid() {
        return Value::Null;
    }
    let config = Config::from_json(text).unwrap();
    assert!(config.check_for(release).is_valid(), "{text}");
    let roster = config.resolve_for(&Environment::new(HOME, current_dir), release);
    let json =
        serde_json::to_string(&roster).unwrap().replace(HOME, "~").replace("/<cwd>", "<cwd>");
    let roster: Value = serde_json::from_str(&json).unwrap();
    let agents = roster["agents"].as_array().unwrap().iter();
    let agents =
        agents.map(|agent| Value::from_iter(AGENT_KEYS.map(|key| (key, agent[key].clone()))));
    json!({ "defaultAgent": roster["defaultAgent"], "agents": agents.collect::<Value>() })
}

#[test]
fn recorded_cases_match() {
    let cases = json_lines(repository("tests/data/openclaw/cases.jsonl"));
    assert!(cases.len() >= 23);
    for (case, release) in cases.iter().flat_map(|case| [(case, OLD), (case, NEW)]) {
        let ours = verdict(case["text"].as_str().unwrap(), release, Path::new("/<cwd>"));
        assert_eq!(ours, case[release.as_str()], "{} under {release}", case["name"]);
    }
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn shared_cases_and_real_configs_match() {
    for release in [OLD, NEW] {
        let verdicts = json_lines(shared(&format!("openclaw/verdicts-{release}.jsonl")));
        assert_eq!(verdicts.len(), 38);
        for expected in verdicts {
            let file = expected["file"].as_str().unwrap();
            let text = read(shared("openclaw").join(file));
            if file.ends_with("yaml.json5") {
                assert_eq!(crate::problems(&text, OLD), ["not-json5 "]);
                continue;
            }
            let ours = verdict(&text, release, Path::new("/<cwd>"));
            assert_eq!(ours, expected["value"], "{file} under {release}");
            let config = Config::from_json(&text).unwrap();
            assert_eq!(Config::from_json(&config.to_json()).unwrap(), config, "{file}");
        }
    }
}

/// Puts the configs to the oracle, and gives how many of them it takes.
fn compare_with_oracle(configs: &[Value], release: Release) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let current_dir = folder.path().canonicalize().unwrap();
    let names: Vec<_> = (0..configs.len()).map(|index| format!("{index}.json")).collect();
    for (name, config) in names.iter().zip(configs) {
        std::fs::write(current_dir.join(name), config.to_string()).unwrap();
    }
    let mut oracle = Command::new(std::path::absolute(shared("oracles/oracle")).unwrap());
    oracle.arg(if release == OLD { "openclaw-2026.7" } else { "openclaw" }).args(&names);
    let output = oracle.current_dir(&current_dir).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = String::from_utf8(output.stdout).unwrap();
    let answers: Vec<Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers.len(), configs.len());

    let differences = configs.iter().zip(&answers).filter_map(|(config, answer)| {
        let text = config.to_string();
        let ours = verdict(&text, release, &current_dir);
        let report = Config::check_text_for(&text, release);
        (ours != answer["value"])
            .then(|| format!("{text}\nours: {ours} {report}\ntheirs: {answer}"))
    });
    let differences: Vec<_> = differences.collect();
    let shown = differences[..differences.len().min(12)].join("\n\n");
    assert!(differences.is_empty(), "{} differ under {release}:\n{shown}", differences.len());
    let valid = answers.iter().filter(|answer| answer["valid"] == true).count();
    println!("{release} takes {valid} of {}", configs.len());
    valid
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn generated_rosters_match() {
    let configs: Vec<_> = (0..1_000).map(generate::config).collect();
    for release in [OLD, NEW] {
        assert!((250..900).contains(&compare_with_oracle(&configs, release)));
    }
}

/// Every key of upstream's schema, alone in a config, with values on each side of its bounds.
#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn every_key_of_upstreams_schema_is_judged_alike() {
    let schemas = [OLD, NEW].map(|release| {
        let text = read(shared(&format!("openclaw/agents-schema-{release}.json")));
        serde_json::from_str::<Value>(&text).unwrap()
    });
    let sections: Vec<_> = schemas.iter().flat_map(samples).collect();
    assert!(sections.len() > 5_000);
    for (release, schema) in [OLD, NEW].into_iter().zip(&schemas) {
        let theirs = jsonschema::validator_for(schema).unwrap();
        let ours = jsonschema::validator_for(Config::schema_for(release).as_value()).unwrap();
        // The newer schema describes a config after its `list` has been converted.
        for section in sections.iter().filter(|it| release == OLD || it.get("list").is_none()) {
            let config = json!({ "agents": section });
            let report = Config::check_text_for(&config.to_string(), release);
            assert!(ours.is_valid(&config) || !report.is_valid(), "{release} {config}");
            let errors: Vec<_> = theirs.iter_errors(section).map(|it| it.to_string()).collect();
            let is_unchecked = |error: &String| error.contains("does not match");
            if errors.is_empty() || !errors.iter().all(is_unchecked) && !has_open_form(&config) {
                assert_eq!(
                    ours.is_valid(&config),
                    errors.is_empty(),
                    "{release} {config} {errors:?}"
                );
            }
        }
    }
}

/// Whether it holds a value whose finer form the docs list as not checked.
fn has_open_form(config: &Value) -> bool {
    let text = config.to_string();
    ["\"source\"", "\"providers\"", "\"pickerRuntimes\""].iter().any(|key| text.contains(key))
}

fn samples(schema: &Value) -> Vec<Value> {
    let mut values = vec![json!(null), json!(true), json!(""), json!("x"), json!(1.5), json!([])];
    values.extend(schema.get("const").cloned());
    values.extend(schema["enum"].as_array().into_iter().flatten().cloned());
    for bound in
        ["minimum", "exclusiveMinimum", "maximum"].iter().filter_map(|it| schema[it].as_f64())
    {
        values.extend([bound - 1.0, bound, bound + 1.0].map(Value::from));
    }
    let forms = ["anyOf", "oneOf"].iter().filter_map(|key| schema[key].as_array()).flatten();
    values.extend(forms.flat_map(samples));
    values.extend(schema.get("items").into_iter().flat_map(samples).map(|item| json!([item])));
    let open = schema.get("additionalProperties").filter(|it| it.is_object());
    values.extend(open.into_iter().flat_map(samples).map(|value| json!({ "a": value })));
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        let required =
            schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let filler = |key| schema["properties"][key].get("const").cloned().unwrap_or("x".into());
        let base: Vec<_> = required.map(|key| (key, filler(key))).collect();
        let with = |value| base.iter().cloned().chain([(key.as_str(), value)]).collect::<Value>();
        values.extend(samples(property).into_iter().map(with));
    }
    values
}
