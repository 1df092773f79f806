//! Masks, and the way back from them.

use agent_definition::format::{Document, Redacted};
use agent_definition::{AgentDefinition, Code};
use serde_json::{Value, json};

use crate::common::summary;
use crate::{agent, generate};

fn stored() -> AgentDefinition {
    agent(
        r#""claudeJsonConfig": "hunter1", "environmentVariables": {"PIN": 7373, "TOKEN=hunter2": ""},
        "mcpServersConfig": {"s": {"command": "run -p hunter3", "args": ["--token=hunter4", "A=hunter5"]}},
        "containerPorts": [{"password": "hunter6"}, "https://u:hunter7@h/"], "description": "<redacted>""#,
    )
}

/// The stored agent after a GET, an edit and a PUT, or the problems of that.
fn after(edit: impl FnOnce(&mut Value)) -> Result<Value, Vec<String>> {
    let mut shown = json!(stored().redacted().unwrap());
    edit(&mut shown);
    let edited: Redacted<AgentDefinition> = serde_json::from_value(shown).unwrap();
    edited
        .restore(Some(&stored()))
        .map(|it| it.to_value())
        .map_err(|error| summary(error.problems()))
}

#[test]
fn any_definition_is_restored_and_is_valid_meanwhile() {
    let mut rng = fastrand::Rng::with_seed(17);
    for _ in 0..500 {
        let stored = AgentDefinition::from_value(generate::valid(&mut rng)).unwrap();
        let shown = stored.redacted().unwrap().to_string();
        AgentDefinition::from_json(&shown).unwrap();
        let restored = shown.parse::<Redacted<_>>().unwrap().restore(Some(&stored)).unwrap();
        assert_eq!(restored.to_json(), stored.to_json());
    }
}

#[test]
fn no_secret_is_shown() {
    let shown = stored().redacted().unwrap().to_string();
    assert!(!shown.contains("hunter") && !shown.contains("7373"), "{shown}");
    assert_eq!(after(|_| {}), Ok(stored().to_value()));
    let report = AgentDefinition::check_json(&shown);
    assert!(report.warnings().any(|warning| warning.code() == Code::UNRESTORED_MASK));
}

#[test]
fn an_item_keeps_its_secret_when_its_list_is_edited() {
    let restored = after(|shown| {
        let ports = &mut shown["containerPorts"];
        *ports = json!([80, ports[1], ports[0]]);
    });
    assert_eq!(
        restored.unwrap()["containerPorts"],
        json!([80, "https://u:hunter7@h/", {"password": "hunter6"}])
    );
}

#[test]
fn a_mask_for_nothing_stored_is_a_problem_among_the_others() {
    for (pointer, key, mask) in [
        ("/environmentVariables", "NEW", "<redacted>"),
        ("/environmentVariables", "PIN", "Bearer <redacted>"),
        ("/environmentVariables", "PIN", "<redacted 0>"),
        ("/mcpServersConfig", "t", "<redacted>"),
        // Else a client could read a secret by moving its mask.
        ("", "systemPrompt", "<redacted>"),
        ("", "configName", "<redacted>"),
    ] {
        let result = after(|shown| {
            shown.pointer_mut(pointer).unwrap()[key] = mask.into();
            shown["timeoutSeconds"] = 0.into();
        });
        assert_eq!(
            result,
            Err(vec![
                format!("unrestored-mask {pointer}/{key}"),
                "out-of-range /timeoutSeconds".to_owned()
            ])
        );
    }
    assert!(after(|shown| shown["systemPrompt"] = "Write <redacted> for a name.".into()).is_ok());
}

#[test]
fn what_looks_like_a_secret_is_hidden_everywhere_and_comes_back() {
    use agent_definition::format::MergePatch;

    for field in [
        r#""environmentVariables": {"STRIPE=S3C": "", "postgres://u:S3C@h": ""}"#,
        r#""toolPromptOverrides": {"apiKey": "S3C"}"#,
        r#""localStorageDirs": [{"token": "S3C"}]"#,
        r#""globalMount": "https://S3C@h/x""#,
        r#""enabledTools": ["Bash(curl -H ghp_S3Cdefghijklmnopqrstuvwxyz0123456789)"]"#,
        r#""containerPorts": ["https://h/x?a=1&token=S3C"]"#,
    ] {
        let stored = agent(field);
        let shown = stored.redacted().unwrap();
        assert!(!format!("{shown}{stored:?}").contains("S3C"), "{field}");
        assert!(!field.contains("Bash") || !stored.access().unwrap().to_string().contains("S3C"));
        assert_eq!(shown.restore(Some(&stored)).unwrap(), stored);
    }
    let plain = agent(r#""parentAgentKey": "sk-support-agent-2024-base""#);
    assert!(!plain.redacted().unwrap().to_string().contains("<redacted"));

    let patch: MergePatch =
        r#"{"environmentVariables": {"A=<redacted 0>": null}}"#.parse().unwrap();
    let patched = patch.apply(&agent(r#""environmentVariables": {"A=S3C": ""}"#)).unwrap();
    assert!(patched.environment_variables().is_empty());
}

#[test]
fn a_mask_is_no_part_of_a_value_and_is_not_copied() {
    let stored = agent(r#""globalMount": "s3://u:p@h", "containerPorts": ["s3://u:p@h"]"#);
    for (edit, problem) in [
        (r#""globalMount": "<redacted>/sub""#, "unrestored-mask /globalMount"),
        (
            r#""containerPorts": ["s3://u:<redacted 0>@h", "s3://u:<redacted 0>@h"]"#,
            "unrestored-mask /containerPorts/1",
        ),
    ] {
        let edited: Redacted<AgentDefinition> =
            format!(r#"{{"configName": "a", {edit}}}"#).parse().unwrap();
        assert_eq!(summary(edited.restore(Some(&stored)).unwrap_err().problems()), [problem]);
    }
}
