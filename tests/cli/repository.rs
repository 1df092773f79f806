//! `check` and `fmt` of a tree.

use serde_json::json;

use crate::common::{read, repository};
use crate::{Sandbox, VALID};

const BAD: &str = r#"{"configName": "a", "timeoutSeconds": 0}"#;
const WARNED: &str = r#"{"configName": "a", "inheritSystemPrompt": true}"#;

#[test]
fn the_exit_status_is_the_same_under_every_output() {
    let sandbox = Sandbox::with(&[
        ("good/a.json", VALID),
        ("warned/a.json", WARNED),
        ("bad/a.json", BAD),
        ("none/package.json", "{}"),
        ("set/a.json", VALID),
        ("set/agentdef.toml", "x = 1"),
    ]);
    for output in ["text", "json", "github", "sarif"] {
        for (rest, status) in [
            ("good", 0),
            ("warned", 0),
            ("--deny-warnings warned", 1),
            ("bad", 1),
            ("set", 1),
            ("good none", 2),
            ("gone", 2),
        ] {
            sandbox.run(&format!("check --output {output} {rest}")).exits(status);
        }
    }
    let lines = sandbox.run("check --output json set").lines();
    assert_eq!(
        json!([lines[1]["file"], lines[1]["format"], lines[1]["valid"]]),
        json!(["set/agentdef.toml", "search", false])
    );
}

#[test]
fn ci_paths_start_at_the_top_of_the_repository() {
    let sandbox =
        Sandbox::with(&[(".git/HEAD", ""), ("sub/team/a.json", BAD), ("sub/team/.git", "")]);
    let output =
        sandbox.command("check --output github .").current_dir(sandbox.path("sub")).output();
    assert!(output.unwrap().stdout.starts_with(b"::error file=sub/team/a.json,line=1,"));
}

#[test]
fn warnings_that_are_not_listed_are_not_accepted() {
    let variables: serde_json::Value =
        (0..101).map(|index| (format!("A{index}_TOKEN"), "x")).collect();
    let sandbox = Sandbox::with(&[
        ("a.json", &json!({"configName": "a", "environmentVariables": variables}).to_string()),
        ("agentdef.toml", "[[allow]]\ncode = 'literal-secret'\npath = '**'\nreason = 'r'"),
    ]);
    sandbox.run("check --deny-warnings .").exits(1).says("1 of them not listed, 100 accepted");
}

#[test]
fn a_fault_in_the_settings_is_shown_in_its_line() {
    let sandbox =
        Sandbox::with(&[("openclaw.json", "{}"), ("agentdef.toml", "release = \"2026.7\"")]);
    for command in ["check .", "fmt .", "resolve .", "convert --to definition ."] {
        sandbox.run(command).exits(1).says("1 | release = \"2026.7\"");
    }
}

#[test]
fn fmt_takes_what_check_finds() {
    let commented = "{agents: {}} // mine";
    let sandbox = Sandbox::with(&[
        ("deep/team/a.json", VALID),
        ("deep/team/package.json", "{}"),
        ("openclaw.json", commented),
        ("h/harness.json", r#"{"name": "h", "model": {"provider": "bedrock", "modelId": "m"}}"#),
        ("skills/x/SKILL.md", "# X"),
        ("none/a.txt", ""),
    ]);
    sandbox.run("fmt --check .").exits(1).says("./deep/team/a.json is not formatted");
    sandbox.run("fmt --write --format harness .").exits(0);
    assert_eq!(read(sandbox.path("deep/team/a.json")), VALID);
    sandbox.run("fmt --check h").exits(0);
    sandbox.run("fmt --write .").exits(0).says("openclaw.json is left as it is");
    sandbox.run("fmt --check .").exits(0);
    assert_eq!(read(sandbox.path("deep/team/package.json")), "{}");
    assert_eq!(read(sandbox.path("openclaw.json")), commented);
    sandbox.run("fmt --check none").exits(2);

    let faulty =
        Sandbox::with(&[("a.json", VALID), ("agentdef.toml", "exclude = ['a.json']\nx = 1")]);
    faulty.run("fmt --write .").exits(1);
    assert_eq!(read(faulty.path("a.json")), VALID);
}

#[test]
fn the_hook_catches_a_deleted_parent() {
    let hooks: serde_json::Value =
        serde_saphyr::from_str(&read(repository(".pre-commit-hooks.yaml"))).unwrap();
    let hook = &hooks[0];
    assert_eq!(json!([hook["always_run"], hook["pass_filenames"]]), json!([true, false]));
    let entry = hook["entry"].as_str().unwrap().strip_prefix("agentdef ").unwrap();
    let sandbox = Sandbox::with(&[
        ("a.json", VALID),
        ("b.json", r#"{"configName": "b", "parentAgentKey": "a"}"#),
    ]);
    sandbox.run(entry).exits(0);
    std::fs::remove_file(sandbox.path("a.json")).unwrap();
    sandbox.run(entry).exits(1).says("the bundle has no agent `a`");
    sandbox.run("check --references b.json").exits(1).says("the bundle has no agent `a`");
}
