//! SARIF 2.1.0, which code scanning services take.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Component, Path};

use indexmap::IndexSet;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::checkout::Checkout;
use super::{Inventory, Outcome, codes};
use crate::format::Format;
use crate::fs::{Files, Source};
use crate::problem::{Code, Location, Problem, words};

/// Each fix is worked out on its own, from the whole file. So a larger file gets no fixes.
const MAX_FIXED_BYTES: usize = 256 << 10;
/// The most bytes that are gone through for all the fixes of one log.
const MAX_BYTES_OF_FIXES: usize = 8 << 20;
/// GitHub refuses a run with more.
const MAX_RESULTS: usize = 25_000;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

impl Outcome {
    /// A SARIF 2.1.0 log with one run. Paths are from the top of the repository. It has at most
    /// 25,000 results, which is all that GitHub takes, and a notification says how many are left out.
    pub fn to_sarif(&self) -> Value {
        let (report, checkout) = (self.report(), Checkout::new(&self.inventory().files));
        let (mut results, mut codes) = (Vec::new(), IndexSet::new());
        let mut texts = TextsToFix::of(self.inventory());
        let formats: HashMap<_, _> = self
            .fixes()
            .into_iter()
            .map(|(problem, format)| (std::ptr::from_ref(problem), format))
            .collect();
        // Errors are the last to be left out.
        let mut room_for_errors = MAX_RESULTS;
        let mut room_for_warnings = MAX_RESULTS.saturating_sub(report.errors().count());
        for (file, problems) in checkout.by_file(report) {
            let artifact = artifact(&file);
            for problem in problems {
                let room =
                    if problem.is_error() { &mut room_for_errors } else { &mut room_for_warnings };
                if *room == 0 {
                    continue;
                }
                *room -= 1;
                let mut result = result(problem, codes.insert_full(problem.code()).0, &artifact);
                if let Some(fix) = formats
                    .get(&std::ptr::from_ref(problem))
                    .and_then(|format| fix(problem, *format, &artifact, &mut texts))
                {
                    result["fixes"] = json!([fix]);
                }
                results.push(result);
            }
        }
        let has_run =
            !report.problems().iter().any(|it| matches!(it.code(), Code::IO | Code::NOTHING_FOUND));
        let mut notes = Vec::new();
        let left_out = report.omitted() + report.problems().len() - results.len();
        if left_out > 0 {
            let text = format!("{left_out} more problems are not listed");
            notes.push(json!({"level": "warning", "message": {"text": text}}));
        }
        for path in self.inventory().passed_over() {
            let text = plain(&format!("passed over: {}", words::path(&checkout.path_of(path))));
            notes.push(json!({"level": "note", "message": {"text": text}}));
        }
        for path in self.inventory().not_read() {
            let text = plain(&format!("not read: {}", words::path(&checkout.path_of(path))));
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

/// A fix as one replacement, unless it would show a secret or `texts` does not give its file.
fn fix(
    problem: &Problem,
    format: Format,
    artifact: &Value,
    texts: &mut TextsToFix<'_>,
) -> Option<Value> {
    let (file, fix) = (problem.file()?, problem.fix()?);
    let old = texts.take(file)?;
    let mut new = old.clone();
    format.apply(&mut new, vec![problem.clone()]);
    let (old, new) = (old.text(), new.text());
    // The replacement is what lies between the start and the end that both texts share.
    let start = common_bytes(old.chars(), new.chars());
    let end = common_bytes(old[start..].chars().rev(), new[start..].chars().rev());
    let inserted = &new[start..new.len() - end];
    let is_inserted = |it: &Range<usize>| it.start < start + inserted.len() && it.end > start;
    if old == new || !inserted.is_empty() && format.secrets_of(new).iter().any(is_inserted) {
        return None;
    }
    let [from, to] = [start, old.len() - end].map(|at| Location::of(old, at));
    let region = json!({"startLine": from.line(), "startColumn": from.column(), "endLine": to.line(), "endColumn": to.column()});
    let replacement = json!({"deletedRegion": region, "insertedContent": {"text": inserted}});
    Some(json!({
        "description": {"text": plain(&fix.to_string())},
        "artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}],
        "properties": {"safe": fix.is_safe()},
    }))
}

struct TextsToFix<'a> {
    files: &'a Files,
    /// A stream cannot be read again, so the text of whatever was named is the one that was kept.
    named: HashMap<&'a Path, &'a Source>,
    /// How many more bytes may be gone through.
    room: usize,
}

impl<'a> TextsToFix<'a> {
    fn of(inventory: &'a Inventory) -> Self {
        let named = inventory.found().iter().filter_map(|it| Some((it.path(), it.source()?)));
        Self { files: &inventory.files, named: named.collect(), room: MAX_BYTES_OF_FIXES }
    }

    /// The text of a file, if that is small enough and there is room for it.
    fn take(&mut self, file: &Path) -> Option<Source> {
        let named = self.named.get(file).copied();
        if self.files.size_of(file, named) > MAX_FIXED_BYTES.min(self.room) as u64 {
            return None;
        }
        let source = match named {
            Some(source) => source.clone(),
            None => self.files.read(file).ok()?,
        };
        self.room = self.room.checked_sub(source.text().len())?;
        Some(source)
    }
}

fn common_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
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
