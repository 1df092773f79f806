//! Our verdicts against those of upstream's own schema.

use std::path::{Path, PathBuf};
use std::process::Command;

use agent_definition::agentcore::AwsTargets;
use agent_definition::{Code, Error};
use serde_json::Value;

use crate::common::{json_lines, read, shared};
use crate::documents::{Kind, places, set};
use crate::edges::edges;

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn write_all(folder: &Path, documents: impl IntoIterator<Item = Value>) -> Vec<PathBuf> {
    let write = |(index, document): (usize, Value)| {
        let path = folder.join(format!("document-{index}.json"));
        std::fs::write(&path, document.to_string()).unwrap();
        path
    };
    documents.into_iter().enumerate().map(write).collect()
}

fn compare(kind: Kind, files: &[PathBuf]) -> Vec<Value> {
    let format = if kind == Kind::Project { "agentcore" } else { "harness" };
    compare_as(format, &|text| kind.round_trip(text), files)
}

/// Upstream's answer for each file, once it is known that ours is the same.
fn compare_as(
    format: &str,
    round_trip: &dyn Fn(&str) -> Result<Value, Error>,
    files: &[PathBuf],
) -> Vec<Value> {
    let output = run(Command::new(shared("oracles/oracle")).arg(format).args(files));
    let answers: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers.len(), files.len());
    for (file, answer) in files.iter().zip(&answers) {
        let text = read(file);
        let ours = round_trip(&text);
        assert_eq!(ours.is_ok(), answer["valid"], "{text}\n{}\n{:?}", answer["issues"], ours.err());
        if let Ok(written) = ours {
            assert_eq!(written, serde_json::from_str::<Value>(&text).unwrap());
        }
    }
    answers
}

fn compare_near_misses(
    originals: &[PathBuf],
    count: usize,
    compare: impl Fn(&[PathBuf]) -> Vec<Value>,
) {
    let folder = tempfile::tempdir().unwrap();
    let mut mutate = Command::new(shared("oracles/mutate"));
    run(mutate.args(["1", &count.to_string()]).arg(folder.path()).args(originals));
    let files: Vec<_> = (0..count).map(|n| folder.path().join(format!("{n:05}.json"))).collect();
    let valid = compare(&files).iter().filter(|answer| answer["valid"] == true).count();
    assert!(valid > count / 10 && valid < count * 9 / 10, "{valid} of {count} are valid");
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn near_misses_of_cases_and_real_files() {
    let verdicts = json_lines(shared("agentcore/verdicts.jsonl"));
    for (kind, count) in [(Kind::Project, 1800), (Kind::Harness, 500)] {
        let names = verdicts.iter().map(|verdict| verdict["file"].as_str().unwrap());
        let names = names.filter(|name| Kind::of(name) == kind);
        let files: Vec<_> = names.map(|name| shared("agentcore").join(name)).collect();
        compare_near_misses(&files, count, |files| compare(kind, files));
    }
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn near_misses_of_full_documents() {
    for (kind, count) in [(Kind::Project, 1400), (Kind::Harness, 1300)] {
        let folder = tempfile::tempdir().unwrap();
        let originals = write_all(folder.path(), kind.full());
        compare_near_misses(&originals, count, |files| compare(kind, files));
    }
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn edges_and_full_documents() {
    for kind in Kind::ALL {
        let folder = tempfile::tempdir().unwrap();
        let documents = edges(kind).into_iter().map(|(_, document, _)| document);
        compare(kind, &write_all(folder.path(), documents.chain(kind.full())));
    }
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn a_key_gets_a_warning_exactly_where_upstream_drops_it() {
    for kind in Kind::ALL {
        let mut edits = Vec::new();
        for original in kind.full() {
            for (pointer, _) in places(&original).iter().filter(|(_, value)| value.is_object()) {
                let (mut document, pointer) = (original.clone(), format!("{pointer}/surplus"));
                set(&mut document, &pointer, "x".into());
                edits.push((pointer, document));
            }
        }
        let folder = tempfile::tempdir().unwrap();
        let files = write_all(folder.path(), edits.iter().map(|(_, document)| document.clone()));
        for ((pointer, document), answer) in edits.iter().zip(compare(kind, &files)) {
            let is_dropped = answer["valid"] == true && answer["value"].pointer(pointer).is_none();
            let is_warned = kind.check(document).warnings().any(|p| p.code() == Code::UNKNOWN_KEY);
            assert_eq!(is_warned, is_dropped, "{pointer}");
        }
    }
}

#[test]
#[ignore = "needs AGENT_DEFINITION_SHARED"]
fn near_misses_of_aws_targets() {
    let schema = AwsTargets::schema().to_value();
    let regions = schema["$defs"]["AgentCoreAwsTarget"]["properties"]["region"]["enum"].as_array();
    let in_region = |region: &Value| {
        let mut targets = crate::aws_targets::sample();
        targets[0]["region"] = region.clone();
        targets
    };
    let folder = tempfile::tempdir().unwrap();
    let originals = write_all(folder.path(), regions.unwrap().iter().map(in_region));
    let round_trip = |text: &str| AwsTargets::from_json(text).map(|targets| targets.to_value());
    let compare = |files: &[PathBuf]| compare_as("aws-targets", &round_trip, files);
    assert!(compare(&originals).iter().all(|answer| answer["valid"] == true));
    compare_near_misses(&originals, 2000, compare);
}
