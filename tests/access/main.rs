//! What agents may do, and reviews of changes to that, through the public API.
#![cfg(feature = "toolkit")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/generate.rs"]
mod generate;

#[cfg(feature = "agentcore")]
mod agentcore;
mod bundles;
mod calls;
mod ceilings;
mod classes;
mod definitions;
#[cfg(feature = "openclaw")]
mod openclaw;
#[cfg(feature = "openclaw")]
mod openclaw_gains;
mod output;
mod pictures;
mod properties;
#[cfg(feature = "zhin")]
mod zhin;

use agent_definition::AgentDefinition;
use agent_definition::access::{Review, Team, Verdict};
use agent_definition::bundle::Bundle;
use agent_definition::format::{Format, Options, Snapshot, Subject};
use serde_json::{Value, json};

/// A definition with these fields, and a name if they have none.
fn agent(fields: Value) -> AgentDefinition {
    AgentDefinition::from_value(patched(&json!({"configName": "a"}), &fields)).unwrap()
}

fn bundle(agents: &Value) -> Team {
    let agents = agents.as_object().unwrap().iter();
    let bundle: Bundle =
        agents.map(|(key, it)| (key.parse().unwrap(), agent(it.clone()))).collect();
    bundle.access().unwrap()
}

/// Objects are merged, and `"absent"` takes a key out.
fn patched(base: &Value, patch: &Value) -> Value {
    let Value::Object(patch) = patch else { return patch.clone() };
    let mut entries = base.as_object().cloned().unwrap_or_default();
    for (key, value) in patch {
        if value == "absent" {
            entries.remove(key);
        } else {
            entries.insert(key.clone(), patched(&base[key], value));
        }
    }
    entries.into()
}

fn of_text(format: Format, document: &Value) -> Result<Snapshot, agent_definition::Error> {
    let source = agent_definition::Source::from_reader(document.to_string().as_bytes())?;
    Subject::from_source("doc.json", source).snapshot(format, &Options::new())
}

/// Each row has two patches of `base`, and the verdict from the first to the second. The way back
/// must have the opposite one, and a diff must agree.
#[track_caller]
fn assert_verdicts(format: Format, base: &Value, rows: &[(Value, Value, Verdict)]) {
    for (old, new, verdict) in rows {
        let [before, after] =
            [old, new].map(|patch| of_text(format, &patched(base, patch)).unwrap());
        let (review, back) = (before.review(&after), after.review(&before));
        assert_eq!(review.verdict(), *verdict, "{old} to {new}:\n{review}");
        let only_wider = review.findings().iter().all(|it| it.verdict() == Verdict::Wider);
        match verdict {
            Verdict::Same => assert_eq!(back.verdict(), Verdict::Same, "{new} to {old}:\n{back}"),
            Verdict::Narrower => {
                assert_eq!(back.verdict(), Verdict::Wider, "{new} to {old}:\n{back}")
            }
            Verdict::Wider if only_wider => {
                assert!(back.verdict() != Verdict::Same, "{new} to {old}")
            }
            _ => {}
        }
        let diff = before.diff(&after).unwrap();
        assert_eq!(diff.widens(), !verdict.passes(), "{old} to {new}:\n{diff}");
        let shown = format!(
            "{review} {review:?} {} {diff} {diff:?} {after:?} {}",
            json!(review),
            json!(after.access())
        );
        assert!(!shown.contains("hunter"), "{shown}");
    }
}

fn lines(review: &Review) -> Vec<String> {
    review.findings().iter().map(ToString::to_string).collect()
}
