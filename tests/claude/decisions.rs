//! Calls, against what Claude Code 2.1.358 did with them.

use std::path::Path;

use agent_definition::access::{Answer, Call, Decision};
use agent_definition::claude::Project;
use serde_json::{Value, json};

use crate::common::{json_lines, repository, write_files};

fn write_file(path: &Path, content: &Value) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    if let Some(hex) = content["hex"].as_str() {
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        std::fs::write(path, Vec::from_iter((0..hex.len()).step_by(2).map(byte))).unwrap();
    } else if let Some(text) = content.as_str() {
        std::fs::write(path, text).unwrap();
    } else {
        #[cfg(unix)]
        std::os::unix::fs::symlink(content["link"].as_str().unwrap(), path).unwrap();
    }
}

/// Each call of an observed case, with our decision.
fn decided(case: &Value) -> Vec<(Value, Decision)> {
    // A hidden folder on the way would count as a protected one.
    let top = tempfile::Builder::new().prefix("case").tempdir().unwrap();
    let mut text = case.to_string();
    for name in ["project", "home", "outside"] {
        let folder = top.path().join(name);
        std::fs::create_dir(&folder).unwrap();
        text = text.replace(&format!("@{}@", name.to_uppercase()), folder.to_str().unwrap());
    }
    let case: Value = text.replace("@STANDIN@", "http://127.0.0.1:9").parse().unwrap();
    let (folder, home) = (top.path().join("project"), top.path().join("home"));
    for (name, content) in case["files"].as_object().unwrap() {
        write_file(&name.strip_prefix("~/").map_or(folder.join(name), |it| home.join(it)), content);
    }
    let project = Project::for_session(&folder, Some(&home)).unwrap();
    let decide = |call: &Value| {
        let (tool, input) = (call["tool"].as_str().unwrap(), &call["input"]);
        let decision = match call["agent"].as_str() {
            Some(agent) => project.decide_for(agent, Call::tool(tool, input)).ok()?,
            None => project.decide(Call::tool(tool, input)),
        };
        Some((call.clone(), decision))
    };
    case["calls"].as_array().unwrap().iter().filter_map(decide).collect()
}

#[cfg(unix)]
#[test]
fn no_answer_is_wrong_and_most_are_definite() {
    let (mut calls, mut definite) = (0, 0);
    for case in json_lines(repository("tests/data/claude/decisions.jsonl")) {
        for (call, decision) in decided(&case) {
            calls += 1;
            if decision.answer() != Answer::Unknown {
                definite += 1;
                assert_eq!(json!(decision.answer()), call["decision"], "{}: {call}", case["name"]);
            }
        }
    }
    // The cases whose names start with `shell` or `further` were chosen to be hard.
    let least_percent = if cfg!(feature = "calls") { 75 } else { 50 };
    assert!(definite * 100 >= calls * least_percent, "{definite} of {calls}");
}

fn decide(settings: Value, tool: &str, input: Value) -> Decision {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), &[(".claude/settings.json", &settings.to_string())]);
    Project::from_path(&folder).unwrap().decide(Call::tool(tool, &input))
}

#[test]
fn a_decision_names_its_rule_and_place_and_no_secret() {
    let settings =
        json!({"permissions": {"deny": ["WebFetch", "Bash(mysql --password=hunter2 *)"]}});
    let decision = decide(settings, "Bash", json!({"command": "mysql --password=hunter2 db"}));
    assert_eq!(decision.answer(), Answer::Deny);
    assert_eq!(decision.pointer().as_str(), "/permissions/deny/1");
    assert!(decision.file().unwrap().ends_with(".claude/settings.json"));
    assert!(!format!("{decision} {decision:?} {}", json!(decision)).contains("hunter2"));
}

#[test]
fn what_hangs_on_something_that_runs_is_unknown_unless_it_is_denied() {
    let rules = json!({"allow": ["Bash(make)"], "deny": ["Bash(rm *)"]});
    let hook = |matcher| json!({"PreToolUse": [{"matcher": matcher, "hooks": [{"type": "command", "command": "x"}]}]});
    for (key, value, expected) in [
        ("hooks", hook("Bash"), Answer::Unknown),
        ("hooks", hook("B.*"), Answer::Unknown),
        ("hooks", hook("Edit|Write"), Answer::Allow),
        ("enabledPlugins", json!({"a@b": true}), Answer::Unknown),
        ("enabledPlugins", json!({"a@b": false}), Answer::Allow),
    ] {
        let settings = json!({"permissions": rules, key: value});
        let answer = |line| decide(settings.clone(), "Bash", json!({"command": line})).answer();
        assert_eq!((answer("make"), answer("rm a")), (expected, Answer::Deny), "{settings}");
    }
}

#[test]
fn an_input_that_cannot_be_judged_is_never_allowed() {
    let settings =
        json!({"permissions": {"allow": ["Bash(make *)", "Read"], "deny": ["Read(.env)"]}});
    for (tool, input) in [
        ("Bash", json!({})),
        ("Bash", json!({"command": 1})),
        ("Bash", json!({"command": "make \"a"})),
        ("Bash", json!({"command": format!("make {}", "a ".repeat(10_000))})),
        ("Bash", json!({"command": format!("make {}a{}", "$(".repeat(3_000), ")".repeat(3_000))})),
        ("Bash", json!({"command": "make a\rtouch b"})),
        ("Read", json!({"file_path": ".env\0"})),
        ("Read", json!([])),
        ("NoSuchTool", json!({})),
    ] {
        assert!(!decide(settings.clone(), tool, input.clone()).is_allowed(), "{tool} {input}");
    }
}
