use serde_json::json;

use crate::common::{as_people_save, read, repository};
use crate::{Sandbox, VALID};

const ZERO: &str = "{\n  \"configName\": \"a\",\n  \"timeoutSeconds\": 0\n}\n";

#[test]
fn prints_what_the_manual_shows() {
    let sandbox = Sandbox::with(&[("a.json", ZERO)]);
    let manual = read(repository("docs/command.md"));
    let json = sandbox.run("check --output json a.json").exits(1);
    assert!(manual.contains(&format!("```json\n{}```", json.stdout)), "{json:?}");
}

#[test]
fn exit_statuses() {
    let sandbox = Sandbox::with(&[
        ("ok.json", VALID),
        ("bad.json", ZERO),
        ("warn.json", r#"{"configName": "a", "inheritSystemPrompt": true}"#),
    ]);
    sandbox.run("check ok.json warn.json").exits(0).says("warning[inherit-without-parent]");
    sandbox.run("check --deny-warnings warn.json").exits(1);
    sandbox.run("check --format nothing ok.json").exits(2);
    let all = sandbox.run("check --output json missing.json bad.json ok.json").exits(2).lines();
    assert_eq!(all.iter().map(|line| &line["valid"]).collect::<Vec<_>>(), [false, false, true]);
    assert_eq!(all[0]["problems"][0]["code"], "io");
    sandbox.pipe(ZERO, "check -").exits(1).says("3 |   \"timeoutSeconds\": 0");
}

#[test]
fn a_folder_is_a_bundle() {
    let sandbox = Sandbox::with(&[
        (
            "b/agent.json",
            r#"{"configName": "a", "parentAgentKey": "gone", "skills": [{"skillKey": "s", "semanticVersion": "1.0.0"}]}"#,
        ),
        ("b/bad.json", "{"),
        ("skills.json", "[]"),
        ("empty/README.md", ""),
    ]);
    let lines = sandbox.run("check --output json --skills skills.json b").exits(1).lines();
    let codes = |line: &serde_json::Value| {
        line["problems"].as_array().unwrap().iter().map(|p| p["code"].clone()).collect()
    };
    assert_eq!(
        lines.iter().map(codes).collect::<Vec<Vec<_>>>(),
        [vec!["unknown-reference", "unknown-skill"], vec!["syntax"]]
    );
    sandbox.run("check empty").exits(2).says("holds no KEY.json");
}

#[test]
fn detects_every_format() {
    let sandbox = Sandbox::with(&[]);
    for (path, format) in [
        ("agentcore/shop", "agentcore"),
        ("agentcore/shop/agentcore/agentcore.json", "agentcore"),
        ("agentcore/shop/app/Concierge", "harness"),
        ("agentcore/shop/app/Concierge/harness.json", "harness"),
        ("zhin/workspace", "zhin"),
        ("zhin/workspace/agents/reviewer", "zhin"),
        ("zhin/workspace/agents/reviewer/agent.json", "zhin"),
        ("zhin/workspace/skills/changelog", "skill"),
        ("zhin/workspace/skills/changelog/SKILL.md", "skill"),
        ("openclaw/team.json5", "openclaw"),
        ("../../benches/data/typical.json", "definition"),
    ] {
        let line = sandbox.run(&format!("check --output json @tests/data/{path}")).exits(0).json();
        assert_eq!(line["format"], format, "{path}");
        let path = repository("tests/data").join(path);
        if path.is_file() {
            for (how, bytes) in as_people_save(&read(&path)) {
                let name =
                    if format == "skill" { "changelog/SKILL.md" } else { "我的 文件.JSON" };
                std::fs::create_dir_all(sandbox.path("changelog")).unwrap();
                let has_mark = bytes[0] > 0x7f;
                std::fs::write(sandbox.path(name), bytes).unwrap();
                let output = sandbox.command("check --output json").arg(name).output().unwrap();
                let line: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
                let is_refused = format == "zhin" && has_mark;
                assert_eq!(
                    json!([line["format"], line["valid"]]),
                    json!([format, !is_refused]),
                    "{how}: {line}"
                );
            }
            assert_eq!(
                sandbox.pipe(&read(&path), "check --output json -").json()["format"],
                format
            );
        }
    }
}

#[test]
fn checks_each_format_by_its_own_rules() {
    let sandbox = Sandbox::with(&[]);
    sandbox
        .pipe(r#"{"name": "p", "version": 1, "agents": []}"#, "check -")
        .exits(1)
        .says("it is called `runtimes`");
    sandbox
        .pipe("---\ndescription: a: b\n---\nx", "check --format skill -")
        .exits(1)
        .says("quotes");
    sandbox
        .pipe("# Tidy\n", "check --format skill --advice -")
        .exits(0)
        .says("skill-without-steps");
    let old = "{agents: {defaults: {contextTokens: 1}}}";
    sandbox.pipe(old, "check -").exits(1).says("2026.7.1 had this key");
    sandbox.pipe(old, "check --release 2026.7.1 -").exits(0);
}

#[test]
fn shows_no_secret_and_nothing_that_a_terminal_obeys() {
    let sandbox = Sandbox::with(&[("\u{1b}[2J.json", "{}")]);
    for (format, text) in [
        ("definition", r#"{"environmentVariables": {"TOKEN": "hunter2"}, "\u001b[2J": 1}"#),
        (
            "openclaw",
            "{gateway: {auth: {token: 'hunter2'}}, agents: {defaults: {thinking: 'hunter2'}}}",
        ),
        ("openclaw", "{gateway: {auth: {token: 'hunter2' port: 1}}}"),
        ("openclaw", "gateway: {token: hunter2}\nagents: hunter2hunter2\n"),
        ("harness", r#"{"name": 1, "environmentVariables": {"A": "hunter2", "B": ["hunter2"]}}"#),
    ] {
        let run = sandbox.pipe(text, &format!("check --format {format} - \u{1b}[2J.json")).exits(1);
        assert!(!run.stderr.contains("hunter2") && !run.stderr.contains('\u{1b}'), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::with(&[]);
    let mut child = sandbox.command("fmt -").spawn().unwrap();
    drop(child.stdout.take());
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), VALID.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_not_quiet() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = Sandbox::with(&[]).command("schema").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}
