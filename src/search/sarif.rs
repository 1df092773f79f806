//! SARIF 2.1.0, which code scanning services take.

use std::path::{Component, Path};

use indexmap::IndexSet;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::places::Checkout;
use super::{Outcome, codes};
use crate::problem::{Code, Problem, words};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

impl Outcome {
    /// A SARIF 2.1.0 log with one run. Paths are from the top of the repository.
    pub fn to_sarif(&self) -> Value {
        let (report, checkout) = (self.report(), Checkout::new());
        let (mut results, mut codes) = (Vec::new(), IndexSet::new());
        for (file, problems) in checkout.by_file(report) {
            let artifact = artifact(&file);
            for problem in problems {
                results.push(result(problem, codes.insert_full(problem.code()).0, &artifact));
            }
        }
        let has_run = !codes.contains(&Code::IO) && !codes.contains(&Code::NOTHING_FOUND);
        let mut notes = Vec::new();
        if report.omitted() > 0 {
            let text = format!("{} more problems are not listed", report.omitted());
            notes.push(json!({"level": "warning", "message": {"text": text}}));
        }
        for path in self.inventory().passed_over() {
            let text = plain(&format!("passed over: {}", words::path(&checkout.path_of(path))));
            notes.push(json!({"level": "note", "message": {"text": text}}));
        }
        let invocation =
            json!({"executionSuccessful": has_run, "toolExecutionNotifications": notes});
        let mut run = json!({
            "tool": {"driver": {
                "name": "agentdef",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": codes.into_iter().map(rule).collect::<Vec<_>>(),
            }},
            "invocations": [invocation],
            "columnKind": "unicodeCodePoints",
        });
        run["results"] = results.into();
        let mut log = json!({"$schema": SCHEMA, "version": "2.1.0"});
        log["runs"] = vec![run].into();
        log
    }
}

fn rule(code: Code) -> Value {
    let meaning = codes::all().find(|(known, _)| *known == code).map_or("", |(_, it)| it);
    let text = plain(&format!("{code}: {meaning}"));
    json!({"id": code, "shortDescription": {"text": text}})
}

fn result(problem: &Problem, rule_index: usize, artifact: &Value) -> Value {
    let mut place = json!({"artifactLocation": artifact});
    if let Some(at) = problem.location() {
        place["region"] = json!({"startLine": at.line(), "startColumn": at.column()});
    }
    json!({
        "ruleId": problem.code(),
        "ruleIndex": rule_index,
        "level": problem.severity(),
        "message": {"text": plain(&problem.sentence())},
        "locations": [{"physicalLocation": place}],
        "properties": {"pointer": problem.pointer()},
    })
}

fn artifact(file: &Path) -> Value {
    let parts = file.components().filter(|part| *part != Component::RootDir);
    let parts = parts.map(|it| percent_encode(it.as_os_str().as_encoded_bytes(), RESERVED));
    let uri = parts.map(|part| part.to_string()).collect::<Vec<_>>().join("/");
    if file.is_absolute() {
        return json!({"uri": format!("file:///{uri}")});
    }
    json!({"uri": uri, "uriBaseId": "%SRCROOT%"})
}

/// Even in plain text, SARIF takes `{0}` for a placeholder and `[text](target)` for a link.
fn plain(text: &str) -> String {
    let text = text.replace('{', "{{").replace('}', "}}");
    if !text.contains("](") {
        return text;
    }
    text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]")
}
