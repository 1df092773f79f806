//! Our fixes, against OpenClaw's own migration.
//!
//! This compares with `migrateLegacyConfig` of OpenClaw 2026.9.6, on inputs generated for each of
//! the 199 keys that 2026.7.1 has and it lacks. All load once fixed, 190 of the keys safely, and
//! where the doctor migrates an input, the results have the same values but for those differences.
//! Of seven public configs that OpenClaw refuses, its doctor makes two load, `fix` two and `fix
//! --unsafe` five, with every comment kept. The other two have limits under keys that OpenClaw
//! lacks, which no fix takes out.

use std::collections::{BTreeMap, BTreeSet};

use agent_definition::Code;
use agent_definition::format::{Format, Options};
use agent_definition::openclaw::Config;
use serde_json::{Value, json};

use crate::common::{files, read, shared};
use crate::oracle::ask_oracle;
use crate::samples::Samples;
use crate::{NEW, OLD};

/// What only the doctor writes: defaults, its own marks, a choice of model, and a channel that the
/// config did not have.
const ITS_OWN: &[&str] = &[
    "/commands/",
    "/cacheTrace/enabled=false",
    "/meta/",
    "/model/primary=",
    "/preferredModel=",
    "/channels/whatsapp/",
];
/// What only we write, to keep each agent's scope.
const OUR_OWN: &[&str] = &["/maxSpawnDepth="];

fn fixed(text: &str, is_unsafe: bool) -> String {
    Format::OpenClaw.fix_text(text, &Options::new().unsafe_fixes(is_unsafe)).text().to_owned()
}

/// Each scalar with its pointer.
fn leaves(value: &Value, at: &str) -> BTreeSet<String> {
    let inner: Vec<_> = match value {
        Value::Object(entries) => entries.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(n, it)| (n.to_string(), it)).collect()
        }
        _ => return [format!("{at}={}", value.as_f64().map_or(value.clone(), Value::from))].into(),
    };
    inner.into_iter().flat_map(|(step, it)| leaves(it, &format!("{at}/{step}"))).collect()
}

/// For each key that the old release has and the new one lacks, some configs that have it.
fn with_retired_keys() -> BTreeMap<String, Vec<Value>> {
    let schema =
        serde_json::from_str(&read(shared("openclaw/config-schema-2026.7.1.json"))).unwrap();
    let mut by_key = BTreeMap::<_, Vec<_>>::new();
    for sample in Samples::of(&schema, 0, 1) {
        let Ok(config) = Config::from_value(&sample) else { continue };
        let report = config.check_for(NEW);
        let Some(error) = report.errors().find(|error| error.code() == Code::UNKNOWN_KEY) else {
            continue;
        };
        if config.check_for(OLD).is_valid() {
            by_key.entry(error.pointer().to_string()).or_default().push(sample);
        }
    }
    by_key
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn each_retired_key_goes_where_the_doctor_puts_it() {
    let by_key = with_retired_keys();
    let configs: Vec<_> =
        by_key.values().flat_map(|all| all.iter().step_by(all.len().div_ceil(6))).collect();
    let texts: Vec<_> = configs.iter().map(|config| fixed(&config.to_string(), true)).collect();
    let folder = tempfile::tempdir().unwrap();
    let theirs = ask_oracle(&configs, NEW, &["--full", "--migrate"], folder.path());
    let verdicts = ask_oracle(&texts, NEW, &["--full"], folder.path());

    let (mut compared, mut differences) = (0, BTreeSet::new());
    for (((config, text), theirs), verdict) in
        configs.iter().zip(&texts).zip(&theirs).zip(&verdicts)
    {
        assert_eq!(verdict["valid"], true, "{config}\n{text}\n{verdict}");
        if theirs["migrated"].is_null() {
            continue;
        }
        let [ours, theirs] = [&Config::from_json(text).unwrap().to_value(), &theirs["migrated"]]
            .map(|it| leaves(it, ""));
        let lacking =
            theirs.difference(&ours).filter(|leaf| !ITS_OWN.iter().any(|it| leaf.contains(it)));
        differences.extend(lacking.map(|leaf| format!("lacks {leaf}")));
        let more =
            ours.difference(&theirs).filter(|leaf| !OUR_OWN.iter().any(|it| leaf.contains(it)));
        differences.extend(more.map(|leaf| format!("has {leaf}")));
        compared += 1;
    }
    let is_safe = |all: &&Vec<Value>| {
        Format::OpenClaw.check_text(&fixed(&all[0].to_string(), false)).is_valid()
    };
    println!(
        "{} keys, {} safe; {} configs, {compared} compared",
        by_key.len(),
        by_key.values().filter(is_safe).count(),
        configs.len()
    );
    assert!(by_key.len() > 150 && compared > by_key.len());
    assert_eq!(differences, BTreeSet::new());
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn public_configs_load_once_fixed() {
    let mut paths = files(&shared("openclaw/real"));
    paths.retain(|path| path.extension().is_some_and(|it| it == "json5"));
    let texts: Vec<_> = paths.iter().map(read).collect();
    let folder = tempfile::tempdir().unwrap();
    let ask = |texts: &[String], flags: &[&str]| ask_oracle(texts, NEW, flags, folder.path());
    let count = |answers: &[Value]| answers.iter().filter(|answer| answer["valid"] == true).count();

    let answers = texts.iter().zip(ask(&texts, &["--full", "--migrate"]));
    let (refused, answers): (Vec<_>, Vec<_>) =
        answers.filter(|(_, it)| it["valid"] == false).unzip();
    let by_doctor: Vec<_> = answers.iter().map(|it| it["migrated"].to_string()).collect();
    let by_doctor = ask(&by_doctor, &["--full"]);
    let [safe, all] = [false, true].map(|is_unsafe| {
        let texts: Vec<_> = refused.iter().map(|text| fixed(text, is_unsafe)).collect();
        for (old, new) in refused.iter().zip(&texts) {
            let comments = Config::check_rewrite(old).into_iter().filter_map(|it| it.location());
            assert!(
                comments
                    .into_iter()
                    .all(|at| old[at.span()].lines().all(|line| new.contains(line.trim())))
            );
        }
        ask(&texts, &["--full"])
    });
    // Where both make it load, the agents are the same.
    for (ours, theirs) in
        safe.iter().zip(&by_doctor).filter(|(a, b)| a["valid"] == true && b["valid"] == true)
    {
        let ids = |answer: &Value| {
            json!(
                answer["value"]["agents"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|it| [&it["id"], &it["workspace"], &it["sandbox"]])
                    .collect::<Vec<_>>()
            )
        };
        assert_eq!(ids(ours), ids(theirs));
    }
    println!(
        "of {}: doctor {}, safe {}, unsafe {}",
        refused.len(),
        count(&by_doctor),
        count(&safe),
        count(&all)
    );
    // The rest have a limit under a key that OpenClaw lacks, which no fix takes out.
    assert!(count(&safe) >= count(&by_doctor) && count(&all) * 100 >= refused.len() * 70);
}
