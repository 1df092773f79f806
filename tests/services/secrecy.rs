//! Redaction, `Debug`, diffs and snippets agree on what is secret, in every format.

use agent_definition::agentcore::{Harness, Project};
use agent_definition::format::{Document, Options, Redacted, Subject};
use agent_definition::openclaw::Config;
use agent_definition::zhin::{Manifest, Skill};
use agent_definition::{AgentDefinition, Error, Source};
use serde_json::{Value, json};

use crate::common::{read, repository, summary};
use crate::generate::pointers;

/// Marks each string in turn. It gives the places where the views differ.
fn disagreements<T: Document>(text: &str) -> Vec<String> {
    let stored: T = text.parse().unwrap();
    let (whole, shown) = (stored.to_value(), stored.redacted().unwrap());
    assert_eq!(
        shown.to_string().parse::<Redacted<T>>().unwrap().restore(Some(&stored)).unwrap(),
        stored
    );
    assert_eq!(T::FORMAT.redact(&stored.to_text()).unwrap(), shown.to_string());
    let mut found = Vec::new();
    for pointer in pointers(&whole) {
        let mut marked = whole.clone();
        let Some(Value::String(value)) = marked.pointer_mut(&pointer) else { continue };
        value.push_str("zq");
        let Ok(document) = T::from_value(&marked) else { continue };
        let is_masked = !document.redacted().unwrap().to_string().contains("zq");
        // `Debug` hides more: all that has no typed field, and every command and address.
        let in_debug = format!("{document:?}").contains("zq");
        if is_masked && in_debug {
            found.push(format!("{pointer}: masked {is_masked}, in Debug {in_debug}"));
        }
        #[cfg(feature = "snippets")]
        if is_masked && !T::FORMAT.is_markdown() {
            use agent_definition::{Code, Problem, Report, Snippet};

            let text = format!("{marked:#}");
            let problem = Problem::new(Code::BLANK, "").with_pointer(pointer.parse().unwrap());
            let report = Report::from(problem).locate(&text);
            if Snippet::new(&report.problems()[0], &text).to_string().contains("zq") {
                found.push(format!("{pointer}: in a snippet"));
            }
        }
    }
    found
}

