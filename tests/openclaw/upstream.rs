//! Our verdicts and rosters against those of OpenClaw's own code.

use std::path::Path;

use agent_definition::openclaw::{Config, Environment, Release};
use serde_json::{Value, json};

use crate::common::{json_lines, read, repository, shared};
use crate::oracle::ask_oracle;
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
            // These verdicts are on `agents` and `tools` alone.
            let mut judged = text.clone();
            if let Ok(mut config) = Config::from_json(&text) {
                config.extra.clear();
                judged = config.to_json();
            }
            let ours = verdict(&judged, release, Path::new("/<cwd>"));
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
    let answers = ask_oracle(configs, release, &[], &current_dir);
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
