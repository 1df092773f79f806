//! What the manual says is always or never so, of the machine around the command.

use crate::{Sandbox, VALID};

const ZERO: &str = r#"{"configName": "a", "timeoutSeconds": 0}"#;

fn decision(sandbox: &Sandbox, line: &str) -> String {
    let input = serde_json::json!({"command": line}).to_string();
    let mut command = sandbox.command("resolve --output json --tool Bash shop --input");
    let output = command.arg(input).output().unwrap();
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    answer["decision"].as_str().unwrap().to_owned()
}

#[test]
fn colour_is_forced_and_turned_off() {
    let sandbox = Sandbox::with(&[("a.json", ZERO)]);
    let is_coloured = |names: &[&str]| {
        let mut command = sandbox.command("check a.json");
        let output = command.envs(names.iter().map(|name| (name, "1"))).output().unwrap();
        [output.stdout, output.stderr].concat().contains(&0x1b)
    };
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&[]) && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn one_machines_ignore_lists_hide_nothing() {
    let sandbox = Sandbox::with(&[
        (".config/git/ignore", "a.json"),
        ("shop/.git/info/exclude", "a.json"),
        ("shop/a.json", ZERO),
        ("shop/b.json", VALID),
    ]);
    sandbox.run("check shop").exits(1).says("out-of-range");
}

#[test]
fn a_bundle_is_read_whatever_a_search_would_exclude() {
    let sandbox = Sandbox::with(&[
        (".gitignore", "a.json"),
        ("agentdef.toml", "exclude = ['a.json']"),
        ("a.json", VALID),
    ]);
    assert_eq!(agent_definition::bundle::Bundle::from_path(sandbox.path("")).unwrap().len(), 1);
}

#[test]
fn only_a_decision_reads_the_home_folder_and_there_only_the_settings() {
    let (allowing, denying) =
        (r#"{"permissions": {"allow": ["Bash"]}}"#, r#"{"permissions": {"deny": ["Bash"]}}"#);
    let with =
        |at_home| Sandbox::with(&[("shop/.claude/settings.json", allowing), (at_home, denying)]);
    let (heeded, unread) = (with(".claude/settings.json"), with(".claude.json"));
    assert_eq!([decision(&heeded, "make"), decision(&unread, "make")], ["deny", "allow"]);
    assert_eq!(heeded.run("access shop").exits(0).stdout, unread.run("access shop").stdout);
}

#[test]
fn what_is_past_our_limits_is_not_decided() {
    let with = |settings: &str| Sandbox::with(&[("shop/.claude/settings.json", settings)]);
    let making = with(r#"{"permissions": {"allow": ["Bash(make *)"]}}"#);
    assert_eq!(
        [50, 51].map(|count| decision(&making, &vec!["make a"; count].join(" && "))),
        ["allow", "unknown"]
    );

    for value in [r#""\ud800""#, "1e999", &("[".repeat(125) + &"]".repeat(125))] {
        let sandbox = with(&format!(r#"{{"zz": {value}, "permissions": {{"deny": ["Bash"]}}}}"#));
        assert_eq!(decision(&sandbox, "ls"), "unknown", "{value}");
        assert!(!sandbox.run("check shop").exits(1).stderr.contains("drops"));
    }
}

#[test]
fn agentcores_local_environment_is_not_read() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("init --format agentcore Shop").exits(0);
    std::fs::write(sandbox.path("agentcore/.env.local"), b"\xff\xfe\x00").unwrap();
    sandbox.run("check --deny-warnings .").exits(0);
}

#[cfg(unix)]
#[test]
fn a_converted_file_with_a_secret_in_its_prompt_is_its_owners_alone() {
    use std::os::unix::fs::PermissionsExt;

    let agent = r#"{"configName": "a", "description": "d", "systemPrompt": "Use postgres://me:hunter2@db/x."}"#;
    let targets = ["definition", "harness", "zhin", "openclaw", "claude"];
    for (target, all) in targets.iter().flat_map(|target| [(target, ""), (target, " --all")]) {
        let sandbox = Sandbox::with(&[("in/a.json", agent)]);
        let (source, target) = match (all, *target) {
            ("", target) => ("in/a.json", target),
            (_, "harness") => ("in", "agentcore"),
            (_, target) => ("in", target),
        };
        let options = "--key a --provider bedrock --model m --package-version 1.0.0 --allow-wider";
        sandbox.run(&format!("convert {source}{all} --to {target} {options} --out out")).exits(0);
        let mut written = crate::common::files(&sandbox.path(""));
        written.retain(|path| {
            !path.starts_with(sandbox.path("in")) && crate::common::read(path).contains("hunter2")
        });
        let modes = Vec::from_iter(
            written.iter().map(|path| path.metadata().unwrap().permissions().mode() & 0o077),
        );
        assert_eq!(modes, [0], "{target}{all}");
    }
}