#[test]
fn what_one_hides_all_hide() {
    let data = |path: &str| read(repository(&format!("tests/data/{path}")));
    let mut found =
        disagreements::<AgentDefinition>(&read(repository("benches/data/typical.json")));
    found.extend(disagreements::<Project>(&data("agentcore/full/project.json")));
    for name in ["bedrock", "gemini", "lite-llm", "open-ai"] {
        found.extend(disagreements::<Harness>(&data(&format!(
            "agentcore/full/harness-{name}.json"
        ))));
    }
    found.extend(disagreements::<Config>(&data("openclaw/whole-2026.9.6.json")));
    found.extend(disagreements::<Config>(&data("openclaw/whole-2026.7.1.json")));
    found.extend(disagreements::<Manifest>(&data("zhin/workspace/agents/reviewer/agent.json")));
    found.extend(disagreements::<Skill>("---\nname: a\nmetadata: {key: b}\n---\nc\n"));
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_named_item_takes_only_its_own_secret() -> Result<(), Error> {
    let mut whole: Value =
        read(repository("tests/data/agentcore/full/project.json")).parse().unwrap();
    whole["runtimes"][0]["envVars"] =
        json!([{"name": "A", "value": "1"}, {"name": "B", "value": "2"}]);
    let stored = Project::from_value(&whole)?;
    let restore =
        |shown: &Value| shown.to_string().parse::<Redacted<Project>>()?.restore(Some(&stored));
    let mut shown = json!(stored.redacted()?);
    shown["runtimes"][0]["envVars"].as_array_mut().unwrap().remove(0);
    assert_eq!(
        restore(&shown)?.to_value()["runtimes"][0]["envVars"],
        json!([{"name": "B", "value": "2"}])
    );
    shown["runtimes"][0]["envVars"][0]["name"] = "C".into();
    assert_eq!(
        summary(restore(&shown).unwrap_err().problems()),
        ["unrestored-mask /runtimes/0/envVars/0/value"]
    );
    Ok(())
}

#[test]
fn a_text_of_another_syntax_gets_its_places() {
    let skill: Redacted<Skill> = "---\nname: a\nkey: <redacted>\n---\nb".parse().unwrap();
    assert!(skill.restore(None).unwrap_err().to_string().starts_with("3:6: /key: this mask"));
    let config: Redacted<Config> = "{\n gateway: {port: 0}}".parse().unwrap();
    assert!(config.restore(None).unwrap_err().to_string().starts_with("2:18: /gateway/port"));
}

fn assert_hidden<T: Document>(value: Value) {
    let document = T::from_value(&value).unwrap();
    let source = Source::from_reader(document.to_text().as_bytes()).unwrap();
    let snapshot = Subject::from_source("a", source).snapshot(T::FORMAT, &Options::new()).unwrap();
    let (access, redacted) = (snapshot.access(), document.redacted().unwrap());
    let shown = format!("{document:?} {access} {access:?} {redacted} {}", document.warnings());
    assert!(!shown.contains("hunter"), "{shown}");
}

#[test]
fn a_secret_in_an_odd_place_is_hidden() {
    for (key, value) in [
        ("localStorageDirs", json!([{"path": "/a", "password": "hunter"}])),
        ("containerPorts", json!([{"port": 1, "auth": [{"token": "hunter"}]}])),
        ("mcpServersConfig", json!({"https://example.com/?key=hunter": {}})),
        ("claudeJsonConfig", json!(r#"{"permissions": {"defaultMode": "TOKEN=hunter"}}"#)),
    ] {
        assert_hidden::<AgentDefinition>(json!({"configName": "a", key: value}));
    }
    let model = |key| json!({"provider": "gemini", "modelId": "m", "apiKeyArn": key});
    let remote = json!({"url": "https://example.com", "headers": {"Authorization: hunter": ""}});
    for (key, value) in [
        ("model", model("sk-hunter0123456789abcdef")),
        ("model", model("AIzahunter0123456789abcdef")),
        ("environmentVariables", json!({"A=hunter": ""})),
        ("tools", json!([{"type": "remote_mcp", "name": "s", "config": {"remoteMcp": remote}}])),
        ("skills", json!(["https://me:hunter@example.com"])),
    ] {
        let mut harness = json!({"name": "a", "model": model("arn:aws:a")});
        harness[key] = value;
        assert_hidden::<Harness>(harness);
    }
    let pasted = json!({"name": "a", "model": model("sk-hunter0123456789abcdef")});
    assert_eq!(
        summary(Harness::from_value(pasted).unwrap().warnings().problems()),
        ["literal-secret /model/apiKeyArn"]
    );
}

#[test]
fn settings_that_a_fence_leaves_in_the_prose_are_not_shown() {
    fn check<T: Document>(text: &str) {
        assert!(text.parse::<T>().unwrap().redacted().is_err() && T::FORMAT.redact(text).is_err());
        let snapshot = |text: &str| {
            let subject = Subject::from_source("a", Source::from_reader(text.as_bytes()).unwrap());
            subject.snapshot(T::FORMAT, &Options::new()).unwrap()
        };
        let diff = snapshot(text).diff(&snapshot(&text.replace("hunter", "hunter2"))).unwrap();
        let shown = json!(diff).to_string();
        assert!(!diff.is_empty() && !shown.contains("hunter"), "{shown}");
    }
    check::<Skill>("---\nname: a\ntoken: hunter\n--\nb\n");
    check::<Skill>("name: a\ntoken: hunter\n---\nb\n");
    #[cfg(feature = "claude")]
    check::<agent_definition::claude::Subagent>(
        "---\nname: a\ndescription: b --- c\ntoken: hunter\n---\n",
    );
}
